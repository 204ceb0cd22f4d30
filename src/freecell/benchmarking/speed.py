"""Measures our solver's speed on this machine, deciding a range of deals in bulk."""

import platform
import sys
from array import array
from collections.abc import Sequence
from contextlib import suppress
from time import process_time
from typing import Any

from freecell import __version__
from freecell.analysis.execution.chunks import Work
from freecell.analysis.execution.runner import Runner
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.inputs.sources import deals_from
from freecell.analysis.reporting.tally import Tally, mean
from freecell.analysis.reporting.totals import Totals
from freecell.benchmarking import peer
from freecell.benchmarking.trial import OURS
from freecell.benchmarking.whole_runs import alternate
from freecell.solver.fields import VERDICTS
from freecell.solver.many import Job, solve_deals
from freecell.solver.options import Rules
from freecell.support.system import usable_cores, usable_memory

_CHUNK = 10_000
_SCALING_SECONDS = 1.0  # The least work for each worker, so that starting it does not count for much.


def describe_machine() -> dict[str, Any]:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, StopIteration), open("/proc/cpuinfo", encoding="utf-8") as lines:
        processor = next(line for line in lines if line.startswith("model name")).partition(":")[2].strip()
    return {
        "processor": processor,
        "cores": usable_cores(),
        "memory": usable_memory(),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "freecell": __version__,
    }


def measure_search(deals: range, job: Job) -> dict[str, Any]:
    """Decide the deals on one core of this process."""
    times, totals = array("d"), Tally()
    started = process_time()
    for first in range(0, len(deals), _CHUNK):
        rows = solve_deals(deals[first : first + _CHUNK], job._replace(timing=True))
        times.extend(rows.columns["seconds"])
        totals.add(Tally.of(rows))
    return {
        "deals": len(deals),
        **{verdict: totals.verdicts[verdict] for verdict in VERDICTS},
        "mean_length": mean(totals.lengths) if totals.lengths else None,
        **describe_times(times, process_time() - started, totals.states, deals),
    }


def describe_times(
    times: Sequence[float], seconds: float, states: int, deals: Sequence[object]
) -> dict[str, Any]:
    ordered, seconds = sorted(times), max(seconds, 1e-6)
    return {
        "seconds": seconds,
        "deals_per_second": len(deals) / seconds,
        "positions_per_second": states / seconds,
        "seconds_per_deal": {
            "median": ordered[len(ordered) // 2],
            "p99": ordered[len(ordered) * 99 // 100],
            "worst": ordered[-1],
        },
        "worst_deal": deals[times.index(ordered[-1])],
        "signature": states,
    }


def measure_scaling(deals: range, job: Job, seconds: float, most: int) -> list[dict[str, Any]]:
    """Deals a second on the wall clock with 1, 2, 4... workers, given the `seconds` that one takes."""
    counts = sorted({2**power for power in range(most.bit_length())} | {most})
    rates = []
    for workers in counts:
        repeats = min(max(round(workers * _SCALING_SECONDS / seconds), 1), 4 * workers)
        work = deals_from(" ".join([f"{deals[0]}-{deals[-1]}"] * repeats), Grid(*job.rules))
        rates.append(Runner(workers).run(Work(job), work, Totals())["deals_per_second"])
    return [
        {"workers": workers, "deals_per_second": rate, "speedup": rate / rates[0]}
        for workers, rate in zip(counts, rates, strict=True)
    ]


def analyze_command(*words: str, python: str = sys.executable) -> list[str]:
    """Our command for the work that the peer's range solver does."""
    return [python, "-m", "freecell", "analyze", *words, "--jobs", "1", "--json"]


def measure_peer(deals: range, job: Job) -> dict[str, Any]:
    """Compare whole processes, start-up and all. Where that cannot be done, say why under "skipped"."""
    if job != Job(Rules()):
        return {"skipped": "compared only on standard FreeCell, with the default limits"}
    if not peer.is_installed():
        return {"skipped": f"not installed: {peer.HOW_TO_GET}"}
    commands = {"theirs": peer.command(deals), "ours": analyze_command(f"{deals[0]}-{deals[-1]}")}
    theirs, ours = alternate(commands, 1).values()
    times = {"cpu_seconds": theirs.median, "our_cpu_seconds": ours.median, "ratio": theirs.over(ours).value}
    return peer.verdicts_in(theirs.output, deals) | times


def measure_speed(deals: range, job: Job, jobs: int | None, with_peer: bool) -> dict[str, Any]:
    search = measure_search(deals, job)
    return {
        "first_deal": deals[0],
        "last_deal": deals[-1],
        **job.rules._asdict(),
        **search,
        "scaling": measure_scaling(deals, job, search["seconds"], jobs or usable_cores()),
        "fc_solve": measure_peer(deals, job) if with_peer else {"skipped": "left out by --no-peer"},
        "machine": describe_machine(),
        "solvers": {OURS: {key: search[key] for key in (*VERDICTS, "seconds", "mean_length")} | {"wrong": 0}},
    }
