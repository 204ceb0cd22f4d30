"""Opens a table, and tells its format from what it holds."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from freecell.analysis.tables.csv_table import csv_blocks, find_header
from freecell.analysis.tables.json_table import json_blocks
from freecell.analysis.tables.table import BLOCK_ROWS, Block, Table, is_blank
from freecell.errors import InputError
from freecell.support.extras import require
from freecell.support.files import JOURNAL_SUFFIX, holds_data
from freecell.support.system import END_OF_INPUT, cause_of
from freecell.support.text import NOT_UNICODE, encoding_of

STANDARD_INPUT = "-"
_HEAD_LINES = 50  # The header is among these.
_MAX_LINE = 1 << 24


class _StandardInput(io.RawIOBase):
    """Closing this leaves the program's own stream open."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return sys.stdin.buffer.readinto1(buffer)  # type: ignore[union-attr, no-any-return]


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
                _read_text(table, text)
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


@contextmanager
def text_of(file: io.BufferedReader, shown: str, newline: str | None = None) -> Iterator[io.TextIOWrapper]:
    try:
        with io.TextIOWrapper(file, encoding_of(file.peek(4)[:4]), newline=newline) as text:
            yield text
    except UnicodeDecodeError:
        raise InputError(f"{shown}: {NOT_UNICODE}") from None


def _read_text(table: Table, text: io.TextIOWrapper) -> None:
    lines = _lines(table, text)
    head = list(islice(lines, _HEAD_LINES))
    table.lines = chain(head, lines)
    if next((line.strip() for line in head if not is_blank(line)), "").startswith("{"):
        table.blocks = json_blocks(table)
    elif header := find_header(head):
        table.blocks = csv_blocks(table, *header)


def _lines(table: Table, text: io.TextIOWrapper) -> Iterator[str]:
    try:
        while line := text.readline(_MAX_LINE):
            if len(line) == _MAX_LINE:
                raise InputError(f"{table.path} has a line of over {_MAX_LINE:,} characters")
            yield line.rstrip("\0")  # A power cut may pad a file with zeros.
    except UnicodeDecodeError as error:
        if error.reason != "unexpected end of data":
            raise
        yield "{..."  # Stands for a last line that was cut within a character.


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
