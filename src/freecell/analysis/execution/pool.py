"""Worker processes on this machine. One that dies is replaced, and none outlives the run."""

import multiprocessing
import os
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import wait
from time import monotonic

from freecell.analysis.execution.chunks import Chunk, Work
from freecell.analysis.execution.schedule import Task, Workers
from freecell.analysis.execution.worker import READY, serve, serve_inherited
from freecell.errors import FreeCellError
from freecell.support.records import Any
from freecell.support.system import start_python, stop_signals_held

_POLL_SECONDS = 1.0
_FAILED_STARTS_ALLOWED = 10


class _Fork:
    """A forked worker, which starts at once. It offers what the pool uses of subprocess.Popen."""

    def __init__(self, pipe: Any) -> None:
        context: Any = multiprocessing.get_context("fork")
        process = context.Process(target=serve, args=(pipe, os.getpid()), name="freecell worker", daemon=True)
        process.start()
        self._process, self.kill = process, process.kill

    def poll(self) -> int | None:
        status: int | None = self._process.exitcode
        return status

    def wait(self) -> None:
        self._process.join()


def _may_fork() -> bool:
    """Only where the program itself would, and no other thread may hold a lock that the child needs."""
    # Asking for the start method in the usual way would fix it for the whole program.
    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    return method == "fork" and threading.active_count() == 1


class _Worker:
    def __init__(self) -> None:
        self.ready = False
        self.task: Task | None = None
        self.pipe, theirs = multiprocessing.Pipe()
        # Multiprocessing's other methods would run the caller's script again, unless `__main__` were hidden
        # from all its threads. And a fork server would keep our blocked signals for the caller's processes.
        with theirs:
            self.process = _Fork(theirs) if _may_fork() else start_python(serve_inherited, theirs.fileno())

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        self.pipe.close()


class Pool(Workers):
    """Each worker has its own pipe and one task at a time, so a death costs that task and nothing else."""

    # A chunk costs the parent about as much whatever its size, and that decides how many workers it can feed.
    chunk_seconds = 2.0
    chunk_deals, chunk_bytes = 262144, 1_000_000

    def __init__(self, work: Work, count: int) -> None:
        super().__init__(work)
        self.count = self.capacity = count
        self.share_memory = count > 1
        self._workers: dict[Any, _Worker] = {}  # By pipe.
        self._idle: list[_Worker] = []
        self._starting = self._failed_starts = 0
        self._next_roll_call = monotonic() + _POLL_SECONDS

    def submit(self, task: Task) -> None:
        if task.has_all_memory:
            self.close()  # Idle workers keep some of their memory.
        self._queue.append(task)
        self._dispatch()

    def collect(self) -> list[tuple[Task, Chunk | None]]:
        ended: list[tuple[Task, Chunk | None]] = []
        pipes = wait(self._workers, _POLL_SECONDS)
        if monotonic() >= self._next_roll_call:
            # A dead worker's pipe stays open if another of the caller's children has inherited it.
            self._next_roll_call = monotonic() + _POLL_SECONDS
            for worker in list(self._workers.values()):
                if worker.pipe not in pipes and worker.process.poll() is not None:
                    self._bury(worker)
                    ended += [(worker.task, None)] if worker.task else []
        for worker in map(self._workers.__getitem__, pipes):
            task, message = worker.task, self._receive(worker)
            if task:
                ended.append((task, message))
        self._dispatch()
        return ended

    def close(self) -> None:
        with stop_signals_held():
            while self._workers:
                self._workers.popitem()[1].end()
        self._idle, self._starting = [], 0

    def _receive(self, worker: _Worker) -> Any:
        """The worker's message, or None if it has died."""
        try:
            message = worker.pipe.recv()
        except (EOFError, OSError):
            self._bury(worker)
            return None
        if isinstance(message, BaseException):
            raise message
        if message == READY:
            worker.ready, self._starting, self._failed_starts = True, self._starting - 1, 0
        worker.task = None
        self._idle.append(worker)
        return message

    def _bury(self, worker: _Worker) -> None:
        worker.end()
        del self._workers[worker.pipe]
        if worker in self._idle:
            self._idle.remove(worker)
        if not worker.ready:
            self._starting, self._failed_starts = self._starting - 1, self._failed_starts + 1
        if self._failed_starts > _FAILED_STARTS_ALLOWED + self.count:
            status = worker.process.poll()
            raise FreeCellError(f"worker processes die as they start (exit status {status}): try one job")

    def _dispatch(self) -> None:
        while self._queue and self._idle:
            worker = self._idle.pop()
            sharers = 1 if self._queue[0].has_all_memory else self.count
            with suppress(OSError):  # It died idle, which `collect` will find.
                worker.pipe.send((self._work, self._queue[0].deals, self.chunk_seconds, sharers))
                worker.task = self._queue.pop(0)
        while self._starting < len(self._queue):
            with stop_signals_held():
                worker = _Worker()
                self._workers[worker.pipe] = worker
                self._starting += 1


def may_start_workers() -> bool:
    """A worker of a multiprocessing.Pool may not have children, and a frozen program has no interpreter."""
    has_python = sys.executable and not getattr(sys, "frozen", False)
    return not multiprocessing.current_process().daemon and bool(has_python or _may_fork())
