"""Tune the exhaustive search's order with CMA-ES, and write it to freecell/weights/exhaustive/.

    python tools/tune_search.py               # every family of games
    python tools/tune_search.py standard      # one family; the others keep their weights

It trains on deals 10,000,001-40,000,000 alone, and minimises counts of work, never time, so a seed gives the
same weights on any run. It takes the winnable deals that the first greedy search fails.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import cma
import numpy as np

from freecell._core import Portfolio, Solver
from freecell.solver.many import Job, solve_with
from freecell.solver.options import Rules
from weight_files import parse_families, write_weights

TRAINING_DEALS = range(10_000_001, 40_000_001)

Case = tuple[Rules, int]  # And a deal.
Tree = Any  # Named whole numbers, in nested dicts and lists.


class Family(NamedTuple):
    games: list[Rules]
    deals: int  # How many to draw of each game.


FAMILIES = {
    "standard": Family([Rules()], 1_000_000),
    "few_cells": Family([Rules(cells=2), Rules(cells=1)], 3_000),
    "few_columns": Family([Rules(columns=7), Rules(columns=6)], 2_000),
    "kings_only": Family([Rules.checked("forecell")], 5_000),
    "by_suit": Family(
        [
            Rules.checked("bakers"),
            Rules.checked("seahaven"),
            Rules.checked("eight-off"),
        ],
        4_000,
    ),
}

# Where all tuning starts. freecell/search/weights.pxd says what each name means.
START = {
    "evaluation": {
        **{"head": 70, "head_rank": 6, "head_over_lower": 4, "head_over_own_suit": 20, "over_lower": 42},
        **{"over_safe": 22, "over_next": 10, "grounded_rank": 14, "movable_head": -8, "per_card_out": 110},
        **{"room": [70, 10, -30, -40, -50, -110], "empty_column": 44, "cell_high": 20, "cell_soon": 0},
    },
    "staleness": 1000,
}

POPULATION = 48
EXHAUSTIVE_GENERATIONS = 40
EXHAUSTIVE_CASES = 5
EASY_STATES = 120  # About what the first greedy search may store.
EXHAUSTIVE_STATES = 8_000  # The most that an exhaustive search may store while it is being tuned.

solver = Solver()


def play(max_states: int, cases: Sequence[Case], **searches: Any) -> tuple[list[bool], list[int]]:
    """Return which cases were won, and the states that each took."""
    won, states = {}, {}
    for game in dict.fromkeys(game for game, _ in cases):
        solver.configure(max_states, portfolio=Portfolio(game, phases=[], **searches))
        group = [case for case in cases if case[0] == game]
        rows = solve_with(solver, [deal for _, deal in group], Job(game))
        won.update(zip(group, [verdict == "solved" for verdict in rows.values("verdict")], strict=True))
        states.update(zip(group, rows.values("states"), strict=True))
    return [won[case] for case in cases], [states[case] for case in cases]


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


def tune_exhaustive(pool: list[Case], rng: random.Random) -> Tree:
    """Order the exhaustive search to reach wins early. On a lost game the order makes no difference."""

    def cost(weights: Tree, cases: list[Case]) -> float:
        return sum(map(math.log1p, play(EXHAUSTIVE_STATES, cases, greedy=[], exhaustive=weights)[1]))

    return minimise(cost, START, pool, EXHAUSTIVE_CASES, EXHAUSTIVE_GENERATIONS, rng)


def tune_family(name: str, family: Family, seed: int) -> Tree:
    rng = random.Random(f"{name} {seed}")
    pool = []
    for game in family.games:
        cases = [(game, deal) for deal in rng.sample(TRAINING_DEALS, family.deals)]
        won, states = play(2 * EXHAUSTIVE_STATES, cases, exhaustive=START)
        pool += [case for i, case in enumerate(cases) if won[i] and states[i] > EASY_STATES]
    return tune_exhaustive(pool, rng)


def main() -> None:
    args = parse_families(__doc__, FAMILIES)
    for name in args.families or FAMILIES:
        made_by = f"tools/tune_search.py {name} --seed {args.seed}"
        write_weights(
            f"exhaustive/{name}",
            tune_family(name, FAMILIES[name], args.seed),
            made_by,
            args.out,
        )


if __name__ == "__main__":
    main()
