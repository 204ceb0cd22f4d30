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
    hint: bool = False  # Some moves are shown even if a limit ends the search.
    trace: bool = False  # The search reports its iterations.
    trace_positions: bool = False
    trace_parents: bool = False


def trace_lines(start: Board, style: Style) -> Iterator[str]:
    """The report of a search's first iteration. Ours does not pause to report the others."""
    yield from ("Iteration: 0", "Depth: 0", "Stored-States: 0", "Scan: ")
    if style.trace_parents:
        yield "Parent Iteration: 0"
    yield ""
    if style.trace_positions:
        yield from (*_position(start, style), "", "-" * 15, "", "")


def solution_lines(start: Board, moves: list[Move], style: Style) -> Iterator[str]:
    yield from ("-=" * 11 + "-", "")
    if style.notation and not style.positions:
        for first in range(0, len(moves), _MOVES_A_LINE):
            yield "".join(f"{_notation(move, style)} " for move in moves[first : first + _MOVES_A_LINE])
        yield ""
        return
    board = start.copy(history=False)
    if style.positions:
        yield from (*_position(board, style), "", "", _SEPARATOR, "")
    for move in moves:
        if style.moves:
            yield from (f"Move: {_notation(move, style)} " if style.notation else _sentence(board, move), "")
        board.push(move)
        if style.positions:
            yield from (*_position(board, style), "", "")
        yield from (_SEPARATOR, "")


def _notation(move: Move, style: Style) -> str:
    places = "".join(_NAMES.get(place, place) for place in (move.source, move.target))
    run_length = str(move)[2:]
    return places + run_length if style.lengths else places


def _sentence(board: Board, move: Move) -> str:
    def place(name: str) -> str:
        if name == HOME:
            return "the foundations"
        return f"stack {COLUMN_NAMES.index(name)}" if name.isdigit() else f"freecell {CELL_NAMES.index(name)}"

    between_columns = move.source.isdigit() and move.target.isdigit()
    cards = f"{len(board.moved_cards(move))} cards" if between_columns else "a card"
    return f"Move {cards} from {place(move.source)} to {place(move.target)}"


def _position(board: Board, style: Style) -> Iterator[str]:
    return _parseable(board, style.ten) if style.parseable else _table(board, style.ten)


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
        if cells:
            yield "--- " * len(cells)
    yield from ("", "", " -- " * len(board.columns))
    yield from map(fields, zip_longest(*board.columns))
