"""Print the speed of the simulation API, beside its targets.

Each figure is the best of several rounds, in process CPU time on one core; but the gain from a second thread
is in wall time, so it needs two idle cores. The exit status is 1 if a target is missed.
"""

import argparse
import copy
import cProfile
import importlib.util
import os
import random
import runpy
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

from freecell import Board, BoardBatch

GAMES = 4096
THREADED_GAMES = 65_536
STEP = "`step` with masks and observations"

# Each measure returns how many things it did, and the seconds that they took.
Measure = Callable[[], tuple[int, float]]


def python_loop() -> tuple[int, float]:
    choice, steps, started = random.Random(0).choice, 0, process_time()
    for number in range(1, 2001):
        board = Board.deal(number)
        for _ in range(100):
            moves = board.legal_moves()
            if not moves:
                break
            board.push(choice(moves))
            steps += 1
    return steps, process_time() - started


def push_and_pop() -> tuple[int, float]:
    games = [(board, board.legal_moves() * 50) for board in map(Board.deal, range(1, 501))]
    started = process_time()
    for board, moves in games:
        for move in moves:
            board.push(move)
            board.pop()
    return sum(len(moves) for _, moves in games), process_time() - started


def dealing() -> tuple[int, float]:
    deal, started = Board.deal, process_time()
    for number in range(1, 300_001):
        deal(number)
    return 300_000, process_time() - started


def stepping(size: int = GAMES, steps: int = 200, clock: Any = process_time, **settings: Any) -> Measure:
    def measure() -> tuple[int, float]:
        batch, seconds = BoardBatch(size, seed=0, **settings), 0.0
        step = batch.observe()
        for _ in range(steps):
            actions, started = batch.random_actions(), clock()
            batch.step(actions, out=step)
            seconds += clock() - started
        return steps * size, seconds

    return measure


def between_steps(call: Callable[[BoardBatch], Any], steps: int = 200) -> Measure:
    """Time a call that returns something for each game, on games that have all just moved."""

    def measure() -> tuple[int, float]:
        batch, count, seconds = BoardBatch(GAMES, seed=0), 0, 0.0
        step = batch.observe()
        for _ in range(steps):
            batch.step(batch.random_actions(), out=step)
            started = process_time()
            count += len(call(batch))
            seconds += process_time() - started
        return count, seconds

    return measure


def taking() -> tuple[int, float]:
    import numpy as np

    indices = np.random.default_rng(0).integers(GAMES, size=GAMES)
    return between_steps(lambda batch: batch.take(indices))()


def on_new_deals(
    call: Callable[[BoardBatch], int], size: int = GAMES, clock: Any = process_time, **settings: Any
) -> Measure:
    def measure() -> tuple[int, float]:
        batch = BoardBatch(size, seed=0, **settings)
        started = clock()
        return call(batch), clock() - started

    return measure


def playouts(policy: str) -> Callable[[BoardBatch], int]:
    return lambda batch: int(batch.playouts(policy).steps.sum())


def keys_again(batch: BoardBatch) -> int:
    return sum(len(batch.keys()) for _ in range(2000))


def solving(batch: BoardBatch) -> int:
    return len(batch.solve().verdicts)


def following_labels() -> tuple[int, float]:
    batch, labels, seconds = BoardBatch(GAMES, seed=0, autoreset=False), 0, 0.0
    for _ in range(80):
        started = process_time()
        actions = batch.solver_actions()
        labels, seconds = labels + int((actions >= 0).sum()), seconds + process_time() - started
        batch.step(actions)
    return labels, seconds


def environment(make: Callable[[], Any], masks: Callable[[Any], Any] = lambda envs: None) -> Measure:
    def measure() -> tuple[int, float]:
        envs, seconds = make(), 0.0
        envs.reset()
        for _ in range(100):
            actions, started = envs.batch.random_actions(), process_time()
            envs.step(actions)
            masks(envs)
            seconds += process_time() - started
        return 100 * GAMES, seconds

    return measure


def gymnasium_env() -> Any:
    import gymnasium

    return gymnasium.make_vec("freecell.env:FreeCell-v0", num_envs=GAMES)


def sb3_env() -> Any:
    from freecell.sb3 import FreeCellVecEnv

    return FreeCellVecEnv(GAMES)


def sb3_masks(envs: Any) -> Any:
    from sb3_contrib.common.maskable.utils import get_action_masks

    return get_action_masks(envs)


