"""Check `freecell bench` against times that are known: python bench/calibration.py

It exits with status 1 if a figure is outside its bounds. Run it on an idle machine, from an ordinary install.
"""

import shutil
import sys
import time

import freecell
from freecell.benchmarking import peer
from freecell.benchmarking.speed import measure_peer
from freecell.solver.many import Job

EXAMPLE = "1-1000", "fc-solve -l lg -m -snx -sel"  # The README's.

# It spins on each board but one that is nearly won, which a search would finish at once.
SPINNER = """
import sys, time
for board in {boards}:
    end = time.process_time() + {seconds}
    while "AS" in board and time.process_time() < end:
        pass
    print("unknown", flush=True)
"""


def spinning_function(seconds: float) -> object:
    def spin(board: freecell.Board) -> None:
        # The wall clock is quick to read, but runs on while another process has the core.
        clock = time.perf_counter if seconds < 1e-4 else time.process_time
        end = clock() + seconds
        while clock() < end:
            pass

    return spin


def spinning_command(seconds: float, boards: str) -> list[str]:
    return [sys.executable, "-S", "-c", SPINNER.format(seconds=seconds, boards=boards)]


def over_the_truth(solver: object, seconds: float, boards: int, keep_alive: bool = False) -> float | None:
    figures = freecell.benchmark(f"1-{boards}", {"it": solver}, keep_alive="it" if keep_alive else ())
    measured = figures["solvers"]["it"]["seconds"]
    return measured and measured / (seconds * boards)


def example_over_whole_runs() -> float | None:
    deals, command = EXAMPLE
    ratio = freecell.benchmark(deals, {"it": command})["solvers"]["it"]["ratio"]
    whole = measure_peer(range(1, 32001), Job())["ratio"]
    print(f"The README's example gives {ratio and round(ratio, 1)}, and whole runs of 1-32000 {whole:.1f}.\n")
    return ratio and ratio / whole


def main() -> int:
    checks = []
    if peer.is_installed() and shutil.which("fc-solve"):
        checks.append(("the README's example, over whole runs", example_over_whole_runs(), 1 / 1.5, 1.5))
    rival = freecell.benchmark("1-10000", {"it": freecell.solve})["solvers"]["it"]["ratio"]
    checks.append(("`freecell.solve` as a rival", rival, 0.8, 1.25))
    spinners = [
        ("a function", 10e-6, 2000, spinning_function(10e-6)),
        ("a function", 1e-3, 200, spinning_function(1e-3)),
        ("a kept-alive command", 1e-3, 200, spinning_command(1e-3, "sys.stdin")),
        ("a kept-alive command", 20e-3, 20, spinning_command(20e-3, "sys.stdin")),
        ("a command", 5e-3, 100, spinning_command(5e-3, "[sys.stdin.read()]")),
        ("a command", 50e-3, 20, spinning_command(50e-3, "[sys.stdin.read()]")),
    ]
    for kind, seconds, boards, solver in spinners:
        share = over_the_truth(solver, seconds, boards, keep_alive="kept-alive" in kind)
        checks.append((f"{kind} that spins for {seconds * 1e3:g} ms", share, 0.9, 1.1))

    print("| solver | measured, over the truth | bounds |\n|---|---|---|")
    misses = 0
    for name, value, low, high in checks:
        shown = "too small to compare" if value is None else f"{value:.2f}"
        if value is None or not low <= value <= high:
            shown, misses = f"{shown}, a MISS", misses + 1
        print(f"| {name} | {shown} | {low:.2f} to {high:.2f} |")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
