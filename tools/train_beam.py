"""Trains the networks that guide the beam search, and writes them to src/freecell/solver/weights/.

    python tools/train_beam.py [FAMILY ...]

A beam that wins has, in each layer, one position on its winning path. The network learns to tell that one
from rivals of the same layer. Each round plays new deals with the network so far and a wider beam, and then
trains on all the rounds. The result depends only on the seed, and on the rounding of NumPy's products.
"""

import argparse
import itertools
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import freecell
from freecell._core import BEAM_FEATURES, Network, Solver, training_samples
from freecell.solver.options import Rules
from freecell.solver.weights import portfolio_for
from weight_files import WEIGHTS, write_weights

LEGEND = "freecell/shortest/value_net.pxd explains each feature: its direct weight, then one for each unit."
FIRST_DEAL = 20_000_001  # Within the deals set aside for tuning, 10,000,001-40,000,000.
UNITS = 16
DETOUR = 800  # The core's score for one move.
LOG_ODDS_OF_DETOUR = 2.5
CANDIDATES = 16  # The position on the path, and its rivals.
EPOCHS = 10
BATCH = 128
LAYER, ON_PATH, SPENT, CYCLES, FIRST_FEATURE = range(5)  # The columns of a sample.
# Enough for a narrow beam to win most deals.
FIRST_GUESS = {
    "doomed": 400,
    "buried": 250,
    "disorder": 200,
    "free_cells": -450,
    "empty_columns": -900,
    "no_room": 400,
}

Weights = dict[str, Any]


class Family(NamedTuple):
    games: list[dict[str, Any]]  # The deals take turns among these rules.
    rounds: list[tuple[int, int]]  # The width, and how many deals.
    by_length: bool = True


FAMILIES = {
    "standard": Family([{}], [(32, 400), (128, 600), (1024, 900)]),
    "single_cards": Family([{}], [(32, 400), (256, 700)], by_length=False),
    "by_suit": Family(
        [{"game": game} for game in ("bakers", "bakers", "eight-off", "seahaven")], [(32, 600), (128, 1200)]
    ),
    "tight": Family(
        [{"game": "relaxed-seven"}, {"game": "forecell"}, {"cells": 3}, {"cells": 2}, {"columns": 7}],
        [(32, 600), (192, 1000)],
    ),
}


def starting_board(number: int, rules: dict[str, Any]) -> freecell.Board:
    """A deal, with any spares laid as the plain search would."""
    board = freecell.Board.deal(number, **rules)
    if any(board.spares):
        moves = iter(freecell.solve(board, max_states=10_000).moves or ())
        while any(board.spares):
            board.push(next(moves, board.legal_moves()[0]))
    return board


def choices_of(samples: np.ndarray, width: int, rng: np.random.Generator) -> list[np.ndarray]:
    """For each well-filled layer on the path, the position on the path and then some rivals."""
    choices = []
    for index in np.flatnonzero(samples[:, ON_PATH]):
        start, end = np.searchsorted(samples[:, LAYER], samples[index, LAYER] + np.arange(2))
        if end - start >= width // 2:
            choices.append(samples[[index, *rng.integers(start, end, CANDIDATES - 1)]])
    return choices


