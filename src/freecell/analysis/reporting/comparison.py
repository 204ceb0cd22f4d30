"""Neighbouring rules on the same deals: how many are won under only one of the two."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from freecell._core import GRADES_A_PAGE
from freecell.analysis.reporting.best_rows import LOST, WON, BestRows, keys_of
from freecell.solver.options import Rules
from freecell.solver.rows import Rows

_MOST_PAGES = 1024  # For each set of rules.
_IS_WON, _IS_LOST = (bytes(grade in grades for grade in range(256)) for grades in (WON, LOST))


class Comparison:
    """It is given a table of all the rows, or else takes a run's rows in their order, in flat memory."""

    def __init__(self, best: BestRows | None = None) -> None:
        self._best = best or BestRows()
        self._counts: dict[tuple[Rules, Rules], dict[str, int]] = {}  # Of the pages that were dropped.

    def add(self, rows: Rows) -> None:
        self._best.note(rows)
        pages = self._best.pages
        if max(map(len, pages.values())) > _MOST_PAGES:
            last = keys_of(rows[-1:])[0] // GRADES_A_PAGE  # Its deal may have more rows to come.
            self._counts = {pair: self._counted(pair, but=last) for pair in _neighbours(pages)}
            for of_rules in pages.values():
                for page in of_rules.keys() - {last}:
                    del of_rules[page]

    def summary(self) -> list[dict[str, object]]:
        counts = {pair: self._counted(pair) for pair in _neighbours(self._best.pages)}
        pairs = [pair for pair in counts if counts[pair]["deals"]]
        return [{"first": a._asdict(), "second": b._asdict(), **counts[a, b]} for a, b in pairs]

    def _counted(self, pair: tuple[Rules, Rules], but: int | None = None) -> dict[str, int]:
        first, second = (self._best.pages[rules] for rules in pair)
        shared = (first.keys() & second.keys()) - {but}
        won, lost = _as_bits(b"".join(first[page] for page in shared))
        other_won, other_lost = _as_bits(b"".join(second[page] for page in shared))
        decided = (won | lost) & (other_won | other_lost)
        bits = {"deals": decided, "only_first": won & other_lost, "only_second": lost & other_won}
        return {name: self._counts.get(pair, {}).get(name, 0) + bits[name].bit_count() for name in bits}


def _as_bits(grades: bytes) -> list[int]:
    """The deals that are won, and those that are lost, as sets of bits."""
    return [int.from_bytes(grades.translate(table), "big") for table in (_IS_WON, _IS_LOST)]


def _neighbours(grid: Iterable[Rules]) -> Iterator[tuple[Rules, Rules]]:
    """Rules that differ by one step in one field. Games that each have their own counts differ in more."""
    grid = sorted(grid, key=Rules.order)
    if len({rules.game for rules in grid}) == len(grid):
        yield from pairwise(grid)
        return
    for field in reversed(range(len(Rules._fields))):
        lines = defaultdict(list)
        for rules in grid:
            lines[rules[:field] + rules[field + 1 :]].append(rules)
        for line in lines.values():
            yield from pairwise(line)
