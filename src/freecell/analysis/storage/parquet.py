"""Writing Parquet files, through PyArrow."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, BinaryIO

from freecell import __version__
from freecell.analysis.tables.values import FORMULA
from freecell.solver.fields import ALL_FIELDS, FORMAT_VERSION, is_nullable
from freecell.solver.rows import Rows
from freecell.support.extras import require

_MODULES = ("pyarrow.parquet", "pyarrow", "pyarrow.csv", "pyarrow.compute")
pq, pa, csv, compute = (require(module, "parquet", "a .parquet file") for module in _MODULES)

_GROUP_BYTES = 4 << 20


def _schema_of(fields: list[str]) -> Any:
    types = {int: pa.int64(), float: pa.float64(), bool: pa.bool_(), str: pa.string()}
    return pa.schema(
        [pa.field(name, types[ALL_FIELDS[name].kind], is_nullable(name, fields)) for name in fields],
        metadata={"freecell.format_version": str(FORMAT_VERSION), "freecell.version": __version__},
    )


def write_rows(path: str, fields: list[str], blocks: Iterable[Rows]) -> None:
    schema = _schema_of(fields)
    _write(path, schema, (pa.table({name: rows.values(name) for name in fields}, schema) for rows in blocks))


def convert_csv(source: BinaryIO, path: str) -> None:
    """Convert one of our own CSV files, a block at a time."""
    with source as file:
        schema = _schema_of(file.readline().decode().strip().split(","))
        reading = csv.ReadOptions(column_names=schema.names, use_threads=False)
        converting = csv.ConvertOptions(column_types=schema, strings_can_be_null=True, null_values=[""])
        blocks = iter(lambda: file.read(_GROUP_BYTES // 4) + file.readline(), b"")
        tables = (csv.read_csv(pa.BufferReader(block), reading, None, converting) for block in blocks)
        _write(path, schema, (_unguarded(table).cast(schema) for table in tables))


def _unguarded(table: Any) -> Any:
    """Take off the apostrophes that keep names from being formulas in a CSV file."""
    if "name" not in table.column_names:
        return table
    names = compute.replace_substring_regex(table["name"], f"^'({FORMULA})", r"\1")
    return table.set_column(1, "name", names)


def _write(path: str, schema: Any, tables: Iterator[Any]) -> None:
    repeating = [name for name in schema.names if name not in ("deal", "name", "moves", "seconds", "board")]
    with (
        open(path, "wb") as file,
        pq.ParquetWriter(file, schema, compression="zstd", use_dictionary=repeating) as writer,
    ):
        group: list[Any] = []
        for table in chain(tables, [None]):
            if group and (table is None or sum(part.nbytes for part in group) >= _GROUP_BYTES):
                writer.write_table(pa.concat_tables(group))
                group.clear()
            group.append(table)