def fit(choices: np.ndarray, rng: np.random.Generator) -> tuple[Weights, float]:
    """Minimise the log loss of picking the first of each choice, with Adam. Return weights and loss."""
    inputs = choices[:, :, CYCLES:].astype(np.float32)
    detours = (choices[:, :, SPENT] - choices[:, :1, SPENT]) * np.float32(LOG_ODDS_OF_DETOUR)
    mean, spread = inputs.mean((0, 1)), inputs.std((0, 1)) + 0.3
    one = 1 + BEAM_FEATURES.index("one")
    mean[one], spread[one] = 0, 1
    inputs = (inputs - mean) / spread
    signs = np.repeat(np.float32([1, -1]), UNITS // 2)
    # The units do not see the cycles, so that the core can often skip counting them.
    hidden = rng.normal(0, 0.1, (len(BEAM_FEATURES), UNITS)).astype(np.float32)
    direct = np.zeros(inputs.shape[2], np.float32)
    moments = np.zeros((2, hidden.size + direct.size), np.float32)
    rates = np.repeat([0.02, 0.08], [hidden.size, direct.size])
    batches, step = len(inputs) // BATCH, 0
    for _ in range(EPOCHS):
        loss = 0.0
        for batch in np.array_split(rng.permutation(len(inputs)), batches):
            rows = inputs[batch].reshape(-1, len(direct))
            units = np.maximum(rows[:, 1:] @ hidden, 0)
            scores = (units @ signs + rows @ direct).reshape(len(batch), -1) + detours[batch]
            chances = np.exp(scores.min(1, keepdims=True) - scores)
            chances /= chances.sum(1, keepdims=True)
            loss -= float(np.log(chances[:, 0] + 1e-9).sum()) / len(inputs)
            chances[:, 0] -= 1
            slopes = -chances.reshape(-1) / len(batch)
            by_hidden = rows[:, 1:].T @ (np.outer(slopes, signs) * (units > 0)) + 3e-4 * hidden
            gradient = np.concatenate([by_hidden.ravel(), rows.T @ slopes + 1e-4 * direct])
            step += 1
            moments += [0.1 * (gradient - moments[0]), 0.01 * (gradient**2 - moments[1])]
            change = moments[0] / (np.sqrt(moments[1] / (1 - 0.99**step)) + 1e-7)
            change *= rates * (1 - step / (EPOCHS * batches))
            hidden -= change[: hidden.size].reshape(hidden.shape)
            direct -= change[hidden.size :]

    scale = DETOUR / LOG_ODDS_OF_DETOUR / spread
    table = np.column_stack([direct[1:] * scale[1:], hidden * scale[1:, None]]).round()
    table[one - 1] -= (mean[1:] @ table).round()
    table[one - 1, 0] = 0  # A constant changes no ranking.
    features = dict(zip(BEAM_FEATURES, map(tuple, table.astype(int).tolist()), strict=True))
    return {"cycle": max(round(float(direct[0] * scale[0])), 1), "features": features}, loss


def train(name: str, family: Family, seed: int) -> Weights:
    rng, solver = np.random.default_rng(seed), Solver()
    solver.configure(portfolio_for(Rules()), None, None, None, None)
    features = {feature: (FIRST_GUESS.get(feature, 0),) + (0,) * UNITS for feature in BEAM_FEATURES}
    weights: Weights = {"cycle": FIRST_GUESS["doomed"], "features": features}
    deals = zip(itertools.count(FIRST_DEAL), itertools.cycle(family.games))
    choices = []
    for width, count in family.rounds:
        network = Network(**weights)
        for number, rules in itertools.islice(deals, count):
            board = starting_board(number, rules)
            data = training_samples(solver, board, network, by_length=family.by_length, width=width)
            samples = np.frombuffer(data, np.int16).reshape(-1, FIRST_FEATURE + len(BEAM_FEATURES))
            choices += choices_of(samples, width, rng)
        weights, loss = fit(np.array(choices), rng)
        print(f"{name}: width {width}, {len(choices):,} choices, loss {loss:.3f}", file=sys.stderr)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the networks that guide the beam search.")
    parser.add_argument("families", nargs="*", metavar="FAMILY", help=f"{', '.join(FAMILIES)} (default: all)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder to write to")
    args = parser.parse_args()
    if unknown := set(args.families) - set(FAMILIES):
        parser.error(f"there is no family {unknown.pop()!r}")
    for name in args.families or FAMILIES:
        made_by = f"tools/train_beam.py {name} --seed {args.seed}"
        write_weights(args.out / f"beam-{name}.txt", train(name, FAMILIES[name], args.seed), made_by, LEGEND)


if __name__ == "__main__":
    main()
