"""A file of rows that is being read, whatever its format."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from freecell.errors import InputError
from freecell.solver.fields import STORED_FIELDS
from freecell.support.numbers import fold_text

BLOCK_ROWS = 2048


class Block(NamedTuple):
    """Some rows' entries as they stand in the file, by field, and the line of each row."""

    entries: dict[str, list[Any]]
    lines: list[int]


class Table:
    """A file that is being read. If it has no header, it offers `lines` in place of `blocks`."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.blocks: Iterator[Block] | None = None
        self.lines: Iterator[str] = iter(())
        self.is_csv = self.semicolons = False
        self.unit = "line"
        self.unread: dict[str, None] = {}  # What the file holds beside our fields, found as it is read.

    def error(self, line: int, cause: object) -> InputError:
        return InputError(f"{self.path}, {self.unit} {line}: {cause}")

    def field_of(self, title: str) -> str | None:
        """The field under a column's title. Any other column is noted as unread."""
        name = field_name(title)
        if name and name not in STORED_FIELDS:
            self.unread[f"the column {title.strip()!r}"] = None
        return name if name in STORED_FIELDS else None


def field_name(title: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", fold_text(title)))
