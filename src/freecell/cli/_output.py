"""Printing to suit standard output: a terminal or a pipe, in any encoding."""

from __future__ import annotations

import os
import sys

from freecell._core import Board
from freecell.support.system import obeys_escapes
from freecell.support.text import inert

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TextIO

_LIMIT_OPTIONS = {"states": "--max-states", "memory": "--max-memory", "time": "--timeout"}


class InertStream:
    """Stands in for a standard stream while a command runs, so that no user's text can steer the terminal."""

    def __init__(self, stream: TextIO) -> None:
        # rich looks for this name, and draws its progress bar on the stream itself.
        self.stream = self.rich_proxied_file = stream

    def write(self, text: str) -> int:
        self.stream.write(inert(text))
        return len(text)

    def writelines(self, lines: list[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def print_styled(text: str) -> None:
    """Print text of our own, whose colours and other escapes are meant."""
    print(text, file=getattr(sys.stdout, "stream", sys.stdout))


def has_symbols() -> bool:
    """Whether the suits can be shown as symbols."""
    try:
        "♣♦♥♠".encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def has_colour() -> bool:
    is_wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return is_wanted and sys.stdout.isatty() and obeys_escapes(sys.stdout)


def table_of(board: Board) -> str:
    from freecell.formats.drawing import board_table

    return board_table(board, symbols=has_symbols(), colour=has_colour())


def picture_of(board: Board) -> str:
    """The table on a terminal, and fc-solve's text anywhere else."""
    return table_of(board) if sys.stdout.isatty() else str(board)


def print_json(value: object) -> None:
    import json

    print(json.dumps(value))


def note(message: str) -> None:
    print(message, file=sys.stderr)


def limit_advice(limit: str | None) -> str:
    if limit not in _LIMIT_OPTIONS:
        return "the search was stopped"
    return f"the search reached its limit on {limit} (raise {_LIMIT_OPTIONS[limit]})"
