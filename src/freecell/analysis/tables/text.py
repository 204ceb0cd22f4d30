"""CSV and JSON Lines as spreadsheets and editors save them: finds the header and the fields of each row."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any, BinaryIO

from freecell.analysis.tables.table import BLOCK_ROWS, Block, Table, field_name
from freecell.errors import InputError
from freecell.solver.fields import STORED_FIELDS

_HEAD_LINES = 50  # The header is among these.
_MAX_LINE = 1 << 24
_SEPARATORS = ",;\t"
_FENCE = "```"  # Markdown's.
# What a column of deals may be called, the likeliest first.
_DEAL_NAMES = ("deal", "deals", "deal_number", "deal_numbers", "deal_no", "game_number", "game_no", "seed")


def text_of(file: BinaryIO, encoding: str, newline: str | None = None) -> io.TextIOWrapper:
    """What is read from it goes through `mended`."""
    return io.TextIOWrapper(file, encoding, "surrogateescape" if "utf-8" in encoding else "replace", newline)


def mended(text: str) -> str:
    """Text that was no UTF-8, as a spreadsheet on Windows saves it, read as that."""
    if text.isascii() or not re.search(r"[\udc80-\udcff]", text):
        return text
    return text.encode(errors="surrogateescape").decode("cp1252", "replace")


def text_lines(table: Table, file: BinaryIO, encoding: str, size: int | None) -> Iterator[str]:
    if size and encoding == "utf-8-sig":
        size -= len(codecs.BOM_UTF8)
    text = text_of(file, encoding, newline="")
    try:
        while size != 0 and (line := text.readline(_MAX_LINE)):
            if len(line) == _MAX_LINE:
                raise InputError(f"{table.path} has a line of over {_MAX_LINE:,} characters")
            if size is not None:
                size = max(size - len(line.encode(errors="surrogateescape")), 0)
            yield mended(line)
    finally:
        text.close()


def read_text(table: Table, lines: Iterator[str]) -> None:
    head = list(islice(lines, _HEAD_LINES))
    table.lines = chain(head, lines)
    if next((line.strip() for line in head if not _is_blank(line)), "").startswith("{"):
        table.blocks = _json_blocks(table)
    elif header := _find_header(head):
        table.blocks = _csv_blocks(table, *header)


def _is_blank(line: str) -> bool:
    return not line.strip() or line.startswith(_FENCE)


def _find_header(head: list[str]) -> tuple[int, str, list[str]] | None:
    """The index, separator and titles of the line that best names our fields, above the first numbers."""
    best, most = None, 0
    for index, line in enumerate(head):
        if re.match(r"""[\s"',;]*#?\d[^a-zA-Z]*$""", line) or (best and re.search(r"\d", line) and most > 1):
            break
        for separator in _SEPARATORS:
            titles = _titles(line, separator)
            if any(field_name(title).isdigit() for title in titles):
                if best:
                    return best
            elif _call_it_deal(titles):
                score = sum(field_name(title) in STORED_FIELDS for title in titles)
                if score > most or (score == most and best and best[0] < index):
                    best, most = (index, separator, titles), score
    return best


def _call_it_deal(titles: list[str]) -> bool:
    """Rename the column of deals. Return False if there is none."""
    names = [field_name(title) for title in titles]
    if deal := next((name for name in _DEAL_NAMES if name in names), None):
        titles[names.index(deal)] = "deal"
    return bool(deal)


def _titles(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _csv_blocks(table: Table, index: int, separator: str, titles: list[str]) -> Iterator[Block]:
    if not all(
        _is_blank(line) or line.startswith("sep=") for line in list(islice(table.lines, index + 1))[:-1]
    ):
        table.unread["text above its header"] = None
    table.is_csv, table.semicolons = True, separator == ";"
    rows = _csv_rows(table, index + 1, separator, titles)
    for places, under_one_header in groupby(rows, itemgetter(0)):
        while block := list(islice(under_one_header, BLOCK_ROWS)):
            _, lines, entries = zip(*block, strict=True)
            columns = list(zip(*entries, strict=True))
            yield Block({name: list(columns[place]) for name, place in places.items()}, list(lines))


def _read_header(table: Table, line: int, titles: list[str]) -> tuple[dict[str, int], int]:
    """The place of each of our fields, and the width of a row."""
    places: dict[str, int] = {}
    for place, title in enumerate(titles):
        if (name := table.field_of(title)) and places.setdefault(name, place) != place:
            raise table.error(line, f"two columns are called {name}")
    return places, max(place for place, title in enumerate(titles) if title.strip()) + 1


def _csv_rows(
    table: Table, above: int, separator: str, titles: list[str]
) -> Iterator[tuple[dict[str, int], int, list[str]]]:
    """Each row as wide as its header, with that header's places and its line. Joined files have several."""
    places, width = _read_header(table, above, titles)
    for line, row in _records(table, above, separator):
        if len(row) != width or not row[places["deal"]].isdigit():
            if not "".join(row[1:]).strip() and _is_blank("".join(row)):
                continue
            if _is_header(row):
                titles, (places, width) = row, _read_header(table, line, row)
                continue
            if "".join(row[width:]).strip() and len(row) > len(titles):
                advice = (
                    f"put a number with a {separator!r} in quotes, or give rows of another file their header"
                )
                raise table.error(line, f"more cells than the header has: {advice}")
            if len(row) <= places.get("format_version", -1):
                cause = "the row is cut short, is a note, or is from a file with other columns"
                raise table.error(line, f"{cause}: it fills {len(row)} of the header's {width} cells")
            row = (row + [""] * width)[:width]
        yield places, line, row


def _is_header(row: list[str]) -> bool:
    """Words alone, one of which heads the deals. That one is then renamed."""
    return not any(entry.strip().isdigit() for entry in row) and _call_it_deal(row)


def _records(table: Table, above: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line that it begins on."""
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        yield from table.lines
        ended = True

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    line = above + 1
    try:
        for row in reader:
            if ended:  # Only an open quote makes the reader look past the last line before it gives a row.
                raise table.error(line, "a quote opens here and never closes")
            yield line, row
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise table.error(line, f"this is not CSV ({error})") from None


def _json_blocks(table: Table) -> Iterator[Block]:
    numbered = ((number, line) for number, line in enumerate(table.lines, 1) if not _is_blank(line))
    while block := list(islice(numbered, BLOCK_ROWS)):
        rows = [_json_row(table, number, line) for number, line in block]
        keys: Iterable[str] = dict.fromkeys(chain.from_iterable(rows))
        entries = {name: [row.get(key) for row in rows] for key in keys if (name := table.field_of(key))}
        yield Block(entries, [number for number, _ in block])


def _json_row(table: Table, number: int, line: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        is_cut = line.startswith("{") and not line.rstrip().endswith("}")
        cause = "the row is cut short: " * is_cut
        raise table.error(number, f"{cause}expected one JSON object on each line")
    return row
