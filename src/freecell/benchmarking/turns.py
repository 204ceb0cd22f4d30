"""Running solvers in turn on the same boards, under the same limits."""

import statistics
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from freecell._core import Board
from freecell.benchmarking.child import Allowance
from freecell.benchmarking.judging import WRONG, Trial, settle, trial_of
from freecell.benchmarking.solvers import Entrant
from freecell.solver.engine import decide, solve_board
from freecell.solver.fewest_cells import with_cells
from freecell.solver.options import Goal, Limits, Rules

DEFAULT_TIMEOUT = 10.0
# A turn is long enough to keep a solver's caches warm, and short enough that a busy spell falls on all.
_LONGEST_TURN, _FEWEST_TURNS = 50, 20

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
    boards: Iterable[NamedBoard],
    total: int | None,
    entrants: dict[str, Entrant],
    goal: Goal,
    limits: Limits,
    runs: int,
    note: Callable[[str], object] | None,
) -> Generator[Heat, None, None]:
    """The limits on time and memory must be set."""
    assert limits.timeout and limits.max_memory
    allowance, rest = Allowance(limits.timeout, limits.max_memory), iter(boards)
    size, turn = min(max((total or 0) // _FEWEST_TURNS, 1), _LONGEST_TURN), 0
    with ExitStack() as stack:
        for entrant in entrants.values():
            stack.callback(entrant.close)
        while block := list(islice(rest, size)):
            if not turn:
                _warm_up(entrants, block[0], allowance, note)
            done: dict[str, list[list[Trial]]] = {name: [] for name in entrants}
            for _ in range(runs):
                for name in in_turn(list(entrants), turn):
                    done[name].append(_take_turn(entrants[name], block, allowance))
                turn += 1
            for index, (label, board) in enumerate(block):
                trials = {name: [run[index] for run in each] for name, each in done.items()}
                yield _heat(label, board, trials, goal, partial(_second_opinion, board, limits))


def around_fewest_cells(boards: Iterable[NamedBoard], limits: Limits) -> Iterator[NamedBoard]:
    """The two boards that settle each one's fewest cells: with that many, and with one fewer."""
    for label, board in boards:
        found = solve_board(board, Goal(min_cells=True), limits)
        least = 0 if board.deal_number else sum(card is not None for card in board.cells)
        for cells in (found.cells - 1, found.cells) if found.moves is not None else (found.cells,):
            if cells >= least:
                yield label, with_cells(board, cells)


def _warm_up(
    entrants: dict[str, Entrant],
    first: NamedBoard,
    allowance: Allowance,
    note: Callable[[str], object] | None,
) -> None:
    """A solver that is set up amiss is named at once, as the whole run may then take hours."""
    for name, entrant in entrants.items():
        (trial,) = _take_turn(entrant, [first], allowance)
        if note and trial.reason:
            note(f"freecell: {name} failed on the first board: {trial.reason}")


def _take_turn(entrant: Entrant, block: list[NamedBoard], allowance: Allowance) -> list[Trial]:
    entrant.prepare(Rules.of(block[0][1]), allowance)
    trials = []
    for _, board in block:
        trials.append(trial_of(board, entrant.attempt(board, allowance)))
        if trials[-1].verdict == WRONG:
            entrant.close()  # It may be a line behind, which would cost it every later board.
    return trials


def _heat(
    label: str, board: Board, runs: dict[str, list[Trial]], goal: Goal, second_opinion: Callable[[], str]
) -> Heat:
    trials = {name: _worst_of(each) for name, each in runs.items()}
    settle(trials, goal, second_opinion)
    is_numbered = label == str(board.deal_number)
    return Heat(
        board.deal_number if is_numbered else None, None if is_numbered else label, Rules.of(board), trials
    )


def _worst_of(runs: list[Trial]) -> Trial:
    """The worst answer, with the median time and the most memory."""
    worst = min(runs, key=lambda run: (WRONG, "unsolvable", "unknown", "solved").index(run.verdict))
    worst.seconds = statistics.median(run.seconds for run in runs)
    worst.memory = max(run.memory or 0 for run in runs) or None
    return worst


def _second_opinion(board: Board, limits: Limits) -> str:
    return decide(board, Limits(timeout=max(limits.timeout or 0, DEFAULT_TIMEOUT))).verdict
