"""The ways in which unlabelled first or last lines could be the cells and the foundations."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from freecell.formats.boards.deck import inferred_foundations
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.cards import RANKS, SUITS


class Edge(NamedTuple):
    """Lines taken off one end of a sheet, and what they hold. With no lines, it is the plain reading."""

    body: list[Line]
    lines: tuple[Line, ...] = ()
    is_top: bool = False
    cells: Line | None = None
    home: Line | None = None
    is_mirrored: bool = False  # The foundations stand left of the cells.
    is_misplaced: bool = False  # A card of the cells stands where the screen has none.

    @property
    def cards_home(self) -> int:
        return len(self.home.cards) if self.home else 0


def edges_of(sheet: Sheet, cells: int) -> Iterator[Edge]:
    """Each way that leaves one whole deck: the cells must fit, and a card home must be its suit's last."""
    for size in (1, 2):
        for is_top in (True, False):
            taken = sheet.lines[:size] if is_top else sheet.lines[-size:]
            body = sheet.lines[size:] if is_top else sheet.lines[:-size]
            if len(taken) < size or any(line.is_tagged or line.exact for line in taken):
                continue
            if sheet.ruler and taken[0] is sheet.lines[0] and taken[0].under_rule:
                continue
            for held, home, is_mirrored in _roles(taken, cells):
                if (held and (sheet.cells or any(held.slots[cells:]))) or (home and sheet.home):
                    continue
                in_play = [*body, *filter(None, (held, sheet.cells, sheet.spares))]
                if home is None or _is_home(home, in_play):
                    yield Edge(body, tuple(taken), is_top, held, home, is_mirrored)


def _roles(lines: list[Line], cells: int) -> Iterator[tuple[Line | None, Line | None, bool]]:
    """The cells, the foundations, and whether those come first on a line that they share."""
    if len(lines) == 2:
        for held, home in (lines, lines[::-1]):
            # One who writes the empty foundations writes the empty cells too.
            if len(held.slots) == cells or (len(held.slots) < cells and None not in home.slots):
                yield held, home, False
        return
    [line] = lines
    slots = line.slots
    if len(slots) <= cells:
        yield line, None, False
    if len(slots) <= len(SUITS):
        yield None, line, False
    if len(slots) > cells + len(SUITS) + 1:  # One more may stand between the two groups.
        return
    # If gaps are written, they show where the first group ends. If not, it may end anywhere.
    has_gaps = None in slots
    for cut in [cells] if has_gaps else range(1, cells + 1):
        if cut < len(slots):
            yield _part(line, 0, cut), _part(line, cut, len(slots)), False
    for cut in [len(SUITS) + (len(slots) > cells + len(SUITS))] if has_gaps else range(1, len(SUITS) + 1):
        if cut < len(slots):
            yield _part(line, cut, len(slots)), _part(line, 0, cut), True


def _part(line: Line, start: int, end: int) -> Line:
    part = Line(line.where, line.slots[start:end])
    part.spans = line.spans[start:end]
    return part


def _is_home(line: Line, in_play: list[Line]) -> bool:
    counts = inferred_foundations(card for other in in_play for card in other.cards)
    return sorted(line.cards) == sorted(RANKS[count - 1] + suit for suit, count in counts.items() if count)


def placed_over(edge: Edge, centres: tuple[float, ...], cells: int) -> Edge:
    """The same, with each card in the cell that stands over the same column of an aligned table."""
    line = edge.cells
    if not (centres and line and line.spans and all(line.slots)) or edge.is_mirrored:
        return edge
    places = [min(range(len(centres)), key=lambda i: abs(2 * centres[i] - sum(span))) for span in line.spans]
    is_packed = places[0] == 0 and all(after[0] - before[1] < 4 for before, after in pairwise(line.spans))
    if is_packed:
        return edge
    if len(set(places)) < len(places) or places[-1] >= cells:
        return edge._replace(is_misplaced=places[-1] >= cells)
    by_place = dict(zip(places, line.slots, strict=True))
    return edge._replace(cells=Line(line.where, [by_place.get(place) for place in range(places[-1] + 1)]))
