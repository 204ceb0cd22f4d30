"""Running totals over results, by their rules, and the summary that they make."""

from collections import Counter
from typing import Any

from freecell._core import GAMES
from freecell.analysis.reporting.tally import FLAGS, MAX_HARDEST, Label, Tally, mean, median
from freecell.solver.fields import VERDICTS
from freecell.solver.options import Rules
from freecell.solver.rows import Rows, RulesKey

_Z = 1.959964  # The normal quantile for 95%.

Summary = dict[str, Any]  # The public, JSON form of Totals.


class Totals:
    def __init__(self) -> None:
        self.groups: dict[RulesKey, Tally] = {}
        self.deals = 0
        self.kept: int | None = None  # The rows that a census kept of them. None if this is no census.
        self.checksum = 0  # Of those rows.
        self.duplicates = 0  # Rows that were not counted, because another is about the same deal.
        self.unfinished = False  # A census that was stopped.

    @classmethod
    def of(cls, rows: Rows) -> "Totals":
        totals = cls()
        totals.groups = {rules: Tally.of(group) for rules, group in rows.by_rules().items()}
        totals.deals = len(rows)
        return totals

    def add(self, later: "Totals") -> None:
        for rules, tally in later.groups.items():
            if rules not in self.groups:
                self.groups[rules] = Tally()
            self.groups[rules].add(tally)
        if (self.kept, later.kept) != (None, None):
            self.kept = sum(each.deals if each.kept is None else each.kept for each in (self, later))
        self.deals += later.deals
        self.checksum += later.checksum
        self.duplicates += later.duplicates
        self.unfinished |= later.unfinished

    def in_order(self) -> list[tuple[RulesKey, Tally]]:
        def order(rules: RulesKey) -> tuple[int, ...]:
            return GAMES.index(rules[0]), rules[1], -1 if rules[2] is None else rules[2]

        return [(rules, self.groups[rules]) for rules in sorted(self.groups, key=order)]

    def whole(self) -> Tally:
        whole = Tally()
        for _, tally in self.in_order():
            whole.add(tally)
        return whole

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"groups": [[rules, tally.to_json()] for rules, tally in self.groups.items()]}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Totals":
        totals = cls()
        vars(totals).update({name: saved[name] for name in vars(totals)})
        totals.groups = {tuple(rules): Tally.from_json(tally) for rules, tally in saved["groups"]}
        return totals

    def summary(self) -> Summary:
        """The totals as `--json` prints them. docs/results.md describes each."""
        groups = [_summary(rules, tally) | _winnable(tally) for rules, tally in self.in_order()]
        summary = _summary(next(iter(self.groups)) if len(groups) == 1 else (None,) * 3, self.whole())
        if len(groups) > 1:
            rows = [
                row | {name: of[name] for name in Rules._fields} for of in groups for row in of["hardest"]
            ]
            summary["hardest"] = sorted(rows, key=lambda row: -row["states"])[:MAX_HARDEST]
        remarks = {"duplicates": self.duplicates, "unfinished": self.unfinished}
        summary |= {name: value for name, value in remarks.items() if value}
        return summary | ({} if self.kept is None else {"kept": self.kept}) | {"groups": groups}


def _summary(rules: tuple[Any, ...], tally: Tally) -> Summary:
    lengths, measured = tally.lengths, tally.lengths.total()
    summary = {
        **dict(zip(Rules._fields, rules, strict=True)),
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
    """Rows that a census chose are no sample, and so have no share."""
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
