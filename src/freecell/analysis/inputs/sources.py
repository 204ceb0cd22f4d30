"""Turns whatever a caller gives as deals into a checked stream of them."""

import os
from array import array
from collections.abc import Callable, Iterable, Iterator, Sized
from itertools import chain, islice
from typing import Any

from freecell._core import Board
from freecell.analysis.inputs.deal_lists import parse_deal_list
from freecell.analysis.inputs.deals import Deals, deals_in, parts_of
from freecell.analysis.inputs.grid import Grid
from freecell.errors import InputError
from freecell.solver.deal_rows import Numbered, Part
from freecell.solver.numberings import MICROSOFT
from freecell.solver.rows import Rows
from freecell.support.numbers import checked_deal

Named = int | str | Board | tuple[str, Board]
Source = Named | os.PathLike[str] | Iterable[Named] | Iterable[os.PathLike[str]]


def deals_from(source: Source, grid: Grid | None = None, own: str | None = None) -> Deals:
    """Check a caller's deals: a list as text, "@FILE", paths of boards, or numbers, names and boards.

    `own` is the file that the run writes.
    """
    grid = grid or Grid()
    if isinstance(source, str):
        return _named_deals(source, grid)
    if isinstance(source, range):
        for end in chain(source[:1], source[-1:]):
            checked_deal(end)
        return Deals([Numbered(MICROSOFT, source, grid.rules)], len(source) * len(grid.rules))
    items: Iterable[Any] = (
        source if isinstance(source, Iterable) and not isinstance(source, bytes) else [source]
    )
    rest = iter(items)
    first = list(islice(rest, 1))
    if first and isinstance(first[0], os.PathLike):
        return boards_from(map(_path, chain(first, rest)), grid, own)
    if not isinstance(items, Sized):
        return _lazy_deals(first, rest, grid)
    items = items if iter(items) is not rest else [*first, *rest]
    if all(hasattr(item, "__index__") for item in items):
        numbers = array("q", map(checked_deal, items))
        return Deals([Numbered(MICROSOFT, numbers, grid.rules)], len(numbers) * len(grid.rules))
    from freecell.analysis.inputs.objects import parts_of_objects

    return _checked(parts_of_objects(items, grid))


def boards_from(
    paths: Iterable[str],
    grid: Grid,
    own: str | None = None,
    note: Callable[[str], object] | None = None,
    after: Deals | None = None,
) -> Deals:
    """The boards of files and folders, all read before the work starts. They follow the deals `after`."""
    from freecell.analysis.inputs.board_files import BoardFiles

    files = BoardFiles(grid, own)
    deals = _checked(chain(after.parts() if after else (), files.rows(paths)))
    if note and files.notes:
        note("\n".join(files.notes))
    return deals


def _checked(parts: Iterable[Part]) -> Deals:
    """Make all the parts now, and set them aside."""
    from freecell.support.spool import Spool

    total, name, board = 0, False, False

    def counted() -> Iterator[Part]:
        nonlocal total, name, board
        for part in parts:
            total += len(part)
            board = board or isinstance(part, Rows)
            name = name or isinstance(part, Rows) or part.numbering != MICROSOFT
            yield part

    spool = Spool(counted())
    return Deals(spool, total, name, board)


def _lazy_deals(first: list[Any], rest: Iterator[Any], grid: Grid) -> Deals:
    """The first item settles the rows' fields."""
    if not first or hasattr(first[0], "__index__"):
        spans = ((MICROSOFT, range(number, number + 1)) for number in map(_number, chain(first, rest)))
        return Deals(parts_of(spans, grid.rules), None)
    from freecell.analysis.inputs.objects import parts_of_objects

    return Deals(parts_of_objects(chain(first, rest), grid), None, name=True, board=True)


def _number(item: Any) -> int:
    if isinstance(item, str | Board):
        raise InputError("an iterator that begins with a number must hold only numbers: give a list instead")
    return checked_deal(item)


def _path(item: Any) -> str:
    if not isinstance(item, str | os.PathLike):
        raise InputError(f"paths of boards cannot be mixed with deals such as {item!r}")
    return os.fspath(item)


def _named_deals(text: str, grid: Grid) -> Deals:
    if text.startswith("@"):
        from freecell.analysis.inputs.deal_files import read_deal_file

        return read_deal_file(text[1:], grid.rules)
    try:
        spans = parse_deal_list(text)
    except InputError as error:
        boards = "--boards, or from Python as a pathlib.Path"
        if os.path.isfile(text):
            advice = f"for the deals in that file, put @ before its name; boards go after {boards}"
            raise InputError(f"{error}; {advice}") from None
        if os.path.isdir(text):
            raise InputError(f"{error}; a folder of boards goes after {boards}") from None
        raise
    if not spans:
        raise InputError("the list of deals is empty")
    return deals_in(spans, grid.rules)
