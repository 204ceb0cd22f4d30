"""Run a census of the lost deals, kill it once, resume it, and compare it with the published list."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, sleep

import freecell

TRUTH = Path(__file__).resolve().parents[2] / "shared/truth/unsolvable-4-cells-all.txt"
MOST_BYTES = 100_000


def deals_counted(totals: Path) -> int:
    return json.loads(totals.read_text())["checkpoints"][0]["totals"]["deals"] if totals.exists() else 0


def run(last: int, out: Path, flags: list[str]) -> None:
    words = ["analyze", f"1-{last}", "--only", "unsolvable", "--out", str(out), "--resume", *flags]
    line, totals = [sys.executable, "-m", "freecell", *words], Path(f"{out}.totals.json")
    print("freecell", *words, flush=True)
    started = perf_counter()
    with subprocess.Popen(line) as first:
        while deals_counted(totals) < last // 2 and first.poll() is None:
            sleep(0.1)
        if first.poll() is not None:
            sys.exit("the run ended before it could be killed")
        first.kill()
    print(f"killed after {deals_counted(totals):,} deals", flush=True)
    saved, resumed = totals.stat().st_mtime_ns, perf_counter()
    with subprocess.Popen(line) as second:
        # A resume saves its totals once it has checked the file, and before it decides any deal.
        while totals.stat().st_mtime_ns == saved and second.poll() is None:
            sleep(0.01)
        print(f"the resume picked up in {perf_counter() - resumed:.2f} s", flush=True)
    if second.returncode:
        sys.exit("the resume failed")
    print(f"{perf_counter() - started:,.0f} s in all")


def compare(last: int, out: Path, truth: Path) -> bool:
    results = freecell.read_results(out)
    summary, size = results.summary, out.stat().st_size
    lost = [result.deal for result in results if result.verdict == "unsolvable"]
    published = sorted(deal for deal in map(int, truth.read_text().split()) if deal <= last)
    checks = {
        f"the totals cover {summary['deals']:,} deals": summary["deals"] == last,
        f"{len(lost):,} are lost, and the list has {len(published):,}": lost == published,
        f"{summary['unknown']:,} are unknown": not summary["unknown"],
        f"the file has {size:,} bytes": size < MOST_BYTES,
    }
    for words, holds in checks.items():
        print("ok    " if holds else "FAILS ", words)
    if differing := sorted(set(lost) ^ set(published)):
        print("they differ in", *differing[:20])
    return all(checks.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to freecell analyze.")
    parser.add_argument("--last", type=int, default=100_000_000, help="the last deal (default: 100000000)")
    parser.add_argument("--out", type=Path, help="keep the rows in this file (default: a temporary one)")
    parser.add_argument("--truth", type=Path, default=TRUTH, help="the published list, a lost deal a line")
    args, flags = parser.parse_known_args()
    if not args.truth.is_file():
        parser.error(f"there is no list at {args.truth}")
    with tempfile.TemporaryDirectory() as folder:
        out = args.out or Path(folder, "lost.csv")
        run(args.last, out, flags)
        sys.exit(not compare(args.last, out, args.truth))


if __name__ == "__main__":
    main()
