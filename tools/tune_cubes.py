"""Tunes the order of the best-first search over cubes, and writes freecell/weights/cubes.json.

CMA-ES minimises the states stored on winnable deals of the tuning range that the greedy searches fail, so a
seed repeats it. The weights change how soon a win is found, never a verdict.
"""

import argparse
import math
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path

import cma

from freecell import Board, solve
from freecell._core import Portfolio, Solver
from freecell.solver.options import ANY_WIN, Rules
from freecell.solver.outcome import Outcome
from weight_files import WEIGHTS, write_weights

FIRST_DEAL = 10_000_001
TIGHT_RULES = [Rules(cells=0), Rules(cells=1), Rules(cells=2), Rules(cells=3), Rules(columns=6)]
EASY_STATES = 4_000
MOST_STATES = 60_000
START = {
    "dealt": 20,
    "over_lower": 20,
    "over_next": 8,
    "home": -10,
    "parked": 20,
    "parked_high": 5,
    "empty_column": -30,
    "grounded": 5,
    "grounded_low": 10,
    "settled": 10,
    "nothing_new": 100,
    "same_stratum": 60,
    "same_dealt": 40,
    "same_ground": 10,
}
SCALES = [max(abs(weight), 16) for weight in START.values()]


def hard_wins(rules: Rules) -> Iterator[Board]:
    for board in map(rules.deal, count(FIRST_DEAL)):
        result = solve(board, max_states=4 * MOST_STATES)
        if result.verdict == "solved" and result.states > EASY_STATES:
            yield board


def weights_at(point: Sequence[float]) -> dict[str, int]:
    return {name: round(START[name] + scale * x) for name, scale, x in zip(START, SCALES, point, strict=True)}


def cost(weights: dict[str, int], boards: Sequence[Board]) -> float:
    """The mean root of the states, with a search that gave up counted at three times its limit."""
    solver, total = Solver(), 0.0
    for board in boards:
        portfolio = Portfolio(Rules.of(board), greedy=[], phases=[(0, 1, 0, MOST_STATES)], cubes=weights)
        solver.configure(MOST_STATES, portfolio=portfolio)
        found = Outcome(*solver.solve(board, ANY_WIN))
        total += math.sqrt(3 * found.states if found.limit else found.states)
    return total / len(boards)


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=160, help="for each set of rules")
    parser.add_argument("--generations", type=int, default=32)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder to write to")
    args = parser.parse_args(words)
    # Wins with no cell are rare, and slow to collect.
    pools = [list(islice(hard_wins(rules), args.deals // (1 if rules.cells else 4))) for rules in TIGHT_RULES]
    strategy = cma.CMAEvolutionStrategy([0.0] * len(START), 0.6, {"seed": args.seed, "verbose": -9})
    for generation in range(args.generations):
        boards = [board for pool in pools for board in pool[generation % 8 :: 8] or pool]
        points = strategy.ask()
        costs = [cost(weights_at(point), boards) for point in points]
        strategy.tell(points, costs)
        print(f"generation {generation}: {sorted(costs)[len(costs) // 2]:.1f}", flush=True)
    made_by = f"tools/tune_cubes.py --deals {args.deals} --generations {args.generations} --seed {args.seed}"
    write_weights("cubes", weights_at(strategy.result.xfavorite), made_by, args.out)


if __name__ == "__main__":
    main()
