"""A run from end to end: its deals go from `inputs` through `execution` to `reporting` and `storage`."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial

from freecell.analysis.execution.chunks import Chunk, Work
from freecell.analysis.execution.runner import Runner
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.reporting.stamps import Stamp, describe_options, stamp_of
from freecell.analysis.reporting.totals import Summary, Totals
from freecell.solver.many import Job
from freecell.solver.options import EVERY_ROW, Goal, Limits, Rules, Selection
from freecell.solver.rows import Rows
from freecell.support.records import Any

FIELD_FLAGS = ("moves", "timing", "certify", "difficulty", "features")  # Options that only add fields.


def checked_options(**options: Any) -> tuple[Job, Grid]:
    """The keywords are those of `analyze` that say what to find out."""

    def taken(names: Iterable[str]) -> dict[str, Any]:
        return {name: options.pop(name) for name in names if name in options}

    grid, goal = Grid(**taken(Rules._fields)), Goal.checked(**taken(Goal._fields))
    grid.check_goal(goal)
    flags = [name for name, value in taken(FIELD_FLAGS).items() if value]
    selection = Selection.checked(**taken(Selection._fields))
    return Job(goal=goal, selection=selection, limits=Limits.checked(**options)).asking(flags), grid


class Run:
    """`rows_a_deal` is the size of the grid, and `shard` is "3/16" or (3, 16)."""

    def __init__(
        self, runner: Runner, job: Job, deals: Deals, rows_a_deal: int = 1, shard: object = None
    ) -> None:
        self.runner, self.job, self.deals = runner, job.asking(deals.fields), deals
        self.is_census, self._shard = job.selection != EVERY_ROW, None
        self._compares = rows_a_deal > 1 and not self.is_census
        if shard is None:
            deals.skips_repeats = self.is_census
        else:
            from freecell.analysis.inputs.shards import cut_shard

            # The memory may differ from one machine of a job array to the next.
            options = describe_options(job._replace(limits=job.limits._replace(max_memory=None)))
            self.deals, cut = cut_shard(deals, shard, rows_a_deal, f"{options} {self.job.fields}")
            self._shard = str(cut)
        self.stamp = stamp_of(self.job, self._shard)
        self.fields = [*self.job.fields, *self.stamp]
        self.totals = Totals()
        self.totals.kept = 0 if self.is_census else None

    def run(
        self, pack: Callable[[Rows], Any] | None = None, keep: Callable[[Chunk], object] | None = None
    ) -> Summary:
        """`pack` gets each chunk's rows on its worker, and `keep` the chunks in order."""
        work = Work(self.job, pack, self._shard, self._compares)
        summary = self.runner.run(work, self.deals, self.totals, keep)
        return summary | ({"shard": self._shard.split()[0]} if self._shard else {})

    def blocks(self) -> Generator[Rows, None, None]:
        with closing(self.runner.chunks(Work(self.job, _as_they_are), self.deals)) as chunks:
            yield from (chunk.packed for chunk in chunks)

    def to_rows(self) -> tuple[Rows, Summary]:
        rows = Rows.empty(self.job.fields)
        summary = self.run(_as_they_are, lambda chunk: rows.extend(chunk.packed))
        return rows.stamped(self.stamp), summary

    def run_to_lines(self, as_json: bool, keep: Callable[[Chunk], object]) -> Summary:
        return self.run(partial(_as_lines, self.stamp, as_json), keep)


def _as_they_are(rows: Rows) -> Rows:
    return rows


def _as_lines(stamp: Stamp, as_json: bool, rows: Rows) -> bytes:
    from freecell.analysis.storage.lines import encode

    return encode(rows.stamped(stamp), as_json)
