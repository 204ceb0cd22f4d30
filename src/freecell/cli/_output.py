"""Printing to suit standard output: a terminal or a pipe, in any encoding."""

import os
import sys

from freecell._core import Board

_LIMIT_OPTIONS = {"states": "--max-states", "memory": "--max-memory", "time": "--timeout"}


def has_symbols() -> bool:
    """Whether the suits can be shown as symbols."""
    try:
        "♣♦♥♠".encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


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
