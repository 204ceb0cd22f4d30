"""Calling a solver that is a Python function, and the life of the process that does so."""

import json
import os
import pickle
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from freecell._core import Board
from freecell.benchmarking.processes import own_seconds
from freecell.solver.engine import solve_board
from freecell.solver.fields import CRASH
from freecell.solver.options import Goal, Limits
from freecell.support.text import decode, one_line

SolverFunction = Callable[[Board], Any]


class Attempt(NamedTuple):
    """What a solver said of a board, not yet judged, and what that cost."""

    text: str
    seconds: float
    memory: int | None = None
    limit: str | None = None
    reason: str | None = None
    states: int = 0  # This and `optimal` come only with a Result.
    optimal: bool = False


def call(function: SolverFunction, board: Board) -> Attempt:
    """It may return text, moves, a Result, or None for "unknown". Only its own work is timed."""
    started = own_seconds()
    try:
        value = function(board)
        if hasattr(value, "__next__"):
            value = list(value)
        seconds = own_seconds() - started
        if hasattr(value, "verdict"):
            text = _text_of(value.verdict if value.moves is None else value.moves)
            return Attempt(text, seconds, None, value.limit, None, value.states, bool(value.optimal))
        return Attempt(_text_of(value), seconds)
    except (Exception, SystemExit) as error:
        reason = one_line(f"{type(error).__name__}: {error}"[:200])
        return Attempt("", own_seconds() - started, None, CRASH, reason)


def _text_of(value: Any) -> str:
    if isinstance(value, str | bytes):
        return value if isinstance(value, str) else decode(value)
    return "unknown" if value is None else " ".join(map(str, value))


def request_for(board: Board) -> bytes:
    return pickle.dumps(board.copy(history=False))


def serve(function: SolverFunction) -> None:
    """Answer each request on standard input with a line of JSON. What the function prints is dropped."""
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies, open(os.devnull, "r+") as null:
        for stream in (0, 1):
            os.dup2(null.fileno(), stream)
        sys.stdin = sys.stdout = sys.stderr = null
        while requests.peek(1):
            replies.write(json.dumps(call(function, pickle.load(requests))).encode() + b"\n")
            replies.flush()


def serve_ours(options: str) -> None:
    """`options` is the JSON of a Goal and Limits."""
    goal, limits = (kind(*values) for kind, values in zip((Goal, Limits), json.loads(options), strict=True))
    serve(lambda board: solve_board(board, goal, limits))
