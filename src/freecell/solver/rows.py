"""Many results as typed columns: one flat array a field, and no Python object for a row."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping, Sequence

from freecell import _core
from freecell.solver.fields import ALL_FIELDS
from freecell.solver.options import Rules
from freecell.support.records import Any

NULL = -1  # In an array of floats, NaN.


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
    def of(cls, values: Mapping[str, Sequence[Any]]) -> Rows:
        return cls({name: _encoded(name, column) for name, column in values.items()})

    @classmethod
    def repeat(cls, row: Mapping[str, Any], count: int) -> Rows:
        return cls({name: _encoded(name, [value]) * count for name, value in row.items()})

    @classmethod
    def empty(cls, fields: Iterable[str]) -> Rows:
        return cls.of(dict.fromkeys(fields, ()))

    @classmethod
    def from_bytes(cls, data: Mapping[str, bytes]) -> Rows:
        """Columns as the core gives them."""
        return cls({name: _like(_encoded(name, []), column) for name, column in data.items()})

    def __reduce__(self) -> tuple[Any, ...]:
        return Rows, (self.columns,)

    def __getitem__(self, cut: slice) -> Rows:
        first, end, _ = cut.indices(len(self))
        columns = {}
        for name, column in self.columns.items():
            starts = self.starts(name)
            columns[name] = column[starts[first] : starts[end]] if starts else column[first:end]
        return Rows(columns)

    def take(self, places: Iterable[int]) -> Rows:
        places, columns = array("q", places), self.columns.items()
        return Rows(
            {name: _like(of, _core.take_places(of, places, self.starts(name))) for name, of in columns}
        )

    def where(self, mask: bytes | bytearray) -> Rows:
        """The rows whose bytes of the mask are not zero."""
        return self.take(_core.places_where(mask)) if 0 in mask else self

    def __len__(self) -> int:
        return len(self.columns["deal"])

    def __contains__(self, name: object) -> bool:
        return name in self.columns

    @property
    def nbytes(self) -> int:
        return sum(memoryview(column).nbytes for column in self.columns.values())

    def select(self, names: Iterable[str]) -> Rows:
        return Rows({name: self.columns[name] for name in names if name in self})

    def widened(self, names: Iterable[str]) -> Rows:
        """Just these fields, with the default for any that is missing."""
        columns = {name: self.columns.get(name) for name in names}
        missing = {name: ALL_FIELDS[name].default for name in columns if name not in self}
        return Rows(columns | Rows.repeat(missing, len(self)).columns)

    def stamped(self, values: Mapping[str, Any]) -> Rows:
        """With more fields, which are the same in every row."""
        return Rows(self.columns | Rows.repeat(values, len(self)).columns)

    def extend(self, later: Rows) -> None:
        """Add rows, which may have other fields: what either side lacks has its default."""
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

    def distinct(self, name: str) -> set[Any]:
        return set((self[:1] if len(self) and self.is_constant(name) else self).values(name))

    def value(self, name: str, index: int) -> Any:
        column = self.columns[name]
        if starts := self.starts(name):
            return column[starts[index] : starts[index + 1] - 1].decode() or None
        if not column[index] >= 0:  # NULL, or NaN.
            return None
        return labels[column[index]] if (labels := labels_of(name)) else column[index]

    def row(self, index: int) -> dict[str, Any]:
        return {name: self.value(name, index) for name in self.columns}

    def starts(self, name: str) -> array[int] | None:
        """Where each row's text starts, and where one more would. None for a column that is not text."""
        if name not in self._starts and isinstance(self.columns[name], bytearray):
            self._starts[name] = array("q", _core.text_starts(self.columns[name]))
        return self._starts.get(name)

    def label(self, index: int) -> int | str:
        """What a row's deal is called: its name, or else its number."""
        label: int | str = ("name" in self and self.value("name", index)) or self.value("deal", index)
        return label

    def called(self, index: int) -> str:
        label = self.label(index)
        return label if isinstance(label, str) else f"deal {label}"

    def undecided(self) -> array[int]:
        """The places of the rows that a limit left short: unknown, or with something not proved."""
        is_unknown = bytes(verdict == "unknown" for verdict in labels_of("verdict")).ljust(256)
        unknown = bytes(self.columns["verdict"]).translate(is_unknown)
        return array("q", _core.places_where(unknown, self.columns["limit"], NULL))

    def places_by_rules(self) -> dict[Rules, Sequence[int]]:
        """The cells are None where the goal is the fewest, since those rows' `cells` are answers."""
        rules = self.widened(["deal", *Rules._fields])
        if "min_cells" in self:
            pairs = zip(self.columns["cells"], self.columns["min_cells_lower"], strict=True)
            rules.columns["cells"] = array("i", [cells if lower == NULL else NULL for cells, lower in pairs])
        groups: list[Sequence[int]] = [range(len(self))] if len(self) else []
        if groups and not all(map(rules.is_constant, Rules._fields)):
            places: dict[tuple[int, ...], list[int]] = {}
            for place, codes in enumerate(zip(*map(rules.columns.get, Rules._fields), strict=True)):
                places.setdefault(codes, []).append(place)
            groups = list(places.values())
        return {Rules(*(rules.value(name, group[0]) for name in Rules._fields)): group for group in groups}

    def by_rules(self) -> dict[Rules, Rows]:
        groups = self.places_by_rules()
        return {rules: self.take(places) if len(groups) > 1 else self for rules, places in groups.items()}
