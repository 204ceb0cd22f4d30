"""Measure what the analyzer adds to the search. For docs/analysis.md and docs/cluster.md."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter, process_time
from typing import Any, NamedTuple

import freecell
from freecell.analysis.execution import chunks

REPEATS = 7


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float  # The peak of the largest process.


def run(arguments: str, command: str = "-m freecell analyze") -> Cost:
    """The cost of one command, from start to exit."""
    with tempfile.TemporaryDirectory() as folder:
        started = perf_counter()
        line = [sys.executable, *command.split(), *arguments.split()]
        process = subprocess.Popen(line, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        wall = perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command} {arguments} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * unit / 1e6)


def best(*lines: str, repeats: int = REPEATS) -> list[Cost]:
    """Each line's least costs. The lines take turns, so that a busy spell does not fall on one alone."""
    rounds = [[run(line) for line in lines] for _ in range(repeats)]
    return [Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def output() -> None:
    names = ["out.csv", "out.jsonl", "out.parquet"]
    plain, *costs = best("--jobs 1", *(f"--jobs 1 --moves --out {name}" for name in names))
    print(f"1-32000, one job: {plain.cpu:.2f} s of CPU, {plain.megabytes:.0f} MB")
    for name, cost in zip(names, costs, strict=True):
        print(f"  with --moves --out {name}: {cost.cpu / plain.cpu - 1:+.0%}")


def workers() -> None:
    one, two = best("1-320000 --jobs 1", "1-320000 --jobs 2")
    print(f"1-320000: {one.wall:.2f} s with one job, {two.wall:.2f} s with two: {one.wall / two.wall:.2f}x")
    print(f"  {320000 / one.wall:,.0f} deals a second on one core")


def memory() -> None:
    """A limit of one state leaves the searches' own memory out of the figure."""
    for name in ("out.csv", "out.parquet"):
        small, large = (run(f"1-{last} --max-states 1 --out {name}") for last in (10**6, 10**7))
        print(
            f"{name}: {small.megabytes:.0f} MB for a million deals, {large.megabytes:.0f} MB for ten million"
        )


def inputs() -> None:
    """Shuffles are other boards than numbered deals, so the limit leaves out the few hard ones of each."""
    numbered, shuffled = best(*(f"{kind}1-200000 --jobs 1 --max-states 5000" for kind in ("", "shuffle:")))
    print(f"200,000 shuffles take {shuffled.cpu / numbered.cpu:.3f} times the CPU time of numbered deals")
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "boards.jsonl")
        with open(path, "w") as file:
            for number in range(1, 10**6 + 1):
                print(json.dumps({"name": f"b{number}"} | freecell.Board.deal(number).to_dict()), file=file)
        for jobs in (1, 2):
            deals, boards = best(f"1-1000000 --jobs {jobs}", f"--boards {path} --jobs {jobs}", repeats=2)
            print(
                f"a million deals as JSON Lines, --jobs {jobs}: {boards.cpu / deals.cpu:.2f} times "
                f"the CPU time, {boards.wall / deals.wall:.2f} times the wall time, {boards.megabytes:.0f} MB"
            )


def start() -> None:
    """What Python adds to the core: before the first deal, and for each."""
    rounds = [(run("", "-c pass").cpu, run("1 --jobs 1").cpu) for _ in range(3 * REPEATS)]
    python, ours = map(min, zip(*rounds, strict=True))
    print(f"start-up: {1000 * (ours - python):.1f} ms of CPU over Python's own {1000 * python:.1f}")
    solve_deals, in_core = chunks._core.solve_deals, []

    def timed(*arguments: Any) -> int:
        started = process_time()
        count: int = solve_deals(*arguments)
        in_core.append(process_time() - started)
        return count

    freecell.analyze(1, jobs=1)
    chunks._core.solve_deals, started = timed, process_time()
    freecell.analyze(jobs=1)
    print(
        f"1-32000: {(process_time() - started - sum(in_core)) / 32000 * 1e9:.0f} ns a deal outside the core"
    )
    chunks._core.solve_deals = solve_deals


