"""Opens a table, and tells its format from what it holds."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from freecell.analysis.tables.table import Table
from freecell.analysis.tables.text import read_text, text_lines
from freecell.errors import InputError
from freecell.support.system import END_OF_INPUT, cause_of
from freecell.support.text import encoding_of

STANDARD_INPUT = "-"


class Rejoined(io.RawIOBase):
    """A stream after bytes that were read from it, which a pipe cannot take back. It is never closed."""

    def __init__(self, head: bytes, rest: Any) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count: int = self._head.readinto(buffer) or self._rest.readinto1(buffer)
        return count


@contextmanager
def open_table(
    path: str, opened: io.BufferedReader | None = None, size: int | None = None
) -> Iterator[Table]:
    """`opened` is the file, if it is open already. `size` ends one of our own text files early."""
    table = Table(shown_name(path))
    with opened or open_file(path) as file:
        start = file.peek(4096)[:size]
        if start.startswith(b"PAR1"):
            from freecell.analysis.tables.parquet import read_blocks

            table.unit, table.blocks = "row", read_blocks(table, file)
        else:
            read_text(table, text_lines(table, file, _encoding(table.path, start), size))
        yield table


def shown_name(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else path


def open_file(path: str) -> io.BufferedReader:
    if path == STANDARD_INPUT:
        if sys.stdin is None:
            raise InputError("standard input is closed")
        if sys.stdin.isatty():
            print(f"Type or paste, then press {END_OF_INPUT} on a line of its own.", file=sys.stderr)
        return io.BufferedReader(Rejoined(b"", sys.stdin.buffer))
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path or 'a file with no name'}: {cause_of(error)}") from None


def _encoding(path: str, start: bytes) -> str:
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path} is a workbook or an archive: save its table as CSV")
    return encoding_of(start)
