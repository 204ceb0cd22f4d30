"""Putting a question to a child process, and holding it to limits on time, memory and output."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from time import perf_counter
from typing import NamedTuple

from freecell.benchmarking import processes
from freecell.benchmarking.processes import Process
from freecell.solver.fields import CRASH
from freecell.support.files import write_all
from freecell.support.text import decode, one_line

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.0003, 0.02  # Between looks at the process.
_DRAIN_SECONDS = 0.5  # For the last of its output. A child that it has detached may keep the pipe open.
_BLOCK = 1 << 16


class Allowance(NamedTuple):
    seconds: float  # On the wall clock, so that a process that only waits is stopped too.
    memory: int


class Reply(NamedTuple):
    output: bytes
    seconds: float  # CPU time where the system tells it, and otherwise `elapsed`.
    elapsed: float
    memory: int | None
    limit: str | None = None  # "time", "memory", "output" or "crash".
    reason: str | None = None


class Child:
    """With `by_line`, it stays alive and each reply is a line. Otherwise its one reply is all its output."""

    def __init__(self, process: Process, by_line: bool, most_output: int) -> None:
        self.process, self._by_line, self._most_output = process, by_line, most_output
        self._output, self._last_errors = bytearray(), b""
        self._news, self._has_ended = Event(), False
        self._readers = [_in_thread(self._read_output), _in_thread(self._read_errors)]

    def is_ready(self) -> bool:
        """Whether it is alive, and has said nothing that would be taken for its next reply."""
        self.process.update()
        return self.process.status is None and not self._output.strip()

    def ask(self, question: bytes, allowance: Allowance) -> Reply:
        started, before = perf_counter(), self.process.usage.seconds or 0.0
        if self._by_line:
            del self._output[: len(self._output) - len(self._output.lstrip())]
        _in_thread(lambda: self._write(question))
        limit = self._wait(started + allowance.seconds, allowance.memory)
        elapsed = perf_counter() - started
        if limit or self.process.status is not None:
            self.end()
        end = self._output.find(b"\n") + 1 if self._by_line else 0
        output = bytes(self._output[: end or None])
        del self._output[: len(output)]
        usage = self.process.usage
        limit = limit or ("output" if len(output) > self._most_output else None)
        has_cpu_time = processes.CAN_WATCH if self._by_line else processes.HAS_CPU_TIME
        seconds = (usage.seconds or 0.0) - before if has_cpu_time else elapsed
        reply = Reply(output, seconds, elapsed, usage.memory)
        if limit:
            return reply._replace(output=b"", limit=limit, reason=f"it reached the limit on {limit}")
        return reply._replace(limit=CRASH, reason=self._last_words()) if self.process.status else reply

    def end(self) -> None:
        if not self._has_ended:
            self._has_ended = True
            self.process.end()
            deadline = perf_counter() + _DRAIN_SECONDS
            for reader in self._readers:
                reader.join(max(deadline - perf_counter(), 0))
            if self._by_line:
                self.process.stdin.close()

    def _wait(self, deadline: float, memory: int) -> str | None:
        """Return the limit that it reaches, if it does so before it has replied."""
        pause = _SHORTEST_PAUSE
        while True:
            pause = _SHORTEST_PAUSE if self._news.wait(pause) else min(2 * pause, _LONGEST_PAUSE)
            self._news.clear()
            has_line = self._by_line and b"\n" in self._output
            self.process.update()
            if len(self._output) > self._most_output:
                return "output"
            if (self.process.usage.memory or 0) > memory:
                return "memory"
            if has_line or self.process.status is not None:
                return None
            if perf_counter() > deadline:
                return "time"

    def _last_words(self) -> str:
        status = self.process.status or 0
        cause = f"killed by signal {-status}" if status < 0 else f"exit status {status}"
        lines = decode(self._last_errors).strip().splitlines()
        return f"{cause}: {one_line(lines[-1].strip()[:200])}" if lines else cause

    def _write(self, question: bytes) -> None:
        with suppress(OSError, ValueError):  # It need not read, and may be ended meanwhile.
            write_all(self.process.stdin.fileno(), question)
        if not self._by_line:
            self.process.stdin.close()

    def _read_output(self) -> None:
        with self.process.stdout as pipe:
            while block := pipe.read(_BLOCK):
                self._output += block
                if len(self._output) > self._most_output:
                    break
                if self._by_line and b"\n" in block:
                    self._news.set()
        self._news.set()

    def _read_errors(self) -> None:
        with self.process.stderr as pipe:
            while block := pipe.read(_BLOCK):
                self._last_errors = (self._last_errors + block)[-2000:]


def _in_thread(work: Callable[[], None]) -> Thread:
    """Windows cannot poll a pipe, so each gets a thread."""
    thread = Thread(target=work, daemon=True)
    thread.start()
    return thread
