"""The analyzer's public functions."""

import os
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Any

from freecell.analysis.execution.chunks import Work, keep_rows
from freecell.analysis.execution.runner import Runner
from freecell.analysis.execution.schedule import Progress
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.inputs.sources import deals_from
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.results import Results, result_at
from freecell.solver.fields import FIELDS
from freecell.solver.many import Job
from freecell.solver.options import Goal, Limits, Rules
from freecell.solver.result import Result
from freecell.solver.rows import Rows
from freecell.support.numbers import positive_int

if TYPE_CHECKING:
    from concurrent.futures import Executor


def analyze(
    deals: Iterable[int] | int | str = range(1, 32001),
    *,
    game: str = "freecell",
    cells: int | None = None,
    columns: int | None = None,
    moves: bool = False,
    timing: bool = False,
    min_cells: bool = False,
    short: bool = False,
    effort: int | None = None,
    optimal: bool = False,
    max_states: int | None = None,
    max_memory: int | str | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | bool = False,
) -> Results:
    """Decide many deals: any iterable of numbers, or text such as "617,5000-6000" or "@FILE".

    The rules, goals and limits are those of `solve`; `moves` and `timing` add those fields to each result.
    The work runs in `jobs` processes (by default, one for each usable core), or on `executor`, which is any
    concurrent.futures.Executor or a Dask Client. `progress` is True for a bar, or a function to call with
    the deals done and their total.
    """
    runner, job = _plan(**{name: value for name, value in locals().items() if name != "deals"})
    rows = Rows.repeat(dict.fromkeys(job.fields), 0)
    return Results(rows, runner.run(Work(job, keep_rows), deals_from(deals), Totals(), rows.extend))


def analyze_iter(deals: Iterable[int] | int | str, **options: Any) -> Generator[Result, None, None]:
    """Give each deal's result in order as it comes, in flat memory. The keywords are those of `analyze`.

    `deals` may be endless. Dropping or closing the generator ends the work.
    """
    return _results(*_plan(**options), deals_from(deals))


def analyze_to_file(
    deals: Iterable[int] | int | str,
    path: str | os.PathLike[str],
    *,
    resume: bool = False,
    force: bool = False,
    **options: Any,
) -> dict[str, Any]:
    """Write a .csv, .jsonl or .parquet file in flat memory, as `freecell analyze --out` does.

    The other keywords are those of `analyze`. Returns the summary.
    """
    from freecell.analysis.storage.writing import run_to_file

    return run_to_file(*_plan(**options), deals_from(deals), os.fspath(path), resume=resume, force=force)


def read_results(path: str | os.PathLike[str]) -> Results:
    """Load a results file, as it was written or as a spreadsheet saved it."""
    from freecell.analysis.storage.reading import read_file

    rows, totals = Rows.repeat(dict.fromkeys(Job(Rules()).fields), 0), Totals()
    for block in read_file(os.fspath(path)):
        rows.extend(block.select(FIELDS))
        totals.add(Totals.of(block))
    return Results(rows, totals.summary())


def _plan(
    *,
    moves: bool = False,
    timing: bool = False,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | bool = False,
    **options: Any,
) -> tuple[Runner, Job]:
    runner = Runner(None if jobs is None else positive_int(jobs, "jobs"), executor, progress)
    rules = Rules.checked(**{name: options.pop(name) for name in Rules._fields if name in options})
    goal = Goal.checked(**{name: options.pop(name) for name in Goal._fields if name in options})
    return runner, Job(rules, goal, Limits.checked(**options), bool(moves), bool(timing))


def _results(runner: Runner, job: Job, deals: Deals) -> Generator[Result, None, None]:
    with closing(runner.chunks(Work(job, keep_rows), deals)) as chunks:
        for chunk in chunks:
            for index in range(len(chunk.packed)):
                yield result_at(chunk.packed, index)
