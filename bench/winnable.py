"""Measure the share of deals that can be won in each game: python bench/winnable.py [DEALS]

It prints the table of docs/games.md. The published shares are from Blake and Gent, "The Winnability of
Klondike Solitaire and Many Other Patience Games" (JAIR).
"""

from __future__ import annotations

import argparse
import math

import freecell

Z_99 = 2.5758
MAX_STATES = 3_000_000

ROWS = [
    ("Baker's Game", {"game": "bakers"}, 75.053),
    ("Eight Off", {"game": "eight-off"}, 99.8805),
    ("Seahaven Towers", {"game": "seahaven"}, 89.332),
    ("ForeCell", {"game": "forecell"}, 85.617),
    ("FreeCell with seven columns", {"columns": 7}, 98.857),
    ("Relaxed Seven", {"game": "relaxed-seven"}, None),
]


def wilson_bound(wins: int, deals: int, z: float) -> float:
    share = wins / deals
    spread = z * math.sqrt(share * (1 - share) / deals + z * z / (4 * deals * deals))
    return 100 * (share + z * z / (2 * deals) + spread) / (1 + z * z / deals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", nargs="?", type=int, default=20_000, help="how many (default: 20000)")
    deals = parser.parse_args().deals
    print("| game | solved | unsolvable | unknown | share | 99% interval | Blake and Gent | seconds |")
    print("|---" * 8 + "|")
    for name, rules, published in ROWS:
        summary = freecell.analyze(range(1, deals + 1), max_states=MAX_STATES, **rules).summary
        solved, unsolvable, unknown = (summary[verdict] for verdict in ("solved", "unsolvable", "unknown"))
        # An unknown deal counts as lost for the lower end, and as won for the upper.
        low, high = wilson_bound(solved, deals, -Z_99), wilson_bound(solved + unknown, deals, Z_99)
        verdict = (
            "none" if published is None else f"{published}%{'' if low <= published <= high else ' (outside)'}"
        )
        print(
            f"| {name} | {solved:,} | {unsolvable:,} | {unknown} | {100 * solved / deals:.2f}% "
            f"| {low:.2f}-{high:.2f}% | {verdict} | {summary['seconds']:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
