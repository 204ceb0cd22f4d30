"""Measures --short and --optimal in CPU time: the figures of docs/shortest.md.

    python bench/shortest.py short [--deals 1-1000] [--efforts 3 6]
    python bench/shortest.py optimal [--deals 1-100] [--length]

Either takes --game. With no arguments it runs both, and the published lengths, in about 10 minutes.

With --against, and a commit or the Python of an environment that has one, it times whole processes of both
versions in turns. It fails if they prove different optima.
"""

import argparse
import csv
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, median
from time import process_time
from typing import Any

import freecell
from compare import python_for
from freecell import GAMES

TURNS = 5

# Paul and Helmert, "Optimal Solitaire Game Solutions Using A* Search and Deadlock Analysis" (SoCS 2016).
# They are lengths: docs/shortest.md explains.
PUBLISHED = dict(enumerate([82, 73, 70, 79, 85, 75, 76, 74, 81, 80], 1))


def timed(number: int, **options: Any) -> tuple[freecell.Result, float]:
    started = process_time()
    result = freecell.solve(number, **options)
    return result, process_time() - started


def measure_short(game: str, deals: range, efforts: list[int]) -> None:
    for effort in [None, *efforts]:
        runs = [timed(number, game=game, effort=effort) for number in deals]
        solved = [result for result, _ in runs if result.verdict == "solved"]
        print(
            f"{game}, deals {deals[0]}-{deals[-1]}, {f'effort {effort}' if effort else 'plain'}: "
            f"mean length {mean(result.length for result in solved):.2f}, "
            f"card moves {mean(result.card_moves for result in solved):.1f}, "
            f"{1000 * mean(seconds for _, seconds in runs):.2f} ms a deal",
            flush=True,
        )


def measure_optimal(game: str, deals: range, length: bool) -> None:
    field, runs = "length" if length else "card_moves", []
    for number in deals:
        result, seconds = timed(number, game=game, optimal=True, short=length)
        runs.append((result, seconds))
        published = (
            f", published {PUBLISHED[number]}"
            if length and game == "freecell" and number in PUBLISHED
            else ""
        )
        proof = "proved" if result.optimal else f"{result.verdict}, at least {result.card_moves_lower}"
        print(
            f"  {number}: {field} {getattr(result, field)} ({proof}{published}), "
            f"{result.states:,} states, {seconds:.2f} s",
            flush=True,
        )
    counts = [getattr(result, field) for result, _ in runs if result.optimal]
    times = [seconds for _, seconds in runs]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(
        f"{game}, deals {deals[0]}-{deals[-1]}: {len(counts)} proved, "
        f"mean {field} {mean(counts or [0]):.2f}; "
        f"seconds a deal: mean {mean(times):.2f}, median {median(times):.2f}, most {max(times):.1f}; "
        f"peak memory so far {peak / 1e6:,.0f} MB"
    )


def analyze_with(
    python: str, deals: range, flags: list[str], out: Path
) -> tuple[list[dict[str, str]], float]:
    """The rows of one process, and its CPU time."""
    command = [python, "-m", "freecell", "analyze", f"{deals[0]}-{deals[-1]}", *flags, "--jobs", "1"]
    # PYTHONPATH could give another environment this version.
    variables = os.environ if python == sys.executable else os.environ | {"PYTHONPATH": ""}
    before = os.times()
    subprocess.run([*command, "--out", out, "--force"], env=variables, check=True, capture_output=True)
    after = os.times()
    with out.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return rows, after.children_user + after.children_system - before.children_user - before.children_system


def compare_with(other: str, deals: range, flags: list[str], field: str, folder: Path) -> None:
    pythons = {"this": sys.executable, "other": other}
    seconds = dict.fromkeys(pythons, 0.0)
    rows: dict[str, list[dict[str, str]]] = {side: [] for side in pythons}
    step = -(-len(deals) // TURNS)
    for start in range(0, len(deals), step):
        for side, python in pythons.items():
            found, spent = analyze_with(python, deals[start : start + step], flags, folder / "rows.csv")
            rows[side] += found
            seconds[side] += spent
    print(f"analyze {deals[0]}-{deals[-1]}", *flags)
    for side in pythons:
        counts = [int(row[field]) for row in rows[side] if row[field]]
        proved = sum(map(is_proved, rows[side]))
        print(f"  {side}: {seconds[side]:.2f} s, mean {field} {mean(counts or [0]):.2f}, {proved} proved")
    print(f"  this version is {seconds['other'] / seconds['this']:.2f} times as fast", flush=True)
    for ours, theirs in zip(rows["this"], rows["other"], strict=True):
        if is_proved(ours) and is_proved(theirs) and ours[field] != theirs[field]:
            sys.exit(f"deal {ours['deal']}: this version proves {ours[field]}, the other {theirs[field]}")


def is_proved(row: dict[str, str]) -> bool:
    return row.get("optimal", "").lower() == "true"


def compare_goals(args: argparse.Namespace) -> None:
    game = ["--game", args.game]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        other = python_for(args.against, folder / "other")
        if args.goal != "optimal":
            for effort in args.efforts:
                flags = [*game, "--effort", str(effort)]
                compare_with(other, args.deals or range(1, 1001), flags, "length", folder)
        if args.goal != "short":
            flags = [*game, "--optimal", "--short"] if args.length else [*game, "--optimal"]
            field = "length" if args.length else "card_moves"
            compare_with(other, args.deals or range(1, 101), flags, field, folder)


def deal_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure --short and --optimal.")
    parser.add_argument("goal", nargs="?", choices=["short", "optimal"])
    parser.add_argument("--game", choices=GAMES, default="freecell")
    parser.add_argument("--deals", type=deal_range, metavar="FIRST-LAST")
    parser.add_argument("--efforts", type=int, nargs="+", default=[3, 6], metavar="N")
    parser.add_argument("--length", action="store_true", help="prove the length, in place of the card moves")
    parser.add_argument("--against", metavar="VERSION", help="a commit, or a Python that has freecell")
    args = parser.parse_args()
    if args.against:
        compare_goals(args)
        return
    if args.goal != "optimal":
        measure_short(args.game, args.deals or range(1, 1001), args.efforts)
    if args.goal is None:
        measure_optimal(args.game, args.deals or range(1, 11), length=True)
    if args.goal != "short":
        measure_optimal(args.game, args.deals or range(1, 101), args.length)


if __name__ == "__main__":
    main()
