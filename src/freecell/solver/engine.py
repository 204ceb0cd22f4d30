"""One board's way into the core's engine, and back."""

from __future__ import annotations

from freecell._core import Board
from freecell.errors import InputError
from freecell.solver.options import ANY_WIN, Goal, Limits
from freecell.solver.outcome import Outcome
from freecell.solver.solver_pool import solver_for

CERTIFICATE_SIGNATURE = "freecell certificate "


class _NoCertificateError(Exception):
    """Leaves the file of a certificate as it was."""


def solve_board(
    board: Board, goal: Goal, limits: Limits, certify: bool = False, path: str | None = None
) -> Outcome:
    """With `certify`, check a certificate for each loss. With a `path`, keep it there too."""
    if path is not None and goal.min_cells:
        raise InputError("a certificate is for one count of cells, so it cannot go with the fewest cells")
    with solver_for(limits) as solver:
        if path is None:
            return Outcome._make(solver.solve(board, goal, certify))
        from contextlib import suppress

        from freecell.support.files import replacing

        with suppress(_NoCertificateError), replacing(path) as draft, open(draft, "wb") as file:
            outcome = Outcome._make(solver.solve(board, goal, True, file.write))
            if not outcome.certified:
                raise _NoCertificateError
        return outcome


def decide(board: Board, limits: Limits) -> Outcome:
    """The verdict, with the first solution found."""
    return solve_board(board, ANY_WIN, limits)


def difficulty_of(board: Board, limits: Limits) -> float | None:
    """The score of a board that can be won; None if `limits.stop` was set, or memory ran out."""
    with solver_for(limits) as solver:
        return solver.difficulty(board)
