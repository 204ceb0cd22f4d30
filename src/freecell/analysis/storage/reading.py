"""The rows of a results file, checked and typed."""

import os
from collections.abc import Iterator
from typing import Any

from freecell.analysis.storage.locked_file import JOURNAL_SUFFIX
from freecell.analysis.tables.opening import open_table
from freecell.analysis.tables.table import Block, Table
from freecell.analysis.tables.values import read_clean_column, read_entry
from freecell.errors import InputError
from freecell.solver.fields import FIELDS, FORMAT_VERSION, STORED_FIELDS
from freecell.solver.rows import Rows

_NEEDED = [name for name, field in FIELDS.items() if not field.nullable]


def read_file(path: str) -> Iterator[Rows]:
    if not os.path.exists(path) and os.path.exists(path + JOURNAL_SUFFIX):
        raise InputError(f"the run of {path} is unfinished; its rows so far are in {path}{JOURNAL_SUFFIX}")
    with open_table(path) as table:
        yield from read_rows(table)


def read_rows(table: Table) -> Iterator[Rows]:
    """Blocks of rows, each with the same stored fields, in our order."""
    if table.blocks is None:
        if any(line.strip() for line in table.lines):
            cause = "it neither begins with a JSON object nor has a header that names a column 'deal'"
            raise InputError(f"{table.path} is not a results file: {cause}")
        return
    names = None
    for block in table.blocks:
        count = len(block.lines)
        # A later format may have changed any other field, so its version is read first.
        if "format_version" in block.entries:
            _column(table, block, "format_version")
        if missing := [name for name in _NEEDED if name not in block.entries]:
            raise InputError(f"{table.path} is not a results file: it has no column {missing[0]!r}")
        asked = {STORED_FIELDS[name].option for name in block.entries} | {None}
        found = [name for name, field in STORED_FIELDS.items() if field.option in asked]
        if (names := names or found) != found:
            raise table.error(
                block.lines[0], "the rows from about here on have other fields than those above"
            )
        absent = {name: [FORMAT_VERSION if name == "format_version" else None] * count for name in names}
        yield Rows.of(absent | {name: _column(table, block, name) for name in block.entries})


def _column(table: Table, block: Block, name: str) -> list[Any]:
    values = read_clean_column(name, block.entries[name]) or []
    if not values:
        for line, entry in zip(block.lines, block.entries[name], strict=True):
            try:
                values.append(read_entry(name, entry, table.semicolons))
            except InputError as error:
                raise table.error(line, error) from None
    return values


def check_rewritable(table: Table, advice: str) -> None:
    """Refuse to write a file anew if that would drop something of the user's."""
    if table.unread:
        raise InputError(f"rewriting {table.path} would lose {next(iter(table.unread))}: {advice}")
