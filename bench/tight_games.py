"""Compare the games that need the complete search with another commit, as compare.py does.

    python bench/tight_games.py 614d423          # a commit, or the Python of an environment that has one
    python bench/tight_games.py 614d423 open-3   # just some rows

Both sides have the same cap on states. None of these deals served for tuning.
"""

import argparse
import random
import shlex
import sys
import tempfile
from pathlib import Path

from compare import compare_with_commit, python_for

TRUTH = Path(__file__).resolve().parents[2] / "shared/truth"
CAP = "--max-states 3000000"
RANGES = {
    "3-cells": "1-20000 --cells 3",
    "2-cells": "1-2000 --cells 2",
    "6-columns": "1-500 --columns 6",
    "relaxed-seven": "1-5000 --game relaxed-seven",
}
OPEN_LISTS = {"open-0": 0, "open-3": 3}


def fresh_sample(truth: Path, cells: int, size: int) -> list[int]:
    """The searches were tuned on open deals that end in 1."""
    deals = map(int, (truth / f"undecided-{cells}-cells.txt").read_text().split())
    return random.Random(0).sample([deal for deal in deals if deal % 10 != 1], size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("against", metavar="COMMIT|PYTHON")
    parser.add_argument("rows", nargs="*", help=", ".join([*RANGES, *OPEN_LISTS]))
    parser.add_argument("--runs", type=int, default=3, help="of each side; the median counts (default: 3)")
    parser.add_argument("--sample", type=int, default=100, help="deals from each open list (default: 100)")
    parser.add_argument("--truth", type=Path, default=TRUTH, help="the folder of the published lists")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        works = []
        for row in args.rows or [*RANGES, *OPEN_LISTS]:
            if row in RANGES:
                works.append(f"{RANGES[row]} {CAP}")
            elif row in OPEN_LISTS:
                path = Path(folder, f"{row}.txt")
                path.write_text("\n".join(map(str, fresh_sample(args.truth, OPEN_LISTS[row], args.sample))))
                works.append(f"@{shlex.quote(str(path))} --cells {OPEN_LISTS[row]} {CAP}")
            else:
                parser.error(f"there is no row {row}")
        compare_with_commit(
            works, python_for(args.against, Path(folder, "before")), sys.executable, args.runs
        )


if __name__ == "__main__":
    main()
