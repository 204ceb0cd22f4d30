"""The figures of a comparison, as `bench --json` prints them, and its rows."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from freecell.benchmarking.entrant import Entrant
from freecell.benchmarking.ratios import Ratio, ratio_of
from freecell.benchmarking.speed import describe_machine, describe_times
from freecell.benchmarking.trial import OURS, WRONG, Trial
from freecell.benchmarking.turns import Heat
from freecell.solver.fields import VERDICTS
from freecell.solver.options import Goal, Rules

Figures = dict[str, Any]

_MOST_LISTED = 100
_MOST_NOISE = 0.1  # The standard error of a total time, as a share of it, above which it is not given.
_TRIAL_FIELDS = ("verdict", "decided", "length", "card_moves", "seconds", "memory", "limit", "reason")


def figures_of(heats: list[Heat], entrants: dict[str, Entrant], goal: Goal, limits: Figures) -> Figures:
    """The keys that `bench` gives without other solvers are all here, and describe ours."""
    solvers = {name: _solver_figures(name, entrant, heats) for name, entrant in entrants.items()}
    _rank(solvers, heats, goal)
    ours = [heat.trials[OURS] for heat in heats]
    rules = {heat.rules for heat in heats}
    labels = [heat.deal or heat.name for heat in heats]
    states = sum(trial.states or 0 for trial in ours)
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
        "limits": {name: None if limit == math.inf else limit for name, limit in limits.items()},
        "solvers": solvers,
        "rows": [row for heat in heats for row in rows_of(heat)],
    }


def rows_of(heat: Heat) -> Iterator[Figures]:
    for name, trial in heat.trials.items():
        fields = {key: getattr(trial, key) for key in _TRIAL_FIELDS}
        fields |= {"seconds": trial.resolved_seconds(), "states": trial.states}
        yield {"solver": name, **_board_of(heat), **fields}


def _solver_figures(name: str, entrant: Entrant, heats: list[Heat]) -> Figures:
    trials = [heat.trials[name] for heat in heats]
    verdicts = Counter(trial.verdict for trial in trials)
    by_time = sorted(trials, key=lambda trial: trial.seconds)
    has_median = by_time[(len(trials) - 1) // 2].resolved_seconds() is not None
    ratio = Ratio(None) if verdicts[WRONG] else _ratio(name, heats)
    failed = [heat for heat in heats if heat.trials[name].reason]
    return {
        **{verdict: verdicts[verdict] for verdict in (*VERDICTS, WRONG)},
        "decided": sum(trial.decided for trial in trials),
        "unconfirmed": sum(trial.unconfirmed for trial in trials),
        "seconds": _total(trials)[0] if _is_resolved(trials) else None,
        "median_seconds": statistics.median(trial.seconds for trial in trials) if has_median else None,
        "worst_seconds": by_time[-1].resolved_seconds() if _is_resolved(trials) else None,
        "startup_seconds": _mean(trial.startup for trial in trials),
        "includes_startup": entrant.includes_startup,
        "clock": "cpu" if entrant.has_cpu_time else "wall",
        "peak_memory": max(trial.memory or 0 for trial in trials) or None,
        "mean_length": _mean(trial.length for trial in trials),
        "mean_card_moves": _mean(trial.card_moves for trial in trials),
        "mean_states": _mean(trial.states for trial in trials),
        "ratio": ratio.value,
        "ratio_interval": list(ratio.interval) if ratio.interval and name != OURS else None,
        "limits": dict(Counter(trial.limit for trial in trials if trial.limit)),
        "wrong_answers": _listed(name, [heat for heat in failed if heat.trials[name].verdict == WRONG]),
        "failures": _listed(name, [heat for heat in failed if heat.trials[name].verdict != WRONG]),
    }


def _total(trials: list[Trial]) -> tuple[float, float]:
    """The sum of their times, and its standard error."""
    return sum(trial.seconds for trial in trials), math.hypot(*(trial.noise for trial in trials))


def _is_resolved(trials: list[Trial]) -> bool:
    seconds, noise = _total(trials)
    return noise <= _MOST_NOISE * seconds


def _ratio(name: str, heats: list[Heat]) -> Ratio:
    both = [heat.trials for heat in heats if heat.trials[name].decided and heat.trials[OURS].decided]
    if not _is_resolved([trials[name] for trials in both]):
        return Ratio(None)
    return ratio_of([(trials[name].seconds, trials[OURS].seconds) for trials in both])


def _rank(solvers: dict[str, Figures], heats: list[Heat], goal: Goal) -> None:
    """By boards decided; then, where short solutions are the goal, by length; then by time.

    Two solvers whose times differ by no more than their noise share a rank.
    """

    def standing(name: str, standard_errors: int) -> tuple[float, ...]:
        seconds, noise = _total([heat.trials[name] for heat in heats])
        length = solvers[name]["mean_length"] if goal.short else None
        return -solvers[name]["decided"], length or 0, seconds + standard_errors * noise

    at_worst = [standing(name, +2) for name, solver in solvers.items() if not solver[WRONG]]
    for name, solver in solvers.items():
        at_best = standing(name, -2)
        solver["rank"] = None if solver[WRONG] else 1 + sum(other < at_best for other in at_worst)


def _board_of(heat: Heat) -> Figures:
    return {"deal": heat.deal, "name": heat.name, **heat.rules._asdict()}


def _listed(name: str, heats: list[Heat]) -> list[Figures]:
    return [_board_of(heat) | {"reason": heat.trials[name].reason} for heat in heats[:_MOST_LISTED]]


def _mean(values: Iterable[float | None]) -> float | None:
    present = [value for value in values if value is not None]
    return statistics.fmean(present) if present else None
