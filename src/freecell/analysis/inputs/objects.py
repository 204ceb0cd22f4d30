"""The deals of a Python iterable that holds boards or names, and perhaps numbers among them."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from freecell._core import Board, BoardColumns
from freecell.analysis.inputs.deals import Span, parts_of
from freecell.analysis.inputs.grid import Grid
from freecell.errors import BoardError, InputError
from freecell.solver.deal_rows import Part
from freecell.solver.fields import clean_name
from freecell.solver.numberings import MICROSOFT, checked_name
from freecell.solver.options import Rules
from freecell.solver.rows import Rows
from freecell.support.numbers import checked_deal

_BLOCK_ROWS = 4096


def _is_board(item: object) -> bool:
    """A board, or a pair of a name and a board."""
    return isinstance(item[1] if isinstance(item, tuple) and len(item) == 2 else item, Board)


def parts_of_objects(items: Iterable[Any], grid: Grid) -> Iterator[Part]:
    for are_boards, group in groupby(enumerate(items, 1), lambda placed: _is_board(placed[1])):
        if are_boards:
            yield from _rows_of_boards(group, grid)
        else:
            yield from parts_of((_span_of(item) for _, item in group), grid.rules)


def _span_of(item: Any) -> Span:
    numbering, number = checked_name(item) if isinstance(item, str) else (MICROSOFT, checked_deal(item))
    return numbering, [number]


def _rows_of_boards(items: Iterable[tuple[int, Any]], grid: Grid) -> Iterator[Rows]:
    """Each board is stored as it comes, since a generator may give one board again after each move."""
    columns, room = BoardColumns(grid.asked), 16
    for place, item in items:
        name, board = (None, item) if isinstance(item, Board) else (clean_name(str(item[0])), item[1])
        if name == "" or not (name or board.deal_number or board._name):
            name = f"board:{place}"
        try:
            if grid.stated:
                _check_stated(board, grid)
            columns.add(board, name)
        except BoardError as error:
            raise BoardError(f"{name or f'board:{place}'}: {error}") from None
        if len(columns) >= room:
            yield Rows.from_bytes(columns.take())
            room = min(2 * room, _BLOCK_ROWS)
    yield Rows.from_bytes(columns.take())


def _check_stated(board: Board, grid: Grid) -> None:
    for name, own in Rules.of(board)._asdict().items():
        if (asked := grid.stated.get(name, own)) != own:
            advice = f"to try it under others, give a list, as in {name}=[{asked!r}]"
            raise InputError(f"a board has {name}={own!r}, and carries its own rules; {advice}")
