"""A solution as fc-solve prints it, in each of its styles."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from freecell._core import Board, Move
from freecell.formats.cards import CELL_NAMES, COLUMN_NAMES, HOME, RANKS

_SEPARATOR = "=" * 20
_NAMES = {"0": "10", "i": "k"}  # Where its notation differs from ours.
_MOVES_A_LINE = 10


class Style(NamedTuple):
    moves: bool = False
    positions: bool = True
    notation: bool = False  # In place of sentences.
    lengths: bool = False  # The notation gives that of a run to an empty column.
    parseable: bool = False  # A line for each column, in place of the table.
    ten: str = "10"


def solution_lines(start: Board, moves: list[Move], style: Style) -> Iterator[str]:
    yield from ("-=" * 11 + "-", "")
    if style.notation and not style.positions:
        for first in range(0, len(moves), _MOVES_A_LINE):
            yield "".join(f"{_notation(move, style)} " for move in moves[first : first + _MOVES_A_LINE])
        yield ""
        return
    board = start.copy(history=False)
    for move in [None, *moves] if style.positions else moves:
        if move and style.moves:
            yield from (f"Move: {_notation(move, style)} " if style.notation else _sentence(board, move), "")
        if move:
            board.push(move)
        if style.positions:
            yield from (*(_parseable if style.parseable else _table)(board, style.ten), "", "")
        yield from (_SEPARATOR, "")


def _notation(move: Move, style: Style) -> str:
    places = "".join(_NAMES.get(place, place) for place in (move.source, move.target))
    return places + str(move)[2:] * style.lengths


def _sentence(board: Board, move: Move) -> str:
    def place(name: str) -> str:
        if name == HOME:
            return "the foundations"
        return f"stack {COLUMN_NAMES.index(name)}" if name.isdigit() else f"freecell {CELL_NAMES.index(name)}"

    between_columns = move.source.isdigit() and move.target.isdigit()
    cards = f"{len(board.moved_cards(move))} cards" if between_columns else "a card"
    return f"Move {cards} from {place(move.source)} to {place(move.target)}"


def _home(board: Board, ten: str) -> str:
    return " ".join(f"{suit}-{('0' + RANKS)[board.foundations[suit]]}" for suit in "HCDS").replace("T", ten)


def _parseable(board: Board, ten: str) -> Iterator[str]:
    yield f"Foundations: {_home(board, ten)} "
    yield "Freecells:" + "".join(f"{(card or '').replace('T', ten):>4}" for card in board.cells)
    yield from (": " + " ".join(column).replace("T", ten) for column in board.columns)


def _table(board: Board, ten: str) -> Iterator[str]:
    def fields(cards: Iterable[str | None]) -> str:
        return "".join(f"{(card or '').replace('T', ten):>3} " for card in cards)

    for first in range(0, len(board.cells) or 1, 4):
        cells = board.cells[first : first + 4]
        yield fields(cells) if first else fields(cells).ljust(24) + _home(board, ten)
        yield from ["--- " * len(cells)] * bool(cells)
    yield from ("", "", " -- " * len(board.columns))
    yield from map(fields, zip_longest(*board.columns))
