"""Solvers that are programs: started for each board, or kept alive."""

import json
import math
import statistics
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from freecell._core import Board
from freecell.benchmarking import usage
from freecell.benchmarking.entrant import Entrant, Resident, nearly_won
from freecell.benchmarking.judging import is_answer, is_right
from freecell.benchmarking.launcher import Launcher
from freecell.benchmarking.process import Process
from freecell.benchmarking.trial import Trial
from freecell.formats.planning import task_text
from freecell.solver.options import Rules

TASK = "{task}"

_FEWEST_STARTS, _MOST_STARTS = 5, 50  # Of the latest, whose spread is the noise.


class Command(Entrant):
    """A board's time is that of a run on it, less that of a run just before on a board that is nearly won."""

    def __init__(self, launcher: Launcher, words: list[str]) -> None:
        super().__init__(launcher)
        self._words = words
        self._starts: deque[float] = deque(maxlen=_MOST_STARTS)
        self._start_elapsed = 0.0

    def take_turn(self, boards: list[Board]) -> Iterator[Trial]:
        for board in boards:
            for _ in range(max(_FEWEST_STARTS - len(self._starts), 1)):
                if not self.includes_startup:
                    self._time_a_start(nearly_won(board))
            trial = self._run(board, self._launcher.timeout + self._start_elapsed)
            if not self.includes_startup:
                trial.startup = self._starts[-1]
                trial.seconds -= trial.startup
                trial.noise = math.sqrt(2) * statistics.stdev(self._starts)  # Both runs have a start.
            yield trial

    def _time_a_start(self, board: Board) -> None:
        started = perf_counter()
        trial = self._run(board, self._launcher.time_to_start)
        self._start_elapsed = perf_counter() - started
        self._starts.append(trial.seconds)
        if trial.limit and not is_right(board, trial.text):
            self.includes_startup, self._start_elapsed = True, 0.0

    def _run(self, board: Board, seconds: float) -> Trial:
        with TemporaryDirectory() as folder:
            task = Path(folder, "task.pddl")
            if TASK in self._words:
                task.write_text(task_text(board))
            words = [str(task) if word == TASK else word for word in _filled(self._words, board)]
            self._process = self._launcher.start(words)
            return self._process.ask(f"{board}\n".encode(), seconds)


class KeptAlive(Resident):
    """It takes a line of JSON for each board. Its answer is the next line that holds moves or a verdict."""

    def __init__(self, launcher: Launcher, words: list[str]) -> None:
        super().__init__(launcher)
        self._words = self._running_words = words
        self.has_cpu_time = usage.CAN_WATCH

    def take_turn(self, boards: list[Board]) -> Iterator[Trial]:
        for board in boards:
            if (words := _filled(self._words, board)) != self._running_words:
                self._running_words = words
                self.close()
            trial = self._running(board).ask(
                _line_of(board), self._launcher.timeout, partial(is_answer, board)
            )
            if not is_right(board, trial.text):
                self.close()  # It may be a line behind, which would cost it every later board.
            yield trial

    def _start(self) -> Process:
        return self._launcher.start(self._running_words)

    def _warm_up(self, process: Process, board: Board) -> None:
        """Whatever it prints before this answer is its banner, however much that looks like moves."""
        process.ask(_line_of(board), self._launcher.time_to_start, partial(is_right, board))


def _line_of(board: Board) -> bytes:
    return json.dumps(board.to_dict() | {"game": board.game}).encode() + b"\n"


def _filled(words: list[str], board: Board) -> list[str]:
    """A word that is just the name of a rule in braces, such as {cells}, stands for its value."""
    values = {f"{{{name}}}": str(value) for name, value in Rules.of(board)._asdict().items()}
    return [values.get(word, word) for word in words]
