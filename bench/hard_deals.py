"""Decide the deals that the public lists leave open, on one core: the figures of docs/proofs.md.

named    deals with a history, each in its own process: the verdict, and then its certificate
hardest  the last nine to be decided with four cells
low      every open deal below 100 million, with default limits and certificates
sample   random deals from each open list, with 30 s for each
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean, median
from time import process_time

import freecell

TRUTH = Path(__file__).resolve().parents[2] / "shared/truth"
NAMED = [(798194, 0), (138026, 3), (384243, 2), (8983, 1), (20410, 1)]
HARDEST = [219837216, 1252215044, 2255988055, 2901685480, 2902413565, 4260084873, 6687921694, 6825625742]
HARDEST += [7489392343]
PARTS = ("named", "hardest", "low", "sample")


def open_deals(truth: Path, cells: int) -> list[int]:
    return list(map(int, (truth / f"undecided-{cells}-cells.txt").read_text().split()))


def measured(*words: object) -> tuple[dict, str]:
    """The JSON of a command, and its CPU time and peak memory."""
    line = [sys.executable, "-m", "freecell", *map(str, words), "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        answer = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return answer, f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss * 1024 / 1e6:.0f} MB"


def one_by_one(deals: list[tuple[int, int]], certify: bool) -> None:
    titles = ["deal", "cells", "verdict", "states", "solve"] + [
        "with certificate",
        "size",
        "verify",
    ] * certify
    print("|", " | ".join(titles), "|\n" + "|---" * len(titles) + "|")
    for deal, cells in deals:
        board = (deal, "--cells", cells)
        result, cost = measured("solve", *board, "--fast")
        row = [deal, cells, result["verdict"], f"{result['states']:,}", cost]
        if certify:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "proof")
                row.append(measured("solve", *board, "--certificate", path)[1])
                checked, cost = measured("verify", *board, "--certificate", path)
                row += [f"{path.stat().st_size / 1e6:.1f} MB", cost if checked["certified"] else "FAILS"]
        print("|", " | ".join(map(str, row)), "|", flush=True)


def in_bulk(title: str, deals: list[int], cells: int, **options: object) -> None:
    results, seconds = [], []
    for deal in deals:
        started = process_time()
        results.append(freecell.solve(deal, cells=cells, **options))
        seconds.append(process_time() - started)
    verdicts = Counter(result.verdict for result in results)
    certified = f" ({sum(bool(result.certified) for result in results)} certified)" * ("certify" in options)
    print(
        f"{title}, {cells} cells: of {len(deals)}, {verdicts['solved']} solved, {verdicts['unsolvable']} "
        f"unsolvable{certified} and {verdicts['unknown']} unknown. CPU seconds: mean {mean(seconds):.2f}, "
        f"median {median(seconds):.2f}, most {max(seconds):.1f}.",
        *(f"{result.deal} ({result.limit})" for result in results if result.limit),
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help="default: all")
    parser.add_argument("--sample", type=int, default=500, help="deals from each list (default: 500)")
    parser.add_argument("--truth", type=Path, default=TRUTH, help="the folder of the published lists")
    args = parser.parse_args()
    parts = args.parts or PARTS
    if strange := set(parts) - set(PARTS):
        parser.error(f"there is no part {strange.pop()}")
    if {"low", "sample"} & set(parts) and not args.truth.is_dir():
        parser.error(f"there are no lists in {args.truth}")
    if "named" in parts:
        one_by_one(NAMED, certify=True)
    if "hardest" in parts:
        one_by_one([(deal, 4) for deal in HARDEST], certify=False)
    for cells in (0, 3) if "low" in parts else ():
        in_bulk(
            "below 100 million", [n for n in open_deals(args.truth, cells) if n < 10**8], cells, certify=True
        )
    for cells in (0, 3) if "sample" in parts else ():
        # The searches were tuned on deals from 100 million up that end in 1.
        fresh = [n for n in open_deals(args.truth, cells) if n % 10 != 1]
        in_bulk("a sample", random.Random(0).sample(fresh, args.sample), cells, timeout=30)


if __name__ == "__main__":
    main()
