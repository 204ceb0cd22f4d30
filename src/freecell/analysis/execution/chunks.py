"""The work of one chunk: deals that follow one another in a run."""

from array import array
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

from freecell import _core
from freecell.analysis.reporting.totals import Totals
from freecell.solver.deal_rows import Part, rows_of
from freecell.solver.fields import CRASH, VERDICTS
from freecell.solver.many import Job, row_of, solve_deals
from freecell.solver.options import EVERY_ROW, Selection, Stop
from freecell.solver.outcome import Outcome
from freecell.solver.rows import Rows

_SUMMED = ("deal", "name", "game", "columns", "cells", "verdict", "states")


class Work(NamedTuple):
    """`pack` runs on the worker, and turns a chunk's rows into whatever the caller keeps of them."""

    job: Job
    pack: Callable[[Job, Rows], Any] | None = None


class Chunk(NamedTuple):
    totals: Totals
    packed: Any
    seconds: float
    deals: Part | None = None  # What it decided. The parent knows that, and fills it in.


def keep_rows(_: Job, rows: Rows) -> Rows:
    return rows


def run_chunk(work: Work, deals: Part, seconds: float, workers: int, stop: Stop | None = None) -> Chunk:
    """Decide as many of `deals` as start within `seconds`, with the memory of one of `workers`."""
    started, limits = perf_counter(), work.job.limits._replace(stop=stop, sharers=workers)
    rows = solve_deals(rows_of(deals), work.job._replace(limits=limits), seconds)
    return _chunk(work, rows, perf_counter() - started)


def crashed_chunk(work: Work, deals: Part) -> Chunk:
    """The result of a deal that no worker survives."""
    deal = rows_of(deals).row(0)
    outcome = Outcome(deal["cells"], "unknown", 0, CRASH, min_cells_lower=0, optimal=False)
    return _chunk(work, row_of(deal, work.job, outcome), 0.0)


def _chunk(work: Work, rows: Rows, seconds: float) -> Chunk:
    totals = Totals.of(rows)
    if work.job.selection != EVERY_ROW:
        rows = _selected(rows, work.job.selection)
        totals.kept, totals.checksum = len(rows), checksum(rows)
    return Chunk(totals, work.pack(work.job, rows) if work.pack else None, seconds)


def _selected(rows: Rows, selection: Selection) -> Rows:
    wanted = bytes(verdict in (selection.only or ()) for verdict in VERDICTS).ljust(256, b"\0")
    harder = () if selection.harder_than is None else (rows.columns["states"], selection.harder_than)
    return rows.take(
        array("q", _core.places_where(bytes(rows.columns["verdict"]).translate(wanted), *harder))
    )


def checksum(rows: Rows) -> int:
    """Tells whether a file still has a census's rows, in any format or order. That of a whole is a sum."""
    weighted = ((name, 1009**power) for power, name in enumerate(_SUMMED) if name in rows)
    return sum(weight * _core.sum_values(rows.columns[name]) for name, weight in weighted)
