"""Freecell Solver's (fc-solve's) range solver, to compare with."""

import shutil
from collections.abc import Sequence

PROGRAM = "freecell-solver-range-parallel-solve"
BEST_PRESET = ("-l", "lg")
HOW_TO_GET = "apt install freecell-solver-bin, or see https://fc-solve.shlomifish.org/"


def is_installed() -> bool:
    return shutil.which(PROGRAM) is not None


def command(deals: range, options: Sequence[str] = BEST_PRESET, program: str = PROGRAM) -> list[str]:
    return [program, str(deals[0]), str(deals[-1]), str(len(deals)), *options]


def verdicts_in(output: str, deals: range) -> dict[str, int]:
    unsolvable, unknown = output.count("Unsolved Board"), output.count("Intractable Board")
    return {"solved": len(deals) - unsolvable - unknown, "unsolvable": unsolvable, "unknown": unknown}
