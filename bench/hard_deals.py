"""Decide deals with a history, each in its own process: the figures of docs/proofs.md.

named    the verdict, and then its certificate
hardest  the last nine to be decided with four cells
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

NAMED = [(798194, 0), (138026, 3), (384243, 2), (8983, 1), (20410, 1)]
HARDEST = [219837216, 1252215044, 2255988055, 2901685480, 2902413565, 4260084873, 6687921694, 6825625742]
HARDEST += [7489392343]
PARTS = ("named", "hardest")


def measured(*words: object) -> tuple[dict, str]:
    """The JSON of a command, and its CPU time and peak memory."""
    line = [sys.executable, "-m", "freecell", *map(str, words), "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        answer = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return answer, f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss * 1024 / 1e6:.0f} MB"


def one_by_one(deals: list[tuple[int, int]], certify: bool) -> None:
    titles = ["deal", "cells", "verdict", "states", "solve"]
    if certify:
        titles += ["with certificate", "size", "verify"]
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


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help="default: all")
    args = parser.parse_args()
    parts = args.parts or PARTS
    if strange := set(parts) - set(PARTS):
        parser.error(f"there is no part {strange.pop()}")
    if "named" in parts:
        one_by_one(NAMED, certify=True)
    if "hardest" in parts:
        one_by_one([(deal, 4) for deal in HARDEST], certify=False)


if __name__ == "__main__":
    main()
