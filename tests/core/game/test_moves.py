"""Move generation, against the reference game."""

import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell import Board, IllegalMoveError, Move
from positions import GAMES, PLACES, positions, seeded_positions, table
from reference import Position

PLAIN_MOVES = [source + target for source in PLACES for target in PLACES]


def names(moves):
    return sorted(map(str, moves))


@settings(max_examples=300)
@given(positions)
def test_legal_moves_and_their_outcomes_match_the_reference(position):
    board = position.to_board()
    assert names(board.legal_moves()) == sorted(position.legal_moves())
    assert board.is_won() == position.is_won()
    for move, after in position.successors():
        board.push(move)
        assert Position.from_board(board) == after
        assert board.pop() == Move(move)
    assert Position.from_board(board) == position


@settings(max_examples=60)
@given(positions, st.integers(0, 2))
def test_perft_matches_the_reference(position, depth):
    assert position.to_board().perft(depth) == position.perft(depth)


@pytest.mark.parametrize("game", GAMES)
def test_deep_perft_of_an_opening(game):
    def distinct_perft(board, depth):
        if depth == 1:
            return len(board.legal_moves(distinct=True))
        total = 0
        for move in board.legal_moves(distinct=True):
            board.push(move)
            total += distinct_perft(board, depth - 1)
            board.pop()
        return total

    board = Board.deal(1, game, cells=2)
    assert board.perft(3) == Position.from_board(board).perft(3)
    assert board.perft(5, distinct=True) == distinct_perft(board, 5)


@pytest.mark.parametrize("game", GAMES)
def test_whole_games_match_the_reference(game):
    rng = random.Random(game)
    for number in range(1, 9):
        board = Board.deal(number, game)
        line = [Position.from_board(board)]
        while len(line) < 120 and (moves := board.legal_moves()):
            assert names(moves) == sorted(line[-1].legal_moves())
            move = rng.choice(board.legal_moves(distinct=True) or moves)
            board.push(move)
            line.append(line[-1].apply(move))
        while board.history:
            assert Position.from_board(board) == line.pop()
            board.pop()
        assert board == Board.deal(number, game)


@settings(max_examples=200)
@given(positions)
def test_distinct_moves_reach_each_new_position_once(position):
    after = dict(position.successors())
    reached = [after[str(move)].canonical() for move in position.to_board().legal_moves(distinct=True)]
    assert len(reached) == len(set(reached))
    assert set(reached) == {other.canonical() for other in after.values()} - {position.canonical()}


@pytest.mark.parametrize("game", GAMES)
def test_push_accepts_the_legal_moves_and_explains_all_others(game):
    for position in seeded_positions(game, 25):
        board, legal = position.to_board(), set(position.legal_moves())
        empty = [name for name, column in zip(PLACES, position.columns, strict=False) if not column]
        runs = [f"{a}{b}v{size}" for a in PLACES for b in [*empty, *"ahx"] for size in "2359d"]
        for move in PLAIN_MOVES + runs:
            assert board.is_legal(move) == (move in legal), (board, move)
            if move not in legal:
                try:
                    board.push(move)
                except IllegalMoveError as error:
                    assert str(error).startswith(f"{move} is illegal: ")
        assert Position.from_board(board) == position


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        ("freecell", "h1", "a card never leaves home"),
        ("freecell", "91", "there is no column 9"),
        ("freecell", "1e", "there is no cell e"),
        ("freecell", "x1", "there is no spare x"),
        ("freecell", "11", "it starts and ends at column 1"),
        ("freecell", "41", "column 4 is empty"),
        ("freecell", "b1", "cell b is empty"),
        ("freecell", "1a", "cell a already holds 2D"),
        ("freecell", "1h", "5H cannot go home before AH"),
        ("freecell", "a2", "2D does not go on TS, which takes 9D or 9H"),
        ("bakers", "32", "QC does not go on TS, which takes 9S"),
        ("freecell", "13", "no card of the run 9H 8S 7D 6C 5H goes on QC, which takes JD or JH"),
        ("freecell", "12", "9H 8S 7D 6C 5H is a run of 5, "
         "and with 1 free cell and 1 empty column only 4 can move"),
        ("freecell", "14v3", "7D 6C 5H is a run of 3, "
         "and with 1 free cell and no other empty columns only 2 can move"),
        ("freecell", "14v6", "the run is 9H 8S 7D 6C 5H, not 6 cards"),
        ("freecell", "1bv2", "a run moves only from one column to another"),
        ("forecell", "34", "only a king may enter an empty column, not QC"),
    ],
)  # fmt: skip
def test_an_illegal_move_says_why(game, move, reason):
    board = table(["9H 8S 7D 6C 5H", "TS", "QC", "", "KD"], ["2D", None], game)
    with pytest.raises(IllegalMoveError) as caught:
        board.push(move)
    assert str(caught.value) == f"{move} is illegal: {reason}"


def test_spares_come_first_and_go_on_any_column():
    board = table(["5H", "TS", "QC", "KD"], [None], "relaxed-seven", "AS 9C 2D")
    with pytest.raises(IllegalMoveError, match="the spares must be laid first: 9C 2D AS"):
        board.push("1a")
    with pytest.raises(IllegalMoveError, match="the spare AS must be laid on a column"):
        board.push("xh")
    assert board.autoplay() == []
    board.push("y1")
    with pytest.raises(IllegalMoveError, match="spare y is laid already"):
        board.push("y1")
    board.push("x1")
    assert (board.columns[0], board.spares) == (("5H", "9C", "AS"), (None, None, "2D"))


def test_a_move_is_a_value():
    move = Move(" 84V3 ")
    assert (str(move), repr(move), move.source, move.target) == ("84v3", "Move('84v3')", "8", "4")
    assert move == Move("84v3") == Move(move) == pickle.loads(pickle.dumps(move))
    assert move != Move("84") and move != "84v3"
    assert len({move, Move("84v3"), Move("84")}) == 2


@pytest.mark.parametrize(
    "text", ["", "1", "1j", "123", "12v", "12v0", "12ve", "12x3", "12v10", "1\0", "\ud8001"]
)
def test_text_that_is_no_move(text):
    with pytest.raises(IllegalMoveError, match="is not a move"):
        Move(text)
    assert not Board.deal(1).is_legal(text)
