"""Timing commands that each do a whole job, from start to exit, in turn."""

import os
import statistics
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from freecell.benchmarking.child import Allowance, Child
from freecell.benchmarking.processes import Process
from freecell.benchmarking.ratios import Ratio, ratio_of
from freecell.benchmarking.turns import in_turn
from freecell.errors import FreeCellError
from freecell.support.system import usable_memory
from freecell.support.text import decode

_MOST_OUTPUT = 1 << 30


class Runs(NamedTuple):
    output: str  # Of the last.
    seconds: list[float]  # The CPU time of each.

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    def over(self, other: "Runs") -> Ratio:
        return ratio_of(list(zip(self.seconds, other.seconds, strict=True)))


def alternate(commands: Mapping[str, Sequence[str]], runs: int) -> dict[str, Runs]:
    done = {name: Runs("", []) for name in commands}
    for turn in range(runs):
        for name in in_turn(list(commands), turn):
            child = Child(Process.start(commands[name]), False, _MOST_OUTPUT)
            try:
                reply = child.ask(b"", Allowance(float("inf"), usable_memory()))
            finally:
                child.end()
            if reply.limit:
                raise FreeCellError(f"{os.path.basename(commands[name][0])} failed: {reply.reason}")
            done[name] = Runs(decode(reply.output), [*done[name].seconds, reply.seconds])
    return done
