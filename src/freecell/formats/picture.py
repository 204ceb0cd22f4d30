"""A board as an array of pixels, for videos. Every board under one set of rules has the same size."""

from functools import cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from freecell._core import Board
from freecell.formats.cards import RANKS, SUITS, home_cards, is_red

_WIDTH, _HEIGHT, _GAP, _FAN = 48, 64, 8, 20
_TABLE_HEIGHT = 480
_BLOCK = 16  # Video encoders want both sides to be a multiple of this.
_FELT, _SLOT, _SLOT_MARK, _EDGE, _PAPER = (31, 122, 74), (23, 92, 56), (111, 176, 141), (119,) * 3, (255,) * 3
_RED, _BLACK = (196, 22, 28), (22, 24, 29)

# Seven rows of dots for each rank and each suit.
_FONT = """
.###. .###. ####. ...#. ##### ..##. ##### .###. .###. #..##. ..### .###. #...# ..###.. ...#... .##.##. ...#...
#...# #...# ....# ..##. #.... .#... ....# #...# #...# #.#..# ...#. #...# #..#. ..###.. ..###.. ####### ..###..
#...# ....# ....# .#.#. ####. #.... ...#. #...# #...# #.#..# ...#. #...# #.#.. ##.#.## .#####. ####### .#####.
##### ...#. .###. #..#. ....# ####. ..#.. .###. .#### #.#..# ...#. #...# ##... ####### ####### ####### #######
#...# ..#.. ....# ##### ....# #...# .#... #...# ....# #.#..# ...#. #.#.# #.#.. ##.#.## .#####. .#####. #######
#...# .#... ....# ...#. #...# #...# .#... #...# ...#. #.#..# #..#. #..#. #..#. ...#... ..###.. ..###.. ...#...
#...# ##### ####. ...#. .###. .###. .#... .###. .##.. #..##. .##.. .##.# #...# ..###.. ...#... ...#... ..###..
"""
_GLYPHS = dict(zip(RANKS + SUITS, zip(*map(str.split, _FONT.strip().splitlines()), strict=True), strict=True))

Pixels = NDArray[np.uint8]


def _stamp(pixels: Pixels, letter: str, x: int, y: int, scale: int, colour: tuple[int, ...]) -> None:
    dots = (np.array([list(row) for row in _GLYPHS[letter]]) == "#").repeat(scale, 0).repeat(scale, 1)
    pixels[y : y + dots.shape[0], x : x + dots.shape[1]][dots] = colour


@cache
def _sprite(name: str) -> Pixels:
    """A card; or an empty place, which is named by nothing or by the suit that it waits for."""
    pixels = np.full((_HEIGHT, _WIDTH, 3), _EDGE if len(name) == 2 else _SLOT, np.uint8)
    if len(name) == 2:
        ink = _RED if is_red(name) else _BLACK
        pixels[1:-1, 1:-1] = _PAPER
        _stamp(pixels, name[0], 5, 4, 2, ink)
        _stamp(pixels, name[1], _WIDTH - 19, 4, 2, ink)
        _stamp(pixels, name[1], 10, 28, 4, ink)
    elif name:
        _stamp(pixels, name, 10, 18, 4, _SLOT_MARK)
    return pixels


def board_pixels(board: Board) -> Pixels:
    """The table as rows of red, green and blue: cells, foundations and spares, above the columns."""
    homes = [[suit, *home_cards(suit, count)][-1] for suit, count in board.foundations.items()]
    top, columns, step = [*board.cells, *homes, *board.spares], board.columns, _WIDTH + _GAP
    width = ceil((max(len(top), len(columns)) * step + 5 * _GAP) / _BLOCK) * _BLOCK
    pixels = np.empty((_TABLE_HEIGHT, width, 3), np.uint8)
    pixels[:] = np.full((width, 3), _FELT, np.uint8)

    def lay(name: str | None, x: int, y: int) -> None:
        pixels[y : y + _HEIGHT, x : x + _WIDTH] = _sprite(name or "")

    groups = [board.cells, homes, board.spares] if board.spares else [board.cells, homes]
    x = (width + _GAP - len(top) * step - 2 * _GAP * (len(groups) - 1)) // 2
    for group in groups:
        for name in group:
            lay(name, x, _GAP)
            x += step
        x += 2 * _GAP
    left, first = (width - len(columns) * step + _GAP) // 2, _HEIGHT + 3 * _GAP
    for i, column in enumerate(columns):
        fan = min(_FAN, (_TABLE_HEIGHT - first - _HEIGHT - _GAP) // max(len(column) - 1, 1))
        for height, card in enumerate(column or ("",)):
            lay(card, left + i * step, first + height * fan)
    return pixels
