"""The version that the state of every pickled public object carries."""

from __future__ import annotations

from freecell.errors import InputError
from freecell.support.records import Any


def check_version(state: dict[str, Any], newest: int) -> None:
    if state["version"] > newest:
        raise InputError(f"this was pickled in format {state['version']}, by a newer freecell")
