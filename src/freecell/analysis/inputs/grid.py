"""The sets of rules of a run: every combination of the values asked for."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice, product

from freecell.errors import InputError
from freecell.solver.options import Goal, Rules
from freecell.support.records import Any
from freecell.support.text import quoted

_MOST_VALUES = 100


class Grid:
    """Each field of Rules is None, one value, several, or text such as "0-4" or "6,8"."""

    def __init__(self, *in_order: Any, **by_name: Any) -> None:
        given = dict.fromkeys(Rules._fields) | dict(zip(Rules._fields, in_order, strict=False)) | by_name
        lists = {name: _listed(name, value) for name, value in given.items()}
        # What was given as one plain value, and so says what a board is, not what to make of it.
        self.stated = {name: value for name, value in given.items() if value is not None and not lists[name]}
        self.values = {name: lists[name] or [given[name]] for name in given}
        # For boards, which have their own rules where these have None.
        self.asked = list(dict.fromkeys(product(*self.values.values())))
        self.rules = tuple(dict.fromkeys(Rules.checked(*asked) for asked in self.asked))

    def check_goal(self, goal: Goal) -> None:
        if goal.min_cells and len(self.values["cells"]) > 1:
            raise InputError("the search for the fewest cells tries each number: give no list of cells")

    def single_values(self) -> dict[str, Any]:
        single = {name: values[0] for name, values in self.values.items() if len(values) == 1}
        return {name: value for name, value in single.items() if value is not None}


def _listed(name: str, given: Any) -> list[Any] | None:
    """The values of a list. None if it is one plain value."""
    if isinstance(given, str):
        if name == "game" and "," not in given:
            return None
        words = re.sub(r"\s*([-–—]|\.\.)\s*", "-", given).replace(",", " ").split()
        given = words if name == "game" else [count for word in words for count in _counts(name, word)]
    elif not isinstance(given, Iterable) or getattr(given, "ndim", None) == 0:
        return None
    values = list(islice(given, _MOST_VALUES + 1))
    if not 0 < len(values) <= _MOST_VALUES:
        raise InputError(f"the list for {name} is {'too long' if values else 'empty'}")
    return values


def _counts(name: str, word: str) -> range:
    ends = re.fullmatch(r"([+-]?\d{1,9})(?:-(\d{1,2}))?", word)
    if not ends:
        raise InputError(f"{quoted(word)} is not a number of {name}, or a range such as 4-8")
    first, last = (int(end or ends[1]) for end in ends.groups())
    if first > last:
        raise InputError(f"the range {word} runs backwards: write {last}-{first}")
    return range(max(first, min(last, -1)), last + 1)
