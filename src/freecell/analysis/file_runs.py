"""Runs whose rows go to a file or a pipe."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import closing

from freecell.analysis.execution.chunks import Chunk
from freecell.analysis.execution.runner import Runner
from freecell.analysis.reporting.totals import Summary, Totals
from freecell.analysis.runs import Run
from freecell.analysis.storage.lines import header
from freecell.analysis.storage.streaming import STANDARD_OUTPUT, is_stream, streaming
from freecell.analysis.storage.writing import Output, claim, format_of
from freecell.errors import InputError
from freecell.solver.options import Limits
from freecell.support.files import check_apart, holds_data
from freecell.support.records import Any


def run_to_file(
    run: Run, path: str, *, resume: bool = False, force: bool = False, advise: Callable[[str], object] = str
) -> Summary:
    """Write every deal's row, and return the summary of the whole file.

    `advise` hears how to carry on after a stop, each time that changes.
    """
    if is_stream(path) and not path.lower().endswith(".parquet"):
        if resume:
            raise InputError("a pipe cannot be resumed: give --out a plain file")
        as_json = path == STANDARD_OUTPUT or format_of(path) == "jsonl"
        with streaming(path) as write:
            write(header(run.fields, as_json))
            return run.run_to_lines(as_json, lambda chunk: write(chunk.packed))
    with claim(path) as output:
        output.check_extra(has_memory_cap=bool(run.job.limits.max_memory))
        if output.holds_a_run() and not (resume or force):
            what = path if holds_data(path) else f"an unfinished run of {path}"
            raise InputError(f"{what} exists: add --resume to carry on with it, or --force to overwrite it")
        writer = _Writer(run, output, advise)
        if resume and output.holds_a_run():
            writer.resume()
        resumed = {"resumed": run.totals.deals} if resume else {}
        summary = run.run_to_lines(output.as_json, writer.append)
        writer.finish()
    return summary | resumed


class _Writer:
    """The old file goes only when there are new rows, and so survives a run that cannot start."""

    def __init__(self, run: Run, output: Output, advise: Callable[[str], object]) -> None:
        self._run, self._output, self._advise = run, output, advise
        self._has_begun, self._census = False, None
        if run.is_census:
            from freecell.analysis.storage.census import Census

            self._census = Census(output, run.stamp["options"], run.fields)
        advise("run the same command again")

    def resume(self) -> None:
        from freecell.analysis.storage.resuming import Resume

        totals = Resume(self._output, self._run.fields, self._run.stamp, self._run.deals).totals(self._census)
        if totals.deals:
            self._run.totals = totals
            self._begin(totals)

    def _begin(self, so_far: Totals) -> None:
        if not so_far.deals:
            self._output.start(self._run.fields)
        self._has_begun = self._output.file.is_wanted = True
        if self._census:  # No row may be found without a checkpoint behind it.
            self._census.save(so_far, finished=False)
        self._advise("run the same command with --resume to carry on")

    def append(self, chunk: Chunk) -> None:
        if not self._has_begun:
            self._begin(Totals())
        self._output.file.append(chunk.packed)
        if self._census and chunk.deals:
            self._census.note(chunk.deals, self._run.totals)

    def finish(self) -> None:
        if not self._has_begun:
            self._begin(Totals())
        if self._census:
            self._census.save(self._run.totals, finished=True)
        self._output.finish()


def retry_file(
    runner: Runner, source: str, out: str | None, limits: Limits, asked: dict[str, Any], force: bool
) -> Summary:
    """Update `source`, or write `out`. The new rows gather in a run's file, so a retry too can be resumed."""
    from freecell.analysis.storage.reading import read_file
    from freecell.analysis.storage.retrying import Retry
    from freecell.analysis.storage.same_run import OtherRunError
    from freecell.analysis.tables.opening import open_file

    target = source if out is None else out
    in_place, scratch = os.path.realpath(target) == os.path.realpath(source), f"{target}.retry.csv"
    if not os.path.isfile(source):
        open_file(source).close()  # A missing source is named as that.
        raise InputError("--retry needs a plain file, which it reads twice")
    with claim(target, inputs=[] if in_place else [source]) as output:
        check_apart(scratch, source)
        output.check_replaceable(force or in_place)
        output.check_extra(has_memory_cap=bool(limits.max_memory))
        retry = Retry(source, output, in_place)
        job = retry.job(limits, asked)
        try:
            again = run_to_file(Run(runner, job, retry.deals()), scratch, resume=True)
        except OtherRunError as error:
            if not force:
                raise InputError(f"{error}; add --force to drop that unfinished retry") from None
            again = run_to_file(Run(runner, job, retry.deals()), scratch, force=True)
        with closing(read_file(scratch)) as new:
            retry.put_in_place(new, job.goal.short)
        os.remove(scratch)
    timing = {name: again[name] for name in ("seconds", "deals_per_second")}
    return retry.totals.summary() | {"retried": retry.count} | timing
