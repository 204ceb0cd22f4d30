"""A list of deals in a file or on standard input: plain lines, or a table with a column of deals."""

from collections.abc import Iterator
from itertools import chain

from freecell.analysis.inputs.deal_lines import deals_in_lines, plain_entry
from freecell.analysis.inputs.deal_lists import parse_deal_list
from freecell.analysis.inputs.deals import Deals, Span, parts_of
from freecell.analysis.tables.opening import STANDARD_INPUT, open_table, shown_name
from freecell.analysis.tables.table import Block, Table
from freecell.analysis.tables.values import is_null, plain_numbers
from freecell.errors import InputError
from freecell.solver.numberings import MICROSOFT, checked_name, read_name
from freecell.solver.options import Rules
from freecell.support.files import check_apart
from freecell.support.spool import Spool

_CHECKED_AHEAD = 1 << 16  # Entries of standard input.


def read_deal_file(path: str, grid: tuple[Rules, ...], out: str | None) -> Deals:
    """Read the whole list, so that a bad line is found before any work starts. A long pipe is streamed."""
    check_apart(out, path)
    parts, head, entries = parts_of(_spans_in(path), grid), [], 0
    while entries < _CHECKED_AHEAD and (part := next(parts, None)):
        head.append(part)
        entries += 1 if isinstance(part.numbers, range) else len(part.numbers)
    if not head:
        raise InputError(f"{shown_name(path)} holds no deals")
    if path == STANDARD_INPUT and entries >= _CHECKED_AHEAD:
        return Deals(chain(head, parts), None, Deals.of(head).fields)
    return Deals.of(Spool(chain(head, parts)))


def _spans_in(path: str) -> Iterator[Span]:
    with open_table(path) as table:
        if table.blocks is None:
            yield from deals_in_lines(table)
        for block in table.blocks or ():
            yield from _spans_of_block(table, block)


def _spans_of_block(table: Table, block: Block) -> Iterator[Span]:
    if not block.entries.keys() & {"deal", "name"}:
        hint = "; for a file of boards, use --boards" if "columns" in block.entries else ""
        raise InputError(f"{table.path} has no column 'deal'{hint}")
    columns = [block.entries.get(name, [None] * len(block.lines)) for name in ("deal", "name", "board")]
    if numbers := plain_numbers("deal", columns[0]):
        yield MICROSOFT, numbers
        return
    for line, *entries in zip(block.lines, *columns, strict=True):
        try:
            yield from _read_row(*map(str, entries), semicolons=table.semicolons)
        except InputError as error:
            raise table.error(line, error) from None


def _read_row(deal: str, name: str, board: str, *, semicolons: bool) -> list[Span]:
    if not is_null(deal):
        return [*parse_deal_list(plain_entry(deal, semicolons))]
    if is_null(name):
        raise InputError("the row has no deal")
    if not is_null(board) or not read_name(name):
        raise InputError("the row is about a board, and not a deal: give its file to --boards")
    numbering, number = checked_name(name)
    return [(numbering, [number])]
