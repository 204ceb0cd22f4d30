import json
import pickle
import random

import pytest

import freecell
from freecell import Board, Move


def test_each_move_gets_the_verdict_of_the_position_after_it():
    rng, verdicts = random.Random(1), set()
    for deal in range(1, 9):
        board = Board.deal(deal, cells=3)
        for _ in range(2):
            board.push(rng.choice(board.legal_moves()))
        before, ratings = board.copy(), freecell.rate_moves(board)
        assert list(ratings) == board.legal_moves() and board == before
        for move, verdict in ratings.items():
            board.push(move)
            assert freecell.solve(board).verdict == verdict
            board.pop()
        verdicts.add(frozenset(ratings.values()))
    assert {"solved", "unsolvable"} in verdicts
    assert set(freecell.rate_moves(11982).values()) == {"unsolvable"}
    assert set(freecell.rate_moves(11982, max_states=1).values()) == {"unknown"}


def test_hint_all(cli):
    board = Board.deal(1)
    board.push("1a")
    answer = json.loads(cli("hint", 1, "--moves", "1a", "--all", "--json").out)
    assert answer["moves"] == {str(move): verdict for move, verdict in freecell.rate_moves(board).items()}
    assert answer["move"] == str(freecell.hint(board).move) and answer["moves"][answer["move"]] == "solved"
    assert "(6b 6c 6d)" in cli("hint", 1, "--moves", "1a", "--all").out
    assert "moves" not in json.loads(cli("hint", 1, "--json").out)


def test_verify():
    moves = freecell.solve(2, game="bakers").moves
    for solution in (moves, map(str, moves), " ".join(map(str, moves))):
        won = freecell.verify(2, solution, game="bakers")
        assert won and won.moves == moves and won.board.is_won()
    assert pickle.loads(pickle.dumps(won)) == won
    wrong = freecell.verify(Board.deal(1), ["3a", "4a"])
    assert not wrong and (wrong.outcome, wrong.played, wrong.moves) == ("illegal", 1, [Move("3a")])
    assert freecell.verify(1, []).outcome == "unfinished"
    with pytest.raises(freecell.InputError, match="no convention 'mine'"):
        freecell.verify(1, "3a", convention="mine")


def test_features():
    home = {"C": 10, "D": 12, "H": 11, "S": 12}
    ending = Board(["QC KS QH JC", "KH", "KC", ""], ["KD", None], home)
    table = freecell.board_features([1, "shuffle:5", ("ending", ending)])
    assert (table["deal"], table["name"]) == ([1, None, None], [None, "shuffle:5", "ending"])
    assert {name: column[2] for name, column in table.items() if column[2]} == {
        **{"name": "ending", "next_depth": 3, "under_kings": 1, "over_lower": 1, "builds": 2},
        **{"free_cells": 1, "empty_columns": 1, "cards_home": 45},
        "legal_moves": len(ending.legal_moves(distinct=True)),
    }
    # In deal 1 the aces lie under 4, 3, 2 and 3 cards, and the twos under 6, 4, 1 and none.
    assert (table["ace_depth"][0], table["two_depth"][0], table["over_own_suit"][0]) == (12, 11, 12)
