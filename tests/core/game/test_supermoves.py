"""How long a run may be, and how it is spelt out."""

import pytest
from hypothesis import given, settings

from freecell import Move
from positions import positions, table
from reference import Position

RUN = "QH JS TD 9C 8H 7S 6D 5C 4H 3S 2D AC"
SUITED_RUN = "QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


def run_table(size, cells, empty, game="freecell"):
    """A run in column 1, its parent in column 2, then the empty columns."""
    run = (SUITED_RUN if game in ("bakers", "seahaven", "eight-off") else RUN).split()
    return table([" ".join(["2H", *run[:size]]), "KS", *[""] * empty, "5H", "KH"], [None] * cells, game)


def test_no_cell_and_two_empty_columns_move_four_onto_a_card_and_two_to_a_column():
    assert run_table(4, 0, 2).is_legal("12")
    assert not run_table(5, 0, 2).is_legal("12")
    assert run_table(4, 0, 2).is_legal("13v2")
    assert not run_table(4, 0, 2).is_legal("13v3")


@pytest.mark.parametrize("game", ["freecell", "bakers", "forecell", "seahaven", "relaxed-seven"])
def test_the_limit_for_every_amount_of_room(game):
    for cells in range(9):
        for empty in range(7):
            doublings = 0 if game in ("forecell", "seahaven") else empty
            limit = 13 if game == "relaxed-seven" else (cells + 1) * 2**doublings
            for size in range(1, 13):
                board = run_table(size, cells, empty, game)
                assert board.is_legal("12") == (Move("12") in board.legal_moves()) == (size <= limit)
                if size <= limit:
                    check_spelling(board, Position.from_board(board), "12")


def check_spelling(board, start, move):
    position = start
    for step in board.single_moves(move):
        assert str(step) in position.single_card_moves()
        position = position.apply(step)
    assert position == start.apply(move)


@settings(max_examples=100)
@given(positions)
def test_single_moves_have_the_outcome_of_their_supermove(position):
    board = position.to_board()
    for move in board.legal_moves(distinct=True):
        check_spelling(board, position, move)


@pytest.mark.parametrize(
    ("size", "cells", "empty", "count"),
    [(1, 0, 0, 1), (3, 2, 0, 5), (3, 1, 1, 5), (4, 1, 1, 9), (8, 0, 3, 27)],
)
def test_how_many_single_moves(size, cells, empty, count):
    assert len(run_table(size, cells, empty).single_moves("12")) == count


def test_a_run_in_relaxed_seven_stays_one_move():
    board = run_table(12, 0, 0, "relaxed-seven")
    assert board.single_moves("12") == [Move("12")]
    assert board.moved_cards("12") == tuple(RUN.split())


def test_a_length_that_need_not_be_stated_is_checked_and_dropped():
    board = run_table(3, 4, 0)
    assert not board.is_legal("12v2")
    board.push("12v3")
    assert board.history == [Move("12")]
