"""Timing a solver that is a Python function, in the process where it runs."""

import json
import os
import pickle
import sys
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from itertools import cycle
from pkgutil import resolve_name
from statistics import median
from time import perf_counter
from typing import Any

from freecell._core import Board
from freecell.benchmarking.trial import Trial
from freecell.benchmarking.usage import children_seconds, own_clock
from freecell.support.text import one_line

SolverFunction = Callable[[Board], Any]

_WARM_UP_SECONDS = 0.002
_REPLY_SECONDS = 0.05


def call_each(function: SolverFunction, warm_ups: list[Board], boards: list[Board]) -> list[Trial]:
    """Time the first board, and more until it is time to reply.

    After a wait the processor's caches are cold, which can make a quick call ten times slower. So the calls
    come back to back, and after some untimed ones.
    """
    clock_cost = median(abs(own_clock() - own_clock()) for _ in range(21))
    deadline = own_clock() + _WARM_UP_SECONDS
    for board in cycle(warm_ups):
        _call(function, board.copy(), clock_cost)
        if own_clock() > deadline:
            break
    trials, deadline = [], perf_counter() + _REPLY_SECONDS
    for board in boards:
        trials.append(_call(function, board.copy(), clock_cost))
        if perf_counter() > deadline:
            break
    return trials


def _call(function: SolverFunction, board: Board, clock_cost: float) -> Trial:
    children_before, started = children_seconds(), own_clock()
    try:
        value = function(board)
        ended = own_clock()
        if hasattr(value, "__next__"):
            value, ended = list(value), own_clock()
        trial = _trial_of(value)
    except (Exception, SystemExit) as error:
        ended = own_clock()
        trial = Trial(limit="crash", reason=one_line(f"{type(error).__name__}: {error}"[:200]))
    trial.seconds = max(ended - started - clock_cost, 0.0) + children_seconds() - children_before
    return trial


def _trial_of(value: Any) -> Trial:
    """From text, moves, a Result, or None for "unknown"."""
    if hasattr(value, "verdict"):
        trial = _trial_of(value.verdict if value.moves is None else value.moves)
        trial.limit, trial.states, trial.claims_optimal = value.limit, value.states, bool(value.optimal)
        return trial
    if isinstance(value, str | bytes):
        return Trial(value if isinstance(value, str) else value.decode(errors="replace"))
    return Trial("unknown" if value is None else " ".join(map(str, value)))


def serve(function: SolverFunction | str, keywords: str = "{}") -> None:
    """Answer each pickled request on standard input with a line of JSON. What the function prints is dropped.

    It may be named as "module:function". `keywords` is the JSON of more arguments for it.
    """
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies, open(os.devnull, "r+") as null:
        os.dup2(null.fileno(), 0)
        os.dup2(null.fileno(), 1)
        sys.stdin = sys.stdout = null
        sys.stderr = sys.__stderr__
        sys.path.insert(0, os.getcwd())
        solver = resolve_name(function) if isinstance(function, str) else function
        solver = partial(solver, **json.loads(keywords))
        while requests.peek(1):
            trials = call_each(solver, *pickle.load(requests))
            replies.write(json.dumps(list(map(asdict, trials))).encode() + b"\n")
            replies.flush()
