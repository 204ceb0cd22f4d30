"""The work of one chunk: deals that follow one another in a run."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter

from freecell import _core
from freecell.analysis.reporting.totals import Totals, checksum
from freecell.solver.deal_rows import Part, rows_of
from freecell.solver.fields import CRASH, LIMITS, VERDICTS
from freecell.solver.many import Job, solve_deals
from freecell.solver.options import EVERY_ROW, Selection
from freecell.solver.rows import Rows
from freecell.support.records import Any, NamedTuple


class Work(NamedTuple):
    job: Job
    pack: Callable[[Rows], Any] | None = None  # Turns a chunk's rows into whatever the caller keeps of them.
    shard: str | None = None
    compares: bool = False  # Whether the parent needs each verdict, to compare the rules of a grid.


class Chunk(NamedTuple):
    totals: Totals
    packed: Any
    seconds: float
    verdicts: Rows | None = None
    starved: int | None = None  # The place of the first deal that outgrew its share of the memory.
    deals: Part | None = None  # What it decided. The parent knows that, and fills it in.


def run_chunk(work: Work, deals: Part, seconds: float, sharers: int, stop: Any = None) -> Chunk:
    """Decide as many of `deals` as start within `seconds`, with the memory of one of `sharers`."""
    started, limits = perf_counter(), work.job.limits._replace(stop=stop, sharers=sharers)
    rows = solve_deals(rows_of(deals), work.job._replace(limits=limits), seconds)
    chunk = _chunk(work, rows, perf_counter() - started)
    starved = bytes(rows.columns["limit"]).find(LIMITS.index("memory"))
    return chunk if starved < 0 or limits.max_memory else chunk._replace(starved=starved)


def crashed_chunk(work: Work, deals: Part) -> Chunk:
    """The result of a deal that no worker survives."""
    found = {"verdict": "unknown", "states": 0, "limit": CRASH, "min_cells_lower": 0, "optimal": False}
    return _chunk(work, rows_of(deals).stamped(found).widened(work.job.fields), 0.0)


def _chunk(work: Work, rows: Rows, seconds: float) -> Chunk:
    totals = Totals.of(rows)
    if work.shard:
        totals.shards[work.shard] = len(rows)
    verdicts = rows.select(name for name in rows.columns if name != "moves") if work.compares else None
    if work.job.selection != EVERY_ROW:
        rows = _selected(rows, work.job.selection)
        totals.kept, totals.checksum = len(rows), checksum(rows)
    return Chunk(totals, work.pack(rows) if work.pack else None, seconds, verdicts)


def _selected(rows: Rows, selection: Selection) -> Rows:
    """A deal that is still unknown may be one of those wanted, and so is kept for a retry."""
    is_wanted = bytes(verdict in ("unknown", *(selection.only or ())) for verdict in VERDICTS)
    mask = bytes(rows.columns["verdict"]).translate(is_wanted.ljust(256))
    harder = () if selection.harder_than is None else (rows.columns["states"], selection.harder_than)
    return rows.take(_core.places_where(mask, *harder))
