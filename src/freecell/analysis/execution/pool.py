"""Worker processes on this machine. One that dies is replaced, and none outlives the run."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from types import ModuleType
from typing import Any

from freecell.analysis.execution.chunks import Chunk, Work, run_chunk
from freecell.analysis.execution.schedule import Task
from freecell.errors import FreeCellError

_POLL_SECONDS = 0.2
_FAILED_STARTS_ALLOWED = 10
_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}
_READY = "ready"


class _Worker:
    def __init__(self, process: Any, pipe: Connection) -> None:
        self.process, self.pipe = process, pipe
        self.ready = False
        self.task: Task | None = None

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Pool:
    """Each worker has its own pipe and one task at a time, so a death costs that task and nothing else."""

    chunk_seconds = 0.1
    chunk_deals = 4096

    def __init__(self, work: Work, count: int) -> None:
        self.capacity = count
        self._work = work
        self._workers: list[_Worker] = []
        self._queue: list[Task] = []
        self._failed_starts = 0
        # Asking for the default context by no name would fix the start method for the whole program.
        method = (
            multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
        )
        self._context: Any = multiprocessing.get_context(method)

    def submit(self, task: Task) -> None:
        self._queue.append(task)
        self._dispatch()

    def collect(self) -> list[tuple[Task, Chunk | None]]:
        ended = []
        readable = wait([worker.pipe for worker in self._workers], _POLL_SECONDS)
        for worker in list(self._workers):
            if worker.pipe not in readable and worker.process.is_alive():
                continue
            message = self._receive(worker)
            if isinstance(message, BaseException):
                raise message
            if message == _READY:
                worker.ready, self._failed_starts = True, 0
            elif worker.task:
                ended.append((worker.task, message))
                worker.task = None
        self._dispatch()
        return ended

    def close(self) -> None:
        with _signals_held():
            while self._workers:
                self._workers.pop().end()

    def _receive(self, worker: _Worker) -> Any:
        """The worker's message, or None if it has died."""
        with suppress(EOFError, OSError):
            if worker.pipe.poll():
                return worker.pipe.recv()
        worker.end()
        self._workers.remove(worker)
        self._failed_starts += not worker.ready
        if self._failed_starts > _FAILED_STARTS_ALLOWED + self.capacity:
            raise FreeCellError(
                f"worker processes die as they start (exit status {worker.process.exitcode}): try one job"
            )
        return None

    def _dispatch(self) -> None:
        for worker in self._workers:
            if self._queue and worker.ready and not worker.task:
                with suppress(OSError):  # It died idle, which `collect` will find.
                    worker.pipe.send(self._queue[0].deals)
                    worker.task = self._queue.pop(0)
        busy = sum(worker.task is not None for worker in self._workers)
        while len(self._workers) < busy + len(self._queue):
            self._start_worker()

    def _start_worker(self) -> None:
        if self._context.get_start_method() != "fork":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # Starting it lets signals through, so it goes first.
        ours, theirs = self._context.Pipe()
        arguments = (theirs, self._work, self.chunk_seconds, self.capacity)
        process = self._context.Process(target=_serve, args=arguments, name="freecell worker", daemon=True)
        with _signals_held(), _main_hidden(), theirs:
            process.start()
            self._workers.append(_Worker(process, ours))


def may_start_workers() -> bool:
    """A worker of a multiprocessing.Pool may not have children."""
    return not multiprocessing.current_process().daemon


@contextmanager
def _signals_held() -> Iterator[None]:
    """Put off Ctrl-C, here and in a new child, which cannot yet ignore it."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _main_hidden() -> Iterator[None]:
    """Keep a spawned child from running the user's script again. It needs nothing from there."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _serve(pipe: Connection, work: Work, seconds: float, workers: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send(_READY)
        while True:
            deals = pipe.recv()
            try:
                pipe.send(run_chunk(work, deals, seconds, workers))
            except MemoryError:
                break  # As good as a death: the chunk is run again in pieces.
            except Exception as error:
                pipe.send(error)
    os._exit(0)


def _exit_with_parent() -> None:
    # The sentinel alone would miss a death while another of the parent's children holds it open.
    parent, parent_id = multiprocessing.parent_process(), os.getppid()
    while parent and not wait([parent.sentinel], _POLL_SECONDS) and os.getppid() == parent_id:
        pass
    os._exit(1)
