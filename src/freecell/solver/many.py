"""Deciding a sequence of deals in this process, into typed columns."""

from collections.abc import Sequence
from functools import cache
from time import perf_counter
from typing import Any, NamedTuple

from freecell import _core
from freecell._core import Portfolio, Solver
from freecell.solver.deal_rows import Numbered, board_at, with_pysol_boards
from freecell.solver.engine import certified, solve_board
from freecell.solver.fields import STORED_FIELDS
from freecell.solver.numberings import MICROSOFT
from freecell.solver.options import ANY_WIN, DEFAULT_LIMITS, EVERY_ROW, Goal, Limits, Rules, Selection
from freecell.solver.outcome import Outcome
from freecell.solver.rows import Rows
from freecell.solver.solver_pool import solver_for
from freecell.solver.weights import portfolio_for

_STANDARD = Rules()


class Job(NamedTuple):
    """What to find out about each deal, and what to keep of it. A flag adds the fields that ask for it."""

    rules: Rules = _STANDARD  # For deals that come as bare numbers. Rows bring their own.
    goal: Goal = ANY_WIN
    limits: Limits = DEFAULT_LIMITS
    moves: bool = False
    timing: bool = False
    name: bool = False
    board: bool = False
    selection: Selection = EVERY_ROW
    certify: bool = False

    @property
    def fields(self) -> list[str]:
        """The fields of each row, in order, without those that say what made it."""
        asked = self._asdict() | self.goal._asdict()
        fields = list(STORED_FIELDS.items())[:-2]
        return [name for name, field in fields if field.option is None or asked[field.option]]


def solve_deals(deals: Rows | Sequence[int], job: Job, seconds: float = float("inf")) -> Rows:
    """Decide the first of `deals`, and then more in order until `seconds` have passed."""
    deals = _as_rows(deals, job)
    if job.goal == ANY_WIN:
        with solver_for(job.rules, job.limits) as solver:
            rows = solve_in_core(solver, deals, job, seconds, _portfolio)
        return _certify_losses(rows, deals, job) if job.certify else rows
    rows, end = Rows.empty(job.fields), perf_counter() + seconds
    for index in range(len(deals)):
        started = perf_counter()
        outcome = solve_board(board_at(deals, index), job.goal, job.limits, job.certify)
        rows.extend(row_of(deals.row(index), job, outcome, perf_counter() - started))
        if perf_counter() >= end:
            break
    return rows


def _certify_losses(rows: Rows, deals: Rows, job: Job) -> Rows:
    whole, done = Rows.empty(job.fields), 0
    for index, verdict in enumerate(rows.values("verdict")):
        if verdict == "unsolvable":
            row, started = rows.row(index), perf_counter()
            found = certified(
                board_at(deals, index), Outcome(row["cells"], verdict, row["states"]), job.limits
            )
            whole.extend(rows[done:index])
            whole.extend(row_of(row, job, found, row.get("seconds", 0) + perf_counter() - started))
            done = index + 1
    whole.extend(rows[done:])
    return whole


def row_of(deal: dict[str, Any], job: Job, outcome: Outcome, seconds: float | None = None) -> Rows:
    row = deal | outcome._asdict() | {"seconds": seconds}
    row["moves"] = " ".join(map(str, outcome.moves)) if job.moves and outcome.moves else None
    return Rows.repeat({name: row.get(name) for name in job.fields}, 1)


def solve_in_core(
    solver: Solver,
    deals: Rows | Sequence[int],
    job: Job,
    seconds: float = float("inf"),
    portfolios: Any = None,
) -> Rows:
    """Without `portfolios`, the solver keeps the one that it has."""
    deals = _as_rows(deals, job)
    rows, moves = deals.widened(name for name in job.fields if name != "moves"), bytearray()
    arrays = rows.columns | with_pysol_boards(deals).columns
    count = _core.solve_deals(solver, arrays, moves if job.moves else None, seconds, portfolios)
    done = (rows if count == len(rows) else rows[:count]).columns | {"moves": moves}
    return Rows({name: done[name] for name in job.fields})


def _as_rows(deals: Rows | Sequence[int], job: Job) -> Rows:
    return deals if isinstance(deals, Rows) else Numbered(MICROSOFT, deals, (job.rules,)).rows()


@cache
def _portfolio(game: str, columns: int, cells: int) -> Portfolio:
    return portfolio_for(Rules(game, columns, cells))
