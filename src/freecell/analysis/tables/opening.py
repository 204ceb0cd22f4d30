"""Opens a table, and tells its format from what it holds."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from freecell.analysis.tables.table import BLOCK_ROWS, Block, Table
from freecell.analysis.tables.text import read_text, text_of
from freecell.errors import InputError
from freecell.support.extras import require
from freecell.support.files import JOURNAL_SUFFIX, check_apart, holds_data
from freecell.support.system import END_OF_INPUT, cause_of

STANDARD_INPUT = "-"


class _StandardInput(io.RawIOBase):
    """Closing this leaves the program's own stream open."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return sys.stdin.buffer.readinto1(buffer)  # type: ignore[attr-defined, no-any-return]


@contextmanager
def open_table(path: str, opened: io.BufferedReader | None = None) -> Iterator[Table]:
    """`opened` is the file, if it is open already."""
    table = Table(shown_name(path))
    if not opened and holds_data(path + JOURNAL_SUFFIX):
        raise InputError(f"the run of {path} is unfinished; its rows so far are in {path}{JOURNAL_SUFFIX}")
    with opened or open_file(path) as file:
        start = file.peek(4)[:4]
        if start in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
            raise InputError(f"{table.path} is a workbook or an archive: save its table as CSV")
        if start == b"PAR1":
            table.unit, table.blocks = "row", _parquet_blocks(table, file)
            yield table
        else:
            with text_of(file, table.path, newline="") as text:
                read_text(table, text)
                yield table


def shown_name(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else path


def open_file(path: str) -> io.BufferedReader:
    if path == STANDARD_INPUT:
        if sys.stdin is None:
            raise InputError("standard input is closed")
        if sys.stdin.isatty():
            print(f"Type or paste, then press {END_OF_INPUT} on a line of its own.", file=sys.stderr)
        return io.BufferedReader(_StandardInput(), 1 << 16)
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path or 'a file with no name'}: {cause_of(error)}") from None


def check_not_output(path: str, out: str | None) -> None:
    """Refuse an input that a run to `out` would overwrite."""
    for written in (out, out + JOURNAL_SUFFIX) if out else ():
        check_apart(written, path)


def _parquet_blocks(table: Table, file: io.BufferedReader) -> Iterator[Block]:
    pq, pa = (require(module, "parquet", "a .parquet file") for module in ("pyarrow.parquet", "pyarrow"))
    try:
        source, row = pq.ParquetFile(file), 1
        titles = {name: title for title in source.schema_arrow.names if (name := table.field_of(title))}
        for group in range(source.num_row_groups):
            for block in source.iter_batches(BLOCK_ROWS, [group], list(titles.values()), use_threads=False):
                entries = {name: block.column(title).to_pylist() for name, title in titles.items()}
                yield Block(entries, range(row, row + block.num_rows))
                row += block.num_rows
    except (pa.ArrowException, OSError, ValueError, KeyError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{table.path} is not a whole Parquet file ({cause})") from None
