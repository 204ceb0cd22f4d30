"""Choosing winnable deals by difficulty.

A deal's difficulty is how few free cells it can spare. That is a fact about the deal, so it stays the same
whatever search finds it out.
"""

import random
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from freecell.errors import InputError
from freecell.solver.engine import decide
from freecell.solver.options import Limits, Rules
from freecell.support.text import counted

# How many cells may be taken away, one at a time, with the deal still winnable; for "easy", at least so many.
SPARE_CELLS = {"easy": 3, "medium": 2, "hard": 1, "expert": 0}
CLASSIC_DEALS = range(1, 32001)


def shuffled(spans: Sequence[range], seed: int) -> Iterator[int]:
    """Each deal once, in an order that the seed fixes. Memory grows only with the deals taken."""
    ends = list(accumulate(map(len, spans)))
    # Of a generator's methods, only `random` is promised to give the same numbers in every Python.
    draw = random.Random(seed).random
    swapped: dict[int, int] = {}
    seen: set[int] = set()
    for left in range(ends[-1], 0, -1):
        pick = int(draw() * left)
        index, swapped[pick] = swapped.get(pick, pick), swapped.get(left - 1, left - 1)
        span = bisect_right(ends, index)
        deal = spans[span][index - ends[span]]
        if deal not in seen:
            seen.add(deal)
            yield deal


def find_deals(
    spans: Sequence[range], difficulty: str | None, seed: int, rules: Rules, limits: Limits
) -> Iterator[int]:
    """Winnable deals of one difficulty, or of any. A deal that the limits leave undecided is passed over."""
    cells, spare = rules.cells, SPARE_CELLS[difficulty] if difficulty else 0
    if spare > cells:
        raise InputError(
            f"with {counted(cells, 'cell')}, no deal is {difficulty}: that means {spare} to spare"
        )
    wanted = {cells - taken: "solved" for taken in range(spare + 1)}
    if difficulty not in (None, "easy") and spare < cells:
        wanted[cells - spare - 1] = "unsolvable"

    def qualifies(deal: int) -> bool:
        return all(
            decide(rules._replace(cells=count).deal(deal), limits).verdict == verdict
            for count, verdict in wanted.items()
        )

    return filter(qualifies, shuffled(spans, seed))
