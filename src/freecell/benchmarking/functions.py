"""Solvers that are Python functions, as ours is."""

import json
import pickle
from collections import deque
from collections.abc import Iterator
from functools import partial
from math import inf
from typing import Any

from freecell._core import Board
from freecell.benchmarking.calling import SolverFunction, call_each, serve
from freecell.benchmarking.entrant import Entrant, Resident
from freecell.benchmarking.launcher import Launcher
from freecell.benchmarking.process import Process
from freecell.benchmarking.trial import Trial
from freecell.errors import InputError
from freecell.support.system import python_command
from freecell.support.text import quoted

_QUICK_SECONDS = 0.001  # Beside a longer call, cold caches do not matter.
_WARM_UPS = 50
_IDLE_SHARE = 0.1  # A solver that used less than this share of its time limit as CPU time was only waiting.
_STALLED = (
    "it waited, idle, until the limit on time. If it needs the caller's threads, which a fork lacks, "
    "name it as 'module:function'"
)


class Function(Resident):
    """A callable runs in a fork, so that it need not be picklable. "module:function" gets a new Python."""

    def __init__(self, launcher: Launcher, function: SolverFunction | str, **keywords: Any) -> None:
        super().__init__(launcher)
        self._function, self._keywords = function, json.dumps(keywords)
        self._quick_boards: deque[Board] = deque(maxlen=_WARM_UPS)  # Sent with each request, to warm up on.

    def take_turn(self, boards: list[Board]) -> Iterator[Trial]:
        """A solver that has been quick gets many boards at once, until one of them ends its process."""
        together = True
        while boards:
            asked = boards if together and self._quick_boards else boards[:1]
            process = self._running(boards[0])
            trials = self._ask(process, asked)
            has_died = self._process is None
            if has_died and len(asked) > 1:  # Ask again, one board at a time, to learn which killed it.
                together = False
                continue
            for board, trial in zip(boards, trials, strict=False):
                # The time of its workers is known only for a whole request.
                if trial.seconds < _QUICK_SECONDS and not (trial.reason or process.descendants_seconds):
                    self._quick_boards.append(board)
                yield trial
            boards = boards[len(trials) :]

    def _ask(self, process: Process, boards: list[Board]) -> list[Trial]:
        """If the process ends before it replies, the one trial says why."""
        seconds = self._launcher.timeout
        descendants_before = process.descendants_seconds
        reply = process.ask(pickle.dumps((list(self._quick_boards), boards)), seconds, is_answer=bool)
        if reply.limit:
            self.close()
            if reply.limit == "time" and reply.seconds < _IDLE_SHARE * seconds and callable(self._function):
                reply.reason = _STALLED
            return [reply]
        trials = [Trial(**fields) for fields in json.loads(reply.text)]
        for trial in trials:
            trial.memory = reply.memory
            trial.seconds += max(process.descendants_seconds - descendants_before, 0.0) / len(trials)
        return trials

    def _start(self) -> Process:
        if callable(self._function):
            return self._launcher.fork(partial(serve, self._function))
        code = f"from {serve.__module__} import serve; serve({self._function!r}, {self._keywords!r})"
        process = self._process = self._launcher.start(python_command(code))
        loaded = process.ask(pickle.dumps(([], [])), inf, is_answer=bool)
        if loaded.limit:
            raise InputError(f"cannot load {quoted(self._function, 200)}: {loaded.reason}")
        return process

    def _warm_up(self, process: Process, board: Board) -> None:
        process.ask(pickle.dumps(([], [board])), self._launcher.time_to_start, is_answer=bool)


class InProcess(Entrant):
    """A callable, where there is no fork. It cannot be stopped, so a late answer is dropped."""

    def __init__(self, launcher: Launcher, function: SolverFunction) -> None:
        super().__init__(launcher)
        self._function = function

    def take_turn(self, boards: list[Board]) -> Iterator[Trial]:
        for board in boards:
            (trial,) = call_each(self._function, [], [board])
            if trial.seconds > self._launcher.timeout:
                trial.text, trial.limit = "", "time"
            yield trial
