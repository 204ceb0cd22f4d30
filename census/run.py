"""Decide the deals that the published censuses left open, with `freecell analyze`.

It works in parts, and may be stopped at any time: the same command goes on from there. At the end, or at once
with --gather, it writes the lists of the parts that are finished.
"""

import json
import subprocess
import sys
from pathlib import Path

import freecell
from lists import list_path, open_deals, parser_for, summary_path, write_deals

PART = 5000
RETRY_STATES = 400_000_000
SLOW_SECONDS = 10


def analyze(*words: object) -> None:
    line = [sys.executable, "-m", "freecell", "analyze", *map(str, words)]
    status = subprocess.run(line, stdout=subprocess.DEVNULL).returncode
    if status not in (0, 3):  # 3 says that some deal is unknown.
        sys.exit(f"this ended with status {status}: {' '.join(line[2:])}")


def run_part(deals: list[int], cells: int, finished: Path, jobs: int | None) -> None:
    """A part's rows take their final name once each of its unknown deals has had a second try."""
    numbers, rows = finished.with_suffix(".txt"), finished.with_suffix(".unfinished.csv")
    options = ["--jobs", jobs] if jobs else []
    write_deals(numbers, deals)
    analyze(f"@{numbers}", "--cells", cells, "--timing", "--out", rows, "--resume", *options)
    analyze("--retry", rows, "--max-states", RETRY_STATES, "--jobs", 1)
    rows.rename(finished)
    numbers.unlink()


def gather(parts: dict[Path, list[int]], cells: int, census: Path) -> None:
    """Write the results of the parts up to the first that is not finished."""
    results: list[freecell.Result] = []
    for path, deals in parts.items():
        if not path.exists():
            break
        found = list(freecell.read_results(path))
        if [result.deal for result in found] != deals or any(result.cells != cells for result in found):
            sys.exit(f"{path} does not hold the deals of its part")
        results += found
    won, lost, unknown = (
        [result.deal for result in results if result.verdict == verdict]
        for verdict in ("solved", "unsolvable", "unknown")
    )
    listed = sum(map(len, parts.values()))
    whole = len(results) == listed
    for kind, deals in {"won": won, "unknown": unknown}.items():
        list_path(census, kind, cells, not whole).unlink(missing_ok=True)
        write_deals(list_path(census, kind, cells, whole), deals)
    summary = {
        "listed": listed,
        "searched": len(results),  # The first so many of the list.
        "won": len(won),
        "lost": len(lost),
        "unknown": len(unknown),
        "states": sum(result.states for result in results),
        "slow": [result.deal for result in results if result.seconds > SLOW_SECONDS],
    }
    summary_path(census, cells).write_text(json.dumps(summary, indent=1) + "\n")
    print(
        f"{cells} cells: {len(results):,} of {listed:,} searched, {len(won):,} won, {len(unknown):,} unknown"
    )


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/census"), help="where to keep the parts")
    parser.add_argument("--gather", action="store_true", help="search nothing, and write what is finished")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    for cells in args.cells:
        deals = open_deals(args.lists, cells)
        parts = {
            args.work / f"{cells}-cells-{start // PART + 1:02}.csv": deals[start : start + PART]
            for start in range(0, len(deals), PART)
        }
        for path, part in parts.items():
            if not (args.gather or path.exists()):
                run_part(part, cells, path, args.jobs)
                print(f"finished {path.name}, of {len(parts)}", flush=True)
        gather(parts, cells, args.census)


if __name__ == "__main__":
    main()
