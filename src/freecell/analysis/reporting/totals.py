"""Running totals over results, in memory that does not grow with their number."""

from collections import Counter
from heapq import nlargest
from itertools import accumulate
from operator import itemgetter
from typing import Any

from freecell.solver.fields import VERDICTS
from freecell.solver.rows import NULL, Rows, labels_of

MAX_LISTED = 1000
MAX_HARDEST = 10

Summary = dict[str, Any]  # The public, JSON form of Totals.


class Totals:
    """The totals do not depend on where a run is cut into chunks, if these are added in order."""

    def __init__(self) -> None:
        self.deals = 0
        self.states = 0
        self.card_moves = 0
        self.rules: set[tuple[str, int, int | None]] = set()  # With None for cells where they vary by design.
        self.verdicts: Counter[str] = Counter()
        self.limits: Counter[str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.state_bits: Counter[int] = Counter()  # Deals by the bit length of their count of states.
        self.cell_bounds: Counter[tuple[int, int | None]] = Counter()
        self.optimal: Counter[bool] = Counter()
        self.listed: dict[str, list[int]] = {"unsolvable": [], "unknown": []}  # The first of each.
        self.hardest: list[tuple[int, int, str]] = []  # Deal, states and verdict.

    @classmethod
    def of(cls, rows: Rows) -> "Totals":
        """Count some rows. This is on the path of every deal, so each pass over a column runs in C."""
        totals, columns = cls(), rows.columns
        deals, verdicts, states = columns["deal"], columns["verdict"].tobytes(), columns["states"].tolist()
        totals.deals, totals.states, totals.rules = len(rows), sum(states), rows.rules()
        totals.card_moves = sum(columns["card_moves"]) - NULL * columns["card_moves"].count(NULL)
        totals.verdicts, totals.limits = _count_labels(rows, "verdict"), _count_labels(rows, "limit")
        totals.lengths = Counter(
            {length: n for length, n in Counter(columns["length"]).items() if length > 0}
        )
        totals.state_bits = Counter(map(int.bit_length, states))
        if "min_cells" in rows:
            bounds = zip(rows.values("min_cells_lower"), rows.values("min_cells_upper"), strict=True)
            totals.cell_bounds = Counter((low or 0, high) for low, high in bounds)
        totals.optimal = Counter(map(bool, rows.values("optimal") if "optimal" in rows else ()))
        for verdict, listed in totals.listed.items():
            at = -1
            for _ in range(min(totals.verdicts[verdict], MAX_LISTED)):
                listed.append(deals[at := verdicts.index(VERDICTS.index(verdict), at + 1)])
        hardest = nlargest(MAX_HARDEST, range(len(rows)), key=states.__getitem__)
        totals.hardest = [(deals[i], states[i], VERDICTS[verdicts[i]]) for i in hardest]
        return totals

    def add(self, later: "Totals") -> None:
        self.deals += later.deals
        self.states += later.states
        self.card_moves += later.card_moves
        self.rules |= later.rules
        for name in ("verdicts", "limits", "lengths", "state_bits", "cell_bounds", "optimal"):
            getattr(self, name).update(getattr(later, name))
        for verdict, listed in self.listed.items():
            listed += later.listed[verdict][: MAX_LISTED - len(listed)]
        self.hardest = nlargest(MAX_HARDEST, self.hardest + later.hardest, key=itemgetter(1))

    def summary(self) -> Summary:
        """The totals as `--json` prints them. docs/results.md describes each."""
        game, columns, cells = next(iter(self.rules)) if len(self.rules) == 1 else (None, None, None)
        measured = self.lengths.total()
        summary = {
            "game": game,
            "columns": columns,
            "cells": cells,
            "deals": self.deals,
            **{verdict: self.verdicts[verdict] for verdict in VERDICTS},
            "unsolvable_deals": list(self.listed["unsolvable"]),
            "unknown_deals": list(self.listed["unknown"]),
            "limits": dict(sorted(self.limits.items())),
            "length": _spread(self.lengths) if measured else None,
            "mean_card_moves": self.card_moves / measured if measured and self.card_moves else None,
            "states": self.states,
            "hardest": [dict(zip(("deal", "states", "verdict"), row, strict=True)) for row in self.hardest],
        }
        if self.cell_bounds:
            exact = {low: count for (low, high), count in self.cell_bounds.items() if low == high}
            summary["min_cells"] = {str(cells): exact[cells] for cells in sorted(exact)}
            summary["min_cells_settled"] = sum(exact.values())
        if self.optimal:
            summary["optimal"] = self.optimal[True]
        return summary


def _count_labels(rows: Rows, name: str) -> Counter[str]:
    codes = rows.columns[name].tobytes()
    return +Counter({label: codes.count(code) for code, label in enumerate(labels_of(name))})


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


def _spread(counts: Counter[int]) -> dict[str, float]:
    return {"min": min(counts), "median": median(counts), "mean": mean(counts), "max": max(counts)}
