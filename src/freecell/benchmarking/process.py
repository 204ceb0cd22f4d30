"""A solver's process: putting a question to it, and holding it to limits on time, memory and output."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import TimeoutExpired
from threading import Event, Thread
from time import perf_counter
from typing import Any

from freecell.benchmarking import usage
from freecell.benchmarking.trial import Trial
from freecell.formats.source import MAX_SIZE
from freecell.support.files import write_all
from freecell.support.text import one_line

IsAnswer = Callable[[str], bool]

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.0003, 0.02  # Between looks at the process.
_DRAIN_SECONDS = 0.5  # For the last of its output. A child that it has detached may keep the pipe open.
_BLOCK = 1 << 16


class Process:
    """`child` is a Popen with unbuffered pipes, in a group of its own; or the like of one, for a fork."""

    def __init__(self, child: Any, max_memory: int, on_end: Callable[[], object], is_fork: bool = False):
        self._child, self._max_memory, self._on_end = child, max_memory, on_end
        self._inherited = usage.peak_memory(child.pid) if is_fork else 0  # The pages of its parent.
        self._descendants: list[int] = []
        self._seconds, self._memory = 0.0, 0
        self.descendants_seconds = 0.0  # The part of its CPU time that those still running have taken.
        self._output, self._last_errors = bytearray(), b""
        self._news = Event()
        self._readers = [_in_thread(self._read_output), _in_thread(self._read_errors)]

    def is_alive(self) -> bool:
        self._look()
        return self._child.returncode is None

    def ask(self, question: bytes, seconds: float, is_answer: IsAnswer | None = None) -> Trial:
        """With `is_answer`, its reply is the first such line, and it lives on. Otherwise it runs to its end.

        `seconds` is on the wall clock, so that a process that only waits is stopped too.
        """
        started, seconds_before = perf_counter(), self._seconds
        if is_answer:
            self._output.clear()
        _in_thread(lambda: self._write(question, close=not is_answer))
        answer, limit = self._wait(started + seconds, is_answer)
        elapsed = self._woke_at - started
        if limit or answer is None:
            self.end()
            answer, limit = _text(self._output), limit or self._limit_on_size()
        has_cpu_time = usage.CAN_WATCH if is_answer else usage.HAS_CPU_TIME
        trial = Trial(answer, self._seconds - seconds_before if has_cpu_time else elapsed)
        trial.memory = self._memory or None
        if limit:
            trial.text, trial.limit, trial.reason = "", limit, f"it reached the limit on {limit}"
            if limit == "time" and is_answer and answer.strip():
                trial.reason += f", and {_last_line(answer)!r} is no answer"
        elif self._child.returncode or not answer:
            trial.limit, trial.reason = "crash", self._last_words()
        return trial

    def end(self) -> None:
        """Kill it, its group, and the descendants that were last seen, which may have left the group."""
        if not self._readers:
            return
        living = [self._child.pid] if self.is_alive() else []
        if sys.platform == "win32":
            self._child.kill()
        else:
            for pid in (-self._child.pid, *self._descendants, *living):
                with suppress(ProcessLookupError, PermissionError):
                    os.kill(pid, signal.SIGKILL)
        self._on_end()
        if living:
            self._reap(wait=True)
        while self._readers:
            self._readers.pop().join(_DRAIN_SECONDS)
        self._child.stdin.close()

    def _wait(self, deadline: float, is_answer: IsAnswer | None) -> tuple[str | None, str | None]:
        """Until it answers, reaches a limit or ends. Return the line and the limit, or None for each."""
        pause, lines_end, answer = _SHORTEST_PAUSE, 0, None
        while True:
            pause = _SHORTEST_PAUSE if self._news.wait(pause) else min(2 * pause, _LONGEST_PAUSE)
            self._news.clear()
            self._woke_at = perf_counter()
            if is_answer:
                lines_start, lines_end = lines_end, self._output.rfind(b"\n") + 1
                lines = _text(self._output[lines_start:lines_end]).splitlines()
                answer = next(filter(is_answer, lines), None)
            if not self.is_alive() or answer is not None or self._limit_on_size():
                return answer, self._limit_on_size()
            if perf_counter() > deadline:
                return None, "time"

    def _look(self) -> None:
        if self._child.returncode is not None:
            return
        if usage.CAN_WATCH:
            pid, *self._descendants = usage.family_of(self._child.pid)
            self.descendants_seconds = sum(map(usage.cpu_seconds, self._descendants))
            memory = usage.peak_memory(pid) + sum(map(usage.added_memory, self._descendants))
            self._record(usage.cpu_seconds(pid) + self.descendants_seconds, memory)
        self._reap(wait=False)

    def _reap(self, wait: bool) -> None:
        if sys.platform == "win32":
            with suppress(TimeoutExpired):
                self._child.wait(None if wait else 0)
            return
        has_ended, status, used = os.wait4(self._child.pid, 0 if wait else os.WNOHANG)
        if has_ended:
            self._child.returncode = os.waitstatus_to_exitcode(status)
            self._record(used.ru_utime + used.ru_stime, usage.peak_at_exit(used))

    def _record(self, seconds: float, memory: int) -> None:
        self._seconds, self._memory = max(seconds, self._seconds), max(memory - self._inherited, self._memory)

    def _limit_on_size(self) -> str | None:
        if len(self._output) > MAX_SIZE:
            return "output"
        return "memory" if self._memory > self._max_memory else None

    def _last_words(self) -> str:
        status = self._child.returncode
        if not status:
            return "it gave no answer"
        cause = f"killed by signal {-status}" if status < 0 else f"exit status {status}"
        last = _last_line(_text(self._last_errors))
        return f"{cause}: {last}" if last else cause

    def _write(self, question: bytes, close: bool) -> None:
        with suppress(OSError, ValueError):  # It need not read, and may be ended meanwhile.
            write_all(self._child.stdin.fileno(), question)
        if close:
            self._child.stdin.close()

    def _read_output(self) -> None:
        with self._child.stdout as pipe:
            while len(self._output) <= MAX_SIZE and (block := pipe.read(_BLOCK)):
                self._output += block
                self._news.set()
        self._news.set()

    def _read_errors(self) -> None:
        with self._child.stderr as pipe:
            while block := pipe.read(_BLOCK):
                self._last_errors = (self._last_errors + block)[-2000:]


def _text(data: bytes | bytearray) -> str:
    return data.decode(errors="replace")


def _last_line(text: str) -> str:
    return one_line(text.strip().rpartition("\n")[2].strip()[:200])


def _in_thread(work: Callable[[], None]) -> Thread:
    """Windows cannot poll a pipe, so each gets a thread."""
    thread = Thread(target=work, daemon=True)
    thread.start()
    return thread
