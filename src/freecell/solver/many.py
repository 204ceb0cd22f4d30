"""Deciding a sequence of deals in this process, into typed columns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from freecell import _core
from freecell._core import Solver
from freecell.solver.deal_rows import Numbered, with_pysol_boards
from freecell.solver.fields import FEATURES, fields_for
from freecell.solver.numberings import MICROSOFT
from freecell.solver.options import ANY_WIN, DEFAULT_LIMITS, EVERY_ROW, Goal, Limits, Rules, Selection
from freecell.solver.rows import Rows
from freecell.solver.solver_pool import solver_for
from freecell.support.records import Any, NamedTuple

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
    ranks: bool = False
    difficulty: bool = False
    features: bool = False

    def asking(self, flags: Iterable[str], wanted: bool = True) -> Job:
        changes: dict[str, Any] = dict.fromkeys(flags, wanted)
        return self._replace(**changes)

    @property
    def fields(self) -> list[str]:
        """The fields of each row, in order, without those that say what made it."""
        return fields_for(self._asdict() | self.goal._asdict())


def solve_deals(deals: Rows | Sequence[int], job: Job, seconds: float = float("inf")) -> Rows:
    """Decide the first of `deals`, and then more in order until `seconds` have passed."""
    with solver_for(job.limits) as solver:
        return solve_with(solver, deals, job, seconds)


def solve_with(solver: Solver, deals: Rows | Sequence[int], job: Job, seconds: float = float("inf")) -> Rows:
    """The same, under the solver's own limits."""
    if not isinstance(deals, Rows):
        deals = Numbered(MICROSOFT, deals, (job.rules,)).rows()
    rows, moves = deals.widened(name for name in job.fields if name != "moves"), bytearray()
    if job.goal.min_cells:  # The core writes the fewest cells over those that the deals came with.
        rows.columns["cells"] = rows.columns["cells"][:]
    arrays = with_pysol_boards(deals).columns | {
        name: column for name, column in rows.columns.items() if name not in ("name", "board")
    }
    if job.features:
        _core.count_deal_features(arrays, [arrays[name] for name in FEATURES])
    count = _core.solve_deals(solver, arrays, job.goal, moves if job.moves else None, seconds)
    done = (rows if count == len(rows) else rows[:count]).columns | {"moves": moves}
    return Rows({name: done[name] for name in job.fields})
