"""CSV as spreadsheets save it: finds the header, and the cells of each row."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from freecell._core import split_lines
from freecell.analysis.tables.table import BLOCK_ROWS, Block, CutShortError, Table, field_name, is_blank
from freecell.solver.fields import ALL_FIELDS
from freecell.support.text import quoted

_SEPARATORS = ",;\t"
# What a column of deals may be called, the likeliest first.
_DEAL_NAMES = ("deal", "deals", "deal_number", "deal_numbers", "deal_no", "game_number", "game_no", "seed")


def find_header(head: list[str]) -> tuple[int, str, list[str]] | None:
    """The number, separator and titles of the line that best names our fields, above the first numbers."""
    best, most = None, 0
    for number, line in enumerate(head, 1):
        if re.match(r"""[\s"',;]*#?\d[^a-zA-Z]*$""", line) or (most > 1 and re.search(r"\d", line)):
            break
        for separator in _SEPARATORS:
            titles = _titles(line, separator)
            if best and any(field_name(title).isdigit() for title in titles):
                return best
            if _is_header(titles):
                score = sum(field_name(title) in ALL_FIELDS for title in titles)
                if score > most or (score == most and best and best[0] < number):
                    best, most = (number, separator, titles), score
    return best


def _titles(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return []


def _is_header(row: list[str]) -> bool:
    """Words alone, one of which heads the deals. That one is then renamed."""
    if any(map(str.isdigit, row)):
        return False
    names = [field_name(title) for title in row]
    deal = next((name for name in _DEAL_NAMES if name in names), None)
    if deal is None or any(map(str.isdigit, names)):
        return False
    row[names.index(deal)] = "deal"
    return True


def csv_blocks(table: Table, top: int, separator: str, titles: list[str]) -> Iterator[Block]:
    """`top` is the header's line."""
    *above, _ = islice(table.lines, top)
    if not all(is_blank(line) or line.startswith("sep=") for line in above):
        table.unread.append("text above its header")
    table.is_csv, table.semicolons = True, separator == ";"
    reader = _CsvReader(table, separator, top)
    reader.take_header(titles)
    while lines := list(islice(table.lines, BLOCK_ROWS)):
        yield from reader.blocks(lines)


class _CsvReader:
    def __init__(self, table: Table, separator: str, top: int) -> None:
        self._table, self._separator = table, separator
        self._line = top  # The last that was read.

    def take_header(self, titles: list[str]) -> None:
        """Files that were joined have several."""
        self._titles, self._places = titles, dict[str, int]()
        for place, title in enumerate(titles):
            if (name := self._table.field_of(title)) and self._places.setdefault(name, place) != place:
                raise self._table.error(self._line, f"two columns are called {name}")

    def blocks(self, lines: list[str]) -> Iterator[Block]:
        """The core splits plain lines. Others, and any among which a header may hide, are for `csv`."""
        leads = (b"", *[self._separator.encode()] * (len(self._titles) - 1))
        columns = split_lines("".join(lines).encode(), leads, b"", b"") if len(leads) > 1 else None
        number = self._places.get("format_version", self._places["deal"])
        if columns and set(map(type, columns[number])) == {int}:
            self._line += len(lines)
            yield self._block(columns, range(self._line - len(lines) + 1, self._line + 1))
            return
        rows: dict[int, list[str]] = {}
        try:
            for line, row in self._records(lines):
                if _is_header(row):
                    yield from self._blocks_of(rows)
                    rows = {}
                    self.take_header(row)
                elif not is_blank(row[0]) or "".join(row[1:]).strip():
                    rows[line] = self._fitted(row, line)
        except CutShortError:
            yield from self._blocks_of(rows)
            raise
        yield from self._blocks_of(rows)

    def _records(self, lines: list[str]) -> Iterator[tuple[int, list[str]]]:
        """Each row that begins in these lines, with its line. A quote may carry the last one past them."""
        self._rest, start = chain(lines, self._table.lines), self._line
        reader = csv.reader(self._rest, delimiter=self._separator, skipinitialspace=True, strict=True)
        while reader.line_num < len(lines):
            line = self._line + 1
            try:
                row = next(reader)
            except csv.Error as error:
                if "end of data" not in str(error):
                    raise self._table.error(line, f"this is not CSV ({error})") from None
                below = ["the rest of the quote"] if start + reader.line_num > line else []
                raise self._table.cut_short(line, "a quote opens here and never closes", below) from None
            self._line = start + reader.line_num
            yield line, row or [""]

    def _fitted(self, row: list[str], line: int) -> list[str]:
        """The row, as wide as the header."""
        width = len(self._titles)
        if "".join(row[width:]).strip():
            advice = f"put a number with a {self._separator!r} in quotes, or give each column a title"
            raise self._table.error(line, f"more cells than the header has: {advice}")
        if row[self._places.get("format_version", 0) :] in ([], [""]):  # Our own rows always fill that.
            raise self._table.cut_short(
                line, "the row is cut short, a note, or from another file", self._rest
            )
        return (row + [""] * width)[:width]

    def _blocks_of(self, rows: dict[int, list[str]]) -> list[Block]:
        return [self._block(list(zip(*rows.values(), strict=True)), list(rows))] if rows else []

    def _block(self, columns: Sequence[Sequence[Any]], lines: Sequence[int]) -> Block:
        for place in (place for place, title in enumerate(self._titles) if not title.strip()):
            cells = ["" if cell is None else str(cell).strip() for cell in columns[place]]
            is_index = place == 0 and all(map(str.isdigit, cells))  # As pandas and R write one.
            if any(cells) and not is_index:
                self._table.unread.append(f"{quoted(max(cells, key=len))}, in a column with no title")
        return Block({name: columns[place] for name, place in self._places.items()}, lines)
