"""Compare with Freecell Solver, as whole processes on one core, in one run: python bench/compare.py

Run it on an idle machine, from an ordinary install. It takes about two minutes, and prints the figures of
docs/performance.md.
"""

from __future__ import annotations

import json
import statistics
import sys

from freecell.benchmarking.peer import HOW_TO_GET, is_installed, run_peer, run_timed
from freecell.benchmarking.speed import analyze_command

RUNS = 3  # Of our command, both before and after the long one that it is compared with. The median counts.
MICROSOFT = range(1, 32001)
CAP = "200000"  # Positions for us, and iterations for fc-solve, in the rows that are capped.

# Each row: its name, the deals, fc-solve's options, and ours.
PEER_ROWS = [
    ("1-32000", MICROSOFT, "-l lg", ""),
    ("500,001-532,000", range(500_001, 532_001), "-l lg", ""),
    ("2,000,000,001-2,000,032,000", range(2_000_000_001, 2_000_032_001), "-l lg", ""),
    ("3 cells, 1-2000", range(1, 2001), "--freecells-num 3 -l lg", "--cells 3"),
    (
        "2 cells, 1-1000",
        range(1, 1001),
        f"--freecells-num 2 -l tft -mi {CAP}",
        f"--cells 2 --max-states {CAP}",
    ),
    (
        "0 cells, 1-32000",
        MICROSOFT,
        f"--freecells-num 0 -to 0AB -sp r:tf -mi {CAP}",
        f"--cells 0 --max-states {CAP}",
    ),
    ("Baker's Game, 1-2000", range(1, 2001), f"-g bakers_game -to 01ABCDE -mi {CAP}", "--game bakers"),
    ("exhausting 11982", range(11982, 11983), "-to 01ABCDE -sp r:tf", ""),
]


def ours(deals: range, *options: str, runs: int) -> tuple[dict, list[float]]:
    """The summary of `freecell analyze`, and the CPU time of each run."""
    timed = [run_timed(analyze_command(deals, "--json", *options)) for _ in range(runs)]
    return json.loads(timed[0][0]), [seconds for _, seconds in timed]


def verdicts(counts: dict) -> str:
    return " / ".join(f"{counts[verdict]:,}" for verdict in ("solved", "unsolvable", "unknown"))


def compare_with_peer() -> None:
    print("| work | fc-solve's options | fc-solve | CPU | freecell | CPU | ratio |\n" + "|---" * 7 + "|")
    for name, deals, their_options, our_options in PEER_ROWS:
        summary, before = ours(deals, *our_options.split(), runs=RUNS)
        theirs = run_peer(deals, their_options.split())
        seconds = statistics.median(before + ours(deals, *our_options.split(), runs=RUNS)[1])
        print(
            f"| {name} | `{their_options}` | {verdicts(theirs._asdict())} | {theirs.cpu_seconds:.3f} s "
            f"| {verdicts(summary)} | {seconds:.3f} s | {theirs.cpu_seconds / seconds:.1f} |",
            flush=True,
        )
        if len(deals) == 1:
            print(
                f"| the same, without Python's start-up | | | | {summary['states']:,} positions "
                f"| {summary['seconds']:.3f} s | {theirs.cpu_seconds / summary['seconds']:.1f} |"
            )


def compare_with_a_million() -> None:
    first, before = ours(MICROSOFT, runs=RUNS)
    million, (seconds,) = ours(range(1, 1_000_001), runs=1)
    first_seconds = statistics.median(before + ours(MICROSOFT, runs=RUNS)[1])
    ratio = seconds / million["deals"] / (first_seconds / first["deals"])
    print(f"Mean length on 1-32000: {first['length']['mean']:.1f}.")
    print(f"1-1,000,000: {verdicts(million)} in {seconds:.1f} s, {ratio:.2f} times 1-32000's time a deal.")
    print(f"Unsolvable: {', '.join(map(str, million['unsolvable_deals']))}.")


if __name__ == "__main__":
    if not is_installed():
        sys.exit(f"fc-solve is not installed: {HOW_TO_GET}")
    compare_with_peer()
    print()
    compare_with_a_million()
