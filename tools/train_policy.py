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
from numpy.typing import NDArray

from freecell._core import POLICY_SHAPE, PolicyTrainer
from freecell.solver.options import Rules
from weight_files import WEIGHTS, parse_families, read_weights, write_weights

TRAINING_DEALS = (10_000_001, 39_000_001)  # The last million of the tuning range is for choosing the tries.

Search = dict[str, Any]  # A GreedyConfig of freecell/search/weights.pxd.
Net = NDArray[np.float32]


class Bold(NamedTuple):
    """A BoldMoves of freecell/search/weights.pxd."""

    home_margin: int
    move_runs: int = 0
    table_room: int = 0


class Course(NamedTuple):
    states: int  # The most that a search may store while it learns.
    steps: int
    deals: int  # In each step.
    sieved: int = 0  # If not 0, it learns from those of so many deals that the stage before it finds hard.
    move_price: float = 0.05
    rate: float = 0.5  # Adam's at the start, in steps of a weight. It falls to nothing.


class Stage(NamedTuple):
    states: int
    tries: int
    bold: Bold
    course: Course
    noise: int = 96


class Family(NamedTuple):
    games: list[Rules]  # The steps take them in turn.
    stages: list[Stage]


def games(*names: str) -> list[Rules]:
    return [Rules.checked(name) for name in names]


# A first stage makes bold automatic moves, which win most games soon and lose some. A second is careful.
FAMILIES = {
    "standard": Family(
        [Rules()] * 38 + [Rules(cells=6), Rules(columns=9, cells=3)],
        [
            Stage(90, 1, Bold(13, 1, 3), Course(40, 24000, 768, move_price=0.25, rate=0.8)),
            Stage(600, 6, Bold(3), Course(130, 10000, 128, sieved=5_000_000), noise=160),
        ],
    ),
    "three_cells": Family(
        [Rules(cells=3)],
        [
            Stage(80, 1, Bold(13, 1, 3), Course(60, 1000, 96, move_price=0.3)),
            Stage(800, 2, Bold(2), Course(200, 2500, 64, sieved=100_000, move_price=0.3)),
        ],
    ),
    "few_cells": Family(
        [Rules(cells=2)],
        [
            Stage(100, 1, Bold(4, 1, 3), Course(80, 800, 48)),
            Stage(1000, 1, Bold(2), Course(300, 1500, 32)),
        ],
    ),
    "few_columns": Family(
        [Rules(columns=7), Rules(columns=6)],
        [
            Stage(100, 1, Bold(4, 1, 4), Course(80, 800, 48)),
            Stage(1000, 1, Bold(2), Course(250, 1000, 32)),
        ],
    ),
    "unlimited_runs": Family(
        games("relaxed-seven"),
        [
            Stage(60, 3, Bold(13, 1, 3), Course(60, 1200, 80, move_price=0.3)),
            Stage(300, 30, Bold(3), Course(150, 1200, 40, sieved=60_000)),
        ],
    ),
    "kings_only": Family(
        games("forecell"),
        [
            Stage(80, 1, Bold(3, 1, 1), Course(60, 1000, 64)),
            Stage(1000, 3, Bold(3), Course(150, 1000, 40)),
        ],
    ),
    "by_suit": Family(
        games("bakers"),
        [
            Stage(60, 1, Bold(0, 1, 4), Course(60, 1000, 64)),
            Stage(300, 1, Bold(0), Course(150, 1000, 32)),
        ],
    ),
    "by_suit_kings_only": Family(
        games("seahaven", "seahaven", "seahaven", "eight-off"),
        [Stage(100, 12, Bold(0), Course(120, 5000, 64, rate=0.7), noise=240)],
    ),
}

# In these the first search does as well with the second's network, and the copy costs a web page's download
# nothing.
SHARING_FAMILIES = ("three_cells", "few_cells", "kings_only", "by_suit")

DECAY = 0.001
REINFORCE = 4.0  # Over the price of a failure.
LAST_SHARE = 0.6  # Of reinforcement in the loss. With no imitation left, its noise undoes the training.


