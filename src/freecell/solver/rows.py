"""Many results as typed columns: one flat array a field, and no Python object for a row."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from math import isnan, nan
from typing import Any

from freecell.solver.fields import STORED_FIELDS

NULL = -1  # In an array of floats, NaN.


def labels_of(name: str) -> tuple[Any, ...]:
    """The values that a field's codes stand for; none if it holds numbers or free text."""
    field = STORED_FIELDS[name]
    return (False, True) if field.kind is bool else field.values if isinstance(field.values, tuple) else ()


def _encoded(name: str, values: Sequence[Any]) -> Any:
    kind = STORED_FIELDS[name].kind
    if labels := labels_of(name):
        codes = {label: code for code, label in enumerate(labels)} | {None: NULL}
        return array("b", [*map(codes.__getitem__, values)])
    if kind is str:
        return bytearray("\0".join([*[text or "" for text in values], ""]).encode())
    if None in values:
        values = [(nan if kind is float else NULL) if value is None else value for value in values]
    return array("d" if kind is float else "q" if name in ("deal", "states") else "i", values)


class Rows:
    """A column is an array of numbers or of codes; or for free text, bytes with a zero after each row's."""

    def __init__(self, columns: dict[str, Any]) -> None:
        self.columns = columns
        self._starts: dict[str, array[int]] = {}  # Of each row's text, found when first needed.

    @classmethod
    def of(cls, values: Mapping[str, Sequence[Any]]) -> "Rows":
        return cls({name: _encoded(name, column) for name, column in values.items()})

    @classmethod
    def repeat(cls, row: Mapping[str, Any], count: int) -> "Rows":
        return cls({name: _encoded(name, [value]) * count for name, value in row.items()})

    def __len__(self) -> int:
        return len(self.columns["deal"])

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    @property
    def nbytes(self) -> int:
        return sum(memoryview(column).nbytes for column in self.columns.values())

    def select(self, names: Iterable[str]) -> "Rows":
        return Rows({name: self.columns[name] for name in names if name in self})

    def widened(self, names: Iterable[str]) -> "Rows":
        """Just these fields, with nulls for those that are missing."""
        own = self.columns
        return Rows(
            {name: own[name] if name in own else _encoded(name, [None]) * len(self) for name in names}
        )

    def extend(self, later: "Rows") -> None:
        """Add rows, which may have other fields: what either side lacks is null."""
        if self.columns.keys() != later.columns.keys():
            names = [name for name in STORED_FIELDS if name in self or name in later]
            self.columns, later = self.widened(names).columns, later.widened(names)
        for name, column in self.columns.items():
            column.extend(later.columns[name])
        self._starts = {}

    def is_constant(self, name: str) -> bool:
        data = bytes(self.columns[name])
        return data == data[: len(data) // len(self)] * len(self)

    def values(self, name: str) -> list[Any]:
        column = self.columns[name]
        if isinstance(column, bytearray):
            return [text or None for text in column.decode().split("\0")[:-1]]
        if labels := labels_of(name):
            return list(map([*labels, None].__getitem__, column))
        return (
            [value if value >= 0 else None for value in column] if STORED_FIELDS[name].nullable else [*column]
        )

    def value(self, name: str, index: int) -> Any:
        column = self.columns[name]
        if isinstance(column, bytearray):
            start = self.starts(name)[index]
            return column[start : column.index(0, start)].decode() or None
        if column[index] == NULL or isnan(column[index]):
            return None
        return labels[column[index]] if (labels := labels_of(name)) else column[index]

    def row(self, index: int) -> dict[str, Any]:
        return {name: self.value(name, index) for name in self.columns}

    def starts(self, name: str) -> "array[int]":
        """Where each row's text starts, and where one more would."""
        if name not in self._starts:
            text, at = self.columns[name], range(len(self))
            self._starts[name] = array("q", accumulate(at, lambda i, _: text.index(0, i) + 1, initial=0))
        return self._starts[name]

    def rules(self) -> set[tuple[Any, ...]]:
        """The game, columns and cells of the rows, with None for the cells where the goal varies them."""
        names = ["game", "columns"] + ["cells"] * ("min_cells" not in self)
        if len(self) and all(map(self.is_constant, names)):
            found: set[tuple[Any, ...]] = {tuple(self.value(name, 0) for name in names)}
        else:
            found = set(zip(*map(self.values, names), strict=True))
        return {(*rules, None)[:3] for rules in found}
