"""The two ways to make columns of lines. Each raises Misfit if the lines cannot be read so."""

from itertools import pairwise, zip_longest
from typing import NamedTuple

from freecell.formats.boards.heights import Piles
from freecell.formats.boards.sheet import Line, Sheet, Span
from freecell.formats.cards import COLUMN_NAMES

Row = list[str | None]
_WIDE = 4  # The fewest spaces that could stand for a card, with one on either side of it.
_MARK_GAPS = "mark each gap with --"


class Misfit(Exception):
    """Why the lines cannot be read in one way."""


class Grid(NamedTuple):
    piles: Piles
    is_whole: bool = False  # A line stands for each column of the game.
    has_holes: bool = False  # Gaps in the rows keep the cards under their columns.
    doubt: str | None = None  # Why the cards may not lie where they seem to. Naming the layout overrules it.
    centres: tuple[float, ...] = ()  # Where the columns stand in the text, if spaces align them.


def _margin(rows: list[Row]) -> int:
    """The gaps that every line begins with, such as bullets or a spreadsheet's unused columns."""
    return min((next(i for i, card in enumerate(row) if card) for row in rows if any(row)), default=0)


def has_holes(rows: list[Row]) -> bool:
    """Whether some card comes after a gap, margins aside."""
    margin = _margin(rows)
    return any(card and not before for row in rows for before, card in pairwise(row[margin:]))


def as_columns(lines: list[Line], blanks_after: int, count: int) -> Grid:
    """Each line is a column. Empty ones stand where numbers or blank lines put them, or else last."""
    numbers = [line.number for line in lines if line.number is not None]
    if numbers and len(set(numbers)) == len(lines):
        first = 0 if numbers[0] == 0 else 1
        by_index = {(n - first) % len(COLUMN_NAMES): line for n, line in zip(numbers, lines, strict=True)}
        if len(by_index) == len(lines) and max(by_index) < count:
            return Grid([by_index[i].cards if i in by_index else [] for i in range(max(by_index) + 1)], True)
    before, *between = [0 if line.marked else line.blanks_before for line in lines] or [0]
    if len(lines) + sum(between) > count:
        piles = [line.cards for line in lines]
        while len(piles) > count and not piles[-1]:
            piles.pop()
        return Grid(piles, len(piles) == count and len(set(between)) <= 1)

    # A blank line at either end may be an empty column, or only space around the board.
    wanted = count - len(lines) - sum(between)
    is_whole = before + blanks_after >= wanted
    if is_whole:
        fewest = max(wanted - blanks_after, 0)
        leading, is_sure = before if before == wanted else fewest, fewest == min(before, wanted)
    else:
        leading, is_sure = 0, not before or (before == 1 and not (any(between) or blanks_after))
    piles = []
    for line, empty in zip(lines, [leading, *between], strict=False):
        piles += [[] for _ in range(empty)] + [line.cards]
    doubt = None
    if not is_sure:
        doubt = f"a blank line before {lines[0].where} may be an empty column; write each one as a dash"
    return Grid(piles, is_whole, doubt=doubt)


def as_rows(lines: list[Line], sheet: Sheet, count: int) -> Grid:
    """Each line runs across the table."""
    for line in lines:
        if line.slots in ([], [None]):
            raise Misfit(f"{line.where} is empty, as only a column can be")
    lines = [line for line in lines if line.cards]
    rows, doubt = [line.slots for line in lines], None
    centres: tuple[float, ...] = ()
    if lines and all(line.spans for line in lines):
        rows, centres, doubt = _aligned(lines, sheet, count)
    if max(map(len, rows), default=0) > count:
        margin = _margin(rows)
        rows = [row[margin:] for row in rows]
    piles: Piles = []
    for slots in zip_longest(*rows):
        for line, (above, card) in zip(lines[1:], pairwise(slots), strict=True):
            if card and not above:
                raise Misfit(f"{line.where} has {card} with no card above it")
        piles.append([card for card in slots if card])
    while len(piles) > count and not piles[-1]:
        piles.pop()
    holes = has_holes(rows)
    # A web page or a mail program squeezes out the spaces that stood for gaps.
    short = [line for line in lines if len(line.slots) < len(lines[0].slots)]
    if short and not holes and all(_is_squeezed(line) for line in sheet.lines):
        doubt = f"{short[0].where} is a short row, and nothing shows its columns; {_MARK_GAPS}"
    return Grid(piles, has_holes=holes, doubt=doubt, centres=centres)


