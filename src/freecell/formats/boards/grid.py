"""The two ways to make columns of lines. Each raises Misfit if the lines cannot be read so."""

from __future__ import annotations

from itertools import pairwise, zip_longest

from freecell.formats.boards.heights import Piles
from freecell.formats.boards.sheet import Line, Misfit, Sheet, Span
from freecell.formats.cards import COLUMN_NAMES
from freecell.support.records import NamedTuple

Row = list[str | None]
_WIDE = 4  # The fewest spaces that could stand for a card, with one on either side of it.


class Grid(NamedTuple):
    piles: Piles
    has_holes: bool = False  # Some card of a row comes after a gap.
    squeezed: Line | None = None  # A short row whose cards could lie under any of the columns.
    doubt: str | None = None  # Why the empty columns may stand elsewhere. Naming the layout overrules it.


def _without_margin(rows: list[Row]) -> list[Row]:
    """Drop the gaps that every line begins with, such as bullets or a spreadsheet's unused columns.

    Each row must have a card.
    """
    while rows and not any(row[0] for row in rows):
        rows = [row[1:] for row in rows]
    return rows


def _has_holes(rows: list[Row]) -> bool:
    return any(None in row and any(row[row.index(None) :]) for row in rows)


def could_be_columns(lines: list[Line]) -> bool:
    """A column has no gaps, but for those that fill out a table."""
    rows = _without_margin([line.slots for line in lines if line.cards])
    return all(map(all, rows)) or (len(set(map(len, rows))) == 1 and not _has_holes(rows))


def as_columns(lines: list[Line], blanks_after: int, count: int) -> Grid:
    """Each line is a column. Empty ones stand where numbers or blank lines put them, or else last."""
    first = 0 if lines and lines[0].number == 0 else 1
    numbered = {(line.number - first) % len(COLUMN_NAMES): line for line in lines if line.number is not None}
    if numbered and len(numbered) == len(lines):
        return Grid([numbered[i].cards if i in numbered else [] for i in range(max(numbered) + 1)])
    before, *between = [line.blanks_before for line in lines] or [0]
    lacking = count - len(lines) - sum(between)
    if lacking < 0 or any(line.is_tagged or not line.cards for line in lines):
        return Grid([line.cards for line in lines])

    # A blank line at either end may be an empty column, or only space around the board.
    most, fewest = min(before, lacking), max(lacking - blanks_after, 0)
    piles: list[list[str]] = []
    for line, empty in zip(lines, [fewest if fewest <= most else 0, *between], strict=False):
        piles += [*([] for _ in range(empty)), line.cards]
    is_only_space = before == 1 and lacking > 1 and not (blanks_after or any(between))
    if most in (0, fewest) or is_only_space:
        return Grid(piles)
    doubt = f"a blank line before {lines[0].where} may be an empty column; write each one as a dash"
    return Grid(piles, doubt=doubt)


def as_rows(lines: list[Line], sheet: Sheet, count: int) -> Grid:
    """Each line runs across the table."""
    for line in lines:
        if not line.cards and len(line.slots) < 2 and (line.is_tagged or line in lines[1:-1]):
            raise Misfit(f"{line.where} is empty, as only a column can be")
    lines = [line for line in lines if line.cards]
    rows, doubt, askew = [line.slots for line in lines], None, None
    if lines and all(line.spans for line in lines):
        rows, doubt, askew = _aligned(lines, sheet, count)
    inner = _without_margin(rows)
    if max(map(len, rows), default=0) > count:
        rows = inner
    for line, (above, row) in zip(lines[1:], pairwise(rows), strict=True):
        for base, card in zip_longest(above, row):
            if card and not base:
                raise Misfit(f"{line.where} has {card} with no card above it")
    piles = [list(filter(None, slots)) for slots in zip_longest(*rows)]

    # Typing, a web page or a mail program squeezes out the spaces that stood for gaps.
    is_table = len({line.delimiters for line in lines}) == 1 and lines[0].delimiters > 0
    shows_gaps = is_table or _widest_space(sheet.ruler) > 1 or not all(map(all, inner))
    short = (line for line in lines if len(line.cards) < len(lines[0].cards))
    return Grid(piles, _has_holes(inner), askew or (None if shows_gaps else next(short, None)), doubt)


def _widest_space(spans: list[Span]) -> int:
    return max((after[0] - before[1] for before, after in pairwise(spans)), default=0)


def _aligned(lines: list[Line], sheet: Sheet, count: int) -> tuple[list[Row], str | None, Line | None]:
    """Rows in which spaces stand for the gaps; any doubt of the empty columns; any row out of line."""
    top = lines[0].spans
    ways = _places_in_top_row(top, sheet, count)
    places = ways[0] if ways else range(len(top))
    rows: list[Row] = []
    for line in lines:
        if not (indices := _under(line.spans, top)):
            return [each.slots for each in lines], None, line
        row: Row = [None] * (places[indices[-1]] + 1)
        for i, card in zip(indices, line.slots, strict=True):
            row[places[i]] = card
        rows.append(row)
    doubt = f"the spaces in {lines[0].where} do not show which columns are empty; mark each gap with --"
    return rows, None if len(ways) == 1 else doubt, None


def _under(spans: list[Span], top: list[Span]) -> list[int] | None:
    """For each card of a row, the card of the top row that it stands under."""
    if len(spans) == len(top) or spans == top[: len(spans)]:
        return list(range(len(spans)))
    is_packed = max(_widest_space(spans), _widest_space(top)) < _WIDE and abs(spans[0][0] - top[0][0]) < 2
    if is_packed and len(spans) < len(top):
        return list(range(len(spans)))
    # "10" is wider than the other ranks, so cards line up by their first or their last character.
    indices = [i for start, end in spans for i, over in enumerate(top) if start == over[0] or end == over[1]]
    return indices if len(set(indices)) == len(indices) == len(spans) else None


def _places_in_top_row(top: list[Span], sheet: Sheet, count: int) -> list[list[int]]:
    """The column of each card in the top row, in each way that its spaces allow, the likeliest first."""
    if len(top) >= count:
        return [list(range(len(top)))]
    if len(sheet.ruler) == count:
        places = [min(range(count), key=lambda i: abs(sum(sheet.ruler[i]) - sum(span))) for span in top]
        return [places] if len(set(places)) == len(top) else []
    indent, widest = max(top[0][0] - sheet.margin, 0), max(end - start for start, end in top)
    ways = []
    for pitch in range(widest + 8, widest, -1):
        for edges in zip(*top, strict=True):
            if all((edge - edges[0]) % pitch == 0 for edge in edges):
                places = [(edge - edges[0]) // pitch for edge in edges]
                if places[-1] < count - 1:
                    places = [place + indent // pitch for place in places]
                if places[-1] < count and places not in ways:
                    ways.append(places)
    is_packed = _widest_space(top) < _WIDE and indent <= widest
    return ways if ways or not is_packed else [list(range(len(top)))]
