"""The rows of a results file, checked and typed. Every command reads them through here."""

from collections.abc import Callable, Generator
from io import BufferedReader

from freecell.analysis.tables.opening import open_table
from freecell.analysis.tables.table import Block, CutShortError, Table
from freecell.analysis.tables.values import are_plain_moves, is_null, plain_numbers, read_entry, read_name
from freecell.errors import InputError
from freecell.solver.fields import ALL_FIELDS, FEATURES
from freecell.solver.rows import NULL, Rows

_NEEDED = [name for name, field in ALL_FIELDS.items() if not field.nullable and field.default is None]


def read_file(
    path: str, opener: Callable[[], BufferedReader] | None = None, rewriting: str | None = None
) -> Generator[Rows, None, None]:
    """Blocks of rows, with their fields in our order. Those may vary, where files were joined.

    `opener` stands in for opening the path. A caller that will write the file anew gives `rewriting`: the
    advice for a file with something of the user's in it, which is then refused.
    """
    with open_table(path, opener() if opener else None) as table:
        if table.blocks is None and any(map(str.strip, table.lines)):
            cause = "it neither begins with a JSON object nor has a header that names a column 'deal'"
            raise InputError(f"{table.path} is not a results file: {cause}")
        try:
            yield from (_rows_of(table, block) for block in table.blocks or ())
        except CutShortError:
            _check_rewritable(table, rewriting)
            raise
    _check_rewritable(table, rewriting)


def _check_rewritable(table: Table, advice: str | None) -> None:
    if advice and table.unread:
        raise InputError(f"rewriting {table.path} would lose {table.unread[0]}: {advice}")


def _rows_of(table: Table, block: Block) -> Rows:
    _leave_the_users_columns(table, block)
    if "format_version" in block.entries:  # A later format may have changed any other field.
        _column(table, block, "format_version")
    if missing := [name for name in _NEEDED if name not in block.entries]:
        raise InputError(f"{table.path} is not a results file: it has no column {missing[0]!r}")
    rows = Rows({name: _column(table, block, name) for name in block.entries})
    asked = {ALL_FIELDS[name].option for name in block.entries} | {None}
    rows = rows.widened(name for name, field in ALL_FIELDS.items() if field.option in asked)
    if NULL in rows.columns["deal"]:
        names = rows.widened(["name"]).values("name")
        for line, deal, name in zip(block.lines, rows.columns["deal"], names, strict=True):
            if deal == NULL and not name:
                raise table.error(line, "deal has no value")
    return rows


def _leave_the_users_columns(table: Table, block: Block) -> None:
    """A column of the user's may have the title of a field that came later. Ours stand in their places."""
    titles = list(block.entries)
    before_the_version = titles[: titles.index("freecell_version")] if "freecell_version" in titles else []
    theirs = [name for name in ("difficulty", *FEATURES, "shard") if name not in before_the_version]
    if {"name", "board"} & set(titles) and titles[:3] != ["deal", "name", "game"]:
        theirs += [] if any(map(is_null, block.entries.get("deal", ()))) else ["name", "board"]
    for name in theirs:
        if block.entries.pop(name, None) is not None:
            table.unread.append(f"the column {name!r}")


def _column(table: Table, block: Block, name: str) -> object:
    """Most fields have few values, and each of those is read once."""
    entries = block.entries[name]
    if name in ("deal", "states") and (numbers := plain_numbers(name, entries)):
        return numbers
    if name == "moves" and are_plain_moves(entries):
        return Rows.of({name: entries}).columns[name]
    if entries.count(entries[0]) == len(entries):
        return Rows.repeat({name: _value(table, block, name, entries[0])}, len(entries)).columns[name]
    if {list, dict} & set(map(type, entries)):
        return Rows.of({name: [_value(table, block, name, entry) for entry in entries]}).columns[name]
    places = {entry: place for place, entry in enumerate(dict.fromkeys(entries))}
    distinct = Rows.of({name: [_value(table, block, name, entry) for entry in places]})
    return distinct.take(list(map(places.__getitem__, entries))).columns[name]


def _value(table: Table, block: Block, name: str, entry: object) -> object:
    try:
        if name == "name":
            return read_name(entry, table.is_csv)
        return read_entry(name, str(entry), table.semicolons)
    except InputError as error:
        raise table.error(block.lines[block.entries[name].index(entry)], error) from None
