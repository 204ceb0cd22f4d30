"""Train the greedy searches' networks, and write them to freecell/weights/greedy/.

    python tools/train_policy.py              # every family of games
    python tools/train_policy.py by_suit      # one family; the others keep their weights

A network learns from its own searches, on deals 10,000,001-40,000,000 alone. At first it imitates the best of
its wins; as training goes on, it is more and more rewarded for winning with little work. Work is a count,
never a time, so a seed gives the same weights on any run.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from freecell._core import POLICY_SHAPE, PolicyTrainer, Portfolio, Solver
from freecell.solver.many import Job, solve_with
from freecell.solver.options import Rules
from weight_files import WEIGHTS, parse_families, read_weights, write_weights

TRAINING_DEALS = (10_000_001, 40_000_001)

Search = dict[str, Any]  # A GreedyConfig of freecell/search/weights.pxd.


class Course(NamedTuple):
    states: int  # The most that a search may store while it learns.
    steps: int
    deals: int  # In each step.
    sieved: int = 0  # If not 0, it learns from those of so many deals that the stage before it finds hard.
    move_price: float = 0.1


class Stage(NamedTuple):
    states: int
    tries: int
    auto_moves: tuple[int, int, int]
    course: Course


class Family(NamedTuple):
    games: list[Rules]  # The steps take them in turn.
    stages: list[Stage]


def games(*names: str) -> list[Rules]:
    return [Rules.checked(name) for name in names]


# Each stage starts from the network before it, and each later family from the first of `standard`.
# A first stage makes bold automatic moves, which win most games soon and lose some. A second does not.
FAMILIES = {
    "standard": Family(
        [Rules()] * 21 + [Rules(cells=3), Rules(cells=6), Rules(columns=9, cells=3)],
        [
            Stage(120, 1, (4, 1, 4), Course(40, 6000, 96, move_price=0.35)),
            Stage(400, 2, (3, 0, 0), Course(80, 1200, 24, sieved=200_000)),
        ],
    ),
    "few_cells": Family(
        [Rules(cells=2)],
        [Stage(100, 1, (4, 1, 3), Course(60, 1000, 24)), Stage(500, 1, (3, 0, 0), Course(120, 600, 16))],
    ),
    "few_columns": Family(
        [Rules(columns=7), Rules(columns=7), Rules(columns=6)],
        [Stage(120, 1, (4, 1, 4), Course(60, 1000, 24)), Stage(700, 2, (3, 0, 0), Course(120, 600, 16))],
    ),
    "unlimited_runs": Family(
        games("relaxed-seven"),
        [
            Stage(80, 30, (4, 1, 4), Course(60, 1500, 32, move_price=0.35)),
            Stage(300, 40, (3, 0, 0), Course(120, 600, 16, sieved=40_000)),
        ],
    ),
    "kings_only": Family(
        games("forecell"),
        [Stage(80, 1, (3, 1, 1), Course(60, 1000, 24)), Stage(1000, 3, (3, 0, 0), Course(150, 1000, 16))],
    ),
    "by_suit": Family(
        games("bakers"),
        [Stage(60, 1, (0, 1, 4), Course(60, 1000, 24)), Stage(200, 1, (0, 0, 0), Course(150, 1000, 16))],
    ),
    "by_suit_kings_only": Family(
        games("seahaven", "seahaven", "seahaven", "eight-off"),
        [Stage(150, 1, (0, 0, 0), Course(120, 2000, 16))],
    ),
}

NOISE = 48
RATE = 1.2  # Adam's, in steps of a weight.
OUTPUT_RATE = 0.3  # As a share of that.
DECAY = 0.0005
REINFORCE = 4.0  # Over the price of a failure.


def random_net(rng: np.random.Generator) -> Any:
    """Half of its units raise the cost, and half lower it: the latter more, so that searches dive."""
    net = rng.normal(2, 3, POLICY_SHAPE)
    net[-1] = np.resize([30, -33], POLICY_SHAPE[1])
    return net


def search_of(stage: Stage, net: Any) -> Search:
    *rows, output = np.rint(net).astype(int).tolist()
    return {
        "states": stage.states,
        "tries": stage.tries,
        "noise": NOISE,
        "auto_moves": dict(zip(("home_margin", "move_runs", "table_room"), stage.auto_moves, strict=True)),
        "net": {"rows": rows, "output": output},
    }


def net_of(search: Search) -> Any:
    return np.array([*search["net"]["rows"], search["net"]["output"]], float)


def failures(search: Search, game: Rules, deals: list[int]) -> list[int]:
    """The deals that are not won within a search's first try."""
    solver = Solver()
    solver.configure(search["states"], portfolio=Portfolio(game, greedy=[search]))
    verdicts = solve_with(solver, deals, Job(game)).values("verdict")
    return [deal for deal, verdict in zip(deals, verdicts, strict=True) if verdict != "solved"]


def train(net: Any, stage: Stage, family: Family, pool: Any, rng: np.random.Generator) -> Any:
    """Adam (Kingma and Ba, 2015), with the gradient taken at the rounded weights."""
    course, trainer = stage.course, PolicyTrainer(int(rng.integers(2**63)))
    prices = {"failure": course.states / 2, "move": course.move_price, "step": 0.5}
    mean, square = np.zeros(POLICY_SHAPE), np.zeros(POLICY_SHAPE)
    for step in range(1, course.steps + 1):
        done, gradient = step / course.steps, np.zeros(POLICY_SHAPE, np.float32)
        deals = (
            rng.integers(*TRAINING_DEALS, course.deals) if pool is None else rng.choice(pool, course.deals)
        )
        trainer.add_gradient(
            Portfolio(family.games[0], greedy=[search_of(stage, net) | {"states": course.states}]),
            family.games[step % len(family.games)],
            deals.tolist(),
            prices,
            done * REINFORCE / prices["failure"],
            1 - done,
            gradient,
        )
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        # The floor keeps the rows that are seldom used from leaping about.
        change = mean / np.sqrt((square + 0.01 * square.mean() + 1e-9) / (1 - 0.99**step))
        change[-1] *= OUTPUT_RATE
        net = np.clip(net - RATE * min(1, 1.52 - 1.5 * done) * (change + DECAY * net), -127, 127)
    return net


def train_family(family: Family, start: Search | None, seed: int) -> dict[str, Any]:
    rng = np.random.default_rng(seed)
    net = random_net(rng) if start is None else net_of(start)
    searches: list[Search] = []
    for stage in family.stages:
        pool = None
        if stage.course.sieved:
            deals = rng.integers(*TRAINING_DEALS, stage.course.sieved).tolist()
            pool = np.array(
                failures(searches[-1] | {"states": stage.course.states // 2}, family.games[0], deals)
            )
        net = train(net, stage, family, pool, rng)
        searches.append(search_of(stage, net))
    return {"count": len(searches), "searches": searches}


def main() -> None:
    args = parse_families(__doc__, FAMILIES)
    standard = WEIGHTS
    for name in (name for name in FAMILIES if name in (args.families or FAMILIES)):
        start = None if name == "standard" else read_weights("greedy/standard", standard)["searches"][0]
        write_weights(
            f"greedy/{name}",
            train_family(FAMILIES[name], start, args.seed),
            f"tools/train_policy.py {name} --seed {args.seed}",
            args.out,
        )
        standard = args.out if name == "standard" else standard
        print(f"trained {name}", flush=True)


if __name__ == "__main__":
    main()
