"""A whole run: choosing its workers, and summing it up."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing
from time import perf_counter

from freecell.analysis.execution.chunks import Chunk, Work
from freecell.analysis.execution.schedule import Progress, Schedule, Workers
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.reporting.totals import Summary, Totals
from freecell.support.records import Any, NamedTuple
from freecell.support.system import MOST_WORKERS, usable_cores


class Runner(NamedTuple):
    """Where a run's chunks go, and who hears of its progress."""

    jobs: int | None = None
    executor: Any = None
    progress: Progress | bool | None = None
    scheduler: str | None = None

    def chunks(self, work: Work, deals: Deals) -> Generator[Chunk, None, None]:
        """The results of the deals not yet taken, in order. Closing the generator ends the work."""
        schedule = Schedule(work, deals, self._workers(work, deals))
        if callable(self.progress) or not self.progress:
            yield from schedule.chunks(self.progress or None)
            return
        from freecell.analysis.execution.progress import ProgressBar

        with closing(ProgressBar(deals.taken)) as bar:
            yield from schedule.chunks(bar.update)

    def run(
        self, work: Work, deals: Deals, totals: Totals, keep: Callable[[Chunk], object] | None = None
    ) -> Summary:
        """Add each chunk to the totals, and then pass it to `keep`. Return their summary, timed."""
        started, before = perf_counter(), totals.deals
        with closing(self.chunks(work, deals)) as chunks:
            for chunk in chunks:
                totals.add(chunk.totals)
                if chunk.verdicts:
                    totals.compare(chunk.verdicts)
                if keep:
                    keep(chunk)
        seconds = perf_counter() - started
        rate = (totals.deals - before) / max(seconds, 1e-9)
        return totals.summary() | {"seconds": seconds, "deals_per_second": rate}

    def _workers(self, work: Work, deals: Deals) -> Workers:
        if self.scheduler is not None:
            from freecell.analysis.execution.cluster import connect

            return connect(self.scheduler, work, self.jobs)
        if hasattr(self.executor, "get_executor"):
            from freecell.analysis.execution.cluster import ClusterWorkers

            return ClusterWorkers(self.executor, work, self.jobs)
        if self.executor is not None:
            from freecell.analysis.execution.executors import ExecutorWorkers

            return ExecutorWorkers(self.executor, work, self.jobs)
        count = min(self.jobs or usable_cores(), MOST_WORKERS)
        if count > 1:
            from freecell.analysis.execution.pool import Pool, may_start_workers

            if deals.total is not None:
                count = max(1, min(count, deals.total - deals.taken))
            if may_start_workers():
                return Pool(work, count)
        return Workers(work)
