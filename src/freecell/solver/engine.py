"""Runs the core's searches on one board: applies the limits, pursues the goal, and reuses their memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from freecell._core import Board, Solver, shorten_solution
from freecell.solver.fewest_cells import fewest_cells, with_cells
from freecell.solver.options import DEFAULT_EFFORT, Goal, Limits, Rules
from freecell.solver.outcome import Outcome
from freecell.solver.weights import network_for, portfolio_for
from freecell.support.system import default_memory

# Applies when the caller sets neither a limit on states nor one on memory. It makes the default results
# the same on every machine that has about 3.3 GB a worker.
DEFAULT_MAX_STATES = 100_000_000
# What a worker needs beside its search: the interpreter, the searches' fixed memory and a chunk of rows.
_PROCESS_MEMORY = 40_000_000
_BEAM_WIDTHS = {1: 8, 2: 28, 3: 100, 4: 512, 5: 2500, 6: 12000, 7: 60000}  # By effort.

_idle_solvers: list[Solver] = []


@contextmanager
def solver_for(rules: Rules, limits: Limits) -> Iterator[Solver]:
    max_states = limits.max_states or (None if limits.max_memory else DEFAULT_MAX_STATES)
    memory = limits.max_memory or default_memory(limits.sharers)
    memory = max(memory - _PROCESS_MEMORY, memory // 8)
    try:
        solver = _idle_solvers.pop()
    except IndexError:
        solver = Solver()
    solver.configure(portfolio_for(rules), max_states, memory, limits.timeout, limits.stop)
    try:
        yield solver
    finally:
        _idle_solvers.append(solver)


def decide(board: Board, limits: Limits) -> Outcome:
    """The verdict, with the first solution found."""
    rules = Rules.of(board)
    with solver_for(rules, limits) as solver:
        verdict, limit, states, card_moves, moves = solver.solve(board)
    return Outcome(
        rules.cells, verdict, states, limit, None if moves is None else len(moves), card_moves, moves
    )


def solve_board(board: Board, goal: Goal, limits: Limits) -> Outcome:
    started = perf_counter()
    found = fewest_cells(board, limits, decide) if goal.min_cells else decide(board, limits)
    if not (goal.short or goal.optimal):
        return found
    # Shortening has what the verdict left of the limits, or after many counts of cells, limits of its own.
    if goal.min_cells:
        return _shorten(with_cells(board, found.cells), found, goal, limits, 0, 0.0)
    return _shorten(board, found, goal, limits, found.states, perf_counter() - started)


def _shorten(
    board: Board, found: Outcome, goal: Goal, limits: Limits, states: int, seconds: float
) -> Outcome:
    if found.moves is None:
        return found._replace(optimal=False if goal.optimal else None)
    rules, width = Rules.of(board), _BEAM_WIDTHS[goal.effort or DEFAULT_EFFORT]
    with solver_for(rules, limits) as solver:
        limit, total, card_moves, moves, lower = shorten_solution(
            solver,
            board,
            found.moves,
            network_for(rules, goal),
            goal.short,
            goal.optimal,
            width,
            states,
            seconds,
        )
    proved = goal.optimal and lower == (len(moves) if goal.short else card_moves)
    return found._replace(
        length=len(moves),
        card_moves=card_moves,
        moves=moves,
        states=found.states + total - states,
        limit=found.limit or (None if proved else limit),
        optimal=proved if goal.optimal else None,
        card_moves_lower=lower if goal.optimal else None,
    )
