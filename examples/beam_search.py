"""Beam search on a BoardBatch: every deal has a beam of its own, and all the beams move together."""

import argparse
import time

import numpy as np

import freecell
from freecell.batch import move_of

WIDTHS = (8, 32, 128, 512, 2048, 8192)  # A deal whose beam runs into dead ends gets a wider one.
GAMES_AT_ONCE = 2048  # So many, with their children, stay in the processor's cache.


def best_of_each(owners, costs, width):
    """The indices of each owner's `width` cheapest games."""
    order = np.argsort((owners << 32) + costs, kind="stable")
    ranked = owners[order]
    return order[np.arange(len(order)) - np.searchsorted(ranked, ranked) < width]


def beam_search(deals, width, max_depth=200):
    """Return the winning actions for each deal that the search wins."""
    beam = freecell.BoardBatch(len(deals), autoplay=True, avoid_repeats=True)
    beam.reset(starts=deals)
    owners = np.arange(len(deals))  # Which deal each game of the beam belongs to.
    layers, wins = [], {}
    while len(beam) and len(layers) < max_depth:
        children, parents, actions = beam.expand()
        owners = owners[parents]
        _, distinct = np.unique(children.keys() + owners.astype(np.uint64), return_index=True)
        costs = children.take(distinct).evaluate()
        kept = distinct[best_of_each(owners[distinct], costs, width)]
        beam, owners = children.take(kept), owners[kept]

        won = beam.observe().won
        for child, owner in zip(kept[won], owners[won], strict=True):
            wins[deals[owner]] = trace_back([*layers, (parents, actions)], child)
        going = ~np.isin(owners, owners[won])
        beam, owners, kept = beam.take(going), owners[going], kept[going]
        layers.append((parents[kept], actions[kept]))
    return wins


def trace_back(layers, index):
    line = []
    for parents, actions in reversed(layers):
        line.append(actions[index])
        index = parents[index]
    return line[::-1]


def replay(deal, actions):
    """Whether the actions win on a plain Board."""
    board = freecell.Board.deal(deal)
    board.autoplay()
    for action in actions:
        board.push(move_of(board, action))
        board.autoplay()
    return board.is_won()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="search deals 1 to this")
    deals, wins, started = range(1, parser.parse_args().deals + 1), {}, time.process_time()
    for width in WIDTHS:
        left, together = [deal for deal in deals if deal not in wins], max(GAMES_AT_ONCE // width, 1)
        for first in range(0, len(left), together):
            wins |= beam_search(left[first : first + together], width)
        print(f"width {width}: {len(wins)} won")
    seconds = time.process_time() - started
    won = sum(replay(deal, actions) for deal, actions in wins.items())
    print(f"won {won} of {len(deals)} deals in {seconds:.1f} s")


if __name__ == "__main__":
    main()
