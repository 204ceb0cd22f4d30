"""The work of one chunk: deals that follow one another in a run."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any, NamedTuple

from freecell.analysis.reporting.totals import Totals
from freecell.solver.fields import CRASH
from freecell.solver.many import Job, row_of, solve_deals
from freecell.solver.options import Stop
from freecell.solver.outcome import Outcome
from freecell.solver.rows import Rows


class Work(NamedTuple):
    """`pack` runs on the worker, and turns a chunk's rows into whatever the caller keeps of them."""

    job: Job
    pack: Callable[[Job, Rows], Any] | None = None


class Chunk(NamedTuple):
    totals: Totals
    packed: Any
    seconds: float


def keep_rows(_: Job, rows: Rows) -> Rows:
    return rows


def run_chunk(
    work: Work, deals: Sequence[int], seconds: float, workers: int, stop: Stop | None = None
) -> Chunk:
    """Decide as many of `deals` as start within `seconds`, with the memory of one of `workers`."""
    started, limits = perf_counter(), work.job.limits._replace(stop=stop, sharers=workers)
    return _chunk(
        work, solve_deals(deals, work.job._replace(limits=limits), seconds), perf_counter() - started
    )


def crashed_chunk(work: Work, deal: int) -> Chunk:
    """The result of a deal that no worker survives."""
    outcome = Outcome(work.job.rules.cells, "unknown", 0, CRASH, min_cells_lower=0, optimal=False)
    return _chunk(work, row_of(deal, work.job, outcome), 0.0)


def _chunk(work: Work, rows: Rows, seconds: float) -> Chunk:
    return Chunk(Totals.of(rows), work.pack(work.job, rows) if work.pack else None, seconds)
