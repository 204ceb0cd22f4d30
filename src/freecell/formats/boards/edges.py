"""The ways in which unlabelled first or last lines could be the cells and the foundations."""

from __future__ import annotations

from collections.abc import Iterator

from freecell.formats.boards.deck import inferred_tops
from freecell.formats.boards.heights import Switches
from freecell.formats.boards.sheet import Line, Sheet
from freecell.support.records import NamedTuple

_TAKEN = ((1, 0), (0, 1), (2, 0), (0, 2), (1, 1))  # How many lines from the top, and from the bottom.
_HOME_WIDTH = 5  # Four foundations, and a gap between them and the cells.


class Edge(NamedTuple):
    """The lines that are left for the tableau, and what the others hold."""

    body: list[Line]
    blanks_after: int
    cells: Line | None = None
    home: Line | None = None


def edges_of(sheet: Sheet, rules: Switches) -> Iterator[Edge]:
    """Each way that leaves one whole deck: the cells must fit, and a card home must be its suit's last."""
    lines, count = sheet.lines, rules["cells"]
    for top, bottom in _TAKEN:
        end = len(lines) - bottom
        body, taken = lines[top:end], lines[:top] + lines[end:]
        if top > end or any(line.is_tagged or line.exact for line in taken):
            continue
        blanks_after = lines[end].blanks_before if bottom else sheet.blanks_after
        for cells, home in _roles(taken, count):
            if cells and (any(cells.slots[count:]) or not _may_be(sheet, "cells", cells)):
                continue
            if home and (len(home.slots) > _HOME_WIDTH or not _may_be(sheet, "home", home)):
                continue
            in_play = [cells, sheet.cells, sheet.spares, *body]
            if home is None or sorted(home.cards) == sorted(inferred_tops(in_play, rules["ranks"])):
                places = cells and Line(cells.where, (cells.slots + [None] * count)[:count])
                yield Edge(body, blanks_after, places, home)


def _may_be(sheet: Sheet, part: str, line: Line) -> bool:
    return getattr(sheet, part) is None or line.under == part


def _roles(lines: list[Line], cells: int) -> Iterator[tuple[Line | None, Line | None]]:
    """The cells and the foundations, in either order: a line each, or sharing one."""
    if len(lines) == 2:
        yield lines[0], lines[1]
        yield lines[1], lines[0]
        return
    [line] = lines
    yield line, None
    yield None, line
    if len(line.slots) <= cells + _HOME_WIDTH:
        for cut in range(1, len(line.slots)):
            left, right = Line(line.where, line.slots[:cut]), Line(line.where, line.slots[cut:])
            yield left, right
            yield right, left
