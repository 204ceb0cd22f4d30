"""Cuts a run into chunks, keeps the workers busy, and puts their results back in order."""

from __future__ import annotations

from collections.abc import Callable, Generator
from heapq import heappop, heappush

from freecell.analysis.execution.chunks import Chunk, Work, crashed_chunk, run_chunk
from freecell.analysis.inputs.deals import Deals
from freecell.solver.deal_rows import Part
from freecell.support.records import NamedTuple

_FIRST_SIZE = 16
_GROWTH = 8
_SUSPECT_PIECES = 64
_DEATHS_ALLOWED = 2
# Results wait for the slowest chunk before them. Past this many bytes a worker, no new deals go out.
_WAITING_BYTES = 16_000_000
_BYTES_A_CHUNK = 10_000

Progress = Callable[[int, int | None], object]


class Task(NamedTuple):
    start: int  # The place of the first deal in the run.
    deals: Part
    deaths: int = 0  # Workers that died with this one deal alone in hand.
    has_all_memory: bool = False  # If so, nothing else runs meanwhile.


class Workers:
    """Somewhere to run chunks. This one is the calling process, and its subclasses are elsewhere."""

    chunk_seconds = 0.2  # Long enough to hide the cost of handing a chunk over.
    chunk_deals = 16384  # The most in a chunk.
    chunk_bytes = 250_000  # The most in a chunk's results.
    count = 1  # Tasks that run at once.
    capacity = 1  # Tasks that may be out at once.
    share_memory = False  # Whether they divide one machine's memory among them.

    def __init__(self, work: Work) -> None:
        self._work = work
        self._queue: list[Task] = []

    def submit(self, task: Task) -> None:
        self._queue.append(task)

    def collect(self) -> list[tuple[Task, Chunk | None]]:
        """Wait a moment for tasks to end. The chunk is None if the worker died."""
        task = self._queue.pop()
        return [(task, run_chunk(self._work, task.deals, self.chunk_seconds, sharers=1))]

    def close(self) -> None:
        pass


class Schedule:
    """Each deal taken is in one place: to do again, with a worker, waiting its turn, or given out."""

    def __init__(self, work: Work, deals: Deals, workers: Workers) -> None:
        self._work, self._deals, self._workers = work, deals, workers
        self._again: list[Task] = []  # A heap, so that what holds up the output goes first.
        self._out = 0
        self._is_lending = False  # All the memory, to the one task that is out.
        self._waiting: dict[int, Chunk] = {}
        self._waiting_bytes = 0
        self._size = _FIRST_SIZE
        self._turn = self._done = deals.taken

    def chunks(self, progress: Progress | None = None) -> Generator[Chunk, None, None]:
        """Run the deals, and close the workers however the run ends."""
        try:
            self._hand_out()
            while self._out:
                for task, chunk in self._workers.collect():
                    self._out, self._is_lending = self._out - 1, False
                    if chunk is None:
                        self._after_death(task)
                    elif chunk.starved is not None and self._workers.share_memory and not task.has_all_memory:
                        self._lend_memory(task, chunk.starved)
                    else:
                        self._accept(task, chunk)
                self._hand_out()
                while chunk := self._waiting.pop(self._turn, None):
                    self._turn += chunk.totals.deals
                    self._waiting_bytes -= _bytes_in(chunk)
                    yield chunk
                self._hand_out()
                if progress:
                    progress(self._done, self._deals.total)
        finally:
            self._workers.close()

    def _hand_out(self) -> None:
        while self._out < self._workers.capacity and not self._is_lending and (task := self._next_task()):
            self._workers.submit(task)
            self._out += 1

    def _next_task(self) -> Task | None:
        size, capacity = self._size, self._workers.capacity
        if self._deals.total is not None and capacity > 1:
            # Chunks shrink near the end, so that the workers finish together.
            size = min(size, (self._deals.total - self._done) // (2 * capacity) + 1)
        if self._again and self._again[0].has_all_memory:
            self._is_lending = not self._out
            return heappop(self._again) if self._is_lending else None
        if self._again:
            task = heappop(self._again)
            self._do_again(task, size)
            return task._replace(deals=task.deals[:size])
        if self._waiting_bytes > _WAITING_BYTES * self._workers.count:
            return None
        task = Task(self._deals.taken, self._deals.take(size))
        return task if task.deals else None

    def _do_again(self, task: Task, first: int) -> None:
        if first < len(task.deals):
            heappush(self._again, Task(task.start + first, task.deals[first:]))

    def _lend_memory(self, task: Task, place: int) -> None:
        """Run the chunk again, and the deal that outgrew its share alone: no verdict may depend on --jobs."""
        if place:
            heappush(self._again, Task(task.start, task.deals[:place]))
        heappush(self._again, Task(task.start + place, task.deals[place : place + 1], has_all_memory=True))
        self._do_again(task, place + 1)

    def _accept(self, task: Task, chunk: Chunk) -> None:
        count = chunk.totals.deals
        self._do_again(task, count)
        self._waiting[task.start] = chunk._replace(deals=task.deals[:count])
        self._waiting_bytes += _bytes_in(self._waiting[task.start])
        self._done += count
        # Aim at half the time allowed, so that only a hard deal cuts a chunk short.
        fitting = int(count * self._workers.chunk_seconds / 2 / max(chunk.seconds, 1e-6))
        small_enough = count * self._workers.chunk_bytes // (_size_of(chunk.packed) + 1)
        most = min(fitting, small_enough, self._size * _GROWTH, self._workers.chunk_deals)
        self._size = max(1, self._size // 2, most)

    def _after_death(self, task: Task) -> None:
        """Narrow the chunk down, and blame a deal only for deaths that it was alone with."""
        if len(task.deals) > 1:
            step = -(-len(task.deals) // _SUSPECT_PIECES)
            for first in range(0, len(task.deals), step):
                heappush(self._again, Task(task.start + first, task.deals[first : first + step]))
        elif task.deaths + 1 < _DEATHS_ALLOWED:
            heappush(self._again, task._replace(deaths=task.deaths + 1))
        else:
            self._accept(task, crashed_chunk(self._work, task.deals))


def _bytes_in(chunk: Chunk) -> int:
    return _BYTES_A_CHUNK + sum(map(_size_of, (chunk.packed, chunk.deals, chunk.verdicts)))


def _size_of(held: object) -> int:
    return len(held) if isinstance(held, bytes) else getattr(held, "nbytes", 0)
