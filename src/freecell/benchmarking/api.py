"""`freecell.benchmark`: other solvers beside ours."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from typing import Any

from freecell.analysis.execution.progress import ProgressBar
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.inputs.sources import Source, deals_from
from freecell.benchmarking.figures import Figures, figures_of, rows_of
from freecell.benchmarking.functions import Function
from freecell.benchmarking.launcher import Launcher
from freecell.benchmarking.outputs import Outputs, Path
from freecell.benchmarking.rivals import SolverSpec, rivals_of
from freecell.benchmarking.suites import SUITES, with_suite
from freecell.benchmarking.trial import OURS
from freecell.benchmarking.turns import DEFAULT_TIMEOUT, Heat, around_fewest_cells, run_heats
from freecell.errors import InputError
from freecell.solver.options import LIMIT_OPTIONS, Goal, Limits, Rules
from freecell.support.numbers import positive_int
from freecell.support.system import default_memory

_OWN_SHARE = 0.95  # Of the time limit, after which ours gives the best that it has.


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
    ranks: int | Iterable[int] | None = None,
    min_cells: bool = False,
    short: bool = False,
    effort: int | None = None,
    optimal: bool = False,
    max_states: int | None = None,
    max_memory: int | str | None = None,
    timeout: float | None = None,
    out: Path | Iterable[Path] = (),
    force: bool = False,
    progress: bool = False,
) -> dict[str, Any]:
    """Time solvers beside ours, and check every answer. Returns what `bench --json` prints, with "rows".

    A solver is a command, as text or as a list of words; or a function, or "module:function", from a Board
    to moves, to a Result, or to "unsolvable" or "unknown". The commands in `keep_alive` take a board a line.
    The deals, rules, goal and limits are those of `analyze`, or else a named `suite` fixes them all.
    `out` names files for the rows (.csv, .jsonl) and the page (.html).
    After Ctrl-C those hold the boards that were finished, and so do the KeyboardInterrupt's `figures`.
    """
    given = locals()
    options = {name: given[name] for name in ("deals", *Rules._fields, *Goal._fields, *LIMIT_OPTIONS)}
    options = with_suite(suite, options)
    source = SUITES["classic"]["deals"] if options["deals"] is None else options["deals"]
    grid = Grid(*(options[name] for name in Rules._fields))
    goal = Goal.checked(*(options[name] for name in Goal._fields))
    grid.check_goal(goal)
    limits = _limits_of(options)
    runs = positive_int(runs, "the runs")

    launcher = Launcher(limits["timeout"], limits["max_memory"])
    ours = Function(launcher, "freecell:solve", **_our_keywords(goal, limits))
    entrants = {OURS: ours, **rivals_of(solvers or {}, keep_alive, launcher)}
    outputs = Outputs(out, force, source)
    stream = source if isinstance(source, Deals) else deals_from(source, grid)
    boards, total = iter(stream.boards()), stream.total
    if goal.min_cells:
        boards, total = around_fewest_cells(boards, limits), None
    heats: list[Heat] = []

    def finish(is_stopped: bool) -> Figures:
        figures: Figures = {"suite": suite, "runs": runs, "unfinished": is_stopped}
        figures |= figures_of(heats, entrants, goal, limits)
        outputs.write_pages(figures)
        return figures

    try:
        with launcher.guarded(), closing(ProgressBar(0)) as bar, ExitStack() as running:
            for entrant in entrants.values():
                running.callback(entrant.close)
            for heat in run_heats(boards, entrants, goal, limits["timeout"], runs):
                if progress and not heats:
                    _warn_of_failures(heat)
                heats.append(heat)
                outputs.add_rows(list(rows_of(heat)))
                if progress:
                    bar.update(len(heats), total)
    except (KeyboardInterrupt, SystemExit) as stop:
        if heats:
            vars(stop)["figures"] = finish(is_stopped=True)
        raise
    if not heats:
        raise InputError("the list of deals is empty")
    return finish(is_stopped=False)


def _our_keywords(goal: Goal, limits: dict[str, Any]) -> dict[str, Any]:
    """Each board's fewest cells are settled beforehand."""
    keywords = goal._replace(min_cells=False)._asdict() | limits | {"timeout": limits["timeout"] * _OWN_SHARE}
    return {name: value for name, value in keywords.items() if value}


def _warn_of_failures(first: Heat) -> None:
    """A solver that is set up amiss is named at once, as the whole run may then take hours."""
    for name, trial in first.trials.items():
        if trial.reason:
            print(f"freecell: {name} failed on the first board: {trial.reason}", file=sys.stderr)


def _limits_of(options: dict[str, Any]) -> dict[str, Any]:
    """As keywords of `solve`. Time and memory are always limited."""
    limits = Limits.checked(*(options[name] for name in LIMIT_OPTIONS))
    return {
        "max_states": limits.max_states,
        "max_memory": limits.max_memory or default_memory(),
        "timeout": limits.timeout or DEFAULT_TIMEOUT,
    }
