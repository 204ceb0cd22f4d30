"""`freecell.benchmark`: other solvers beside ours."""

import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import closing
from functools import partial
from typing import Any

from freecell.analysis.execution.progress import ProgressBar
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.inputs.sources import Source, deals_from
from freecell.benchmarking.figures import Figures, figures_of, rows_of, take_off_startup
from freecell.benchmarking.outputs import check_output, write_output
from freecell.benchmarking.solvers import OURS, Entrant, Ours, SolverSpec, entrant_for
from freecell.benchmarking.suites import SUITES, with_suite
from freecell.benchmarking.turns import DEFAULT_TIMEOUT, Heat, around_fewest_cells, run_heats
from freecell.errors import InputError
from freecell.solver.options import LIMIT_OPTIONS, Goal, Limits, Rules
from freecell.support.numbers import positive_int
from freecell.support.system import default_memory
from freecell.support.text import quoted

_Path = str | os.PathLike[str]


def benchmark(
    deals: Source | Deals | None = None,
    solvers: Mapping[str, SolverSpec] | None = None,
    *,
    suite: str | None = None,
    keep_alive: str | Iterable[str] = (),
    runs: int = 1,
    game: str | Iterable[str] | None = None,
    cells: int | Iterable[int] | None = None,
    columns: int | Iterable[int] | None = None,
    min_cells: bool = False,
    short: bool = False,
    effort: int | None = None,
    optimal: bool = False,
    max_states: int | None = None,
    max_memory: int | str | None = None,
    timeout: float | None = None,
    out: _Path | Iterable[_Path] = (),
    force: bool = False,
    progress: bool = False,
) -> dict[str, Any]:
    """Time solvers beside ours, and check every answer. Returns what `bench --json` prints, with "rows".

    A solver is a command, as text or as a list of words, or a function from a Board to moves, to a Result,
    or to "unsolvable" or "unknown". The commands named in `keep_alive` take a board a line.
    The deals, rules, goal and limits are those of `analyze`, or else a named `suite` fixes them all.
    `out` names files for the rows (.csv, .jsonl) and the page (.html).
    """
    given = locals()
    options = {name: given[name] for name in ("deals", *Rules._fields, *Goal._fields, *LIMIT_OPTIONS)}
    options = with_suite(suite, options)
    source = SUITES["classic"]["deals"] if options["deals"] is None else options["deals"]
    grid = Grid(*(options[name] for name in Rules._fields))
    goal = Goal.checked(*(options[name] for name in Goal._fields))
    grid.check_goal(goal)
    limits = Limits.checked(*(options[name] for name in LIMIT_OPTIONS))
    limits = limits._replace(
        timeout=limits.timeout or DEFAULT_TIMEOUT, max_memory=limits.max_memory or default_memory()
    )
    runs, verdict_goal = positive_int(runs, "the runs"), goal._replace(min_cells=False)
    entrants = {OURS: Ours(verdict_goal, limits), **_entrants(solvers or {}, keep_alive)}
    paths = [os.fsdecode(path) for path in ([out] if isinstance(out, str | os.PathLike) else out)]
    for path in paths:
        check_output(path, force)

    stream = source if isinstance(source, Deals) else deals_from(source, grid)
    heats = _run(stream, entrants, goal, limits, runs, progress)
    take_off_startup(heats, entrants)
    figures: Figures = {"suite": suite, "runs": runs} | figures_of(heats, entrants, goal, limits)
    figures["rows"] = list(rows_of(heats))
    for path in paths:
        write_output(path, figures)
    return figures


def _entrants(solvers: Mapping[str, SolverSpec], keep_alive: str | Iterable[str]) -> dict[str, Entrant]:
    if not isinstance(solvers, Mapping):
        raise InputError("the solvers must be a dict from each name to a command or a function")
    kept = [keep_alive] if isinstance(keep_alive, str) else list(keep_alive)
    for name in solvers:
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise InputError(f"a solver's name must be one line of text, not {name!r}")
        if name == OURS:
            raise InputError(f"the name {OURS!r} is taken by our own solver, which always runs")
    if strangers := [name for name in kept if name not in solvers]:
        raise InputError(f"there is no solver named {quoted(str(strangers[0]))} to keep alive")
    return {name: entrant_for(name, spec, name in kept) for name, spec in solvers.items()}


def _run(
    deals: Deals, entrants: dict[str, Entrant], goal: Goal, limits: Limits, runs: int, progress: bool
) -> list[Heat]:
    boards, total = deals.boards(), deals.total
    if goal.min_cells:
        boards, total = around_fewest_cells(boards, limits), None
    note = partial(print, file=sys.stderr) if progress else None
    heats, run = [], run_heats(boards, total, entrants, goal, limits, runs, note)
    with closing(ProgressBar(0)) as bar, closing(run):
        for heat in run:
            heats.append(heat)
            if progress:
                bar.update(len(heats), total)
    if not heats:
        raise InputError("the list of deals is empty")
    return heats
