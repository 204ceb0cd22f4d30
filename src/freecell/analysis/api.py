"""The analyzer's public functions."""

import os
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Any

from freecell.analysis.execution.chunks import Work, keep_rows
from freecell.analysis.execution.runner import Runner
from freecell.analysis.execution.schedule import Progress
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.inputs.sources import Source, deals_from
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.results import Results, result_at
from freecell.analysis.storage.encoding import stamped
from freecell.errors import InputError
from freecell.solver.many import Job
from freecell.solver.options import Goal, Limits, Rules, Selection
from freecell.solver.result import Result
from freecell.solver.rows import Rows
from freecell.support.numbers import positive_int

if TYPE_CHECKING:
    from concurrent.futures import Executor


def analyze(
    deals: Source = range(1, 32001),
    *,
    game: str | Iterable[str] = "freecell",
    cells: int | Iterable[int] | None = None,
    columns: int | Iterable[int] | None = None,
    moves: bool = False,
    timing: bool = False,
    min_cells: bool = False,
    short: bool = False,
    effort: int | None = None,
    optimal: bool = False,
    certify: bool = False,
    max_states: int | None = None,
    max_memory: int | str | None = None,
    timeout: float | None = None,
    only: str | Iterable[str] | None = None,
    harder_than: int | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | bool = False,
) -> Results:
    """Decide many deals: any iterable of numbers, names, boards or (name, board) pairs; text such as
    "617,5000-6000", "shuffle:1-1000" or "@FILE"; or the pathlib.Path of a file or folder of boards.

    The rules, goals and limits are those of `solve`; `moves` and `timing` add those fields to each result,
    and `certify` adds `certified`.
    Lists for `game`, `cells` and `columns` run every combination. `only` (verdicts) and `harder_than`
    (states) keep just the rows that meet either, and the summary still counts all.
    The work runs in `jobs` processes (by default, one for each usable core), or on `executor`, which is any
    concurrent.futures.Executor or a Dask Client. `progress` is True for a bar, or a function to call with
    the deals done and their total.
    """
    options = {name: value for name, value in locals().items() if name != "deals"}
    runner, job, stream = _plan(deals, None, **options)
    rows, totals = Rows.empty(job.fields), Totals()
    summary = runner.run(Work(job, keep_rows), stream, totals, lambda chunk: rows.extend(chunk.packed))
    return Results(stamped(job, rows), summary, totals)


def analyze_iter(deals: Source, **options: Any) -> Generator[Result, None, None]:
    """Give each deal's result in order as it comes, in flat memory. The keywords are those of `analyze`.

    `deals` may be endless. Dropping or closing the generator ends the work.
    """
    return _results(*_plan(deals, None, **options))


def analyze_to_file(
    deals: Source,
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

    return run_to_file(*_plan(deals, os.fspath(path), **options), os.fspath(path), resume=resume, force=force)


def read_results(path: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> Results:
    """Load a results file, as it was written or as a spreadsheet saved it; or several files as one.

    One file gives every row. Among several, a deal counts once under each set of rules.
    """
    from freecell.analysis.storage.merging import read_together

    paths = list(map(os.fsdecode, [path] if isinstance(path, str | bytes | os.PathLike) else path))
    if not paths:
        raise InputError("the list of results files is empty")
    totals, rows = read_together(paths, keeps_rows=True, every_row=len(paths) == 1)
    return Results(rows, totals.summary(), totals)


def _plan(
    source: Source,
    out: str | None,
    /,
    *,
    moves: bool = False,
    timing: bool = False,
    certify: bool = False,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | bool = False,
    **options: Any,
) -> tuple[Runner, Job, Deals]:
    def taken(names: Iterable[str]) -> dict[str, Any]:
        return {name: options.pop(name) for name in names if name in options}

    runner = Runner(None if jobs is None else positive_int(jobs, "jobs"), executor, progress)
    if isinstance(options.get("game"), str) and options["game"] == "freecell":
        del options["game"]  # The default says nothing against a board's own game.
    grid, goal = Grid(**taken(Rules._fields)), Goal.checked(**taken(Goal._fields))
    grid.check_goal(goal)
    selection = Selection.checked(**taken(Selection._fields))
    job = Job(
        Rules(),
        goal,
        Limits.checked(**options),
        bool(moves),
        bool(timing),
        selection=selection,
        certify=bool(certify),
    )
    deals = deals_from(source, grid, out)
    return runner, deals.fitted(job), deals


def _results(runner: Runner, job: Job, deals: Deals) -> Generator[Result, None, None]:
    with closing(runner.chunks(Work(job, keep_rows), deals)) as chunks:
        for chunk in chunks:
            for index in range(len(chunk.packed)):
                yield result_at(chunk.packed, index)
