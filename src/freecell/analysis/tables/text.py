"""CSV and JSON Lines as spreadsheets and editors save them: finds the header and the fields of each row."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any

from freecell._core import split_lines
from freecell.analysis.tables.table import BLOCK_ROWS, Block, Table, field_name
from freecell.errors import InputError
from freecell.solver.fields import ALL_FIELDS
from freecell.support.text import NOT_UNICODE, encoding_of, quoted

_HEAD_LINES = 50  # The header is among these.
_MAX_LINE = 1 << 24
_SEPARATORS = ",;\t"
_FENCE = "```"  # Markdown's.
# What a column of deals may be called, the likeliest first.
_DEAL_NAMES = ("deal", "deals", "deal_number", "deal_numbers", "deal_no", "game_number", "game_no", "seed")


@contextmanager
def text_of(file: io.BufferedReader, shown: str, newline: str | None = None) -> Iterator[io.TextIOWrapper]:
    try:
        with io.TextIOWrapper(file, encoding_of(file.peek(4)[:4]), newline=newline) as text:
            yield text
    except UnicodeDecodeError:
        raise InputError(f"{shown}: {NOT_UNICODE}") from None


def read_text(table: Table, text: io.TextIOWrapper) -> None:
    lines = _lines(table, text)
    head = list(islice(lines, _HEAD_LINES))
    table.lines = chain(head, lines)
    if next((line.strip() for line in head if not _is_blank(line)), "").startswith("{"):
        table.blocks = _json_blocks(table)
    elif header := _find_header(head):
        table.blocks = _csv_blocks(table, *header)


def _lines(table: Table, text: io.TextIOWrapper) -> Iterator[str]:
    try:
        while line := text.readline(_MAX_LINE):
            if len(line) == _MAX_LINE:
                raise InputError(f"{table.path} has a line of over {_MAX_LINE:,} characters")
            yield line.rstrip("\0")  # A power cut may pad a file with zeros.
    except UnicodeDecodeError as error:
        if error.reason != "unexpected end of data":
            raise
        yield "{..."  # Stands for a last line that was cut within a character.


def _is_blank(line: str) -> bool:
    return not line.strip() or line.startswith(_FENCE)


def _find_header(head: list[str]) -> tuple[int, str, list[str]] | None:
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


def _csv_blocks(table: Table, top: int, separator: str, titles: list[str]) -> Iterator[Block]:
    """`top` is the header's line."""
    *above, _ = islice(table.lines, top)
    if not all(_is_blank(line) or line.startswith("sep=") for line in above):
        table.unread["text above its header"] = None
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
        leads = (b"", *[self._separator.encode()] * (len(self._titles) - 1))
        columns = split_lines("".join(lines).encode(), leads, b"", b"") if len(leads) > 1 else None
        number = self._places.get("format_version", self._places["deal"])  # No header or blank row has it.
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
                elif not _is_blank(row[0]) or "".join(row[1:]).strip():
                    rows[line] = self._fitted(row, line)
        except _ShortRowError as short:
            yield from self._blocks_of(rows)
            raise self._table.cut_short(*short.args, self._rest) from None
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
                fault = _ShortRowError if start + reader.line_num == line else self._table.error
                raise fault(line, "a quote opens here and never closes") from None
            self._line = start + reader.line_num
            yield line, row or [""]

    def _fitted(self, row: list[str], line: int) -> list[str]:
        """The row, as wide as the header."""
        width = len(self._titles)
        if "".join(row[width:]).strip():
            advice = (
                f"put a number with a {self._separator!r} in quotes, or give each column and file a header"
            )
            raise self._table.error(line, f"more cells than the header has: {advice}")
        if row[self._places.get("format_version", 0) :] in ([], [""]):  # Our own rows always fill that.
            raise _ShortRowError(line, "the row is cut short, is a note, or has other columns")
        return (row + [""] * width)[:width]

    def _blocks_of(self, rows: dict[int, list[str]]) -> list[Block]:
        return [self._block(list(zip(*rows.values(), strict=True)), list(rows))] if rows else []

    def _block(self, columns: Sequence[Sequence[Any]], lines: Sequence[int]) -> Block:
        for place in (place for place, title in enumerate(self._titles) if not title.strip()):
            cells = ["" if cell is None else str(cell).strip() for cell in columns[place]]
            is_index = place == 0 and all(map(str.isdigit, cells))  # As pandas and R write one.
            if any(cells) and not is_index and not self._table.unread:
                self._table.unread[f"{quoted(max(cells, key=len))}, which is in a column with no title"] = (
                    None
                )
        return Block({name: columns[place] for name, place in self._places.items()}, lines)


class _ShortRowError(Exception):
    """Its arguments are a line and a cause."""


def _json_blocks(table: Table) -> Iterator[Block]:
    first = 1
    while lines := list(islice(table.lines, BLOCK_ROWS)):
        leads = re.findall(r'(?:^{|, ?)"\w+": ?', lines[0][:10_000])
        if columns := split_lines("".join(lines).encode(), tuple(map(str.encode, leads)), b"}", b"null"):
            keys = (lead.split('"')[1] for lead in leads)
            yield _json_block(table, dict(zip(keys, columns, strict=True)), range(first, first + len(lines)))
        else:
            yield from _json_objects(table, iter(lines), first)
        first += len(lines)


def _json_objects(table: Table, lines: Iterator[str], first: int) -> Iterator[Block]:
    rows, wrong = {}, None
    for number, line in enumerate(lines, first):
        if line.lstrip().startswith("{"):
            with suppress(ValueError, RecursionError):
                rows[number] = json.loads(line)
        if number not in rows and not _is_blank(line):
            wrong = number
            break
    if rows:
        keys = dict.fromkeys(chain.from_iterable(rows.values()))
        yield _json_block(table, {key: [row.get(key) for row in rows.values()] for key in keys}, list(rows))
    if wrong:
        raise table.cut_short(
            wrong, "the row is cut short, or is not one JSON object", chain(lines, table.lines)
        )


def _json_block(table: Table, columns: dict[str, Any], lines: Sequence[int]) -> Block:
    return Block({name: column for key, column in columns.items() if (name := table.field_of(key))}, lines)
