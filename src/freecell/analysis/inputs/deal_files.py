"""A list of deals in a file: plain lines, or a table with a column of deals."""

import re
from array import array
from collections.abc import Callable, Iterator
from itertools import pairwise

from freecell.analysis.inputs.deal_lists import parse_deal_list
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.tables.opening import open_table
from freecell.analysis.tables.table import Block, Table
from freecell.analysis.tables.values import NULLS
from freecell.errors import InputError
from freecell.support.numbers import checked_deal, fold_text, read_deal_number
from freecell.support.text import quoted

_SAMPLE_LINES = 100
_NAME_THE_COLUMN = "put a header above the table, with 'deal' over the column of deals"


def read_deal_file(path: str) -> Deals:
    """Read the whole list, so that a bad line is found before any work starts."""
    starts, stops = array("q"), array("q")
    with open_table(path) as table:
        for span in _from_lines(table) if table.blocks is None else _from_column(table, table.blocks):
            if stops and stops[-1] == span.start:
                stops[-1] = span.stop
            else:
                starts.append(span.start)
                stops.append(span.stop)
    if not starts:
        raise InputError(f"{path} holds no deals")
    return Deals(map(range, starts, stops), sum(stops) - sum(starts))


def _at_line(table: Table, line: int, read: Callable[[str, bool], list[range]], text: str) -> list[range]:
    try:
        if text.isascii() and text.isdigit() and len(text) < 12:
            return [range(checked_deal(int(text)), int(text) + 1)]
        return read(text, table.semicolons)
    except InputError as error:
        raise table.error(line, error) from None


def _from_column(table: Table, blocks: Iterator[Block]) -> Iterator[range]:
    for block in blocks:
        if "deal" not in block.entries:
            raise InputError(f"{table.path} has no column 'deal'")
        for line, entry in zip(block.lines, block.entries["deal"], strict=True):
            yield from _at_line(table, line, _read_entry, str(entry))


def _read_entry(entry: str, semicolons: bool) -> list[range]:
    if fold_text(entry) in NULLS:
        raise InputError("the row has no deal")
    return parse_deal_list(_plain(entry, semicolons))


def _plain(entry: str, semicolons: bool) -> str:
    """An entry that holds one number, as bare digits. Any other is left as it is."""
    number = read_deal_number(entry, semicolons)
    return entry if number is None else str(number)


def _from_lines(table: Table) -> Iterator[range]:
    title, first = "", 0
    sample: list[list[range]] = []
    for number, line in enumerate(table.lines, 1):
        text = re.sub(r"(^|\s)(#(?!\d|[A-Z/0]+[!?]|N/A)|//).*", "", line).strip()
        if not first and _is_title(text):
            title = text
        elif spans := _at_line(table, number, _read_line, text):
            first = first or number
            if len(sample) < _SAMPLE_LINES:
                sample.append(spans)
            yield from spans
    if _looks_like_a_table(title, sample):
        raise table.error(first, f"these may be columns of different things: {_NAME_THE_COLUMN}")
    if title and not first:
        raise InputError(f"{table.path} holds no deals: {quoted(title)} is not a list of deal numbers")


def _is_title(text: str) -> bool:
    """Words, and not what may be a mistyped deal, such as "l941", "about 617" or "n/a"."""
    words = fold_text(text).strip("\"',; ")
    if (
        words in NULLS
        or re.fullmatch(r"[^\W\d]* ?#?\d+|inf(inity)?", words)
        or re.match(r"(deal|game) #?\d", words)
    ):
        return False
    return not re.match(r"\W*\d|#", words) and any(map(str.isalpha, words))


def _read_line(text: str, _: bool) -> list[range]:
    semicolons = ";" in text
    text = re.sub(r'"([^"]*)"', lambda quoted: f" {_plain(quoted[1], semicolons)} ", text)
    text = re.sub(r"(?i)\b(deal|game) (?=#?\d)", "", text.removeprefix("[").removesuffix("]"))
    # Between semicolons or tabs, a comma belongs to its number.
    word = r"[^ ,;\t]+(,[^ ,;\t]+)*" if semicolons or "\t" in text else r"[^ ,]+"
    return parse_deal_list(
        re.sub(word, lambda found: found[0] if found[0].isdigit() else _plain(found[0], semicolons), text)
    )


def _looks_like_a_table(title: str, rows: list[list[range]]) -> bool:
    """Rows of single numbers, all as wide as a heading, or with a column that counts or repeats."""
    if (
        len({len(row) for row in rows}) != 1
        or len(rows[0]) < 2
        or any(len(span) > 1 for row in rows for span in row)
    ):
        return False
    if len(re.split(r"[,;\t]", title.strip(",;\t"))) == len(rows[0]):
        return True
    columns = [[span.start for span in column] for column in zip(*rows, strict=True)]
    return len(rows) > 1 and any(
        len(set(column)) < len(column) or all(below == above + 1 for above, below in pairwise(column))
        for column in columns
    )
