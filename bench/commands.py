"""Times the commands that a person waits for, from start to exit: python bench/commands.py"""

import argparse
import resource
import statistics
import subprocess
import sys
import time

from freecell import Board

RUNS = 21
FREECELL = ["-c", "import sys; from freecell.cli import main; sys.exit(main())"]
BASELINE = "python -c pass"
# The last deal is found last, after nearly the whole sieve.
CASES = {
    BASELINE: (["-c", "pass"], ""),
    "freecell solve 617": ([*FREECELL, "solve", "617"], ""),
    "freecell solve 617 --fast": ([*FREECELL, "solve", "617", "--fast"], ""),
    "freecell hint 617": ([*FREECELL, "hint", "617"], ""),
    "freecell identify (deal 8589934591)": ([*FREECELL, "identify", "-"], str(Board.deal(8589934591))),
}


def clocks() -> tuple[float, float]:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter(), usage.ru_utime + usage.ru_stime


def milliseconds(arguments: list[str], text: str) -> list[float]:
    """Elapsed time and CPU time."""
    before = clocks()
    subprocess.run([sys.executable, *arguments], input=text.encode(), stdout=subprocess.DEVNULL, check=True)
    return [1000 * (end - start) for start, end in zip(before, clocks(), strict=True)]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    # The cases take turns, so that a busy spell slows them all alike.
    rounds = [{name: milliseconds(*case) for name, case in CASES.items()} for _ in range(RUNS)]
    print(f"{'median ms over ' + BASELINE:38}{'elapsed':>9}{'CPU':>9}")
    for name in list(CASES)[1:]:
        elapsed, cpu = (statistics.median(run[name][i] - run[BASELINE][i] for run in rounds) for i in (0, 1))
        print(f"{name:38}{elapsed:9.1f}{cpu:9.1f}")


if __name__ == "__main__":
    main()
