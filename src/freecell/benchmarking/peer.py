"""Runs Freecell Solver (fc-solve) on a range of deals, to compare with."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

from freecell.errors import FreeCellError

PROGRAM = "freecell-solver-range-parallel-solve"
BEST_PRESET = ("-l", "lg")
HOW_TO_GET = "apt install freecell-solver-bin, or see https://fc-solve.shlomifish.org/"


class PeerRun(NamedTuple):
    solved: int
    unsolvable: int
    unknown: int
    cpu_seconds: float


def is_installed() -> bool:
    return shutil.which(PROGRAM) is not None


def run_timed(command: Sequence[str]) -> tuple[str, float]:
    """Run a command. Return its output, and the CPU time that it and its children took from start to exit."""
    import resource  # Not on Windows.

    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        reason = (done.stderr.strip().splitlines() or [f"exit status {done.returncode}"])[-1]
        raise FreeCellError(f"{os.path.basename(command[0])} failed: {reason}")
    return done.stdout, after.ru_utime - before.ru_utime + after.ru_stime - before.ru_stime


def run_peer(deals: range, options: Sequence[str] = BEST_PRESET) -> PeerRun:
    output, seconds = run_timed([PROGRAM, str(deals[0]), str(deals[-1]), str(len(deals)), *options])
    unsolvable, unknown = output.count("Unsolved Board"), output.count("Intractable Board")
    return PeerRun(len(deals) - unsolvable - unknown, unsolvable, unknown, seconds)
