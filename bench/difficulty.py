"""Measure the score of difficulty: its cost, its agreement with players, and how far random orders move it.

python bench/difficulty.py [RATED_FILE]
"""

import random
import sys
from pathlib import Path
from statistics import mean, pstdev
from time import perf_counter, process_time

import freecell
from freecell import Board


def scores(deals: object) -> list[float]:
    return [result.difficulty for result in freecell.analyze(deals, difficulty=True, jobs=1)]


def reordered(deal: int, rng: random.Random) -> Board:
    """The same game, which the score then meets in other random orders."""
    suits = str.maketrans(
        "CSDH", rng.choice(["CSDH", "SCDH", "CSHD", "SCHD", "DHCS", "HDCS", "DHSC", "HDSC"])
    )
    columns = [" ".join(column).translate(suits) for column in Board.deal(deal).columns]
    return Board(rng.sample(columns, len(columns)))


def main() -> None:
    started, deals, rng = process_time(), range(1, 2001), random.Random(1)
    first = scores(deals)
    print(f"cost: {(process_time() - started) / len(deals) * 1e3:.2f} ms a deal")
    second = scores([reordered(deal, rng) for deal in deals])
    noise = pstdev(a - b for a, b in zip(first, second, strict=True)) / 2**0.5
    print(f"standard deviation over random orders: {noise:.1f} points")
    for path in sys.argv[1:]:
        rated = [line.split() for line in Path(path).read_text().splitlines()]
        easy, hard = (
            scores([int(deal) for deal, word in rated if word == each]) for each in ("easy", "hard")
        )
        for name, rivals in (("all", hard), ("the winnable", [score for score in hard if score < 100])):
            auc = mean((low < high) + (low == high) / 2 for low in easy for high in rivals)
            print(f"AUC of {len(easy)} easy deals against {name} {len(rivals)} hard ones: {auc:.3f}")
    for low in range(0, 100, 20):
        started = perf_counter()
        pack = freecell.find(2000, score=(low, low + 20), seed=1, jobs=2)
        print(
            f"a pack of {len(pack):,} from {low}-{low + 20}: {perf_counter() - started:.1f} s on two threads"
        )


if __name__ == "__main__":
    main()
