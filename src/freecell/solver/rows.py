"""Many results as typed columns: one flat array a field, and no Python object for a row."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from freecell import _core
from freecell.solver.fields import ALL_FIELDS

NULL = -1  # In an array of floats, NaN.

# The game, columns and cells of a group of rows, with None for the cells where the goal varies them.
RulesKey = tuple[str, int, int | None]


def labels_of(name: str) -> tuple[Any, ...]:
    """The values that a field's codes stand for; none if it holds numbers or free text."""
    field = ALL_FIELDS[name]
    return (False, True) if field.kind is bool else field.values if isinstance(field.values, tuple) else ()


def _encoded(name: str, values: Sequence[Any]) -> Any:
    kind = ALL_FIELDS[name].kind
    if labels := labels_of(name):
        codes = {label: code for code, label in enumerate(labels)} | {None: NULL}
        return array("b", [*map(codes.__getitem__, values)])
    if kind is str:
        return bytearray("\0".join([*[text or "" for text in values], ""]).encode())
    if None in values:
        values = [(float("nan") if kind is float else NULL) if value is None else value for value in values]
    return array("d" if kind is float else "q" if name in ("deal", "states") else "i", values)


def _like(column: Any, data: bytes) -> Any:
    return bytearray(data) if isinstance(column, bytearray) else array(column.typecode, data)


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

    @classmethod
    def empty(cls, fields: Iterable[str]) -> "Rows":
        return cls.of(dict.fromkeys(fields, ()))

    @classmethod
    def from_bytes(cls, data: Mapping[str, bytes]) -> "Rows":
        """Columns as the core gives them."""
        return cls({name: _like(_encoded(name, []), column) for name, column in data.items()})

    def __reduce__(self) -> tuple[Any, ...]:
        return Rows, (self.columns,)

    def __getitem__(self, cut: slice) -> "Rows":
        first, end, _ = cut.indices(len(self))
        return Rows(
            {
                name: column[self.starts(name)[first] : self.starts(name)[end]]
                if isinstance(column, bytearray)
                else column[first:end]
                for name, column in self.columns.items()
            }
        )

    def take(self, places: "array[int]") -> "Rows":
        starts = {
            name: self.starts(name) for name, data in self.columns.items() if isinstance(data, bytearray)
        }
        return Rows(
            {
                name: _like(column, _core.take_places(column, places, starts.get(name)))
                for name, column in self.columns.items()
            }
        )

    def where(self, mask: bytes | bytearray) -> "Rows":
        """The rows whose bytes of the mask are not zero."""
        return self.take(array("q", _core.places_where(mask))) if 0 in mask else self

    def __len__(self) -> int:
        return len(self.columns["deal"])

    def __contains__(self, name: object) -> bool:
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
            names = [name for name in ALL_FIELDS if name in self or name in later]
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
        return [value if value >= 0 else None for value in column]

    def value(self, name: str, index: int) -> Any:
        column = self.columns[name]
        if isinstance(column, bytearray):
            start = self.starts(name)[index]
            return column[start : column.index(0, start)].decode() or None
        if column[index] == NULL or column[index] != column[index]:
            return None
        return labels[column[index]] if (labels := labels_of(name)) else column[index]

    def row(self, index: int) -> dict[str, Any]:
        return {name: self.value(name, index) for name in self.columns}

    def starts(self, name: str) -> "array[int]":
        """Where each row's text starts, and where one more would."""
        if name not in self._starts:
            self._starts[name] = array("q", _core.text_starts(self.columns[name]))
        return self._starts[name]

    def label(self, index: int) -> int | str:
        """What a row's deal is called: its name, or else its number."""
        label: int | str = ("name" in self and self.value("name", index)) or self.value("deal", index)
        return label

    def rules_of_each(self) -> list[RulesKey]:
        games, columns, cells = map(self.values, ("game", "columns", "cells"))
        if "min_cells" in self:
            bounds = zip(cells, self.columns["min_cells_lower"], strict=True)
            cells = [count if lower == NULL else None for count, lower in bounds]
        return list(zip(games, columns, cells, strict=True))

    def by_rules(self) -> dict[RulesKey, "Rows"]:
        if len(self) and "min_cells" not in self and all(map(self.is_constant, ("game", "columns", "cells"))):
            return {(self.value("game", 0), self.value("columns", 0), self.value("cells", 0)): self}
        places: dict[RulesKey, list[int]] = {}
        for place, rules in enumerate(self.rules_of_each()):
            places.setdefault(rules, []).append(place)
        return {rules: self.take(array("q", group)) for rules, group in places.items()}
