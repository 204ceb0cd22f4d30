"""JSON Lines, with an object on each line."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from freecell._core import split_lines
from freecell.analysis.tables.table import BLOCK_ROWS, Block, Table, is_blank


def json_blocks(table: Table) -> Iterator[Block]:
    first = 1
    while lines := list(islice(table.lines, BLOCK_ROWS)):
        leads = re.findall(r'(?:^{|, ?)"\w+": ?', lines[0])
        if columns := split_lines("".join(lines).encode(), tuple(map(str.encode, leads)), b"}", b"null"):
            keys = (lead.split('"')[1] for lead in leads)
            yield _block(table, dict(zip(keys, columns, strict=True)), range(first, first + len(lines)))
        else:
            yield from _parsed(table, iter(lines), first)
        first += len(lines)


def _parsed(table: Table, lines: Iterator[str], first: int) -> Iterator[Block]:
    rows, wrong = {}, None
    for number, line in enumerate(lines, first):
        if line.lstrip().startswith("{"):
            with suppress(ValueError, RecursionError):
                rows[number] = json.loads(line)
        if number not in rows and not is_blank(line):
            wrong = number
            break
    if rows:
        keys = filter(table.field_of, dict.fromkeys(chain.from_iterable(rows.values())))
        yield _block(table, {key: [row.get(key) for row in rows.values()] for key in keys}, list(rows))
    if wrong:
        below = chain(lines, table.lines)
        raise table.cut_short(wrong, "the row is cut short, or is not one JSON object", below)


def _block(table: Table, columns: dict[str, Any], lines: Sequence[int]) -> Block:
    return Block({name: column for key, column in columns.items() if (name := table.field_of(key))}, lines)
