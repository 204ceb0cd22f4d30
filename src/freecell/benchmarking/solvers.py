"""The kinds of solver that can be measured: a command, a command that stays alive, a function, and ours."""

import json
import os
import shlex
import shutil
import statistics
from collections.abc import Sequence
from functools import partial

from freecell._core import Board
from freecell.benchmarking import processes
from freecell.benchmarking.calling import Attempt, SolverFunction, call, request_for, serve
from freecell.benchmarking.child import Allowance, Child, Reply
from freecell.benchmarking.processes import Process
from freecell.errors import InputError
from freecell.formats.solutions.answers import judge_answer
from freecell.formats.source import MAX_SIZE
from freecell.solver.fields import CRASH
from freecell.solver.options import Goal, Limits, Rules
from freecell.support.system import python_command
from freecell.support.text import decode, quoted

OURS = "freecell"
SolverSpec = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | SolverFunction

_START_SECONDS = 2.0  # What a solver has to start in, beside the time for a board.
_FIRST_STARTS = 3
_OWN_SHARE = 0.95  # Of the time limit, after which ours gives the best that it has.


class Entrant:
    """A solver as the benchmark sees it."""

    has_cpu_time = processes.HAS_CPU_TIME
    startup: float | None = None  # What each attempt's seconds include for starting a process.

    def prepare(self, rules: Rules, allowance: Allowance) -> None:
        """Called before each of its turns."""

    def attempt(self, board: Board, allowance: Allowance) -> Attempt:
        raise NotImplementedError

    def close(self) -> None:
        """End any process. The next attempt starts another."""


class Command(Entrant):
    """Started for each board. Its start-up is what it takes for a board that is one move from won."""

    def __init__(self, words: list[str]) -> None:
        self._words = words
        self._starts: list[Reply] = []
        self._can_measure = True
        self._start_elapsed = 0.0

    def prepare(self, rules: Rules, allowance: Allowance) -> None:
        board = _nearly_won(rules)
        for _ in range(1 if self._starts else _FIRST_STARTS):
            if self._can_measure:
                reply = self._run(board, _with_time_to_start(allowance))
                self._can_measure = not reply.limit or judge_answer(board, reply.output).kind == "won"
                self._starts += [reply] * self._can_measure
        if self._starts:
            self.startup = statistics.median(reply.seconds for reply in self._starts)
            self._start_elapsed = statistics.median(reply.elapsed for reply in self._starts)

    def attempt(self, board: Board, allowance: Allowance) -> Attempt:
        seconds = allowance.seconds + self._start_elapsed
        return _attempt_of(self._run(board, allowance._replace(seconds=seconds)))

    def _run(self, board: Board, allowance: Allowance) -> Reply:
        child = Child(_start(_filled(self._words, Rules.of(board))), False, MAX_SIZE)
        try:
            return child.ask(f"{board}\n".encode(), allowance)
        finally:
            child.end()


