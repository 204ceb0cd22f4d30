"""Chunks on a Dask cluster."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

from freecell.analysis.execution.chunks import Chunk, Work
from freecell.analysis.execution.executors import ExecutorWorkers
from freecell.analysis.execution.schedule import Task
from freecell.errors import FreeCellError, InputError
from freecell.support.extras import require

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2


class _Submitter:
    """Dask's own executor leaves a future pending for ever if fetching a finished task's result fails."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, *call: Any) -> "Future[Chunk]":
        task = self._client.submit(*call, pure=False)

        async def result() -> Any:
            return await task

        return asyncio.run_coroutine_threadsafe(result(), self._client.loop.asyncio_loop)


class ClusterWorkers(ExecutorWorkers):
    """Follows the size of the cluster as workers come and go."""

    def __init__(self, client: Any, work: Work, count: int | None, owned: bool = False) -> None:
        super().__init__(_Submitter(client), work, count)
        self._client, self._owned, self._fixed_count = client, owned, count
        self._address = client.scheduler.address
        self._warned = False
        self._held: list[Task] = []
        with self._in_one_line():
            self._recount()

    def submit(self, task: Task) -> None:
        self._held.append(task)
        with self._in_one_line():
            self._release()

    def collect(self) -> list[tuple[Task, Chunk | None]]:
        with self._in_one_line():
            if self._client.status != "running":
                raise ConnectionError
            if monotonic() >= self._next_recount:
                self._recount()
            self._release()
            return super().collect()

    def close(self) -> None:
        with suppress(Exception):  # The scheduler may be gone, and the run's own error matters more.
            if self._owned:
                self._client.close(timeout=0.5)
            elif self._client.status == "running":
                super().close()

    def lost(self, error: BaseException) -> FreeCellError:
        if self._client.status != "running" or isinstance(error, OSError):
            return FreeCellError(f"lost the Dask scheduler at {self._address}")
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        advice = "its scheduler and workers all need this version of freecell"
        return FreeCellError(f"the Dask cluster at {self._address} failed a task ({cause}); {advice}")

    @contextmanager
    def _in_one_line(self) -> Iterator[None]:
        try:
            yield
        except FreeCellError:
            raise
        except Exception as error:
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
        self._count = self._fixed_count or max(threads, 1)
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
