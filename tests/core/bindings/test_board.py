"""Building, comparing, copying and printing a board."""

import copy
import itertools
import json
import pickle
import random

import pytest
from hypothesis import given

import reference
from freecell import Board, BoardError, Move
from positions import GAMES, positions, seeded_positions, table
from reference import Position

KINGS = ["KC", "KD", "KH", "KS"]
QUEENS_HOME = dict.fromkeys("CDHS", 12)


def played(game):
    board = Board.deal(617, game, cells=6, columns=9)
    for _ in range(5):
        board.push(board.legal_moves(distinct=True)[0])
    return board


@given(positions)
def test_a_board_survives_repr_json_and_pickle(position):
    board = position.to_board()
    assert Position.from_board(board) == position
    assert eval(repr(board)) == board
    assert Board(**json.loads(json.dumps(board.to_dict())), game=board.game) == board
    assert pickle.loads(pickle.dumps(board)) == board


def test_the_repr_of_a_deal_is_its_number():
    assert repr(Board.deal(617)) == "Board.deal(617)"
    assert (
        repr(Board.deal(1, "bakers", cells=2, columns=9))
        == "Board.deal(1, game='bakers', cells=2, columns=9)"
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "clone", [Board.copy, copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_a_copy_has_the_history_and_a_life_of_its_own(game, clone):
    board = played(game)
    twin = clone(board)
    assert (twin, twin.history, twin.deal_number) == (board, board.history, None)
    while twin.history:
        twin.pop()
    assert (twin, twin.deal_number) == (Board.deal(617, game, cells=6, columns=9), 617)
    assert board == played(game) != twin


def test_a_copy_without_history_is_no_deal():
    twin = played("freecell").copy(history=False)
    assert (twin, twin.history, twin.deal_number) == (played("freecell"), [], None)
    with pytest.raises(IndexError, match="no move to take back"):
        twin.pop()


def test_equality_minds_the_game_and_the_order_and_the_key_does_not():
    board = Board(KINGS, [None, None], QUEENS_HOME)
    assert board != Board(KINGS, [None, None], QUEENS_HOME, game="bakers")
    assert board != Board(KINGS, [None], QUEENS_HOME)
    assert board != Board(KINGS[::-1], [None, None], QUEENS_HOME)
    assert board.key() == Board(KINGS[::-1], [None, None], QUEENS_HOME).key()
    with pytest.raises(TypeError, match="unhashable"):
        hash(board)


@pytest.mark.parametrize("game", GAMES)
def test_keys_are_equal_exactly_when_positions_are_up_to_order(game):
    rng, keys = random.Random(0), {}
    for position in seeded_positions(game, 60):
        board = position.to_board()
        for _ in range(30):
            now = Position.from_board(board)
            assert keys.setdefault(now.canonical(), board.key()) == board.key()
            mixed = {
                part: rng.sample(getattr(now, part), len(getattr(now, part)))
                for part in ("columns", "cells", "spares")
            }
            assert now._replace(**mixed).to_board().key() == board.key()
            if moves := board.legal_moves():
                board.push(rng.choice(moves))
    assert len(set(keys.values())) == len(keys) > 400
    assert all(0 <= key < 2**64 for key in keys.values())


def is_safe(position, card):
    if reference.RULES[position.game].by_suit:
        return True
    rank, home = reference.rank(card), position.foundations
    own, other = ("DH", "CS") if reference.is_red(card) else ("CS", "DH")
    rivals, mate = min(home[suit] for suit in other), home[own.replace(card[1], "")]
    return rank <= 2 or rivals >= rank - 1 or (rivals >= rank - 2 and mate >= rank - 3)


@given(positions)
def test_autoplay_sends_home_the_safe_cards_and_no_others(position):
    board = position.to_board()
    moves = board.autoplay()
    assert moves == board.history
    probe = position.to_board()
    for move in moves:
        assert move.target == "h" and is_safe(Position.from_board(probe), *probe.moved_cards(move))
        probe.push(move)
    left = [board.moved_cards(move)[0] for move in board.legal_moves() if move.target == "h"]
    assert not any(is_safe(Position.from_board(board), card) for card in left)


def test_cards_may_be_written_loosely():
    assert table(["TH 9S", "", "", "KS"], ["AD"]).columns[0] == ("TH", "9S")
    parts = Board.deal(1).to_dict()
    parts["columns"] = [[card.lower().replace("t", "10") for card in column] for column in parts["columns"]]
    assert Board(**parts) == Board.deal(1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"columns": ["KC", "KD", "KH", "KH"]}, "KH appears twice, and KS is missing"),
        ({"columns": ["KC", "KD", "", ""]}, "KH and KS are missing"),
        ({"foundations": None}, "AC, AD, AH, AS, 2C and 43 more are missing"),
        ({"cells": ["QS"]}, "QS is both home and in play"),
        ({"columns": ["KC", "KD", "KH", "KX"]}, "column 4: 'KX' is not a card"),
        ({"columns": ["KC", "KD", "KH", [51]]}, "column 4: 51 is not a card"),
        ({"columns": ["KC", "KD", "KH", None]}, "column 4 must be a list, not None"),
        ({"columns": ["KC", "KD", "KH KS"]}, "4 to 10 columns, not 3"),
        ({"columns": KINGS + [""] * 7}, "the columns must be a list of at most 10"),
        ({"columns": [itertools.repeat("KC")]}, "column 1 must be a list of at most 52"),
        ({"columns": "KC KD KH KS"}, "Board.parse reads a board from text"),
        ({"cells": [None] * 9}, "the cells must be a list of at most 8"),
        ({"cells": 4}, "the cells must be a list, not 4"),
        ({"cells": ["-"]}, "cell 1: '-' is not a card"),
        ({"foundations": QUEENS_HOME | {"H": 14}}, "foundation H must be from 0 to 13, not 14"),
        ({"foundations": QUEENS_HOME | {"H": "Q"}}, "foundation H must be a whole number, not 'Q'"),
        ({"foundations": {"hearts": 1}}, "'hearts' is not a suit"),
        ({"foundations": [12] * 4}, "the foundations must be a dict"),
        ({"columns": [*KINGS[:3], ""], "spares": ["KS"]}, "freecell has no spares"),
    ],
)
def test_parts_that_are_not_one_deck_are_refused_and_change_nothing(changes, message):
    parts = {"columns": KINGS, "foundations": QUEENS_HOME} | changes
    board = played("freecell")
    with pytest.raises(BoardError, match=message):
        board.__init__(**parts)
    assert (board, board.history) == (played("freecell"), played("freecell").history)


