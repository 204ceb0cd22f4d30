"""A file of rows that is being read, whatever its format."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from freecell.errors import InputError
from freecell.solver.fields import ALL_FIELDS
from freecell.support.numbers import fold_text

BLOCK_ROWS = 4096


class Block(NamedTuple):
    """Some rows' entries as they stand in the file, by field, and the line of each row."""

    entries: dict[str, Sequence[Any]]
    lines: Sequence[int]


class CutShortError(InputError):
    """The last line is not a whole row, as when a run is killed. All the rows before it have been given."""


class Table:
    """A file that is being read. If it has no header, it offers `lines` in place of `blocks`."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.blocks: Iterator[Block] | None = None
        self.lines: Iterator[str] = iter(())
        self.is_csv = self.semicolons = False
        self.unit = "line"
        self.unread = deque[str](maxlen=1)  # Something that the file holds beside our fields.

    def error(self, line: int, cause: object) -> InputError:
        return InputError(f"{self.path}, {self.unit} {line}: {cause}")

    def cut_short(self, line: int, cause: str, below: Iterable[str]) -> InputError:
        """The error for a line that is less than a row."""
        if any(map(str.strip, below)):
            return self.error(line, cause)
        advice = "" if self.semicolons else "; if its run was killed, finish that with --resume"
        return CutShortError(f"{self.error(line, cause)}{advice}")

    def field_of(self, title: str) -> str | None:
        """The field under a column's title. Any other column is noted as unread."""
        name = field_name(title)
        if title.strip() and name not in ALL_FIELDS:
            self.unread.append(f"the column {title.strip()!r}")
        return name if name in ALL_FIELDS else None


def is_blank(line: str) -> bool:
    return not line.strip() or line.startswith("```")  # Markdown's fence.


def field_name(title: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", fold_text(title)))
