"""Play random games inside Numba's `@njit`: python examples/numba_playouts.py"""

import random
import time

import numpy as np
from numba import njit

from freecell import capi

MAX_STEPS = 200
ROUNDS = 25


@njit
def play_randomly(solver: int, deals: int) -> tuple[int, int]:
    """Play one game on each deal from 1 on. Return the counts of steps and of wins."""
    position = np.zeros(capi.FREECELL_POSITION_WORDS, np.uint64)
    actions = np.zeros(capi.FREECELL_ACTIONS, np.int16)
    steps = wins = 0
    for number in range(1, deals + 1):
        capi.freecell_deal(solver, number, position.ctypes)
        for _ in range(MAX_STEPS):
            count = capi.freecell_legal_actions(position.ctypes, actions.ctypes)
            if count == 0:
                break
            choice = (np.int64(random.getrandbits(32)) * count) >> 32  # Quicker than `randrange`.
            capi.freecell_play(position.ctypes, actions[choice])
            steps += 1
        wins += capi.freecell_is_won(position.ctypes)
    return steps, wins


def main() -> None:
    solver = capi.freecell_new(b"freecell", -1, -1)
    play_randomly(solver, 1)  # Compiles it.
    rates = []
    for _ in range(ROUNDS):
        start = time.process_time()
        steps, _ = play_randomly(solver, 10_000)
        rates.append(steps / (time.process_time() - start) / 1e6)
    capi.freecell_free(solver)
    print(
        f"{np.median(rates):.1f} million steps a second, and {max(rates):.1f} in the best of {ROUNDS} rounds"
    )


if __name__ == "__main__":
    main()
