"""CSV and JSON Lines as spreadsheets and editors save them: finds the header and the fields of each row."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

from freecell.analysis.tables.table import BLOCK_ROWS, Block, Table, field_name
from freecell.errors import InputError
from freecell.solver.fields import STORED_FIELDS

_HEAD_LINES = 50  # The header is among these.
_MAX_LINE = 1 << 24
_SEPARATORS = ",;\t"
_CUT_SHORT = "the row is cut short; if its run was stopped, finish it with --resume"
# What a column of deals may be called, the likeliest first.
_DEAL_NAMES = ("deal", "deals", "deal_number", "deal_numbers", "deal_no", "game_number", "game_no", "seed")


def text_lines(table: Table, file: BinaryIO, encoding: str, size: int | None) -> Iterator[str]:
    """The lines, with a Markdown fence as a blank one."""
    text = io.TextIOWrapper(file, encoding, errors="replace", newline="")
    try:
        while size != 0 and (line := text.readline(_MAX_LINE)):
            if len(line) == _MAX_LINE:
                raise InputError(f"{table.path} has a line of over {_MAX_LINE:,} characters")
            if size is not None:
                size = max(size - len(line.encode()), 0)
            yield "\n" if line.startswith("```") else line
    finally:
        text.close()


def read_text(table: Table, lines: Iterator[str]) -> None:
    head = list(islice(lines, _HEAD_LINES))
    table.lines = chain(head, lines)
    if next((line.strip() for line in head if line.strip()), "").startswith("{"):
        table.blocks = _json_blocks(table)
    elif header := _find_header(head):
        table.blocks = _csv_blocks(table, *header)


def _find_header(head: list[str]) -> tuple[int, str, list[str]] | None:
    """The index, separator and titles of the line that best names our fields, above the first numbers."""
    best, most = None, 0
    for index, line in enumerate(head):
        if re.match(r"""[\s"',;]*#?\d[^a-zA-Z]*$""", line) or (best and re.search(r"\d", line) and most > 1):
            break
        for separator in _SEPARATORS:
            titles = _titles(line, separator)
            names = [field_name(title) for title in titles]
            if any(name.isdigit() for name in names):
                if best:
                    return best
            elif deal := next((name for name in _DEAL_NAMES if name in names), None):
                titles[names.index(deal)] = "deal"
                score = sum(field_name(title) in STORED_FIELDS for title in titles)
                if score > most or (score == most and best and best[0] < index):
                    best, most = (index, separator, titles), score
    return best


def _titles(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _csv_blocks(table: Table, index: int, separator: str, titles: list[str]) -> Iterator[Block]:
    if any(
        line.strip() and not line.startswith("sep=") for line in list(islice(table.lines, index + 1))[:-1]
    ):
        table.unread["text above its header"] = None
    table.semicolons = separator == ";"
    places: dict[str, int] = {}
    for place, title in enumerate(titles):
        if (name := table.field_of(title)) and places.setdefault(name, place) != place:
            raise table.error(index + 1, f"two columns are called {name}")
    rows = _csv_rows(table, index + 1, separator, titles, places)
    while block := list(islice(rows, BLOCK_ROWS)):
        lines, entries = zip(*block, strict=True)
        columns = list(zip(*entries, strict=True))
        yield Block({name: list(columns[place]) for name, place in places.items()}, list(lines))


def _csv_rows(
    table: Table, above: int, separator: str, titles: list[str], places: dict[str, int]
) -> Iterator[tuple[int, list[str]]]:
    """Each row with its line, as wide as the header. Blank rows and repeats of the header are left out."""
    reader = csv.reader(table.lines, delimiter=separator, skipinitialspace=True)
    width, deal = max(place for place, title in enumerate(titles) if title.strip()) + 1, places["deal"]
    try:
        for row in reader:
            if len(row) != width or not row[deal].isdigit():
                if not "".join(row).strip() or row == titles:
                    continue
                if "".join(row[width:]).strip() and len(row) > len(titles):
                    cause = f"more cells than the header has: put a number with a {separator!r} in quotes"
                    raise table.error(above + reader.line_num, cause)
                if len(row) <= places.get("format_version", -1):
                    raise table.error(above + reader.line_num, _CUT_SHORT)
                row = (row + [""] * width)[:width]
            yield above + reader.line_num, row
    except csv.Error as error:
        raise table.error(above + reader.line_num, f"this is not CSV ({error})") from None


def _json_blocks(table: Table) -> Iterator[Block]:
    numbered = ((number, line) for number, line in enumerate(table.lines, 1) if not line.isspace())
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
        torn = line.startswith('{"deal"') and not line.endswith(("\n", "\r"))
        raise table.error(number, _CUT_SHORT if torn else "expected one JSON object on each line")
    return row
