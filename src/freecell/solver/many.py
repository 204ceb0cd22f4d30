"""Deciding a sequence of deals in this process, into typed columns."""

from array import array
from collections.abc import Sequence
from time import perf_counter
from typing import NamedTuple

from freecell import _core
from freecell._core import Solver
from freecell.solver.engine import solve_board, solver_for
from freecell.solver.fields import FIELDS
from freecell.solver.options import ANY_WIN, DEFAULT_LIMITS, Goal, Limits, Rules
from freecell.solver.outcome import Outcome
from freecell.solver.rows import Rows


class Job(NamedTuple):
    """What to find out about each deal."""

    rules: Rules
    goal: Goal = ANY_WIN
    limits: Limits = DEFAULT_LIMITS
    moves: bool = False
    timing: bool = False

    @property
    def fields(self) -> list[str]:
        """The fields of each result, in order."""
        asked = self._asdict() | self.goal._asdict()
        return [name for name, field in FIELDS.items() if field.option is None or asked[field.option]]


def solve_deals(deals: Sequence[int], job: Job, seconds: float = float("inf")) -> Rows:
    """Decide the first of `deals`, and then more in order until `seconds` have passed."""
    if job.goal == ANY_WIN:
        with solver_for(job.rules, job.limits) as solver:
            return solve_in_core(solver, deals, job, seconds)
    rows, end = Rows.repeat(dict.fromkeys(job.fields), 0), perf_counter() + seconds
    for number in deals:
        started = perf_counter()
        outcome = solve_board(job.rules.deal(number), job.goal, job.limits)
        rows.extend(row_of(number, job, outcome, perf_counter() - started))
        if perf_counter() >= end:
            break
    return rows


def row_of(deal: int, job: Job, outcome: Outcome, seconds: float | None = None) -> Rows:
    row = job.rules._asdict() | outcome._asdict() | {"deal": deal, "seconds": seconds}
    row["moves"] = " ".join(map(str, outcome.moves)) if job.moves and outcome.moves else None
    return Rows.repeat({name: row[name] for name in job.fields}, 1)


def solve_in_core(solver: Solver, deals: Sequence[int], job: Job, seconds: float = float("inf")) -> Rows:
    columns = Rows.repeat(dict.fromkeys(job.fields) | job.rules._asdict(), len(deals)).columns
    columns["deal"], moves = array("q", deals), bytearray() if job.moves else None
    count = _core.solve_deals(solver, *job.rules, columns, moves, seconds)
    return Rows({name: moves if name == "moves" else column[:count] for name, column in columns.items()})
