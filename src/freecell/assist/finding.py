"""Choosing winnable deals by how hard they are, for a list or for a pack that an app can ship."""

import random
import re
import threading
from bisect import bisect_right
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import accumulate, islice
from typing import Any, NamedTuple

from freecell._core import MAX_DEAL
from freecell.analysis.inputs.sources import Source, deals_from
from freecell.errors import InputError
from freecell.solver.deal_rows import Numbered
from freecell.solver.engine import decide, difficulty_of, solve_board
from freecell.solver.numberings import MICROSOFT, deal_of
from freecell.solver.options import Goal, Limits, Rules
from freecell.support.numbers import positive_int
from freecell.support.system import usable_cores
from freecell.support.text import counted

# How many cells may be taken away, one at a time, with the deal still winnable; for "easy", at least so many.
SPARE_CELLS = {"easy": 3, "medium": 2, "hard": 1, "expert": 0}
MAX_STATES = 1_000_000
PACK_EFFORT = 2
_DEALS_A_THREAD = 256  # So many are queued at once, as a pool would otherwise take every deal.

Deal = tuple[str, int]  # A numbering, and a number.
Entry = dict[str, Any]  # A line of a pack.


class Wanted(NamedTuple):
    """What a deal must be."""

    rules: Rules
    level: str | None
    score: tuple[float, float] | None

    @classmethod
    def checked(cls, rules: Rules, level: str | None, score: str | Sequence[float] | None) -> "Wanted":
        level = "medium" if level is None and score is None else level
        if level is not None and level not in SPARE_CELLS:
            raise InputError(f"the difficulty must be one of {', '.join(SPARE_CELLS)}, not {level!r}")
        if level is not None and SPARE_CELLS[level] > rules.cells:
            cells = counted(rules.cells, "cell")
            raise InputError(f"with {cells}, no deal is {level}: that means {SPARE_CELLS[level]} to spare")
        return cls(rules, level, None if score is None else _score_range(score))

    def verdicts(self) -> dict[int, str]:
        """The verdict that it must have with each of some counts of cells."""
        cells, spare = self.rules.cells, SPARE_CELLS[self.level] if self.level else 0
        verdicts = {cells - taken: "solved" for taken in range(spare + 1)}
        if self.level not in (None, "easy") and spare < cells:
            verdicts[cells - spare - 1] = "unsolvable"
        return verdicts


def _score_range(score: str | Sequence[float]) -> tuple[float, float]:
    try:
        low, high = map(float, re.split(r"-|–|\.\.", score) if isinstance(score, str) else score)
    except (TypeError, ValueError):
        low = high = -1
    if not 0 <= low <= high <= 100:
        raise InputError(f"the score must be a range within 0-100, such as 80-95, not {score!r}")
    return low, high


def find(
    count: int = 10,
    *,
    score: str | Sequence[float] | None = None,
    difficulty: str | None = None,
    deals: Source = range(1, 32001),
    seed: int | None = None,
    game: str | None = None,
    cells: int | None = None,
    columns: int | None = None,
    ranks: int | None = None,
    effort: int = PACK_EFFORT,
    max_states: int = MAX_STATES,
    jobs: int | None = None,
) -> list[Entry]:
    """A pack of at most `count` winnable deals, drawn from `deals`: each with its layout, score and solution.

    `score` is a range such as (80, 95), and `difficulty` a level: easy, medium, hard or expert. With neither,
    the level is medium. A `seed` repeats the choice.
    """
    wanted = Wanted.checked(Rules.checked(game, columns, cells, ranks), difficulty, score)
    goal, limits = Goal.checked(effort=effort), Limits.checked(max_states)
    return list(find_entries(positive_int(count, "the count"), deals, seed, wanted, goal, limits, jobs))


def find_entries(
    count: int,
    deals: Source,
    seed: int | None,
    wanted: Wanted,
    goal: Goal | None,
    limits: Limits,
    jobs: int | None,
) -> Iterator[Entry]:
    """The same for any number of threads. With no goal, an entry only names its deal."""
    jobs = usable_cores() if jobs is None else positive_int(jobs, "jobs")
    stop = threading.Event()
    limits = limits._replace(sharers=jobs, stop=stop)
    parts = list(deals_from(deals).parts())
    numbered = [part for part in parts if isinstance(part, Numbered)]
    if len(numbered) < len(parts):
        raise InputError("deals are found among numbers or shuffles, not among boards")
    candidates = shuffled([(part.numbering, part.numbers) for part in numbered], seed)
    judge = partial(_entry, wanted=wanted, goal=goal, limits=limits)
    with closing(_in_threads(judge, candidates, jobs, stop)) as found:
        yield from islice(filter(None, found), min(count, MAX_DEAL))


def shuffled(spans: Sequence[tuple[str, Sequence[int]]], seed: int | None) -> Iterator[Deal]:
    """Each deal once, in an order that the seed fixes. Memory grows only with the deals taken."""
    ends = list(accumulate(len(numbers) for _, numbers in spans))
    # Of a generator's methods, only `random` is promised to give the same numbers in every Python.
    draw = random.Random(seed).random
    swapped: dict[int, int] = {}
    seen: set[Deal] = set()
    for left in range(ends[-1] if ends else 0, 0, -1):
        pick = int(draw() * left)
        index, swapped[pick] = swapped.get(pick, pick), swapped.get(left - 1, left - 1)
        span = bisect_right(ends, index)
        numbering, numbers = spans[span]
        deal = numbering, numbers[index - ends[span]]
        if deal not in seen:
            seen.add(deal)
            yield deal


def _in_threads(
    judge: Callable[[Deal], Entry | None], deals: Iterable[Deal], jobs: int, stop: threading.Event
) -> Generator[Entry | None, None, None]:
    """The searches release the GIL. `stop` ends those that are under way when no more are wanted."""
    with ThreadPoolExecutor(jobs) as pool:
        try:
            while some := list(islice(deals, _DEALS_A_THREAD * jobs)):
                yield from pool.map(judge, some)
        finally:
            stop.set()


def _entry(deal: Deal, wanted: Wanted, goal: Goal | None, limits: Limits) -> Entry | None:
    """None for a deal that is not wanted, or that the limits leave undecided."""
    for cells, verdict in wanted.verdicts().items():
        if decide(deal_of(*deal, wanted.rules._replace(cells=cells)), limits).verdict != verdict:
            return None
    board = deal_of(*deal, wanted.rules)
    score = difficulty_of(board, limits) if wanted.score or goal else None
    if wanted.score and (score is None or not wanted.score[0] <= score <= wanted.score[1]):
        return None
    numbering, number = deal
    entry: Entry = {"deal": number} if numbering == MICROSOFT else {"name": f"{numbering}{number}"}
    if goal is None:
        return entry
    moves = " ".join(map(str, solve_board(board, goal, limits).moves or ()))
    return entry | {"game": board.game, **board.to_dict(), "difficulty": score, "moves": moves}