def reading(rows: int = 1_000_000) -> None:
    """The CPU time of commands that only read."""
    with tempfile.TemporaryDirectory() as folder:
        for path in (os.path.join(folder, name) for name in ("out.csv", "out.jsonl")):
            run(f"1-{rows} --out {path}")
            resume, retry = best(f"1-{rows} --out {path} --resume", f"--retry {path}", repeats=2)
            report = min(run(path, "-m freecell report") for _ in range(2))
            times = f"--resume {resume.cpu:.2f} s, --retry {retry.cpu:.2f} s, report {report.cpu:.2f} s"
            print(f"{rows:,} rows of {os.path.basename(path)}: {times}")
        with open(path := os.path.join(folder, "deals.txt"), "w") as file:
            file.writelines(f"{random.randrange(1, 2**33)}\n" for _ in range(10 * rows))
        first = run(f"__import__('freecell').analyze_iter('@{path}',jobs=1).__next__()", "-c")
        print(f"the first row of {10 * rows:,} scattered deals: {first.cpu:.1f} s, {first.megabytes:.0f} MB")
        os.mkdir(boards := os.path.join(folder, "boards"))
        for number in range(1, 10_001):
            columns = freecell.Board.deal(number).columns
            lines = (
                columns if number % 2 else [[each[at] for each in columns if each[at:]] for at in range(7)]
            )
            with open(os.path.join(boards, f"{number}.txt"), "w") as file:
                file.write("\n".join(map(" ".join, lines)))
        print(f"10,000 files of boards, half as rows: {run(f'--boards {boards} --jobs 1').cpu:.1f} s")


OUTPUTS: dict[str, tuple[str, dict[str, Any]]] = {
    "a census (--only unsolvable)": ("out.csv", {"only": "unsolvable"}),
    "CSV": ("out.csv", {}),
    "JSON Lines": ("out.jsonl", {}),
    "Parquet": ("out.parquet", {}),
    "CSV with --moves": ("out.csv", {"moves": True}),
}


def _parents_cost(deals: int, others: Any = lambda: 0.0, **workers: Any) -> None:
    """The CPU time of this process alone, which hands out the chunks and writes the file."""
    for name, (file, options) in OUTPUTS.items():
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, file)
            freecell.analyze_to_file(range(1, 1000), path, **options, **workers)  # Imports what it needs.
            started, others_started = process_time(), others()
            freecell.analyze_to_file(range(1, deals + 1), path, force=True, **options, **workers)
            cost, others_cost = (process_time() - started) / deals, (others() - others_started) / deals
        scheduler = f", and the scheduler {others_cost * 1e6:.3f}" if others_cost else ""
        most = 1e-6 / max(cost, others_cost)
        print(f"  {name}: {cost * 1e6:.3f} us a deal{scheduler}; at most {most:.1f} million deals a second")


def parent() -> None:
    print("the parent of two worker processes, on 1-2000000:")
    _parents_cost(2_000_000, jobs=2)


@contextmanager
def _cluster() -> Iterator[Any]:
    """A scheduler and two workers on the loopback interface, each a process of its own."""
    import distributed

    place = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.deploy.SubprocessCluster(n_workers=2, threads_per_worker=1, **place) as cluster,
        distributed.Client(cluster) as client,
    ):
        client.wait_for_workers(2)
        yield client


def dask() -> None:
    print("the client of a Dask cluster with two workers, on 1-4000000:")
    with _cluster() as client:
        _parents_cost(4_000_000, lambda: client.run_on_scheduler(process_time), executor=client)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, output, workers, memory, inputs, reading, parent, dask)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)} (default: all)")
    names = parser.parse_args().parts
    if unknown := set(names) - set(parts):
        parser.error(f"there is no part {unknown.pop()!r}; the parts are {', '.join(parts)}")
    for name in names or parts:
        parts[name]()
