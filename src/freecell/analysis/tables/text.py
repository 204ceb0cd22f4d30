"""CSV and JSON Lines as spreadsheets and editors save them: finds the header and the fields of each row."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any

from freecell.analysis.tables.table import BLOCK_ROWS, Block, CutShortError, Table, field_name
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
    """`top` is the header's line. Files that were joined have more headers."""
    *above, _ = islice(table.lines, top)
    if not all(_is_blank(line) or line.startswith("sep=") for line in above):
        table.unread["text above its header"] = None
    table.is_csv, table.semicolons = True, separator == ";"
    reader = csv.reader(table.lines, delimiter=separator, skipinitialspace=True, strict=True)
    header, last = _Header(table, top, titles), top
    try:
        for row in reader:
            line, last = last + 1, top + reader.line_num
            if len(row) != len(header.titles) or not (row[header.deal].isdigit() and row[header.last]):
                if _is_blank("".join(row)) and not "".join(row[1:]).strip():
                    continue
                if _is_header(row):
                    yield from header.take_block()
                    header = _Header(table, line, row)
                    continue
                row = header.fitted(line, row, separator)
            header.rows.append(row)
            header.lines.append(line)
            if len(header.rows) == BLOCK_ROWS:
                yield from header.take_block()
    except CutShortError:
        yield from header.take_block()
        raise
    except csv.Error as error:
        yield from header.take_block()
        if "end of data" not in str(error):
            raise table.error(last + 1, f"this is not CSV ({error})") from None
        fault = table.cut_short if top + reader.line_num == last + 1 else table.error
        raise fault(last + 1, "a quote opens here and never closes") from None
    yield from header.take_block()


class _Header:
    """A header of a CSV file, and the rows that have gathered under it."""

    def __init__(self, table: Table, line: int, titles: list[str]) -> None:
        self._table, self.titles = table, titles
        self._places: dict[str, int] = {}
        for place, title in enumerate(titles):
            if (name := table.field_of(title)) and self._places.setdefault(name, place) != place:
                raise table.error(line, f"two columns are called {name}")
        self.deal = self._places["deal"]
        self.last = self._places.get("format_version", self.deal)  # Our own rows always fill it.
        self.rows: list[list[str]] = []
        self.lines: list[int] = []

    def fitted(self, line: int, row: list[str], separator: str) -> list[str]:
        """The row, as wide as the header."""
        width = len(self.titles)
        if "".join(row[width:]).strip():
            advice = f"put a number with a {separator!r} in quotes, or give each column and file a header"
            raise self._table.error(line, f"more cells than the header has: {advice}")
        if "format_version" in self._places and not any(row[self.last :]) and len(row) <= self.last + 1:
            raise self._table.cut_short(line, "the row is cut short, is a note, or has other columns")
        return (row + [""] * width)[:width]

    def take_block(self) -> Iterator[Block]:
        if not self.rows:
            return
        columns, lines = list(zip(*self.rows, strict=True)), self.lines
        self.rows, self.lines = [], []
        for place, title in enumerate(self.titles):
            is_index = place == 0 and all(map(str.isdigit, columns[0]))  # As pandas and R write one.
            if not (title.strip() or is_index or self._table.unread) and "".join(columns[place]).strip():
                note = quoted(max(columns[place], key=len))
                self._table.unread[f"{note}, which is in a column with no title"] = None
        yield Block({name: columns[place] for name, place in self._places.items()}, lines)


def _json_blocks(table: Table) -> Iterator[Block]:
    numbered = ((number, line) for number, line in enumerate(table.lines, 1) if not _is_blank(line))
    while block := list(islice(numbered, BLOCK_ROWS)):
        numbers, lines = zip(*block, strict=True)
        rows = _objects(lines)
        keys = dict.fromkeys(chain.from_iterable(rows))
        entries = {name: [row.get(key) for row in rows] for key in keys if (name := table.field_of(key))}
        if rows:
            yield Block(entries, numbers[: len(rows)])
        if len(rows) < len(lines):
            fault = table.cut_short if len(rows) == len(lines) - 1 else table.error
            raise fault(numbers[len(rows)], "the row is cut short, or is not one JSON object")


def _objects(lines: Sequence[str]) -> list[dict[str, Any]]:
    """The objects on the lines, up to the first line that is not one. As one array, they are read sooner."""
    with suppress(ValueError, RecursionError):
        rows: list[dict[str, Any]] = json.loads(f"[{','.join(lines)}]")
        if len(rows) == len(lines) and set(map(type, rows)) == {dict}:
            return rows
    if len(lines) == 1:
        return []
    half = len(lines) // 2
    rows = _objects(lines[:half])
    return rows + _objects(lines[half:]) if len(rows) == half else rows
