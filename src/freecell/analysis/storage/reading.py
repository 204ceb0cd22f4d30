"""The rows of a results file, checked and typed."""

import os
from codecs import BOM_UTF8
from collections import deque
from collections.abc import Callable, Generator, Iterator
from functools import partial
from io import BufferedReader
from itertools import repeat
from typing import Any

from freecell.analysis.storage.locked_file import JOURNAL_SUFFIX
from freecell.analysis.storage.torn import fields_in, torn_line
from freecell.analysis.tables.opening import open_file, open_table
from freecell.analysis.tables.table import Block, Table
from freecell.analysis.tables.values import is_null, read_clean_column, read_entry, read_name
from freecell.errors import InputError
from freecell.solver.fields import FIELDS, FORMAT_VERSION, STORED_FIELDS
from freecell.solver.rows import Rows

_NEEDED = [name for name, field in FIELDS.items() if not field.nullable]


def read_file(
    path: str, opener: Callable[[], BufferedReader] | None = None, rewriting: str | None = None
) -> Generator[Rows, None, None]:
    """`opener` stands in for opening the path. `rewriting` is the advice for `check_rewritable`."""
    if not os.path.exists(path) and os.path.exists(path + JOURNAL_SUFFIX):
        raise InputError(f"the run of {path} is unfinished; its rows so far are in {path}{JOURNAL_SUFFIX}")
    opener = opener or partial(open_file, path)
    try:
        with open_table(path, opener()) as table:
            yield from read_rows(table)
    except InputError:
        if os.path.isfile(path) and _is_only_torn(path, opener):
            raise InputError(f"the last row of {path} is cut short: finish its run with --resume") from None
        raise
    if rewriting:
        check_rewritable(table, rewriting)


def _is_only_torn(path: str, opener: Callable[[], BufferedReader]) -> bool:
    """Whether a resume would mend the file. Any other fault in it is raised."""
    with opener() as file:
        as_json = file.peek(1).removeprefix(BOM_UTF8).startswith(b"{")
        fields = fields_in(file, as_json)
        torn = torn_line(file, fields, as_json) if fields else None
    if not torn:
        return False
    with open_table(path, opener(), torn.start) as table:
        deque(read_rows(table), 0)
    return not table.unread


def read_rows(table: Table) -> Iterator[Rows]:
    """Blocks of rows, with their stored fields in our order. Those may vary, where files were joined."""
    if table.blocks is None:
        if any(line.strip() for line in table.lines):
            cause = "it neither begins with a JSON object nor has a header that names a column 'deal'"
            raise InputError(f"{table.path} is not a results file: {cause}")
        return
    for block in table.blocks:
        count = len(block.lines)
        _leave_the_users_columns(table, block)
        # A later format may have changed any other field, so its version is read first.
        if "format_version" in block.entries:
            _column(table, block, "format_version")
        if missing := [name for name in _NEEDED if name not in block.entries]:
            raise InputError(f"{table.path} is not a results file: it has no column {missing[0]!r}")
        asked = {STORED_FIELDS[name].option for name in block.entries} | {None}
        names = [name for name, field in STORED_FIELDS.items() if field.option in asked]
        absent = {name: [FORMAT_VERSION if name == "format_version" else None] * count for name in names}
        values = absent | {name: _column(table, block, name) for name in block.entries}
        if None in values["deal"]:
            for line, deal, name in zip(block.lines, values["deal"], values.get("name") or repeat(None)):  # noqa: B905
                if not (deal or name):
                    raise table.error(line, "deal has no value")
        yield Rows.of(values)


def _leave_the_users_columns(table: Table, block: Block) -> None:
    """Before rows had names, a user could add a column "name" or "board" of their own. Those stay theirs."""
    entries = block.entries
    if "name" not in entries and "board" not in entries:
        return
    is_ours = list(entries)[:3] == ["deal", "name", "game"] or any(map(is_null, entries.get("deal", ())))
    for name in () if is_ours else ("name", "board"):
        if entries.pop(name, None) is not None:
            table.unread[f"the column {name!r}"] = None


def _column(table: Table, block: Block, name: str) -> list[Any]:
    values = [] if name == "name" else read_clean_column(name, block.entries[name]) or []
    if not values:
        for line, entry in zip(block.lines, block.entries[name], strict=True):
            try:
                is_name = name == "name"
                values.append(
                    read_name(entry, table.is_csv) if is_name else read_entry(name, entry, table.semicolons)
                )
            except InputError as error:
                raise table.error(line, error) from None
    return values


def check_rewritable(table: Table, advice: str) -> None:
    """Refuse to write a file anew if that would drop something of the user's."""
    if table.unread:
        raise InputError(f"rewriting {table.path} would lose {next(iter(table.unread))}: {advice}")
