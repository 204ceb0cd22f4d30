"""Chunks on a Dask cluster."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

from freecell.analysis.execution.chunks import Chunk, Work
from freecell.analysis.execution.executors import ExecutorWorkers, run_remote_chunk
from freecell.analysis.execution.schedule import Task
from freecell.errors import FreeCellError, InputError
from freecell.support.extras import require

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2
# An adaptive cluster grows until each thread has five seconds of work in hand, by default. So only a longer
# queue tells it that there is more to do.
_QUEUED_SECONDS = 10
_MOST_QUEUED = 64  # Chunks for each thread.


class ClusterWorkers(ExecutorWorkers):
    """Follows the size of the cluster as workers come and go."""

    chunk_seconds = 2.0

    def __init__(self, client: Any, work: Work, count: int | None, owned: bool = False) -> None:
        super().__init__(client, work, count)
        self._client, self._owned, self._fixed_count = client, owned, count
        self._address = client.scheduler.address
        self._warned = False
        self._held: list[Task] = []
        self._chunk_took = self.chunk_seconds
        with self._as_our_error():
            self._recount()
        self.capacity = 2 * self.count

    def submit(self, task: Task) -> None:
        self._held.append(task)
        with self._as_our_error():
            self._release()

    def collect(self) -> list[tuple[Task, Chunk | None]]:
        with self._as_our_error():
            if self._client.status != "running":
                raise ConnectionError
            if monotonic() >= self._next_recount:
                self._recount()
            self._release()
            ended = super().collect()
        for _, chunk in ended:
            self._chunk_took += (max(chunk.seconds if chunk else 0, 1e-3) - self._chunk_took) / 8
        queued = min(max(round(_QUEUED_SECONDS / self._chunk_took), 2), _MOST_QUEUED)
        self.capacity = self.count * (2 if self._fixed_count else queued)
        return ended

    def close(self) -> None:
        # The scheduler may be gone, and the run's own error matters more.
        with suppress(Exception, asyncio.CancelledError):
            if self._owned:
                self._client.close(timeout=0.5)
            elif self._client.status == "running":
                super().close()

    def lost(self, error: BaseException) -> FreeCellError:
        if self._client.status != "running" or isinstance(error, OSError):
            return FreeCellError(f"lost the Dask scheduler at {self._address}")
        if isinstance(error, CancelledError | asyncio.CancelledError):
            return FreeCellError(f"the Dask cluster at {self._address} cancelled a task")
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        advice = "its scheduler and workers all need this version of freecell"
        return FreeCellError(f"the Dask cluster at {self._address} failed a task ({cause}); {advice}")

    def _start(self, task: Task, arguments: tuple[Any, ...]) -> Future[Chunk]:
        """Dask's own executor leaves a future pending for ever if fetching a finished task's result fails."""
        # What is left of an earlier chunk holds up the output, and so goes to the front of the queue.
        started = self._client.submit(run_remote_chunk, *arguments, pure=False, priority=-task.start)

        async def result() -> Any:
            return await started

        return asyncio.run_coroutine_threadsafe(result(), self._client.loop.asyncio_loop)

    @contextmanager
    def _as_our_error(self) -> Iterator[None]:
        try:
            yield
        except FreeCellError:
            raise
        except (Exception, asyncio.CancelledError) as error:
            raise self.lost(error) from error

    def _release(self) -> None:
        """Dask blames a death on every task that the worker had, so a deal's last chance runs alone."""
        while self._held:
            if self._futures and any(task.deaths for task in (self._held[0], *self._futures.values())):
                return
            super().submit(self._held.pop(0))

    def _recount(self) -> None:
        self._next_recount = monotonic() + _RECOUNT_SECONDS
        threads = sum(self._client.nthreads().values())
        self.count = self._fixed_count or max(threads, 1)
        if not threads and not self._warned:
            logging.getLogger("freecell").warning("freecell: waiting for a worker to join %s", self._address)
        self._warned = not threads


def connect(address: str, work: Work, count: int | None) -> ClusterWorkers:
    distributed = require("distributed", "dask", "--scheduler")
    if not address.strip():
        raise InputError("--scheduler needs an address, such as tcp://HOST:8786")
    # What goes wrong is raised as one line, which Dask's log would bury in tracebacks.
    for name in ("distributed", "distributed.client", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, OverflowError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    return ClusterWorkers(client, work, count, owned=True)
