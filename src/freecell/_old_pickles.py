"""Opens the pickles of the first release, which name private classes and modules that are gone.

Each such class has a stand-in that only keeps what the pickle gives it, and a module under the old name leads
here. The public class that held it then turns its old attributes into its versioned state.
"""

from freecell import _core
from freecell.support.records import Any


class Record:
    """Stands in for ColumnStore, Coach and Episodes."""

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state


class Options(tuple[Any, ...]):
    def __new__(cls, *fields: Any) -> "Options":
        return super().__new__(cls, fields)


def _unpickle_board(*state: Any) -> _core.Board:
    board = _core.Board.__new__(_core.Board)
    board.__setstate__(state)
    return board


def results_state(old: dict[str, Any]) -> dict[str, Any]:
    columns, text = dict(old["_store"].state["arrays"]), old["_store"].state["moves"]
    if "moves" in columns:
        ended, start = bytearray(), 0
        for size in columns["moves"]:
            ended += text[start : (start := start + size)] + b"\0"
        columns["moves"] = ended
    return {"version": 1, "columns": columns, "summary": old["_summary"]}


def batch_state(old: dict[str, Any]) -> dict[str, Any]:
    names = ("size", "game", "cells", "columns", "deals", "max_steps", "autoplay", "autoreset")
    settings = dict(zip(names, old["_games"].arguments, strict=True))
    settings |= {"max_states": old["_options"][3], "short": old["_options"][7], "winnable": old["_winnable"]}
    state = {"version": 1, "settings": settings, "moves_from_end": old["_moves_from_end"]}
    return state | {"games": old["_games"].state, "lines": old["_coach"].state["_lines"]}


Episodes = Record