def test_a_board_is_valid_however_it_was_made():
    bare = Board.__new__(Board)
    assert bare.is_won() and bare.legal_moves() == [] and eval(repr(bare)) == bare
    board = played("relaxed-seven")
    board.__init__(KINGS, None, QUEENS_HOME)
    assert (board, board.history, board.deal_number) == (Board(KINGS, None, QUEENS_HOME), [], None)
    with pytest.raises(TypeError):
        Move.__new__(Move)


def test_what_a_board_hands_out_cannot_change_it():
    board = played("freecell")
    board.foundations["H"] = 13
    board.history.clear()
    board.to_dict()["columns"].clear()
    with pytest.raises(AttributeError):
        board.columns = ()
    assert (board, len(board.history)) == (played("freecell"), 5)


def test_a_board_prints_reads_back_and_draws_itself():
    board = Board.deal(1)
    assert ": JD KD 2S 4C 3S 6D 6S" in str(board).splitlines()
    assert Board.parse(str(board)) == board
    assert "<svg" in board._repr_svg_()


def test_a_pickle_of_a_later_format_is_refused():
    version, *rest = Board.deal(1).__reduce__()[2]
    with pytest.raises(BoardError, match="pickled in format 2"):
        Board.deal(1).__setstate__((version + 1, *rest))
