"""The rows of a results file, checked and typed. Every command reads them through here."""

from collections.abc import Callable, Generator
from io import BufferedReader

from freecell.analysis.tables.opening import open_table
from freecell.analysis.tables.table import Block, CutShortError, Table
from freecell.analysis.tables.values import are_plain_moves, is_null, plain_numbers, read_entry, read_name
from freecell.errors import InputError
from freecell.solver.fields import ALL_FIELDS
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
        raise InputError(f"rewriting {table.path} would lose {next(iter(table.unread))}: {advice}")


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
    """A column of the user's may have the title of a field that came later. It stays theirs."""
    entries = block.entries
    theirs = [name for name in ("ranks", "difficulty", "shard") if "freecell_version" not in entries]
    if entries.keys() & {"name", "board"}:
        is_ours = list(entries)[:3] == ["deal", "name", "game"] or any(map(is_null, entries.get("deal", ())))
        theirs += [] if is_ours else ["name", "board"]
    for name in theirs:
        if entries.pop(name, None) is not None:
            table.unread[f"the column {name!r}"] = None


def _column(table: Table, block: Block, name: str) -> object:
    """Most fields have few values, and each of those is read once."""
    entries = block.entries[name]
    if name in ("deal", "states") and (numbers := plain_numbers(name, entries)):
        return numbers
    if name == "moves" and are_plain_moves(entries):
        return Rows.of({name: entries}).columns[name]
    is_constant = entries.count(entries[0]) == len(entries)
    if not table.is_csv and not {list, dict}.isdisjoint(map(type, entries[:1] if is_constant else entries)):
        entries = list(map(str, entries))
    places = {
        entry: place for place, entry in enumerate(entries[:1] if is_constant else dict.fromkeys(entries))
    }
    values = []
    try:
        for entry in places:
            values.append(
                read_name(entry, table.is_csv)
                if name == "name"
                else read_entry(name, entry, table.semicolons)
            )
    except InputError as error:
        raise table.error(block.lines[entries.index(entry)], error) from None
    distinct = Rows.of({name: values})
    if is_constant:
        return distinct.columns[name] * len(entries)
    return distinct.take(list(map(places.__getitem__, entries))).columns[name]