def _spaces(spans: list[Span]) -> list[int]:
    return [after[0] - before[1] for before, after in pairwise(spans)]


def _is_squeezed(line: Line) -> bool:
    return bool(line.spans) and max(_spaces(line.spans), default=0) <= 1


def _aligned(lines: list[Line], sheet: Sheet, count: int) -> tuple[list[Row], tuple[float, ...], str | None]:
    """Rows in which spaces alone stand for the gaps; where the columns stand; and any doubt of it."""
    top = lines[0].spans
    places, *others = _places_in_top_row(top, sheet, count)
    doubt = f"the spaces in {lines[0].where} do not show which columns are empty; {_MARK_GAPS}"
    is_sure = not others
    rows: list[Row] = []
    for line in lines:
        indices = _under(line, top, count)
        if indices is None:
            if len(line.spans) > len(top) or sheet.layout:
                raise Misfit(f"{line.where} does not line up under the first row")
            indices, is_sure = list(range(len(line.spans))), False
            doubt = f"{line.where} does not line up under the first row; {_MARK_GAPS}"
        row: Row = [None] * (places[indices[-1]] + 1)
        for i, card in zip(indices, line.slots, strict=True):
            row[places[i]] = card
        rows.append(row)
    centres: tuple[float, ...] = ()
    if len(top) > 1:
        pitch = (sum(top[-1]) - sum(top[0])) / 2 / (places[-1] - places[0])
        centres = tuple(sum(top[0]) / 2 + (i - places[0]) * pitch for i in range(count))
    return rows, centres, None if is_sure else doubt


def _under(line: Line, top: list[Span], count: int) -> list[int] | None:
    """For each card of a row, the card of the top row that it stands under."""
    spans, in_order = line.spans, list(range(len(line.spans)))
    is_packed = max(_spaces(spans), default=0) <= max(_spaces(top), default=1) + 1
    is_tight = max(_spaces(spans) + _spaces(top), default=0) < _WIDE
    starts_level = spans[0][0] < top[0][0] + 2
    if len(spans) > len(top):
        return None
    if len(spans) == len(top) >= count or (is_tight and starts_level and spans[0][0] > top[0][0] - 2):
        return in_order
    # "10" is wider than the other ranks, so cards line up by their first or their last character.
    indices = [
        i for start, end in spans for i, above in enumerate(top) if start == above[0] or end == above[1]
    ]
    if len(set(indices)) == len(indices) == len(spans):
        return indices
    return in_order if is_packed and starts_level and max(_spaces(top), default=0) < _WIDE else None


def _places_in_top_row(top: list[Span], sheet: Sheet, count: int) -> list[list[int]]:
    """The column of each card in the top row, in each way that its spaces allow, the likeliest first."""
    in_order = list(range(len(top)))
    if len(top) >= count:
        return [in_order]
    if len(sheet.ruler) == count:
        places = [min(range(count), key=lambda i: abs(sum(sheet.ruler[i]) - sum(span))) for span in top]
        return [places] if len(set(places)) == len(top) else [in_order, in_order]
    indent = max(top[0][0] - sheet.margin, 0)
    widest = max(end - start for start, end in top)
    ways: list[list[int]] = []
    for pitch in sorted(range(widest + 1, widest + 9), reverse=len(top) > 1):
        for edges in zip(*top, strict=True):
            if all((edge - edges[0]) % pitch == 0 for edge in edges):
                ways.append([(edge - edges[0]) // pitch for edge in edges])
                ways[-1] = _indented(ways[-1], indent // pitch, count)
    if not ways and max(_spaces(top), default=0) < _WIDE:
        ways = [_indented(in_order, indent // (widest + 1), count)]
    distinct = [way for i, way in enumerate(ways) if way and way not in ways[:i]]
    return distinct or [in_order, in_order]


def _indented(places: list[int], indent: int, count: int) -> list[int]:
    """Places moved right by the empty columns before them; none if that leaves it open where they are."""
    if places[-1] == count - 1:
        return places
    return [place + indent for place in places] if places[-1] + indent < count else []
