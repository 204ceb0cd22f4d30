"""Compare whole processes on one core, in alternating runs: with Freecell Solver, or with another commit.

    python bench/compare.py                     # fc-solve's range solver; the figures of docs/performance.md
    python bench/compare.py --against HEAD~1    # a commit, or the Python of an environment that has one

Run it on an idle machine, from an ordinary install. docs/benchmarking.md has the method.
"""

import argparse
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from freecell.benchmarking import peer
from freecell.benchmarking.speed import analyze_command
from freecell.benchmarking.whole_runs import Runs, alternate
from freecell.errors import FreeCellError
from freecell.solver.fields import VERDICTS

CHECKOUT = Path(__file__).resolve().parent.parent
CAP = "200000"  # Positions for us, and iterations for fc-solve, in the rows that are capped.

# Each row has our options for `analyze`, which begin with the deals, and fc-solve's.
PEER_ROWS = {
    "classic": ("1-32000", "-l lg"),
    "later": ("500001-532000", "-l lg"),
    "high": ("2000000001-2000032000", "-l lg"),
    "3-cells": ("1-2000 --cells 3", "--freecells-num 3 -l lg"),
    "2-cells": (f"1-1000 --cells 2 --max-states {CAP}", f"--freecells-num 2 -l tft -mi {CAP}"),
    "0-cells": (f"1-32000 --cells 0 --max-states {CAP}", f"--freecells-num 0 -to 0AB -sp r:tf -mi {CAP}"),
    "bakers": ("1-2000 --game bakers", f"-g bakers_game -to 01ABCDE -mi {CAP}"),
    "11982": ("11982-11982", "-to 01ABCDE -sp r:tf"),
}
MILLION = "million"
COMMIT_ROWS = {
    **{name: PEER_ROWS[name][0] for name in ("classic", "later")},
    **{game: f"1-20000 --game {game}" for game in ("bakers", "seahaven", "forecell")},
    # With no cap, a few of its deals would take nearly all the time.
    "relaxed-seven": "1-20000 --game relaxed-seven --max-states 3000000",
    "short": "1-200 --short",
}


def python_for(version: str, folder: Path) -> str:
    """A Python is taken as it is. A commit gets an ordinary install, in a new environment in the folder."""
    # Some systems have a program named HEAD.
    if Path(version).name.startswith("python") and (python := shutil.which(version)):
        return python
    folder.mkdir()
    archive, source, environment = folder / "source.zip", folder / "source", folder / "environment"
    if subprocess.run(["git", "-C", CHECKOUT, "archive", "-o", archive, "--", version]).returncode:
        sys.exit(f"{version} is neither a commit of this repository nor a Python")
    print(f"Installing {version}...", file=sys.stderr)
    with zipfile.ZipFile(archive) as files:
        files.extractall(source)
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    python = str(environment / ("Scripts" if sys.platform == "win32" else "bin") / "python")
    subprocess.run([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", source], check=True)
    return python


def verdicts(counts: dict) -> str:
    return " / ".join(f"{counts[verdict]:,}" for verdict in VERDICTS)


def print_row(*cells: object, is_heading: bool = False) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    if is_heading:
        print("|---" * len(cells) + "|")


def cells_of(runs: Runs) -> tuple[str, str, str]:
    summary = json.loads(runs.output)
    length = f"{summary['length']['mean']:.1f}" if summary["solved"] else "-"
    return verdicts(summary), length, f"{runs.median:.3f} s"


def compare_with_commit(works: list[str], theirs: str, ours: str, runs: int) -> None:
    print_row("work", *("before", "length", "CPU"), *("now", "length", "CPU"), "ratio (95%)", is_heading=True)
    pythons = {"before": theirs, "now": ours}
    alternate({side: analyze_command("1", python=python) for side, python in pythons.items()}, 1)  # Warm-up.
    for work in works:
        commands = {side: analyze_command(*shlex.split(work), python=each) for side, each in pythons.items()}
        before, now = alternate(commands, runs).values()
        print_row(f"`{work}`", *cells_of(before), *cells_of(now), before.over(now))


def compare_with_peer(rows: list[tuple[str, str]], program: str, python: str, runs: int) -> None:
    titles = ("work", "fc-solve's options", "fc-solve", "CPU", "freecell", "length", "CPU", "ratio (95%)")
    print_row(*titles, is_heading=True)
    alternate(
        {"theirs": peer.command(range(1, 2), (), program), "ours": analyze_command("1", python=python)}, 1
    )
    for work, options in rows:
        first, last = map(int, work.split()[0].split("-"))
        deals = range(first, last + 1)
        commands = {
            "theirs": peer.command(deals, options.split(), program),
            "ours": analyze_command(*work.split(), python=python),
        }
        theirs, ours = alternate(commands, runs).values()
        counts, seconds = verdicts(peer.verdicts_in(theirs.output, deals)), f"{theirs.median:.3f} s"
        print_row(f"`{work}`", f"`{options}`", counts, seconds, *cells_of(ours), theirs.over(ours))
        if len(deals) == 1:
            summary = json.loads(ours.output)
            own = f"{summary['states']:,} positions", "", f"{summary['seconds']:.3f} s"
            ratio = f"{theirs.median / summary['seconds']:.1f}"
            print_row("the same, without Python's start-up", "", "", "", *own, ratio)


def time_a_million(python: str) -> None:
    (runs,) = alternate({MILLION: analyze_command("1-1000000", python=python)}, 1).values()
    summary = json.loads(runs.output)
    print(f"\n1-1,000,000: {verdicts(summary)} in {runs.median:.1f} s.")
    print(f"Unsolvable: {', '.join(map(str, summary['unsolvable_deals']))}.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "rows",
        nargs="*",
        help=f"just these of {', '.join([*PEER_ROWS, MILLION])}; or with --against, of "
        f"{', '.join(COMMIT_ROWS)}, or any arguments of analyze in quotes",
    )
    parser.add_argument("--against", metavar="COMMIT|PYTHON", help="compare with this, in place of fc-solve")
    parser.add_argument(
        "--ours", metavar="COMMIT|PYTHON", default=sys.executable, help="default: this Python"
    )
    parser.add_argument("--peer", metavar="PROGRAM", default=peer.PROGRAM, help="a build of the range solver")
    parser.add_argument("--runs", type=int, default=3, help="of each side; the median counts (default: 3)")
    args = parser.parse_intermixed_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    if not args.against and (strange := set(args.rows) - {*PEER_ROWS, MILLION}):
        parser.error(f"there is no row {strange.pop()}")
    if not args.against and not shutil.which(args.peer):
        sys.exit(f"{args.peer} is not installed: {peer.HOW_TO_GET}")
    with tempfile.TemporaryDirectory() as folder:
        ours = python_for(args.ours, Path(folder, "ours"))
        if args.against:
            works = [COMMIT_ROWS.get(row, row) for row in args.rows or COMMIT_ROWS]
            compare_with_commit(works, python_for(args.against, Path(folder, "theirs")), ours, args.runs)
            return
        rows = args.rows or [*PEER_ROWS, MILLION]
        compare_with_peer([PEER_ROWS[row] for row in rows if row != MILLION], args.peer, ours, args.runs)
        if MILLION in rows:
            time_a_million(ours)


if __name__ == "__main__":
    try:
        main()
    except (FreeCellError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
