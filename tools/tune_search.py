"""Tune the searches' weights with CMA-ES, and write them to src/freecell/solver/weights/.

    python tools/tune_search.py               # every family of games
    python tools/tune_search.py standard      # one family; the others keep their weights

It trains on deals 10,000,001-40,000,000 alone, and minimises counts of work, never time, so a seed gives the
same weights on any run. Each greedy search is tuned on the deals that the greedy searches before it fail.
"""

from __future__ import annotations

import argparse
import math
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cma
import numpy as np

from freecell._core import Portfolio, Solver
from freecell.solver.many import Job, solve_in_core
from freecell.solver.options import Rules
from weight_files import WEIGHTS, write_weights

TRAINING_DEALS = range(10_000_001, 40_000_001)

Case = tuple[Rules, int]  # And a deal.
Tree = Any  # Named whole numbers, in nested dicts and lists.


class Slot(NamedTuple):
    states: int  # The most that the greedy search may store.
    penalty: int  # The effort that a failure is taken to cost in later slots.
    cases: int  # In each generation.
    generations: int


class Family(NamedTuple):
    games: list[Rules]
    deals: int  # How many to draw of each game.
    slots: list[Slot]


SHORT = [Slot(60, 4_000, 30, 120), Slot(150, 12_000, 14, 100), Slot(400, 40_000, 6, 80)]
LONG = [
    Slot(36, 1_100, 200, 400),
    Slot(50, 2_500, 100, 250),
    Slot(70, 5_000, 60, 200),
    Slot(100, 10_000, 36, 160),
    Slot(160, 20_000, 20, 140),
    Slot(260, 35_000, 12, 120),
    Slot(500, 50_000, 8, 100),
]
FAMILIES = {
    "standard": Family([Rules()], 2_000_000, LONG),
    "few_cells": Family([Rules(cells=2), Rules(cells=1)], 3_000, SHORT),
    "few_columns": Family([Rules(columns=7), Rules(columns=6)], 2_000, SHORT),
    "kings_only": Family([Rules.checked("forecell")], 5_000, SHORT),
    "by_suit": Family(
        [
            Rules.checked("bakers"),
            Rules.checked("seahaven"),
            Rules.checked("eight-off"),
        ],
        4_000,
        SHORT[:2],
    ),
}

# Each greedy search takes whichever of these does best before its weights are tuned.
AUTO_MOVES = [
    {"home_margin": home_margin, "move_runs": move_runs, "table_room": table_room}
    for home_margin in (0, 3, 4)
    for move_runs, table_room in ((0, 0), (1, 4), (1, 5), (1, 99))
]

# Where all tuning starts. freecell/search/weights.pxd says what each name means.
START = {
    "position": {
        **{"head": 70, "head_rank": 6, "head_over_lower": 4, "head_over_own_suit": 20, "over_lower": 42},
        **{"over_safe": 22, "over_next": 10, "grounded_rank": 14, "movable_head": -8, "per_card_out": 110},
        **{"room": [70, 10, -30, -40, -50, -110], "empty_column": 44, "cell_high": 20, "cell_soon": 0},
    },
    "move": {
        **{"room": [1600, 880, 400, -110, -420, -900], "urgency": 120, "park": 20, "cell_high": 40},
        **{"cell_soon": -40, "home": 0, "home_unsafe": 20, "home_chain": -300, "build_rank": -22},
        **{"to_table": 400, "to_table_rank": -38, "from_cell": 0, "shift": 430, "empties": -280},
        **{"frees_home": -650, "nears_home": -24, "frees_head": -400, "frees_parent": -350},
        **{"brings_parent": -200, "near_stage": -2000, "table_stage": -450, "far_stage": 200},
        "stage_room": [2000, 1200, 300, -400, -850, -1300],
    },
}
START_STALENESS = 1000

POPULATION = 48
EXHAUSTIVE_GENERATIONS = 40
EXHAUSTIVE_CASES = 5
EXHAUSTIVE_STATES = 8_000  # The most that a exhaustive search may store while it is being tuned.

solver = Solver()


def play(portfolio: Portfolio, max_states: int, cases: Sequence[Case]) -> tuple[list[bool], list[int], int]:
    """Return which cases were won, the states that each took, and the greedy searches' total effort."""
    solver.configure(portfolio, max_states, None, None, None)
    effort, won, states = solver.effort, {}, {}
    for game in dict.fromkeys(game for game, _ in cases):
        group = [case for case in cases if case[0] == game]
        rows = solve_in_core(solver, [deal for _, deal in group], Job(game))
        won.update(zip(group, [verdict == "solved" for verdict in rows.values("verdict")], strict=True))
        states.update(zip(group, rows.values("states"), strict=True))
    return [won[case] for case in cases], [states[case] for case in cases], solver.effort - effort


