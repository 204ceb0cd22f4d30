"""Tune the order of the search over cubes with CMA-ES, and write it to freecell/weights/cubes/.

    python tools/tune_cubes.py              # every family of games
    python tools/tune_cubes.py by_suit      # one family; the others keep their weights

It takes the winnable deals from 10,000,001 on that the greedy searches fail, and minimises counts of states,
never time, so a seed repeats it. The weights change how soon a win is found, never a verdict.
"""

import random
from collections.abc import Sequence
from typing import Any

import cma
import numpy as np

from freecell._core import Portfolio, Solver
from freecell.solver.many import Job, solve_with
from freecell.solver.options import Rules
from weight_files import parse_families, write_weights

FIRST_DEAL = 10_000_001
# For each game of a family, how many deals to look through.
FAMILIES = {
    "by_colour": {
        Rules(): 300_000,
        Rules(cells=3): 20_000,
        Rules(cells=2): 4_000,
        Rules(columns=6): 2_000,
        Rules.checked("forecell"): 4_000,
    },
    "few_cells": {Rules(cells=1): 6_000, Rules(cells=0): 200_000},
    "by_suit": {Rules.checked(game): 10_000 for game in ("bakers", "seahaven", "eight-off")},
}
# Where tuning starts. freecell/symbolic/cube_cost.pxd says what each name means.
START = {
    **{"head": 40, "head_rank": 2, "head_over_lower": 10, "head_over_own_suit": 10},
    **{"over_next": 4, "over_safe": 4, "next_covered": 10, "top_covered": 20, "top_movable": -5, "home": -55},
    **{"empty_column": -30, "parked_rank": 2, "parked_soon": 0, "grounded_rank": 8, "settled": 7},
    **{"nothing_new": 280, "same_stratum": 0, "same_dealt": 60, "same_ground": 30},
}
START_ROOM = [60, 10, -25, -40, -60]
POPULATION = 20
GENERATIONS = 50
DEALS_A_GENERATION = 40
EASY_STATES = 800  # The greedy searches win most deals in fewer.
MOST_STATES = 10_000

solver = Solver()


def hard_wins(rules: Rules, count: int) -> list[int]:
    solver.configure(3 * MOST_STATES)
    deals = range(FIRST_DEAL, FIRST_DEAL + count)
    rows = solve_with(solver, deals, Job(rules))
    found = zip(deals, rows.values("verdict"), rows.values("states"), strict=True)
    return [deal for deal, verdict, states in found if verdict == "solved" and states > EASY_STATES]


def weights_at(point: Any) -> dict[str, Any]:
    start = np.array([*START.values(), *START_ROOM])
    values = np.rint(start + point * np.maximum(abs(start) / 2, 6)).astype(int).tolist()
    return dict(zip(START, values, strict=False)) | {"room": values[len(START) :]}


def cost(weights: dict[str, Any], deals: dict[Rules, list[int]]) -> float:
    """The sum of the roots of the states, with a search that gave up counted at three times its limit."""
    states = []
    for rules, numbers in deals.items():
        solver.configure(MOST_STATES, portfolio=Portfolio(rules, greedy=[], cubes=weights))
        states += solve_with(solver, numbers, Job(rules)).values("states")
    return float(np.sqrt([3 * count if count == MOST_STATES else count for count in states]).sum())


def tune(family: dict[Rules, int], seed: int) -> dict[str, Any]:
    """Each generation meets fresh deals, so nothing is learnt by heart; but that makes the costs noisy.

    So the step size is held fixed, since noise would inflate it, and the answer is an average of means.
    """
    pools: dict[Rules, Sequence[int]] = {rules: hard_wins(rules, count) for rules, count in family.items()}
    options = {"popsize": POPULATION, "seed": seed, "CMA_diagonal": True, "AdaptSigma": False, "verbose": -9}
    strategy = cma.CMAEvolutionStrategy(np.zeros(len(START) + len(START_ROOM)), 0.7, options)
    rng, share, means = random.Random(seed), DEALS_A_GENERATION // len(pools), []
    for _ in range(GENERATIONS):
        deals = {rules: rng.sample(pool, min(share, len(pool))) for rules, pool in pools.items()}
        points = strategy.ask()
        strategy.tell(points, [cost(weights_at(point), deals) for point in points])
        means.append(strategy.mean.copy())
    return weights_at(np.mean(means[len(means) * 2 // 3 :], axis=0))


def main() -> None:
    args = parse_families(__doc__, FAMILIES)
    for name in args.families or FAMILIES:
        made_by = f"tools/tune_cubes.py {name} --seed {args.seed}"
        write_weights(f"cubes/{name}", tune(FAMILIES[name], args.seed), made_by, args.out)


if __name__ == "__main__":
    main()
