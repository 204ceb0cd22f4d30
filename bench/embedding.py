"""Time the C library and freecell.js beside the Python package: python bench/embedding.py [DEALS]

Run `make library web` first. Each front solves the same deals in turn, and its least CPU time counts.
The targets are at most 1.05 times the package's time for C, and 3 times C's time for JavaScript.
`python examples/numba_playouts.py` measures Numba.
"""

import argparse
import gzip
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import freecell

CHECKOUT = Path(__file__).resolve().parent.parent
LIBRARY = CHECKOUT / "build" / "library"


def time_package(deals: int) -> float:
    start = time.process_time()
    freecell.analyze(range(1, deals + 1), jobs=1)
    return time.process_time() - start


def time_program(command: list[str | Path], signature: int, deals: int) -> float:
    states, seconds = subprocess.check_output([*command, str(deals)]).split()
    if int(states) != signature:
        raise SystemExit(f"{command[-1]} stored {int(states)} positions, and the package {signature}")
    return float(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", nargs="?", type=int, default=100_000, help="how many (default: 100000)")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    signature = sum(result.states for result in freecell.analyze_iter(range(1, args.deals + 1), jobs=1))
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "library"
        flags = [f"-I{LIBRARY}/include", f"-L{LIBRARY}/lib", f"-Wl,-rpath,{LIBRARY}/lib", "-lfreecell"]
        subprocess.run(["cc", "-O2", CHECKOUT / "bench/library.c", *flags, "-o", program], check=True)
        fronts = [
            time_package,
            partial(time_program, [program], signature),
            partial(time_program, ["node", CHECKOUT / "bench/web.mjs"], signature),
        ]
        runs = [[front(args.deals) for front in fronts] for _ in range(args.runs)]
    package, c, javascript = (min(seconds) / args.deals * 1e6 for seconds in zip(*runs, strict=True))
    site = sum(len(gzip.compress(file.read_bytes())) for file in (CHECKOUT / "build/web").iterdir())
    print(f"Python      {package:5.2f} us a deal")
    print(f"C           {c:5.2f} us a deal, {c / package:.2f} times Python's time")
    print(f"JavaScript  {javascript:5.2f} us a deal, {javascript / c:.2f} times C's time")
    print(f"the site    {site / 1000:.0f} kB gzipped")


if __name__ == "__main__":
    main()
