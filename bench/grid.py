"""Find the winnable share for 0-4 cells by 4-8 columns, draw it, and compare it with published shares.

Those are from Blake and Gent, "The Winnability of Klondike Solitaire and Many Other Patience Games" (JAIR).
"""

import argparse
import subprocess
import sys
import tempfile
from math import exp, lgamma, log
from pathlib import Path

import freecell

# Per cent, by columns and cells.
PUBLISHED = {(8, 0): 0.2137, (8, 1): 19.348, (8, 2): 79.544, (8, 3): 99.3583}
PUBLISHED |= {(4, 4): 0.00866, (5, 4): 3.859, (6, 4): 61.421, (7, 4): 98.857}
# If all is well, some comparison fails in one run of twenty.
LEAST_CHANCE = 0.05 / len(PUBLISHED)


def chance_of(wins: range, deals: int, share: float) -> float:
    """That the number of wins is in the range, by the binomial distribution."""
    ways = (lgamma(deals + 1) - lgamma(count + 1) - lgamma(deals - count + 1) for count in wins)
    return sum(
        exp(way + n * log(share) + (deals - n) * log(1 - share)) for way, n in zip(ways, wins, strict=True)
    )


def compare(out: Path) -> bool:
    print("\n| columns | cells | unknown | share | 95% interval | Blake and Gent | p |\n" + "|---" * 7 + "|")
    chances = []
    for group in freecell.read_results(out).summary["groups"]:
        if published := PUBLISHED.get((group["columns"], group["cells"])):
            deals, solved, unknown = group["deals"], group["solved"], group["unknown"]
            # Unknown deals count whichever way agrees better.
            tails = (range(solved + unknown + 1), range(solved, deals + 1))
            chances.append(min(1, 2 * min(chance_of(tail, deals, published / 100) for tail in tails)))
            low, high = group["interval"]
            print(
                f"| {group['columns']} | {group['cells']} | {unknown} | {group['share']:.2%} "
                f"| {low:.2%} to {high:.2%} | {published}% | {chances[-1]:.3f} |"
            )
    agrees = len(chances) == len(PUBLISHED) and min(chances) >= LEAST_CHANCE
    print(f"\n{'All agree' if agrees else 'THEY DIFFER'}, by an exact test at p = {LEAST_CHANCE:.4f}.")
    return agrees


def command(*words: object) -> None:
    print("freecell", *words, flush=True)
    if subprocess.run([sys.executable, "-m", "freecell", *map(str, words)], check=False).returncode:
        sys.exit(2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to freecell analyze.")
    parser.add_argument("--shuffles", type=int, default=2000, help="for each set of rules (default: 2000)")
    parser.add_argument("--out", type=Path, help="keep the rows in this file, and carry on with it")
    parser.add_argument("--picture", type=Path, help="write the heat map here, such as docs/grid.png")
    args, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        out = args.out or Path(folder, "grid.csv")
        rules = ("--cells", "0-4", "--columns", "4-8")
        command("analyze", f"shuffle:1-{args.shuffles}", *rules, "--out", out, "--resume", *flags)
        if args.picture:
            command("report", out, "--out", args.picture, "--force")
        sys.exit(not compare(out))


if __name__ == "__main__":
    main()
