"""Trains the networks that guide the beam search, and writes them to freecell/weights/beam/.

    python tools/train_beam.py [FAMILY ...]

A beam that wins has, in each layer, one position on its winning path. The value network learns to tell that
one from rivals of the same layer, and the policy to guess the network's scores. Each round plays new deals
with the weights so far and a wider beam, and trains afresh on those alone. The result depends only on the
seed, and on the rounding of NumPy's products.
"""

import argparse
import itertools
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import freecell
from freecell._core import BEAM_FEATURES, MOVE_FEATURES, Solver, training_samples
from weight_files import WEIGHTS, write_weights

FIRST_DEAL = 20_000_001  # Within the deals set aside for tuning, 10,000,001-40,000,000.
UNITS = 16
DETOUR = 800  # The core's score for one move.
LOG_ODDS_OF_DETOUR = 3.3
CANDIDATES = 16  # The position on the path, and its rivals.
EPOCHS = 6
BATCH = 256
MOVE_CLASSES = 12
POLICY_WIDTH = 8
EXPECTILE = 0.1  # The policy leans to hope: a good move that is never made costs more than a bad one that is.
LAYER, ON_PATH, SPENT, FIRST_FEATURE = range(4)  # The columns of a position's sample.
CLASS, CHANGE, FIRST_MOVE_FEATURE = range(3)  # Of a move's.
# Enough for a narrow beam to win most deals.
FIRST_GUESS = {
    "doomed": 400,
    "cycles": 400,
    "buried": 250,
    "buried_disorder": 200,
    "free_cells": -450,
    "empty_columns": -900,
    "no_room": 400,
}

Table = dict[str, list[int]]


class Family(NamedTuple):
    games: list[dict[str, Any]]  # The deals take turns among these rules.
    rounds: list[tuple[int, int]]  # The width, and how many deals.
    by_length: bool = True
    policy_deals: int = 150


