"""Tunes a batch's evaluation, and writes src/freecell/batch/weights/.

CMA-ES maximises the cards that greedy playouts take home on deals of the tuning range, so a seed repeats it.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import cma

from freecell import BoardBatch

WEIGHTS = Path(__file__).resolve().parent.parent / "src/freecell/batch/weights"
TUNING_DEALS = range(10_000_001, 40_000_001)
GAMES = {"by_colour": ["freecell"], "by_suit": ["bakers", "eight-off", "seahaven"]}
# freecell/simulation/static_evaluation.pxd says what each weight means.
START = {
    "card_out": 100,
    "breaks": 50,
    "break_rank": 20,
    "movable_break": -50,
    "over_next": 30,
    "grounded_rank": 10,
    "empty_column": 20,
    "cell_rank": 20,
    "cell_soon": 10,
}
ROOM = [300, 0, -50, -100, -100, -150]
FIRST_GUESS = [*START.values(), *ROOM]


def weights_at(point: Sequence[float]) -> dict[str, Any]:
    values = [round(guess + max(abs(guess), 12) * x) for guess, x in zip(FIRST_GUESS, point, strict=True)]
    return dict(zip(START, values, strict=False)) | {"room": values[len(START) :]}


def mean_home(weights: dict[str, Any], games: list[str], deals: int, seed: int) -> float:
    with patch("freecell.batch._settings.evaluation_weights", return_value=weights):
        batches = [BoardBatch(deals // len(games), game, seed=seed, deals=TUNING_DEALS) for game in games]
    return sum(int(batch.playouts("greedy", max_steps=250).cards_home.sum()) for batch in batches) / deals


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=900, help="for each try")
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder to write to")
    args = parser.parse_args(words)
    for family, games in GAMES.items():
        strategy = cma.CMAEvolutionStrategy([0.0] * len(FIRST_GUESS), 0.4, {"seed": args.seed, "verbose": -9})
        for generation in range(args.generations):
            points = strategy.ask()
            scores = [mean_home(weights_at(point), games, args.deals, generation) for point in points]
            strategy.tell(points, [-score for score in scores])
            print(f"{family}, generation {generation}: {sum(scores) / len(scores):.1f} cards", flush=True)
        weights = weights_at(strategy.result.xfavorite)
        (args.out / f"{family}.json").write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
