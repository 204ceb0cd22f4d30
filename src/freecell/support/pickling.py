"""The version that the state of every pickled public object carries."""

from typing import Any

from freecell.errors import InputError


def check_version(state: dict[str, Any], newest: int) -> None:
    if state["version"] > newest:
        raise InputError(f"this was pickled in format {state['version']}, by a newer freecell")
