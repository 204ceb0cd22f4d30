"""The figures of a comparison, as `bench --json` prints them, and its rows."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from freecell.benchmarking.judging import WRONG, Trial
from freecell.benchmarking.ratios import ratio_of
from freecell.benchmarking.solvers import OURS, Entrant
from freecell.benchmarking.speed import describe_machine, describe_times
from freecell.benchmarking.turns import Heat
from freecell.solver.fields import VERDICTS
from freecell.solver.options import LIMIT_OPTIONS, Goal, Limits, Rules

Figures = dict[str, Any]

_MOST_LISTED = 100
_TRIAL_FIELDS = ("verdict", "decided", "length", "card_moves", "seconds", "memory", "limit", "reason")


def take_off_startup(heats: list[Heat], entrants: dict[str, Entrant]) -> None:
    for heat in heats:
        for name, trial in heat.trials.items():
            trial.seconds = round(max(trial.seconds - (entrants[name].startup or 0.0), 0.0), 9)


def figures_of(heats: list[Heat], entrants: dict[str, Entrant], goal: Goal, limits: Limits) -> Figures:
    """The keys that `bench` gives without other solvers are all here, and describe ours."""
    solvers = {name: _solver_figures(name, entrant, heats) for name, entrant in entrants.items()}
    _rank(solvers, goal)
    ours = [heat.trials[OURS] for heat in heats]
    rules = {heat.rules for heat in heats}
    labels = [heat.deal or heat.name for heat in heats]
    states = sum(trial.states for trial in ours)
    return {
        "first_deal": labels[0],
        "last_deal": labels[-1],
        **(rules.pop()._asdict() if len(rules) == 1 else dict.fromkeys(Rules._fields)),
        "deals": len(heats),
        **{key: solvers[OURS][key] for key in (*VERDICTS, "mean_length")},
        **describe_times([trial.seconds for trial in ours], solvers[OURS]["seconds"], states, labels),
        "scaling": [],
        "fc_solve": {"skipped": "its range solver runs only beside ours alone, on one range of deals"},
        "machine": describe_machine(),
        "goal": goal._asdict(),
        "limits": {name: getattr(limits, name) for name in LIMIT_OPTIONS}
        | ({"timeout": None} if limits.timeout == float("inf") else {}),  # JSON has no infinity.
        "solvers": solvers,
    }


def rows_of(heats: Iterable[Heat]) -> Iterator[Figures]:
    for heat in heats:
        for name, trial in heat.trials.items():
            yield {"solver": name, **_board_of(heat), **{key: getattr(trial, key) for key in _TRIAL_FIELDS}}


def _solver_figures(name: str, entrant: Entrant, heats: list[Heat]) -> Figures:
    trials = [heat.trials[name] for heat in heats]
    verdicts = Counter(trial.verdict for trial in trials)
    times = [trial.seconds for trial in trials]
    pairs = ((heat.trials[name], heat.trials[OURS]) for heat in heats)
    ratio = ratio_of([(its.seconds, our.seconds) for its, our in pairs if its.decided and our.decided])
    has_ratio = not verdicts[WRONG]
    listed = [(heat, trial) for heat, trial in zip(heats, trials, strict=True) if trial.reason]
    return {
        "rank": None,
        **{verdict: verdicts[verdict] for verdict in (*VERDICTS, WRONG)},
        "decided": sum(trial.decided for trial in trials),
        "unconfirmed": sum(trial.unconfirmed for trial in trials),
        "seconds": sum(times),
        "median_seconds": statistics.median(times),
        "worst_seconds": max(times),
        "startup_seconds": entrant.startup,
        "clock": "cpu" if entrant.has_cpu_time else "wall",
        "peak_memory": max(trial.memory or 0 for trial in trials) or None,
        "mean_length": _mean(trial.length for trial in trials),
        "mean_card_moves": _mean(trial.card_moves for trial in trials),
        "ratio": ratio.value if has_ratio else None,
        "ratio_interval": list(ratio.interval) if has_ratio and ratio.interval and name != OURS else None,
        "limits": dict(Counter(trial.limit for trial in trials if trial.limit)),
        "wrong_answers": _listed(each for each in listed if each[1].verdict == WRONG),
        "failures": _listed(each for each in listed if each[1].verdict != WRONG),
    }


def _rank(solvers: dict[str, Figures], goal: Goal) -> None:
    """By boards decided; then, where short solutions are the goal, by length; then by time."""

    def standing(solver: Figures) -> tuple[float, ...]:
        return -solver["decided"], goal.short and (solver["mean_length"] or 0), solver["seconds"]

    honest = (solver for solver in solvers.values() if not solver[WRONG])
    for rank, solver in enumerate(sorted(honest, key=standing), 1):
        solver["rank"] = rank


def _board_of(heat: Heat) -> Figures:
    return {"deal": heat.deal, "name": heat.name, **heat.rules._asdict()}


def _listed(trials: Iterable[tuple[Heat, Trial]]) -> list[Figures]:
    return [_board_of(heat) | {"reason": trial.reason} for heat, trial in list(trials)[:_MOST_LISTED]]


def _mean(values: Iterable[int | None]) -> float | None:
    present = [value for value in values if value is not None]
    return statistics.fmean(present) if present else None