FAMILIES = {
    "standard": Family([{}], [(64, 500), (256, 1000), (512, 4000)]),
    "single_cards": Family([{}], [(64, 500), (256, 1800)], by_length=False),
    "by_suit": Family(
        [{"game": game} for game in ("bakers", "bakers", "eight-off", "seahaven")], [(32, 800), (160, 3000)]
    ),
    "tight": Family(
        [{"game": "relaxed-seven"}, {"game": "forecell"}, {"cells": 3}, {"cells": 2}, {"columns": 7}],
        [(64, 800), (256, 2500)],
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


def choices_of(samples: np.ndarray, width: int, rng: np.random.Generator) -> np.ndarray:
    """For each well-filled layer on the path, the position on the path and then some rivals."""
    path, layers = np.flatnonzero(samples[:, ON_PATH]), np.ascontiguousarray(samples[:, LAYER])
    starts, ends = (np.searchsorted(layers, layers[path], side) for side in ("left", "right"))
    rivals = rng.integers(starts, ends, (CANDIDATES - 1, len(path)))
    chosen: np.ndarray = samples[np.vstack([path, rivals]).T[ends - starts >= width // 2]]
    return chosen


def fit_value(choices: np.ndarray, rng: np.random.Generator) -> tuple[Table, float]:
    """Minimise the log loss of picking the first of each choice, with Adam. Return weights and loss."""
    detours = (choices[:, :, SPENT] - choices[:, :1, SPENT]) * np.float32(LOG_ODDS_OF_DETOUR)
    counts = choices[:, -1, FIRST_FEATURE:]
    mean, spread = counts.mean(0).astype(np.float32), counts.std(0).astype(np.float32) + 0.3
    one = BEAM_FEATURES.index("one")
    mean[one], spread[one] = 0, 1
    signs = np.repeat(np.float32([1, -1]), UNITS // 2)
    hidden = rng.normal(0, 0.1, (len(BEAM_FEATURES), UNITS)).astype(np.float32)
    direct = np.zeros(len(BEAM_FEATURES), np.float32)
    moments = np.zeros((2, hidden.size + direct.size), np.float32)
    rates = np.repeat([0.02, 0.08], [hidden.size, direct.size])
    batches, step = len(choices) // BATCH, 0
    for _ in range(EPOCHS):
        loss = 0.0
        for batch in np.array_split(rng.permutation(len(choices)), batches):
            rows = (choices[batch, :, FIRST_FEATURE:].reshape(-1, len(direct)) - mean) / spread
            units = np.maximum(rows @ hidden, 0)
            scores = (units @ signs + rows @ direct).reshape(len(batch), -1) + detours[batch]
            chances = np.exp(scores.min(1, keepdims=True) - scores)
            chances /= chances.sum(1, keepdims=True)
            loss -= float(np.log(chances[:, 0] + 1e-9).sum()) / len(choices)
            chances[:, 0] -= 1
            slopes = -chances.reshape(-1) / len(batch)
            by_hidden = rows.T @ (slopes[:, None] * (units > 0)) * signs + 5e-4 * hidden
            gradient = np.concatenate([by_hidden.ravel(), rows.T @ slopes + 1e-4 * direct])
            step += 1
            moments += [0.1 * (gradient - moments[0]), 0.01 * (gradient**2 - moments[1])]
            change = moments[0] / (np.sqrt(moments[1] / (1 - 0.99**step)) + 1e-7)
            change *= rates * (1 - step / (EPOCHS * batches))
            hidden -= change[: hidden.size].reshape(hidden.shape)
            direct -= change[hidden.size :]

    scale = DETOUR / LOG_ODDS_OF_DETOUR / spread
    table = (np.column_stack([direct, hidden]) * scale[:, None]).round()
    table[one] -= (mean @ table).round()
    table[one, 0] = 0  # A constant changes no ranking.
    return named(BEAM_FEATURES, table), loss


def fit_policy(samples: np.ndarray) -> Table:
    """For each class of move, regress the change in score on the features, by reweighted least squares."""
    table = np.zeros((len(MOVE_FEATURES), MOVE_CLASSES))
    for move_class in range(MOVE_CLASSES):
        moves = samples[samples[:, CLASS] == move_class].astype(float)
        inputs, changes, shares = moves[:, FIRST_MOVE_FEATURE:], moves[:, CHANGE], np.ones(len(moves))
        for _ in range(5):
            weighted = inputs.T * shares
            weights = np.linalg.solve(weighted @ inputs + np.eye(len(table)), weighted @ changes)
            shares = np.where(changes < inputs @ weights, 1 - EXPECTILE, EXPECTILE)
        table[:, move_class] = weights
    return named(MOVE_FEATURES, table)


def named(names: tuple[str, ...], table: np.ndarray) -> Table:
    return dict(zip(names, table.round().astype(int).tolist(), strict=True))


def as_the_core_holds(weights: dict[str, Table]) -> dict[str, Any]:
    """The BeamWeights of freecell/shortest/beam.pxd."""
    rows, policy = weights["features"].values(), weights["policy"]
    return {
        "value": {"direct": [row[0] for row in rows], "hidden": [row[1:] for row in rows]},
        "policy": {"by_class": [{name: policy[name][i] for name in policy} for i in range(MOVE_CLASSES)]},
    }


def train(name: str, family: Family, seed: int) -> dict[str, Any]:
    rng, solver = np.random.default_rng(seed), Solver()
    deals = zip(itertools.count(FIRST_DEAL), itertools.cycle(family.games))
    weights = {
        "features": {feature: [FIRST_GUESS.get(feature, 0)] + [0] * UNITS for feature in BEAM_FEATURES},
        "policy": {feature: [0] * MOVE_CLASSES for feature in MOVE_FEATURES},
    }

    def play(width: int, count: int, of_moves: bool) -> Iterator[bytes]:
        network = as_the_core_holds(weights)
        for number, rules in itertools.islice(deals, count):
            board = starting_board(number, rules)
            yield training_samples(
                solver, board, network, by_length=family.by_length, width=width, of_moves=of_moves
            )

    def refit_policy() -> None:
        samples = np.frombuffer(b"".join(play(POLICY_WIDTH, family.policy_deals, of_moves=True)), np.intc)
        weights["policy"] = fit_policy(samples.reshape(-1, FIRST_MOVE_FEATURE + len(MOVE_FEATURES)))

    refit_policy()
    for width, count in family.rounds:
        choices = []
        for data in play(width, count, of_moves=False):
            samples = np.frombuffer(data, np.int16).reshape(-1, FIRST_FEATURE + len(BEAM_FEATURES))
            choices.append(choices_of(samples, width, rng))
        weights["features"], loss = fit_value(np.concatenate(choices), rng)
        refit_policy()
        print(f"{name}: width {width}, loss {loss:.3f}", file=sys.stderr)
    return as_the_core_holds(weights)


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
        write_weights(f"beam/{name}", train(name, FAMILIES[name], args.seed), made_by, args.out)


if __name__ == "__main__":
    main()
