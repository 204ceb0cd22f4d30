"""Turns whatever a caller gives as deals into a checked stream of them."""

from __future__ import annotations

import os
import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sized
from itertools import chain, islice

from freecell._core import Board
from freecell.analysis.inputs.deal_lists import parse_deal_list
from freecell.analysis.inputs.deals import Deals, parts_of
from freecell.analysis.inputs.grid import Grid
from freecell.errors import InputError
from freecell.solver.deal_rows import Numbered, Part, fields_needed
from freecell.solver.numberings import MICROSOFT
from freecell.support.numbers import checked_deal
from freecell.support.records import Any

Named = int | str | Board | tuple[str, Board]
Source = Named | os.PathLike[str] | Iterable[Named] | Iterable[os.PathLike[str]]


def deals_from(source: Source, grid: Grid | None = None, out: str | None = None) -> Deals:
    """Check a caller's deals: a list or a board as text, "@FILE", paths, or numbers, names and boards.

    `out` is the file that the run writes.
    """
    grid = grid or Grid()
    if isinstance(source, str):
        return _deals_in_text(source, grid, out)
    if isinstance(source, range):
        for end in chain(source[:1], source[-1:]):
            checked_deal(end)
        return Deals.of([Numbered(MICROSOFT, source, grid.rules)] if source else [])
    items: Any = source if isinstance(source, Iterable) and not isinstance(source, bytes) else [source]
    rest = iter(items)
    first = list(islice(rest, 1))
    if first and isinstance(first[0], os.PathLike):
        return boards_from(map(_path, chain(first, rest)), grid, out)
    if not isinstance(items, Sized):
        return _lazy_deals(first, rest, grid)
    listed = [*first, *rest]
    if all(hasattr(item, "__index__") for item in listed):
        return Deals.of([Numbered(MICROSOFT, array("q", map(checked_deal, listed)), grid.rules)])
    from freecell.analysis.inputs.objects import parts_of_objects

    return Deals.of(list(parts_of_objects(listed, grid)))


def boards_from(
    paths: Iterable[str],
    grid: Grid,
    out: str | None = None,
    note: Callable[[str], object] = str,
    after: Iterable[Part] = (),
) -> Deals:
    """The boards of files and folders, all read before the work starts. They follow the deals `after`."""
    from freecell.analysis.inputs.board_files import BoardFiles
    from freecell.support.spool import Spool

    return Deals.of(Spool(chain(after, BoardFiles(grid, out, note).rows(paths))))


def _lazy_deals(first: list[Any], rest: Iterator[Any], grid: Grid) -> Deals:
    """The first item settles the rows' fields."""
    from freecell.analysis.inputs.objects import parts_of_objects

    fields = fields_needed(Numbered(MICROSOFT, [], grid.rules))
    if not first or hasattr(first[0], "__index__"):
        spans = ((MICROSOFT, [_number(item)]) for item in chain(first, rest))
        return Deals(parts_of(spans, grid.rules), None, fields)
    fields = fields.union(["name", "board"], *map(fields_needed, parts_of_objects(first, grid)))
    return Deals(parts_of_objects(chain(first, rest), grid), None, fields)


def _number(item: Any) -> int:
    if isinstance(item, str | Board):
        raise InputError("an iterator that begins with a number must hold only numbers: give a list instead")
    return checked_deal(item)


def _path(item: Any) -> str:
    if not isinstance(item, str | os.PathLike):
        raise InputError(f"paths of boards cannot be mixed with deals such as {item!r}")
    return os.fspath(item)


def _deals_in_text(text: str, grid: Grid, out: str | None) -> Deals:
    if text.startswith("@"):
        from freecell.analysis.inputs.deal_files import read_deal_file

        return read_deal_file(text[1:], grid.rules, out)
    try:
        spans = parse_deal_list(text)
    except InputError as error:
        boards = "--boards, or from Python as a pathlib.Path"
        if os.path.isfile(text):
            advice = f"for the deals in that file, put @ before its name; boards go after {boards}"
            raise InputError(f"{error}; {advice}") from None
        if os.path.isdir(text):
            raise InputError(f"{error}; a folder of boards goes after {boards}") from None
        if not re.search(r"\n.|{", text) or not re.search(r"K[CDHS♣♦♥♠]", text, re.IGNORECASE):
            raise
        return deals_from([Board.parse(text, **grid.single_values())], grid)
    if not spans:
        raise InputError("the list of deals is empty")
    return Deals.of(list(parts_of(spans, grid.rules)))
