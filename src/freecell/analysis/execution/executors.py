"""Chunks on a caller's executor, which may reach other machines."""

import sys
import threading
from concurrent import futures
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any

from freecell import __version__
from freecell.analysis.execution.chunks import Chunk, Work, run_chunk
from freecell.analysis.execution.schedule import Task, Workers
from freecell.errors import FreeCellError, InputError
from freecell.solver.deal_rows import Part
from freecell.support.system import usable_cores, usable_memory

_POLL_SECONDS = 0.2


class ExecutorWorkers(Workers):
    """Keeps two tasks in flight for each worker: one running, and one on its way."""

    chunk_seconds = 0.5
    chunk_deals, chunk_bytes = 262144, 1_000_000

    def __init__(self, executor: Any, work: Work, count: int | None) -> None:
        if not hasattr(executor, "submit"):
            raise InputError(f"executor must be an Executor or a Dask Client, not {executor!r}")
        self._executor, self._work = executor, work
        # Executors have no public way to give their size. Only the standard library's are known to run on
        # this machine: mpi4py's, for one, has the same attribute.
        size = getattr(executor, "_max_workers", None)
        self._local_count = size if isinstance(executor, ThreadPoolExecutor | ProcessPoolExecutor) else None
        self.count = count or size or usable_cores()
        self.capacity, self.share_memory = 2 * self.count, (self._local_count or 1) > 1
        self._stop = threading.Event() if isinstance(executor, ThreadPoolExecutor) else None
        self._futures: dict[Future[Chunk], Task] = {}

    def submit(self, task: Task) -> None:
        sharers = 1 if task.has_all_memory else self._local_count
        arguments = (__version__, self._work, task.deals, self.chunk_seconds, sharers, self._stop)
        try:
            self._futures[self._start(task, arguments)] = task
        except RuntimeError as error:
            raise self.lost(error) from error

    def collect(self) -> list[tuple[Task, Chunk | None]]:
        done, _ = futures.wait(self._futures, _POLL_SECONDS, futures.FIRST_COMPLETED)
        return [(self._futures.pop(future), self._outcome(future)) for future in done]

    def close(self) -> None:
        for future in self._futures:
            future.cancel()
        if self._stop:
            self._stop.set()

    def lost(self, error: BaseException) -> FreeCellError:
        return FreeCellError(f"the executor takes no more work: {str(error) or 'it cancelled a task'}")

    def _start(self, task: Task, arguments: tuple[Any, ...]) -> Future[Chunk]:
        future: Future[Chunk] = self._executor.submit(run_remote_chunk, *arguments)
        return future

    def _outcome(self, future: Future[Chunk]) -> Chunk | None:
        try:
            return future.result()
        except MemoryError:
            return None
        except (futures.BrokenExecutor, futures.CancelledError) as error:
            raise self.lost(error) from error
        except Exception as error:
            # Dask runs a dead worker's task again by itself, and gives up like this after several deaths.
            if type(error).__name__ == "KilledWorker":
                return None
            raise


def run_remote_chunk(
    version: str, work: Work, deals: Part, seconds: float, sharers: int | None, stop: Any
) -> Chunk:
    if version != __version__:
        raise FreeCellError(f"a worker has freecell {__version__}, and this machine has {version}")
    return run_chunk(work, deals, seconds, sharers or memory_sharers(), stop)


def memory_sharers() -> int:
    """Into how many shares the memory of the machine that runs this is cut, one for each search."""
    if dask := sys.modules.get("distributed"):
        try:
            worker = dask.get_worker()
        except ValueError:
            return usable_cores()
        threads, limit = worker.state.nthreads, worker.memory_manager.memory_limit
        return int(-(-usable_memory() * threads // limit) if limit else max(threads, usable_cores()))
    return usable_cores()
