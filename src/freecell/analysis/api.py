"""The analyzer's public functions."""

import os
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import Any

from freecell.analysis.execution.runner import Runner
from freecell.analysis.execution.schedule import Progress
from freecell.analysis.inputs.sources import Source, deals_from
from freecell.analysis.results import Results, result_at
from freecell.analysis.runs import Run, checked_options
from freecell.errors import InputError
from freecell.solver.result import Result
from freecell.solver.rows import Rows
from freecell.support.numbers import positive_int


def analyze(
    deals: Source = range(1, 32001),
    *,
    game: str | Iterable[str] | None = None,
    cells: int | Iterable[int] | None = None,
    columns: int | Iterable[int] | None = None,
    ranks: int | Iterable[int] | None = None,
    moves: bool = False,
    timing: bool = False,
    difficulty: bool = False,
    features: bool = False,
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
    shard: str | tuple[int, int] | None = None,
    jobs: int | None = None,
    executor: Any = None,
    progress: Progress | bool = False,
) -> Results:
    """Decide many deals: any iterable of numbers, names, boards or (name, board) pairs; text such as
    "617,5000-6000", "shuffle:1-1000" or "@FILE"; or the pathlib.Path of a file or folder of boards.

    The rules, goals and limits are those of `solve`; `moves`, `timing`, `certify`, `difficulty` and
    `features` add fields to each result. Leave a rule out to use each board's own.
    Lists for the rules run every combination. `only` (verdicts) and `harder_than`
    (states) keep just the rows that meet either, or are unknown, and the summary still counts all.
    `shard="3/16"` runs the third of sixteen parts.
    The work runs in `jobs` processes (by default, one for each usable core), or on `executor`, which is any
    concurrent.futures.Executor or a Dask Client. `progress` is True for a bar, or a function to call with
    the deals done and their total.
    """
    options = {name: value for name, value in locals().items() if name != "deals"}
    run = _planned(deals, None, **options)
    return Results(*run.to_rows(), run.totals)


def analyze_iter(deals: Source, **options: Any) -> Generator[Result, None, None]:
    """Give each deal's result in order as it comes, in flat memory. The keywords are those of `analyze`.

    `deals` may be endless. Dropping or closing the generator ends the work.
    """
    return _results(_planned(deals, None, **options))


def analyze_to_file(
    deals: Source, path: str | os.PathLike[str], *, resume: bool = False, force: bool = False, **options: Any
) -> dict[str, Any]:
    """Write a .csv, .jsonl or .parquet file in flat memory, as `freecell analyze --out` does.

    The other keywords are those of `analyze`. Returns the summary.
    """
    from freecell.analysis.file_runs import run_to_file

    path = os.fspath(path)
    return run_to_file(_planned(deals, path, **options), path, resume=resume, force=force)


def read_results(path: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> Results:
    """Load a results file, as it was written or as a spreadsheet saved it; or several files as one.

    One file gives every row. Among several, a deal counts once under each set of rules.
    """
    from freecell.analysis.storage.merging import Merge, read_every_row

    paths = list(map(os.fsdecode, [path] if isinstance(path, str | bytes | os.PathLike) else path))
    if not paths:
        raise InputError("the list of results files is empty")
    if len(paths) == 1:
        rows, totals = read_every_row(paths[0])
    else:
        merge = Merge(paths)
        rows, totals = Rows.empty(merge.fields), merge.totals
        for block in merge.blocks():
            rows.extend(block)
    return Results(rows, totals.summary(), totals)


def _planned(source: Source, out: str | None, /, **options: Any) -> Run:
    jobs, shard = options.pop("jobs", None), options.pop("shard", None)
    jobs = None if jobs is None else positive_int(jobs, "jobs")
    runner = Runner(jobs, options.pop("executor", None), options.pop("progress", None))
    job, grid = checked_options(**options)
    return Run(runner, job, deals_from(source, grid, out), len(grid.asked), shard)


def _results(run: Run) -> Generator[Result, None, None]:
    with closing(run.blocks()) as blocks:
        for rows in blocks:
            yield from (result_at(rows, index) for index in range(len(rows)))
