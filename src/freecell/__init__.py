"""A FreeCell engine, solver and bulk analyzer."""

from freecell._core import GAMES, Board, Move, identify
from freecell.errors import (
    BoardError,
    FreeCellError,
    IllegalMoveError,
    InputError,
    MissingExtraError,
    WriteError,
)

TYPE_CHECKING = False  # Importing `typing` would slow every command's start.
if TYPE_CHECKING:
    from freecell.analysis.api import analyze, analyze_iter, analyze_to_file, read_results
    from freecell.analysis.results import Results
    from freecell.assist.api import Verification, hint, rate_moves, verify
    from freecell.assist.features import board_features
    from freecell.assist.finding import find
    from freecell.assist.hints import Hint
    from freecell.batch import BoardBatch
    from freecell.benchmarking.api import benchmark
    from freecell.solver.api import min_cells, solve
    from freecell.solver.result import Result
    from freecell.support.headers import get_include

__version__ = "0.2.0"

__all__ = [
    "GAMES",
    "Board",
    "BoardBatch",
    "BoardError",
    "FreeCellError",
    "Hint",
    "IllegalMoveError",
    "InputError",
    "MissingExtraError",
    "Move",
    "Result",
    "Results",
    "Verification",
    "WriteError",
    "analyze",
    "analyze_iter",
    "analyze_to_file",
    "benchmark",
    "board_features",
    "find",
    "get_include",
    "hint",
    "identify",
    "min_cells",
    "rate_moves",
    "read_results",
    "solve",
    "verify",
]

# Each name is imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "BoardBatch": "batch",
    "Hint": "assist.hints",
    "Result": "solver.result",
    "Results": "analysis.results",
    "Verification": "assist.api",
    "analyze": "analysis.api",
    "analyze_iter": "analysis.api",
    "analyze_to_file": "analysis.api",
    "benchmark": "benchmarking.api",
    "board_features": "assist.features",
    "find": "assist.finding",
    "get_include": "support.headers",
    "hint": "assist.api",
    "min_cells": "solver.api",
    "rate_moves": "assist.api",
    "read_results": "analysis.api",
    "solve": "solver.api",
    "verify": "assist.api",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'freecell' has no attribute {name!r}")
    value = globals()[name] = getattr(__import__(f"freecell.{_HOMES[name]}", fromlist=[name]), name)
    return value


def __dir__() -> list[str]:
    return sorted(__all__)
