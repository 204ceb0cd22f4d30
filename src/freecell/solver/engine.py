"""Runs the core's searches on one board, in pursuit of a goal."""

from time import perf_counter

from freecell._core import Board, shorten_solution
from freecell.errors import InputError
from freecell.solver.fewest_cells import fewest_cells, with_cells
from freecell.solver.options import DEFAULT_EFFORT, Goal, Limits, Rules
from freecell.solver.outcome import Outcome
from freecell.solver.solver_pool import solver_for
from freecell.solver.weights import network_for

_BEAM_WIDTHS = {1: 16, 2: 60, 3: 230, 4: 1100, 5: 5000, 6: 22000, 7: 90000}  # By effort.


def decide(board: Board, limits: Limits) -> Outcome:
    """The verdict, with the first solution found."""
    rules = Rules.of(board)
    with solver_for(rules, limits) as solver:
        verdict, limit, states, card_moves, moves = solver.solve(board)
    return Outcome(
        rules.cells, verdict, states, limit, None if moves is None else len(moves), card_moves, moves
    )


def certified(board: Board, found: Outcome, limits: Limits, path: str | None = None) -> Outcome:
    """A loss, after the making and checking of its certificate; which has limits of its own."""
    if found.verdict != "unsolvable":
        return found
    from freecell.solver.certificates import certify

    limit = certify(board, limits, path)
    return found._replace(certified=limit is None, limit=limit)


def solve_board(
    board: Board, goal: Goal, limits: Limits, certify: bool = False, path: str | None = None
) -> Outcome:
    """With `certify`, check a certificate for each loss. With a `path` too, keep it there."""

    def attempt(board: Board, limits: Limits) -> Outcome:
        found = decide(board, limits)
        return certified(board, found, limits, path) if certify else found

    if path is not None and goal.min_cells:
        raise InputError("a certificate is for one count of cells, so it cannot go with the fewest cells")
    started = perf_counter()
    found = fewest_cells(board, limits, attempt) if goal.min_cells else attempt(board, limits)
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
