"""Rows that say which deals to decide: they have only the DEAL_FIELDS of a result."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from freecell import _core
from freecell._core import Board
from freecell.solver.fields import ALL_FIELDS, DEAL_FIELDS
from freecell.solver.numberings import MICROSOFT, PYSOL, checked_name, deal_of
from freecell.solver.options import Rules
from freecell.solver.rows import Rows
from freecell.support.records import Any


class Numbered:
    """Deals of one numbering, each under every set of rules in turn. A range stays one until it is solved."""

    def __init__(
        self, numbering: str, numbers: Sequence[int], grid: tuple[Rules, ...], places: range | None = None
    ) -> None:
        self.numbering, self.numbers, self.grid = numbering, numbers, grid
        # Among all the combinations. A cut may leave out some of the first number's, and of the last one's.
        self.places = range(len(numbers) * len(grid)) if places is None else places

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, cut: slice) -> Numbered:
        places, size = self.places[cut], len(self.grid)
        first, end = places.start // size, -(-places.stop // size)
        places = range(places.start - first * size, places.stop - first * size)
        return Numbered(self.numbering, self.numbers[first:end], self.grid, places)

    def rows(self) -> Rows:
        count, size = len(self.numbers), len(self.grid)
        if self.numbering == MICROSOFT:
            rows = Rows({"deal": _as_array(self.numbers)})
        else:
            rows = Rows.repeat({"deal": None}, count)
            rows.columns["name"] = bytearray(self._names())
        if size > 1:
            rows = rows.take(_core.count_from(0, 1, count, size))
        rules = Rows.of(dict(zip(Rules._fields, zip(*self.grid, strict=True), strict=True)))
        rows = Rows(rows.columns | {name: column * count for name, column in rules.columns.items()})
        return rows if len(rows) == len(self) else rows[self.places.start : self.places.stop]

    def _names(self) -> bytes:
        if self.numbering == PYSOL:  # Its numbers outgrow 64 bits.
            return "".join(f"{PYSOL}{number}\0" for number in self.numbers).encode()
        slot = (self.numbering.encode(), "n", _as_array(self.numbers), b"", (b"",))
        return _core.format_lines(len(self.numbers), (slot,), b"\0")


Part = Numbered | Rows  # Deals that follow one another in a run.


def rows_of(part: Part) -> Rows:
    return part if isinstance(part, Rows) else part.rows()


def stated_rules(rules: Rules) -> dict[str, Any]:
    """The fields of the rules that a row must have: those without a default, or with another value."""
    return {name: value for name, value in rules._asdict().items() if value != ALL_FIELDS[name].default}


def fields_needed(part: Part) -> set[str]:
    """The optional fields without which a row could not say which deal it is about."""
    if isinstance(part, Rows):
        fields = {"name", "board"}.union(*map(stated_rules, part.places_by_rules()))
    else:
        fields = {"deal" if part.numbering == MICROSOFT else "name"}.union(*map(stated_rules, part.grid))
    return {name for name in fields if ALL_FIELDS[name].option}


def _as_array(numbers: Sequence[int]) -> array[int]:
    if isinstance(numbers, range) and len(numbers) > 1:
        return array("q", _core.count_from(numbers.start, numbers.step, len(numbers)))
    return array("q", numbers)


def board_at(rows: Rows, index: int) -> Board:
    """The board that a row is about. A stored board has the cells that it came with, whatever the goal."""
    row = {
        name: rows.value(name, index) if name in rows else ALL_FIELDS[name].default for name in DEAL_FIELDS
    }
    rules = Rules(*(row[name] for name in Rules._fields))
    if row["board"]:
        return _core.board_of_line(row["board"], rules.game, rules.ranks)
    return rules.deal(row["deal"]) if row["deal"] else deal_of(*checked_name(row["name"]), rules)


def with_pysol_boards(rows: Rows) -> Rows:
    """The core cannot deal PySolFC's games, and so is given their boards."""
    if PYSOL.encode() not in rows.columns.get("name", b""):
        return rows
    boards = _core.BoardColumns([(None,) * len(Rules._fields)])
    for index in range(len(rows)):
        boards.add(board_at(rows, index), "")
    return Rows(rows.columns | {"board": boards.take()["board"]})
