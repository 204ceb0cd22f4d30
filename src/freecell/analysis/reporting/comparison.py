"""Neighbouring rules on the same deals: how many are won under only one of the two."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from freecell.analysis.reporting.best_rows import LOST, PAGE, WON, BestRows, keys_of
from freecell.analysis.reporting.totals import Summary, rules_order
from freecell.solver.options import Rules
from freecell.solver.rows import Rows

_MOST_PAGES = 1024  # For each set of rules.
_IS_WON, _IS_LOST = (bytes(grade in grades for grade in range(256)) for grades in (WON, LOST))


class Comparison:
    """It is given a table of all the rows, or else takes a run's rows in their order, in flat memory."""

    def __init__(self, best: BestRows | None = None) -> None:
        self._best = best or BestRows()
        self._counts: dict[tuple[Rules, Rules], Counter[str]] = defaultdict(Counter)

    def add(self, rows: Rows) -> None:
        self._best.note(rows)
        if max(map(len, self._best.pages.values())) > _MOST_PAGES:
            self._count(but=keys_of(rows[-1:])[0] // PAGE)  # The last deal may have more rows to come.

    def summary(self) -> list[Summary]:
        self._count()
        pairs = [pair for pair in _neighbours(self._best.pages) if self._counts[pair]["deals"]]
        return [{"first": a._asdict(), "second": b._asdict(), **self._counts[a, b]} for a, b in pairs]

    def _count(self, but: int | None = None) -> None:
        """Count the pages so far, and drop them."""
        pages = self._best.pages
        for pair in _neighbours(pages):
            shared = (pages[pair[0]].keys() & pages[pair[1]].keys()) - {but}
            first, second = (b"".join(map(pages[rules].__getitem__, shared)) for rules in pair)
            (won, lost), (other_won, other_lost) = _as_bits(first), _as_bits(second)
            self._counts[pair].update(
                deals=((won | lost) & (other_won | other_lost)).bit_count(),
                only_first=(won & other_lost).bit_count(),
                only_second=(lost & other_won).bit_count(),
            )
        for of_rules in pages.values():
            for page in of_rules.keys() - {but}:
                del of_rules[page]


def _as_bits(grades: bytes) -> list[int]:
    """The deals that are won, and those that are lost, as sets of bits."""
    return [int.from_bytes(grades.translate(table), "big") for table in (_IS_WON, _IS_LOST)]


def _neighbours(grid: Iterable[Rules]) -> Iterator[tuple[Rules, Rules]]:
    """Rules that differ by one step in one field. Games that each have their own counts differ in more."""
    grid = sorted(grid, key=rules_order)
    if len({rules.game for rules in grid}) == len(grid):
        yield from pairwise(grid)
        return
    for field in reversed(range(len(Rules._fields))):
        lines = defaultdict(list)
        for rules in grid:
            lines[rules[:field] + rules[field + 1 :]].append(rules)
        for line in lines.values():
            yield from pairwise(line)
