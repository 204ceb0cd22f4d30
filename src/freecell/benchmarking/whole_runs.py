"""Timing commands that each do a whole job, from start to exit, in turn."""

import os
import statistics
import subprocess
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from freecell.benchmarking import usage
from freecell.benchmarking.ratios import Ratio, ratio_of
from freecell.benchmarking.turns import in_turn
from freecell.errors import FreeCellError


class Runs(NamedTuple):
    output: str  # Of the last.
    seconds: list[float]  # The CPU time of each.

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    def over(self, other: "Runs") -> Ratio:
        return ratio_of(list(zip(self.seconds, other.seconds, strict=True)))


def alternate(commands: Mapping[str, Sequence[str]], runs: int) -> dict[str, Runs]:
    clock = usage.children_seconds if usage.HAS_CPU_TIME else usage.own_clock
    done = {name: Runs("", []) for name in commands}
    for turn in range(runs):
        for name, words in in_turn(list(commands.items()), turn):
            started = clock()
            run = subprocess.run(words, input="", capture_output=True, errors="replace")
            if run.returncode:
                raise FreeCellError(f"{os.path.basename(words[0])} failed: {run.stderr.strip()[-200:]}")
            done[name] = Runs(run.stdout, [*done[name].seconds, clock() - started])
    return done
