"""The two ways to make columns of a sheet's lines. Each raises Misfit if the lines cannot be read so."""

from itertools import pairwise, zip_longest

from freecell.formats.boards.sheet import Line, Sheet, Span
from freecell.formats.cards import COLUMN_NAMES

Piles = list[list[str]]
Row = list[str | None]


class Misfit(Exception):
    """Why the lines cannot be read in one way."""


def _margin(rows: list[Row]) -> int:
    """The gaps that every line begins with, such as bullets or a spreadsheet's unused columns."""
    return min((next(i for i, card in enumerate(row) if card) for row in rows if any(row)), default=0)


def has_holes(rows: list[Row]) -> bool:
    """Whether some card comes after a gap, margins aside."""
    margin = _margin(rows)
    return any(card and not before for row in rows for before, card in pairwise(row[margin:]))


def as_columns(sheet: Sheet, count: int) -> Piles:
    """Each line is a column. Empty ones stand where numbers or blank lines put them."""
    lines = sheet.lines
    numbers = [line.number for line in lines if line.number is not None]
    if numbers and len(set(numbers)) == len(lines):
        first = 0 if numbers[0] == 0 else 1
        by_index = {(n - first) % len(COLUMN_NAMES): line for n, line in zip(numbers, lines, strict=True)}
        if len(by_index) == len(lines) and max(by_index) < count:
            return [by_index[i].cards if i in by_index else [] for i in range(max(by_index) + 1)]
    blanks = [0 if line.marked else line.blanks_before for line in lines]
    if blanks and len(lines) + sum(blanks) != count:
        blanks[0] = 0
    if len(lines) + sum(blanks) > count:
        blanks = [0] * len(lines)
    piles: Piles = []
    for line, empty in zip(lines, blanks, strict=True):
        piles += [[] for _ in range(empty)] + [line.cards]
    return piles


def as_rows(sheet: Sheet, count: int) -> tuple[Piles, list[Row]]:
    """Each line runs across the table. Return the columns, and the rows with their gaps filled in."""
    for line in sheet.lines:
        if line.slots in ([], [None]):
            raise Misfit(f"{line.where} is empty, as only a column can be")
    lines = [line for line in sheet.lines if line.cards]
    rows = _aligned(lines, sheet.ruler, count) or [line.slots for line in lines]
    if max(map(len, rows), default=0) > count:
        margin = _margin(rows)
        rows = [row[margin:] for row in rows]
    piles: Piles = []
    for slots in zip_longest(*rows):
        for line, (above, card) in zip(lines[1:], pairwise(slots), strict=True):
            if card and not above:
                raise Misfit(f"{line.where} has {card} with no card above it")
        piles.append([card for card in slots if card])
    return piles, rows


def _aligned(lines: list[Line], ruler: list[Span], count: int) -> list[Row] | None:
    """Rows in which spaces alone stand for the gaps, or None if the cards do not line up."""
    if not lines or not all(line.spans for line in lines):
        return None
    top = lines[0].spans
    rows: list[Row] = []
    places = _places_in_top_row(top, ruler, count)
    for line in lines:
        if len(line.spans) == len(top):
            indices = list(range(len(top)))
        else:
            # "10" is wider than the other ranks, so cards line up by their first or their last character.
            indices = [
                i
                for start, end in line.spans
                for i, above in enumerate(top)
                if start == above[0] or end == above[1]
            ]
        if len(set(indices)) != len(line.spans) or len(indices) != len(line.spans):
            _check_packed(line, top)
            indices = list(range(len(line.spans)))
        row: Row = [None] * (places[indices[-1]] + 1)
        for i, card in zip(indices, line.slots, strict=True):
            row[places[i]] = card
        rows.append(row)
    return rows


def _check_packed(line: Line, top: list[Span]) -> None:
    """A row that does not line up can only be read if it plainly has no gaps."""
    widest = max((after[0] - before[1] for before, after in pairwise(top)), default=1)
    edges = [(0, top[0][0] - widest), *line.spans]
    if len(line.spans) > len(top) or any(
        after[0] - before[1] > widest + 1 for before, after in pairwise(edges)
    ):
        raise Misfit(f"{line.where} does not line up under the first row")


def _places_in_top_row(top: list[Span], ruler: list[Span], count: int) -> list[int]:
    """The column of each card in the top row, where empty columns leave wider spaces."""
    if len(top) < count:
        if len(ruler) == count:
            places = [min(range(count), key=lambda i: abs(sum(ruler[i]) - sum(span))) for span in top]
        else:
            steps = [after[1] - before[1] for before, after in pairwise(top)]
            pitch = max(sorted(steps)[len(steps) // 3] if steps else 4, 2)
            places = [0]
            for step in steps:
                places.append(places[-1] + max(1, (2 * step + pitch - 1) // (2 * pitch)))
            indent = top[0][0] // pitch
            places = [place + indent for place in places] if places[-1] + indent < count else places
        if len(set(places)) == len(top) and places[-1] < count:
            return places
    return list(range(len(top)))
