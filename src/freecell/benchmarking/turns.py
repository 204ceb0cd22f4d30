"""Running solvers in turn on the same boards, under the same limits."""

import math
import statistics
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from freecell._core import Board
from freecell.benchmarking.entrant import Entrant
from freecell.benchmarking.judging import judge, settle
from freecell.benchmarking.trial import WRONG, Trial
from freecell.solver.api import solve
from freecell.solver.options import Goal, Rules

DEFAULT_TIMEOUT = 10.0
# A turn is long enough to keep a solver's caches warm, and short enough that a busy spell falls on all.
_LONGEST_TURN, _ROUND_SECONDS = 128, 0.5
_WORST_FIRST = (WRONG, "unsolvable", "unknown", "solved")

Item = TypeVar("Item")
NamedBoard = tuple[str, Board]


class Heat(NamedTuple):
    """Every solver's trial on one board."""

    deal: int | None
    name: str | None
    rules: Rules
    trials: dict[str, Trial]


def in_turn(items: Sequence[Item], turn: int) -> list[Item]:
    """Each goes first as often as the others."""
    first = turn % len(items)
    return [*items[first:], *items[:first]]


def run_heats(
    boards: Iterator[NamedBoard], entrants: dict[str, Entrant], goal: Goal, timeout: float, runs: int
) -> Iterator[Heat]:
    size, turn = 1, 0
    while block := list(islice(boards, size)):
        if turn == 0:
            for entrant in entrants.values():
                _take_turn(entrant, block)  # To warm up.
        started = perf_counter()
        done: dict[str, list[list[Trial]]] = {name: [] for name in entrants}
        for _ in range(runs):
            for name in in_turn(list(entrants), turn):
                done[name].append(_take_turn(entrants[name], block))
            turn += 1
        is_quick = perf_counter() - started < _ROUND_SECONDS * runs
        size = min(2 * size, _LONGEST_TURN) if is_quick else max(size // 2, 1)
        for index, (label, board) in enumerate(block):
            trials = {name: _worst_of([run[index] for run in each]) for name, each in done.items()}
            settle(trials, goal, partial(_second_opinion, board, timeout))
            if label == str(board.deal_number):
                yield Heat(board.deal_number, None, Rules.of(board), trials)
            else:
                yield Heat(None, label, Rules.of(board), trials)


def around_fewest_cells(boards: Iterable[NamedBoard], limits: dict[str, Any]) -> Iterator[NamedBoard]:
    """The two boards that settle each one's fewest cells: with that many, and with one fewer."""
    for label, board in boards:
        found = solve(board, min_cells=True, **limits)
        least = 0 if board.deal_number else sum(card is not None for card in board.cells)
        if found.moves is not None and found.cells > least:
            yield label, board._with_cells(found.cells - 1)
        yield label, board._with_cells(found.cells)


def _take_turn(entrant: Entrant, block: list[NamedBoard]) -> list[Trial]:
    boards = [board.copy(history=False) for _, board in block]
    trials = list(entrant.take_turn(boards))  # All are timed before any is judged, which would cool caches.
    return list(map(judge, boards, trials))


def _worst_of(runs: list[Trial]) -> Trial:
    """The worst answer, with the median time and the most memory."""
    worst = min(runs, key=lambda run: _WORST_FIRST.index(run.verdict))
    worst.seconds = statistics.median(run.seconds for run in runs)
    worst.noise /= math.sqrt(len(runs))
    worst.memory = max(run.memory or 0 for run in runs) or None
    return worst


def _second_opinion(board: Board, timeout: float) -> str:
    return solve(board, timeout=max(timeout, DEFAULT_TIMEOUT)).verdict
