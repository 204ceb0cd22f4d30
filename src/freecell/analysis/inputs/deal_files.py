"""A list of deals in a file or on standard input: plain lines, or a table with a column of deals."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from freecell.analysis.inputs.deal_lines import deals_in_lines, plain_entry
from freecell.analysis.inputs.deal_lists import parse_deal_list
from freecell.analysis.inputs.deals import Deals, Span, deals_in, parts_of
from freecell.analysis.tables.opening import STANDARD_INPUT, open_table, shown_name
from freecell.analysis.tables.table import Block, Table
from freecell.analysis.tables.values import is_null
from freecell.errors import InputError
from freecell.solver.numberings import MICROSOFT, checked_name
from freecell.solver.options import Rules

_CHECKED_AHEAD = 1 << 16  # Entries of standard input.


class _SpanList:
    """Spans in a few bytes each, with those that follow one another joined."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._numberings: list[str] = []
        self._ends: array[int] | list[int] = array("q")
        for numbering, span in spans:
            if span.stop >> 63 and isinstance(self._ends, array):
                self._ends = self._ends.tolist()
            if self._ends and (self._numberings[-1], self._ends[-1]) == (numbering, span.start):
                self._ends[-1] = span.stop
            else:
                self._numberings.append(numbering)
                self._ends.extend((span.start, span.stop))

    def __iter__(self) -> Iterator[Span]:
        ends = iter(self._ends)
        return zip(self._numberings, map(range, ends, ends), strict=False)


def read_deal_file(path: str, grid: tuple[Rules, ...]) -> Deals:
    """Read the whole list, so that a bad line is found before any work starts. A long pipe is streamed."""
    spans = _spans_in(path)
    head = list(islice(spans, _CHECKED_AHEAD))
    if not head:
        raise InputError(f"{shown_name(path)} holds no deals")
    if path != STANDARD_INPUT or len(head) < _CHECKED_AHEAD:
        return deals_in(_SpanList(chain(head, spans)), grid)
    name = deals_in(head, grid).name
    return Deals(parts_of(chain(head, spans if name else map(_microsofts, spans)), grid), None, name)


def _microsofts(span: Span) -> Span:
    if span[0] != MICROSOFT:
        cause = f"{span[0]}{span[1].start} comes after {_CHECKED_AHEAD:,} plain numbers"
        raise InputError(f"{cause}, whose rows have no names: give the list as a file")
    return span


def _spans_in(path: str) -> Iterator[Span]:
    with open_table(path) as table:
        yield from deals_in_lines(table) if table.blocks is None else _from_column(table, table.blocks)


def _from_column(table: Table, blocks: Iterator[Block]) -> Iterator[Span]:
    for block in blocks:
        if "deal" not in block.entries:
            hint = "; for a file of boards, use --boards" if "columns" in block.entries else ""
            raise InputError(f"{table.path} has no column 'deal'{hint}")
        nulls = [None] * len(block.lines)
        columns = (block.entries.get(name, nulls) for name in ("deal", "name", "board"))
        for line, *entries in zip(block.lines, *columns, strict=True):
            try:
                yield from _read_row(*map(str, entries), semicolons=table.semicolons)
            except InputError as error:
                raise table.error(line, error) from None


def _read_row(deal: str, name: str, board: str, *, semicolons: bool) -> list[Span]:
    if deal.isdigit():
        return parse_deal_list(deal)
    if not is_null(deal):
        return parse_deal_list(plain_entry(deal, semicolons))
    if is_null(name):
        raise InputError("the row has no deal")
    if not is_null(board):
        raise InputError("the row is about a board, and not a deal: give its file to --boards")
    numbering, number = checked_name(name)
    return [(numbering, range(number, number + 1))]
