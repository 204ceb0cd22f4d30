"""A curriculum: a linear learner imitates the solver, and gets a longer deck each time it wins most games."""

import argparse

import numpy as np

import freecell

GAMES, STEPS, RATE = 128, 100, 0.5


def features(batch: freecell.BoardBatch) -> np.ndarray:
    """For each game, the cards home, parked and on the table, and the sum of the cards over the low ones."""
    place, under, over = batch.observe().observations.transpose(1, 0, 2).astype(np.float32)
    in_play = (place != 18).reshape(-1, 13, 4)
    waits = in_play.cumsum(1).reshape(-1, 52)  # 1 for the next card of its suit, 2 for the one after.
    counts = [place == 18, (place >= 10) & (place < 18), (place < 10) & (under == 0)]
    counts += [over * (waits == turn) for turn in (1, 2, 3)]
    return np.stack([count.sum(1) for count in counts], 1)


def play_and_learn(batch: freecell.BoardBatch, weights: np.ndarray) -> float:
    """Play each game by the weights, move them towards the solver's choices, and return the share won."""
    for _ in range(STEPS):
        children, parents, actions = batch.expand()
        seen, labels = features(children), batch.solver_actions()
        order = np.lexsort((-seen @ weights, parents))
        best = order[np.unique(parents[order], return_index=True)[1]]
        taught = np.flatnonzero(actions == labels[parents])
        weights += RATE * (seen[taught].sum(0) - seen[best[labels[parents[best]] >= 0]].sum(0)) / GAMES
        chosen = np.full(GAMES, -1)
        chosen[parents[best]] = actions[best]
        step = batch.step(chosen)
    return step.won.mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=12)
    weights, ranks = np.zeros(6), 3
    for seed in range(parser.parse_args().rounds):
        batch = freecell.BoardBatch(
            GAMES, ranks=ranks, deals="shuffle:1-1000000", seed=seed, avoid_repeats=True, autoreset=False
        )
        won = play_and_learn(batch, weights)
        print(f"{ranks} ranks: won {won:.0%}")
        if won > 0.7:
            ranks = min(ranks + 1, 13)


if __name__ == "__main__":
    main()