def random_net(rng: np.random.Generator) -> Net:
    """The units that lower the cost start a little higher, so that searches dive."""
    net = rng.normal(0.3, 1.5, POLICY_SHAPE)
    net[:, POLICY_SHAPE[1] // 2 :] += 0.05
    return net.astype(np.float32)


def net_of(search: Search) -> Net:
    return np.array(search["net"]["rows"], np.float32)


def rounded(net: Net) -> NDArray[np.int8]:
    return np.rint(net).astype(np.int8)


def failures(search: Search, game: Rules, deals: list[int]) -> list[int]:
    """The deals that are not won within a search's first try."""
    trainer = PolicyTrainer(0, search["states"], search["bold"])
    trainer.set_net(rounded(net_of(search)).tobytes())
    return trainer.failures(game, deals)


def train(net: Net, stage: Stage, family: Family, pool: list[int], rng: np.random.Generator) -> Net:
    """Adam (Kingma and Ba, 2015), with the gradient taken at the rounded weights.

    The deals come from the pool, or from the whole range if that is empty.
    """
    course, hard = stage.course, np.array(pool)
    trainer = PolicyTrainer(int(rng.integers(2**63)), course.states, stage.bold._asdict())
    failure = 0.7 * course.states
    loss = {"failure": failure, "move": course.move_price, "step": 0.5, "tolerance": 3, "faint": 0.03}
    mean, square = np.zeros_like(net), np.zeros_like(net)
    for step in range(1, course.steps + 1):
        done, gradient = step / course.steps, np.zeros_like(net)
        deals = rng.choice(hard, course.deals) if pool else rng.integers(*TRAINING_DEALS, course.deals)
        loss["reinforce"], loss["imitate"] = LAST_SHARE * done * REINFORCE / failure, 1 - LAST_SHARE * done
        trainer.set_net(rounded(net).tobytes())
        trainer.add_gradient(family.games[step % len(family.games)], deals.tolist(), loss, gradient)
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        # The floor keeps the rows that are seldom used from leaping about.
        change = mean / np.sqrt((square + 0.01 * square.mean() + 1e-9) / (1 - 0.99**step))
        net = np.clip(net - course.rate * (1 - done) * (change + DECAY * net), -127, 127)
    return net


def first_net(stage: Stage, known: list[Search], rng: np.random.Generator) -> Net:
    """Where training starts: best of all, from a search that treats runs as this one does."""
    alike = [search for search in known if search["bold"]["move_runs"] == stage.bold.move_runs]
    return net_of((alike or known)[0]) if known else random_net(rng)


def train_family(family: Family, standard: list[Search], seed: int) -> dict[str, Any]:
    rng = np.random.default_rng(seed)
    searches: list[Search] = []
    for stage in family.stages:
        pool = []
        if stage.course.sieved:
            deals = rng.integers(*TRAINING_DEALS, stage.course.sieved).tolist()
            pool = failures(searches[-1] | {"states": stage.course.states // 2}, family.games[0], deals)
        net = train(first_net(stage, searches + standard, rng), stage, family, pool, rng)
        settings = {
            "states": stage.states,
            "tries": stage.tries,
            "noise": stage.noise,
            "bold": stage.bold._asdict(),
        }
        searches.append(settings | {"net": {"rows": rounded(net).tolist()}})
    return {"count": len(searches), "searches": searches}


def main() -> None:
    args = parse_families(__doc__, FAMILIES)
    folder = WEIGHTS  # Where `standard` is, from which the other families start.
    for name in (name for name in FAMILIES if name in (args.families or FAMILIES)):
        standard = [] if name == "standard" else read_weights("greedy/standard", folder)["searches"]
        weights = train_family(FAMILIES[name], standard, args.seed)
        if name in SHARING_FAMILIES:
            weights["searches"][0]["net"] = weights["searches"][1]["net"]
        write_weights(f"greedy/{name}", weights, f"tools/train_policy.py {name} --seed {args.seed}", args.out)
        folder = args.out if name == "standard" else folder
        print(f"trained {name}", flush=True)


if __name__ == "__main__":
    main()
