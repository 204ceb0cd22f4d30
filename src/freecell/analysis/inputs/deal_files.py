"""A list of deals in a file: plain lines, or a table with a column of deals."""

from array import array
from collections.abc import Iterator

from freecell.analysis.inputs.deal_lines import deals_in_lines, plain_entry
from freecell.analysis.inputs.deal_lists import parse_deal_list
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.tables.opening import open_table
from freecell.analysis.tables.table import Block, Table
from freecell.analysis.tables.values import NULLS
from freecell.errors import InputError
from freecell.support.numbers import fold_text


def read_deal_file(path: str) -> Deals:
    """Read the whole list, so that a bad line is found before any work starts."""
    starts, stops = array("q"), array("q")
    with open_table(path) as table:
        for span in deals_in_lines(table) if table.blocks is None else _from_column(table, table.blocks):
            if stops and stops[-1] == span.start:
                stops[-1] = span.stop
            else:
                starts.append(span.start)
                stops.append(span.stop)
    if not starts:
        raise InputError(f"{path} holds no deals")
    return Deals(map(range, starts, stops), sum(stops) - sum(starts))


def _from_column(table: Table, blocks: Iterator[Block]) -> Iterator[range]:
    for block in blocks:
        if "deal" not in block.entries:
            raise InputError(f"{table.path} has no column 'deal'")
        for line, entry in zip(block.lines, block.entries["deal"], strict=True):
            try:
                yield from _read_entry(str(entry), table.semicolons)
            except InputError as error:
                raise table.error(line, error) from None


def _read_entry(entry: str, semicolons: bool) -> list[range]:
    if entry.isdigit():
        return parse_deal_list(entry)
    if fold_text(entry) in NULLS:
        raise InputError("the row has no deal")
    return parse_deal_list(plain_entry(entry, semicolons))