def leaves(tree: Tree) -> Iterator[int]:
    if isinstance(tree, int):
        yield tree
    else:
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from leaves(branch)


def refill(tree: Tree, values: Iterator[int]) -> Tree:
    if isinstance(tree, dict):
        return {name: refill(branch, values) for name, branch in tree.items()}
    return [next(values) for _ in tree] if isinstance(tree, list) else next(values)


def minimise(
    cost: Callable[[Tree, list[Case]], float],
    start: Tree,
    pool: list[Case],
    cases: int,
    generations: int,
    rng: random.Random,
) -> Tree:
    """Each generation meets fresh cases, so nothing is learnt by heart; but that makes the costs noisy.

    So the step size is held fixed, since noise would inflate it, and the answer is an average of means.
    """
    origin = np.array(list(leaves(start)), dtype=float)
    scale = np.maximum(np.abs(origin) / 4, 6)

    def weights(point: Any) -> Tree:
        return refill(start, iter(np.rint(origin + scale * point).astype(int).tolist()))

    options = {"popsize": POPULATION, "seed": rng.randrange(1, 2**31), "CMA_diagonal": True}
    strategy = cma.CMAEvolutionStrategy(
        np.zeros(len(origin)), 1.0, options | {"AdaptSigma": False, "CMA_cmean": 0.6, "verbose": -9}
    )
    means = []
    for _ in range(generations):
        sample, points = rng.sample(pool, min(cases, len(pool))), strategy.ask()
        strategy.tell(points, [cost(weights(point), sample) for point in points])
        means.append(strategy.mean.copy())
    return weights(np.mean(means[len(means) * 2 // 3 :], axis=0))


def tune_greedy(slot: Slot, pool: list[Case], rng: random.Random) -> tuple[Tree, list[Case]]:
    """Return the tuned greedy search, and the cases that it fails.

    Each starts from START, not from the one before it, so that they fail on different deals.
    """

    def run(config: Tree, cases: list[Case]) -> tuple[list[bool], int]:
        won, _, effort = play(Portfolio([config], START["position"], 0), slot.states, cases)
        return won, effort

    def cost(config: Tree, cases: list[Case]) -> float:
        won, effort = run(config, cases)
        return effort + slot.penalty * won.count(False)

    sample = rng.sample(pool, min(len(pool), 60 * slot.cases))
    choices = [{"states": slot.states, "auto_moves": auto_moves} for auto_moves in AUTO_MOVES]
    fixed = min(choices, key=lambda choice: cost(choice | START, sample))
    config = fixed | minimise(
        lambda weights, cases: cost(fixed | weights, cases), START, pool, slot.cases, slot.generations, rng
    )
    return config, [case for case, won in zip(pool, run(config, pool)[0], strict=True) if not won]


def tune_exhaustive(pool: list[Case], rng: random.Random) -> Tree:
    """Order the exhaustive search to reach wins early. On a lost game the order makes no difference."""

    def cost(weights: Tree, cases: list[Case]) -> float:
        return sum(map(math.log1p, play(Portfolio([], **weights), EXHAUSTIVE_STATES, cases)[1]))

    start = {"exhaustive": START["position"], "staleness": START_STALENESS}
    return minimise(cost, start, pool, EXHAUSTIVE_CASES, EXHAUSTIVE_GENERATIONS, rng)


def tune_family(name: str, family: Family, seed: int) -> Tree:
    rng = random.Random(f"{name} {seed}")
    pool = [(game, deal) for game in family.games for deal in rng.sample(TRAINING_DEALS, family.deals)]
    quick = {"states": 100, "auto_moves": {"home_margin": 3, "move_runs": 1, "table_room": 5}} | START
    sieve = Portfolio([quick], START["position"], START_STALENESS)
    pool = [case for case, won in zip(pool, play(sieve, EXHAUSTIVE_STATES, pool)[0], strict=True) if won]
    greedy = []
    for slot in family.slots:
        before = len(pool)
        config, pool = tune_greedy(slot, pool, rng)
        greedy.append(config)
        print(
            f"{name}: greedy search {len(greedy)} fails {len(pool):,} of {before:,} winnable deals",
            flush=True,
        )
    return {"greedy": greedy} | tune_exhaustive(pool, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("families", nargs="*", metavar="FAMILY", help=", ".join(FAMILIES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder to write to")
    args = parser.parse_args()
    if unknown := set(args.families) - set(FAMILIES):
        parser.error(f"there is no family {min(unknown)!r}")
    for name in args.families or FAMILIES:
        made_by = f"tools/tune_search.py {name} --seed {args.seed}"
        write_weights(
            args.out / f"search-{name}.txt",
            tune_family(name, FAMILIES[name], args.seed),
            made_by,
            "freecell/search/weights.pxd explains each name.",
        )


if __name__ == "__main__":
    main()