# What is measured, in what unit, and the target in millions a second, or the row that it must match.
TABLE: list[tuple[str, str, Measure, float | str]] = [
    ("a Python loop of `legal_moves()`, a choice and `push()`", "steps", python_loop, 1),
    ("`push` and `pop`", "pairs", push_and_pop, 8),
    ("`Board.deal`", "deals", dealing, 3),
    (STEP, "steps", stepping(), 5),
    ("`step` with `avoid_repeats`", "steps", stepping(avoid_repeats=True), 0),
    ("`step` with `one_hot`", "steps", stepping(steps=20, one_hot=True), 0),
    ("`take`, at random", "games", taking, STEP),
    ("`copy`", "games", between_steps(copy.copy), STEP),
    ("`keys`, after a step", "games", between_steps(lambda batch: batch.keys()), STEP),
    ("`keys`, asked again", "games", on_new_deals(keys_again), 0),
    ("`expand`", "children", between_steps(lambda batch: batch.expand().children), 20),
    ("`evaluate`", "games", between_steps(lambda batch: batch.evaluate(), 30), 0),
    ("`lower_bounds`", "games", between_steps(lambda batch: batch.lower_bounds(), 10), 0),
    ("`solve`, on new deals", "games", on_new_deals(solving), 0),
    ("`winning_masks`, on new deals", "games", on_new_deals(lambda b: len(b.winning_masks()), 1024), 0),
    ("`solver_actions`, followed from the deal", "labels", following_labels, 0),
    ("random playouts", "moves", on_new_deals(playouts("random"), 4 * GAMES), 20),
    ("greedy playouts", "moves", on_new_deals(playouts("greedy")), 0),
    ("Gymnasium's vector environment", "steps", environment(gymnasium_env), 0),
    ("`FreeCellVecEnv`", "steps", environment(sb3_env), 1),
    (
        "`FreeCellVecEnv`, and `MaskablePPO`'s stacking of the masks",
        "steps",
        environment(sb3_env, sb3_masks),
        0,
    ),
]

# The least gains over the last release. The other rows must match it, within the noise of timing.
GAINS = {"`step` with `avoid_repeats`": 3, "`evaluate`": 3}

# What two threads share, and the least gain over one.
THREADED: list[tuple[str, Callable[[int], Measure], float]] = [
    ("`step`", lambda n: stepping(THREADED_GAMES, 50, perf_counter, threads=n), 1.7),
    (
        "random playouts",
        lambda n: on_new_deals(playouts("random"), THREADED_GAMES, perf_counter, threads=n),
        1.7,
    ),
    ("`solve`", lambda n: on_new_deals(solving, THREADED_GAMES, perf_counter, threads=n), 1.7),
]


def beam_search_share() -> float:
    """The share of the example's time that the batch's own methods take, nearly all of it in the core."""
    example = runpy.run_path(str(Path(__file__).parent.parent / "examples/beam_search.py"))
    with cProfile.Profile() as profile:
        example["beam_search"](range(1, 65), 32)
    times = [(entry.inlinetime, getattr(entry.code, "co_filename", "")) for entry in profile.getstats()]
    return sum(time for time, file in times if Path(file).parent.name == "batch") / sum(
        time for time, _ in times
    )


def rate_of(measure: Measure) -> float:
    count, seconds = measure()
    return count / seconds / 1e6


def rate_under(python: str, name: str) -> float:
    """One row's rate, in a process of its own. Another Python must find its own freecell."""
    env = {key: value for key, value in os.environ.items() if python == sys.executable or key != "PYTHONPATH"}
    command = [python, __file__, "--bare", name]
    return float(subprocess.run(command, capture_output=True, text=True, check=True, env=env).stdout)


def best_ratio(ours: Callable[[], float], theirs: Callable[[], float], rounds: int) -> float:
    """The two take turns, so that both meet the same machine."""
    first, second = zip(*[(ours(), theirs()) for _ in range(rounds)], strict=True)
    return max(first) / max(second)


def report(name: str, figure: float, unit: str, target: float) -> bool:
    """Print a row, and return whether it misses its target."""
    note = f" (under the target of {target:.3g})" if figure < target else ""
    print(f"| {name} | {figure:.3g}{unit}{note} |", flush=True)
    return figure < target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="measure only the rows whose names hold one of these")
    parser.add_argument(
        "--release", metavar="PYTHON", help="compare each row with the freecell installed there"
    )
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--bare", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.bare:
        print(max(rate_of(measure) for name, _, measure, _ in TABLE * 2 if name == args.bare))
        return 0

    def wanted(name: str) -> bool:
        return not args.words or any(word in name for word in args.words)

    missed, rates = False, {}
    print("| | millions a second |\n|---|---|")
    for name, unit, measure, target in TABLE:
        if "FreeCellVecEnv" in name and not importlib.util.find_spec("sb3_contrib"):
            print(f"| {name} | not measured: it needs sb3-contrib |")
        elif name == STEP or wanted(name):
            rates[name] = max(rate_of(measure) for _ in range(args.rounds))
            missed |= report(
                name, rates[name], f" {unit}", rates[target] if isinstance(target, str) else target
            )
    print("\n| | ratio |\n|---|---|")
    for name, *_ in TABLE if args.release else ():
        if wanted(name) and "Env" not in name and "environment" not in name:
            ours, theirs = (partial(rate_under, python, name) for python in (sys.executable, args.release))
            ratio = best_ratio(ours, theirs, args.rounds)
            missed |= report(f"{name}, to the release's", ratio, "×", GAINS.get(name, 0.9))
    if wanted(name := "the beam search's time in the core, to all its time"):
        missed |= report(name, beam_search_share(), "", 0.5)
    for name, with_threads, target in THREADED:
        if wanted(name := f"{name} on {THREADED_GAMES:,} games, two threads to one"):
            two, one = (partial(rate_of, with_threads(threads)) for threads in (2, 1))
            missed |= report(name, best_ratio(two, one, args.rounds), "×", target)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
