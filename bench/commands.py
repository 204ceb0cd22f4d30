"""Times the commands that a person waits for, from start to exit: python bench/commands.py"""

import argparse
import csv
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time

from freecell import Board

RUNS = 21
FREECELL = ["-c", "import sys; from freecell.cli import main; sys.exit(main())"]
STAND_IN = ["-c", "import sys; from freecell.cli.fc_solve import main; sys.exit(main())"]
AS_PYSOLFC = [*STAND_IN, "-m", "-p", "-opt", "-sel", "-hoi", "-l", "video-editing", "--max-iters", "100000"]
SOLUTIONS = 100_000
BASELINE = "python -c pass"
# The last deal is found last, after nearly the whole sieve.
CASES = {
    BASELINE: (["-c", "pass"], ""),
    "freecell solve 617": ([*FREECELL, "solve", "617"], ""),
    "freecell solve 617 --fast": ([*FREECELL, "solve", "617", "--fast"], ""),
    "freecell hint 617": ([*FREECELL, "hint", "617"], ""),
    "freecell identify (deal 8589934591)": ([*FREECELL, "identify", "-"], str(Board.deal(8589934591))),
    "freecell-fc-solve (deal 617)": (AS_PYSOLFC, str(Board.deal(617))),
    "freecell-fc-solve (deal 11982)": (AS_PYSOLFC, str(Board.deal(11982))),
}


def clocks() -> tuple[float, float]:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter(), usage.ru_utime + usage.ru_stime


def milliseconds(arguments: list[str], text: str) -> list[float]:
    """Elapsed time and CPU time."""
    before = clocks()
    subprocess.run([sys.executable, *arguments], input=text.encode(), stdout=subprocess.DEVNULL, check=True)
    return [1000 * (end - start) for start, end in zip(before, clocks(), strict=True)]


def measure_verifying() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = [os.path.join(folder, name) for name in ("results.csv", "results.jsonl", "catalogue.txt")]
        for path in files[:2]:
            milliseconds([*FREECELL, "analyze", f"1-{SOLUTIONS}", "--moves", "--out", path], "")
        with open(files[0]) as results, open(files[2], "w") as catalogue:
            catalogue.writelines(f"#{row['deal']}\n{row['moves']}\n" for row in csv.DictReader(results))
        for path in files:
            cpu = statistics.median(
                milliseconds([*FREECELL, "verify", "--all", path], "")[1] for _ in range(3)
            )
            rate = 1000 * SOLUTIONS / cpu
            print(f"freecell verify --all {os.path.basename(path):16}{rate:9,.0f} solutions a CPU second")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    # The cases take turns, so that a busy spell slows them all alike.
    rounds = [{name: milliseconds(*case) for name, case in CASES.items()} for _ in range(RUNS)]
    print(f"{'median ms over ' + BASELINE:38}{'elapsed':>9}{'CPU':>9}")
    for name in list(CASES)[1:]:
        elapsed, cpu = (statistics.median(run[name][i] - run[BASELINE][i] for run in rounds) for i in (0, 1))
        print(f"{name:38}{elapsed:9.1f}{cpu:9.1f}")
    measure_verifying()


if __name__ == "__main__":
    main()
