"""A board as an array of pixels, for videos. Every board under one set of rules has the same size."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from freecell._core import Board
from freecell.formats.cards import RANKS, SUITS, is_red
from freecell.formats.drawing import CARD_HEIGHT, CARD_WIDTH, TABLE_HEIGHT, layout_of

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
    """A card; or an empty place, which is marked if it waits for a suit."""
    pixels = np.full((CARD_HEIGHT, CARD_WIDTH, 3), _EDGE if len(name) == 2 else _SLOT, np.uint8)
    if len(name) == 2:
        ink = _RED if is_red(name) else _BLACK
        pixels[1:-1, 1:-1] = _PAPER
        _stamp(pixels, name[0], 5, 4, 2, ink)
        _stamp(pixels, name[1], CARD_WIDTH - 19, 4, 2, ink)
        _stamp(pixels, name[1], 10, 28, 4, ink)
    elif name in SUITS:
        _stamp(pixels, name, 10, 18, 4, _SLOT_MARK)
    return pixels


def board_pixels(board: Board) -> Pixels:
    """The table as rows of red, green and blue: cells, foundations and spares, above the columns."""
    width, pieces = layout_of(board)
    pixels = np.empty((TABLE_HEIGHT, width, 3), np.uint8)
    pixels[:] = np.full((width, 3), _FELT, np.uint8)
    for name, x, y in pieces:
        pixels[y : y + CARD_HEIGHT, x : x + CARD_WIDTH] = _sprite(name)
    return pixels
