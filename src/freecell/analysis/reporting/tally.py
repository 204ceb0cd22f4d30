"""The counts of results under one set of rules, in memory that does not grow with their number."""

from __future__ import annotations

from collections import Counter
from itertools import accumulate
from operator import itemgetter

from freecell import _core
from freecell.solver.fields import RESULT_FIELDS, VERDICTS
from freecell.solver.rows import Rows, labels_of
from freecell.support.records import Any

MAX_LISTED = 1000
MAX_HARDEST = 10
FLAGS = [name for name, field in RESULT_FIELDS.items() if field.kind is bool]

_SUMS = ("deals", "states", "card_moves", "selected")
_COUNTERS = ("verdicts", "limits", "lengths", "state_bits", "cell_bounds", "flags")

Label = int | str  # A deal's number, or a name.


class Tally:
    """A tally does not depend on where a run is cut into chunks, if these are added in order."""

    def __init__(self) -> None:
        self.deals = self.states = self.card_moves = 0
        self.selected = 0  # Rows that were chosen by their results, and counted without the rest.
        self.verdicts: Counter[str] = Counter()
        self.limits: Counter[str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.state_bits: Counter[int] = Counter()  # Deals by the bit length of their count of states.
        self.cell_bounds: Counter[tuple[int, int | None]] = Counter()
        self.flags: Counter[tuple[str, bool]] = Counter()  # By field and value.
        self.listed: dict[str, list[Label]] = {"unsolvable": [], "unknown": []}  # The first of each.
        self.hardest: list[tuple[Label, int, str]] = []  # Deal, states and verdict.

    @classmethod
    def of(cls, rows: Rows) -> Tally:
        """This is on the path of every deal, so each pass over a column runs in the core."""
        tally, columns = cls(), rows.columns
        tally.deals = len(rows)
        tally.states = _core.sum_values(columns["states"])
        tally.card_moves = _core.sum_values(columns["card_moves"])
        tally.verdicts.update(_count_labels(rows, "verdict"))
        tally.limits.update(_count_labels(rows, "limit"))
        tally.lengths.update(_core.count_values(columns["length"]))
        tally.state_bits.update(_core.count_values(columns["states"], True))
        if "min_cells" in rows:
            bounds = zip(rows.values("min_cells_lower"), rows.values("min_cells_upper"), strict=True)
            tally.cell_bounds.update(pair for pair in bounds if pair[0] is not None)
        for name in filter(rows.__contains__, FLAGS):
            tally.flags.update({(name, value): count for value, count in _count_labels(rows, name).items()})
        verdicts = columns["verdict"].tobytes()
        for verdict, listed in tally.listed.items():
            at = -1
            for _ in range(min(tally.verdicts[verdict], MAX_LISTED)):
                at = verdicts.index(VERDICTS.index(verdict), at + 1)
                listed.append(rows.label(at))
        for at in _core.largest_places(columns["states"], MAX_HARDEST):
            tally.hardest.append((rows.label(at), columns["states"][at], VERDICTS[verdicts[at]]))
        return tally

    def add(self, later: Tally) -> None:
        for name in _SUMS:
            setattr(self, name, getattr(self, name) + getattr(later, name))
        for name in _COUNTERS:
            getattr(self, name).update(getattr(later, name))
        for verdict, listed in self.listed.items():
            listed += later.listed[verdict][: MAX_LISTED - len(listed)]
        self.hardest = sorted(self.hardest + later.hardest, key=itemgetter(1), reverse=True)[:MAX_HARDEST]

    def replace(self, old: Tally, new: Tally) -> None:
        """Count some of the rows again, as a retry left them."""
        for name in (*_SUMS, *_COUNTERS):
            setattr(self, name, getattr(self, name) - getattr(old, name))
        for verdict, listed in self.listed.items():
            gone = set(old.listed[verdict])
            listed[:] = [label for label in listed if label not in gone]
        self.hardest = [row for row in self.hardest if row not in old.hardest]
        self.add(new)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {name: list(getattr(self, name).items()) for name in _COUNTERS}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Tally:
        tally = cls()
        vars(tally).update({name: saved[name] for name in (*_SUMS, "listed")})
        tally.hardest = [(label, states, verdict) for label, states, verdict in saved["hardest"]]
        for name in _COUNTERS:
            for key, count in saved[name]:
                getattr(tally, name)[tuple(key) if isinstance(key, list | tuple) else key] = count
        return tally


def _count_labels(rows: Rows, name: str) -> dict[Any, int]:
    return {labels_of(name)[code]: count for code, count in _core.count_values(rows.columns[name]).items()}


def mean(counts: Counter[int]) -> float:
    return sum(value * count for value, count in counts.items()) / counts.total()


def quantile(counts: Counter[int], share: float) -> int:
    """The least value that is not exceeded by that share of the counts."""
    values, wanted = sorted(counts), share * counts.total()
    running = accumulate(counts[value] for value in values)
    return next(value for value, seen in zip(values, running, strict=True) if seen >= wanted)


def median(counts: Counter[int]) -> float:
    """Halfway between the two middle values, and an int where that is whole."""
    twice = quantile(counts, 0.5) - quantile(Counter({-value: n for value, n in counts.items()}), 0.5)
    return twice / 2 if twice % 2 else twice // 2
