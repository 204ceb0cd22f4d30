"""Running totals over results, by their rules, and the summary that they make."""

from __future__ import annotations

from collections import Counter

from freecell import _core
from freecell.analysis.reporting.stamps import selected_rows
from freecell.analysis.reporting.tally import FLAGS, MAX_HARDEST, Label, Tally, mean, median
from freecell.solver.fields import VERDICTS
from freecell.solver.options import Rules
from freecell.solver.rows import Rows
from freecell.support.records import Any

_Z = 1.959964  # The normal quantile for 95%.

_SUMMED = ("deal", "name", "game", "columns", "cells", "verdict", "states")
_SAVED = ("deals", "kept", "checksum", "duplicates", "unfinished")

Summary = dict[str, Any]  # The public, JSON form of Totals.


class Totals:
    def __init__(self) -> None:
        self.groups: dict[Rules, Tally] = {}
        self.deals = 0
        self.kept: int | None = None  # The rows that a census kept of them. None if this is no census.
        self.checksum = 0  # Of those rows.
        self.duplicates = 0  # Rows that were not counted, because another is about the same deal.
        self.unfinished = False  # A census that was stopped.
        self.shards: Counter[str] = Counter()  # Deals, by the `shard` of their rows.
        self.remarks: Summary = {}  # What the files that were counted add to the summary.
        self.comparison: Any = None  # A Comparison, if there are several sets of rules.

    @classmethod
    def of(cls, rows: Rows) -> Totals:
        totals = cls()
        totals.deals = len(rows)
        for rules, group in rows.by_rules().items():
            totals.groups[rules] = Tally.of(group)
            totals.groups[rules].selected = selected_rows(group).count(True)
        return totals

    def add(self, later: Totals) -> None:
        for rules, tally in later.groups.items():
            self.groups.setdefault(rules, Tally()).add(tally)
        if (self.kept, later.kept) != (None, None):
            self.kept = sum(each.deals if each.kept is None else each.kept for each in (self, later))
        self.deals += later.deals
        self.checksum += later.checksum
        self.duplicates += later.duplicates
        self.unfinished |= later.unfinished
        self.shards.update(later.shards)

    def count(self, rows: Rows) -> None:
        """Add the next rows of a stored run."""
        self.add(Totals.of(rows))
        if len(self.groups) > 1:
            self.compare(rows)

    def compare(self, rows: Rows) -> None:
        from freecell.analysis.reporting.comparison import Comparison

        self.comparison = self.comparison or Comparison()
        self.comparison.add(rows)

    def in_order(self) -> list[tuple[Rules, Tally]]:
        return [(rules, self.groups[rules]) for rules in sorted(self.groups, key=Rules.order)]

    def whole(self) -> Tally:
        whole = Tally()
        for _, tally in self.in_order():
            whole.add(tally)
        return whole

    def to_json(self) -> dict[str, Any]:
        groups = [[list(rules), tally.to_json()] for rules, tally in self.groups.items()]
        saved = {name: getattr(self, name) for name in _SAVED}
        return saved | {"groups": groups, "shards": dict(self.shards)}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Totals:
        totals = cls()
        vars(totals).update({name: saved[name] for name in _SAVED})
        totals.groups = {Rules(*rules): Tally.from_json(tally) for rules, tally in saved["groups"]}
        totals.shards.update(saved.get("shards", {}))
        return totals

    def summary(self) -> Summary:
        """The totals as `--json` prints them. docs/results.md describes each."""
        groups = [rules._asdict() | _summary(tally) | _winnable(tally) for rules, tally in self.in_order()]
        summary = {name: groups[0][name] if len(groups) == 1 else None for name in Rules._fields}
        summary |= _summary(self.whole())
        if len(groups) > 1:
            rows = [row | {key: of[key] for key in Rules._fields} for of in groups for row in of["hardest"]]
            summary["hardest"] = sorted(rows, key=lambda row: -row["states"])[:MAX_HARDEST]
        if self.kept is not None:
            summary["kept"] = self.kept
        remarks = {"duplicates": self.duplicates, "unfinished": self.unfinished} | self.remarks
        if self.comparison and self.kept is None and "selection" not in summary:
            remarks["comparisons"] = self.comparison.summary()
        return summary | {name: value for name, value in remarks.items() if value} | {"groups": groups}


def checksum(rows: Rows) -> int:
    """Tells whether a file still has a census's rows, in any format or order. That of a whole is a sum."""
    weighted = ((name, 1009**power) for power, name in enumerate(_SUMMED) if name in rows)
    return sum(weight * _core.sum_values(rows.columns[name]) for name, weight in weighted)


def _summary(tally: Tally) -> Summary:
    lengths, measured = tally.lengths, tally.lengths.total()
    summary = {
        "deals": tally.deals,
        **{verdict: tally.verdicts[verdict] for verdict in VERDICTS},
        "unsolvable_deals": list(tally.listed["unsolvable"]),
        "unknown_deals": list(tally.listed["unknown"]),
        "limits": dict(sorted(tally.limits.items())),
        "length": _spread(lengths) if measured else None,
        "mean_card_moves": tally.card_moves / measured if measured and tally.card_moves else None,
        "states": tally.states,
        "hardest": [_deal(label) | {"states": n, "verdict": verdict} for label, n, verdict in tally.hardest],
    }
    if tally.cell_bounds:
        exact = {low: count for (low, high), count in tally.cell_bounds.items() if low == high}
        summary["min_cells"] = {str(cells): exact[cells] for cells in sorted(exact)}
        summary["min_cells_settled"] = sum(exact.values())
    summary |= {name: tally.flags[name, True] for name in FLAGS if any(name == of for of, _ in tally.flags)}
    return summary | ({"selection": True} if tally.selected else {})


def _spread(counts: Counter[int]) -> dict[str, float]:
    return {"min": min(counts), "median": median(counts), "mean": mean(counts), "max": max(counts)}


def _deal(label: Label) -> dict[str, Any]:
    return {"deal": None, "name": label} if isinstance(label, str) else {"deal": label}


def _winnable(tally: Tally) -> Summary:
    """Rows that were chosen by their results are no sample, and so have no share."""
    if tally.selected:
        return {"share": None, "interval": None}
    solved, unknown = tally.verdicts["solved"], tally.verdicts["unknown"]
    return {"share": solved / tally.deals, "interval": list(winnable_interval(solved, unknown, tally.deals))}


def winnable_interval(solved: int, unknown: int, deals: int) -> tuple[float, float]:
    """Wilson's score interval, widened so that it holds whichever way the unknown deals fall."""

    def lower_bound(count: int) -> float:
        spread: float = _Z * (count * (deals - count) / deals + _Z**2 / 4) ** 0.5
        return (count + _Z**2 / 2 - spread) / (deals + _Z**2) if count else 0.0

    return lower_bound(solved), 1 - lower_bound(deals - solved - unknown)