class _Resident(Entrant):
    """One process answers board after board. Another takes its place if it fails, or falls out of step."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._warm: set[Rules] = set()
        self._can_warm_up = True

    def attempt(self, board: Board, allowance: Allowance) -> Attempt:
        rules = Rules.of(board)
        if self._child and not (self._suits(rules) and self._child.is_ready()):
            self.close()
        if rules not in self._warm and self._can_warm_up:
            self._ask(self._running(rules), _nearly_won(rules), self._time_to_warm_up(allowance))
            self._warm.add(rules)
            if not self._running(rules).is_ready():
                self._can_warm_up = False
                self.close()
        return self._ask(self._running(rules), board, allowance)

    def close(self) -> None:
        if self._child:
            self._child.end()
        self._child = None
        self._warm.clear()

    def _running(self, rules: Rules) -> Child:
        self._child = self._child or Child(self._start(rules), True, MAX_SIZE)
        return self._child

    def _suits(self, rules: Rules) -> bool:
        return True

    def _time_to_warm_up(self, allowance: Allowance) -> Allowance:
        return _with_time_to_start(allowance)

    def _start(self, rules: Rules) -> Process:
        raise NotImplementedError

    def _ask(self, child: Child, board: Board, allowance: Allowance) -> Attempt:
        raise NotImplementedError


class KeptAlive(_Resident):
    """A command that takes a line of JSON for each board, and answers with a line."""

    def __init__(self, words: list[str]) -> None:
        super().__init__()
        self._words = self._running_words = words
        self.has_cpu_time = processes.CAN_WATCH

    def _suits(self, rules: Rules) -> bool:
        return _filled(self._words, rules) == self._running_words

    def _start(self, rules: Rules) -> Process:
        self._running_words = _filled(self._words, rules)
        return _start(self._running_words)

    def _ask(self, child: Child, board: Board, allowance: Allowance) -> Attempt:
        line = json.dumps(board.to_dict() | {"game": board.game})
        return _attempt_of(child.ask(f"{line}\n".encode(), allowance))


class _Served(_Resident):
    """A process that runs `calling.serve`, and times each call itself."""

    def _ask(self, child: Child, board: Board, allowance: Allowance) -> Attempt:
        before = child.process.usage.descendants
        reply = child.ask(request_for(board), allowance)
        if reply.limit or not reply.output:
            return _attempt_of(reply)._replace(text="")
        attempt = Attempt(*json.loads(reply.output))
        seconds = max(attempt.seconds + child.process.usage.descendants - before, 0.0)
        return attempt._replace(seconds=seconds, memory=reply.memory)


class Forked(_Served):
    """A function, in a fork of this process, so that it need not be picklable."""

    def __init__(self, function: SolverFunction) -> None:
        super().__init__()
        self._function = function

    def _start(self, rules: Rules) -> Process:
        return Process.fork(partial(serve, self._function))


class InProcess(Entrant):
    """A function, where there is no fork. It cannot be stopped, so a late answer is dropped."""

    def __init__(self, function: SolverFunction) -> None:
        self._function = function

    def attempt(self, board: Board, allowance: Allowance) -> Attempt:
        attempt = call(self._function, board.copy(history=False))
        return attempt._replace(text="", limit="time") if attempt.seconds > allowance.seconds else attempt


class Ours(_Served):
    """In a new interpreter, so that its memory is that of a whole process."""

    def __init__(self, goal: Goal, limits: Limits) -> None:
        super().__init__()
        timeout = limits.timeout and limits.timeout * _OWN_SHARE
        self._options = json.dumps([goal, limits._replace(timeout=timeout)])

    def _time_to_warm_up(self, allowance: Allowance) -> Allowance:
        return allowance._replace(seconds=float("inf"))

    def _start(self, rules: Rules) -> Process:
        return _start(
            python_command(f"from {serve.__module__} import serve_ours; serve_ours({self._options!r})")
        )


def entrant_for(name: str, spec: SolverSpec, keep_alive: bool) -> Entrant:
    if callable(spec):
        return (Forked if processes.CAN_FORK else InProcess)(spec)
    return (KeptAlive if keep_alive else Command)(_words_of(name, spec))


def _words_of(name: str, command: object) -> list[str]:
    try:
        if isinstance(command, str):
            # On Windows a backslash parts folders, and escapes nothing.
            words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        else:
            words = list(map(os.fsdecode, command if isinstance(command, Sequence) else [command]))  # type: ignore[arg-type]
    except ValueError as error:
        raise InputError(f"the command for {quoted(name)} cannot be read: {str(error).lower()}") from None
    except TypeError:
        raise InputError(f"the solver {quoted(name)} must be a command, its words, or a function") from None
    if not words:
        raise InputError(f"the command for {quoted(name)} is empty")
    words[0] = os.path.expanduser(words[0])
    if not shutil.which(words[0]):
        here = os.path.isfile(words[0])
        advice = "; for that file, put its interpreter first, or make it executable and give its path" * here
        raise InputError(f"there is no program {quoted(words[0], 200)} to run for {quoted(name)}{advice}")
    return words


def _filled(words: list[str], rules: Rules) -> list[str]:
    """A word that is just {game}, {columns} or {cells} stands for that rule."""
    values = {f"{{{name}}}": str(value) for name, value in rules._asdict().items()}
    return [values.get(word, word) for word in words]


def _start(words: list[str]) -> Process:
    try:
        return Process.start(words)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot run {quoted(words[0], 200)}: {getattr(error, 'strerror', error)}") from None


def _attempt_of(reply: Reply) -> Attempt:
    attempt = Attempt(decode(reply.output), reply.seconds, reply.memory, reply.limit, reply.reason)
    return (
        attempt if reply.limit or reply.output else attempt._replace(limit=CRASH, reason="it gave no answer")
    )


def _with_time_to_start(allowance: Allowance) -> Allowance:
    return allowance._replace(seconds=allowance.seconds + _START_SECONDS)


def _nearly_won(rules: Rules) -> Board:
    columns = [["KS"], *[[]] * (rules.columns - 1)]
    return Board(columns, [None] * rules.cells, {"C": 13, "D": 13, "H": 13, "S": 12}, game=rules.game)
