"""Numbered deals, against pysol-cards and against the written rules."""

import random

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

import reference
from freecell import Board, InputError
from positions import GAMES

LAST = 2**33 - 1
EDGES = [*range(1, 6), *(edge + step for edge in (2**31, 2**32) for step in range(-3, 4)), LAST - 1, LAST]
SAMPLE = [random.Random(seed).randint(1, LAST) for seed in range(300)]
PYSOL_NAMES = {
    "freecell": "freecell",
    "bakers": "bakers_game",
    "eight-off": "eight_off",
    "seahaven": "seahaven",
    "forecell": "forecell",
}


def pysol_deal(number, game):
    lines = Game(PYSOL_NAMES[game], number, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(True))
    rows = [line.split() for line in lines.splitlines()]
    cells = rows.pop(0)[1:] if rows[0][0] == "Freecells:" else []
    return tuple(map(tuple, rows)), {i: card for i, card in enumerate(cells) if card != "-"}


@pytest.mark.parametrize("game", PYSOL_NAMES)
def test_deals_match_pysol_cards(game):
    for number in EDGES + SAMPLE[: 300 if game == "freecell" else 10]:
        board = Board.deal(number, game)
        cells = {i: card for i, card in enumerate(board.cells) if card}
        assert (board.columns, cells) == pysol_deal(number, game), number


@pytest.mark.parametrize("game", GAMES)
def test_deals_match_the_reference(game):
    for number in EDGES + SAMPLE:
        assert reference.Position.from_board(Board.deal(number, game)) == reference.deal(number, game)


@pytest.mark.parametrize("game", GAMES)
def test_every_count_of_cells_and_columns_deals_one_whole_deck(game):
    for cells in range(9):
        for columns in range(4, 11):
            board = Board.deal(617, game, cells=cells, columns=columns)
            assert (len(board.cells), len(board.columns)) == (cells, columns)
            by_rows = [column[row] for row in range(13) for column in board.columns if row < len(column)]
            assert [*by_rows, *filter(None, board.cells), *board.spares] == reference.shuffled(617)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"number": 0}, "from 1 to 8,589,934,591, not 0"),
        ({"number": LAST + 1}, "not 8589934592"),
        ({"number": 2**64 + 1}, "from 1 to 8,589,934,591"),
        ({"number": -(10**5000)}, "a number that large"),
        ({"number": 1, "game": "klondike"}, "no game 'klondike'; the games are freecell, bakers"),
        ({"number": 1, "cells": 9}, "cells must be from 0 to 8"),
        ({"number": 1, "columns": 3}, "columns must be from 4 to 10"),
    ],
)
def test_bad_numbers_are_named(arguments, message):
    with pytest.raises(InputError, match=message):
        Board.deal(**arguments)


@pytest.mark.parametrize("number", [1.0, "1", None, True])
def test_a_deal_number_is_an_integer(number):
    with pytest.raises(TypeError, match="whole number"):
        Board.deal(number)
