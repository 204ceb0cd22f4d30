"""The schedule, on workers that finish, stop early and die as a seed dictates."""

import random

import pytest

from freecell.analysis.execution.chunks import Work, run_chunk
from freecell.analysis.execution.schedule import Schedule
from freecell.analysis.inputs.sources import deals_from
from freecell.solver.many import Job
from freecell.solver.options import Limits, Rules

WORK = Work(Job(Rules(), limits=Limits(1)), lambda rows: rows)


class FickleWorkers:
    chunk_seconds, chunk_deals, count, capacity = 10.0, 300, 3, 3
    chunk_bytes = 1_000_000

    def __init__(self, seed, deadly=()):
        self.random, self.deadly = random.Random(seed), deadly
        self.tasks, self.closed = [], False

    def submit(self, task):
        self.tasks.append(task)
        assert len(self.tasks) <= self.capacity

    def collect(self):
        task = self.tasks.pop(self.random.randrange(len(self.tasks)))
        deals = task.deals[: self.random.choice([1, 7, 1000])]
        if set(deals.numbers) & set(self.deadly) or (not task.deaths and self.random.random() < 0.1):
            return [(task, None)]
        return [(task, run_chunk(WORK, deals, 10, 1))]

    def close(self):
        self.closed = True


@pytest.mark.parametrize("seed", range(5))
def test_every_deal_comes_once_and_in_order(seed):
    workers = FickleWorkers(seed, deadly=(1, 333, 600))
    chunks = [chunk.packed for chunk in Schedule(WORK, deals_from("1-600"), workers).chunks()]
    rows = [row for chunk in chunks for row in zip(chunk.values("deal"), chunk.values("limit"), strict=True)]
    assert [deal for deal, _ in rows] == list(range(1, 601))
    assert [deal for deal, limit in rows if limit == "crash"] == [1, 333, 600]
    assert workers.closed


def test_the_others_pass_a_hard_deal_but_not_without_end():
    class StuckOnTheFirst(FickleWorkers):
        passed = 0

        def collect(self):
            task = self.tasks.pop()
            self.passed += bool(self.tasks)
            return [(task, run_chunk(WORK, task.deals, 10, 1)._replace(packed=bytes(1_000_000)))]

    workers = StuckOnTheFirst(0)
    assert (
        next(Schedule(WORK, deals_from("1-8589934591"), workers).chunks()).totals.whole().hardest[0][0] <= 16
    )
    assert 10 < workers.passed < 100


@pytest.mark.parametrize("seed", range(3))
def test_a_deal_that_outgrows_its_share_runs_alone(seed):
    class Sharing(FickleWorkers):
        share_memory, alone = True, ()

        def collect(self):
            task = self.tasks.pop(self.random.randrange(len(self.tasks)))
            if task.has_all_memory:
                assert not self.tasks
                self.alone += tuple(task.deals.numbers)
            large = [at for at, deal in enumerate(task.deals.numbers) if deal in (1, 77, 78, 600)]
            return [(task, run_chunk(WORK, task.deals, 10, 1)._replace(starved=min(large, default=None)))]

    workers = Sharing(seed)
    chunks = Schedule(WORK, deals_from("1-600"), workers).chunks()
    assert [deal for chunk in chunks for deal in chunk.packed.values("deal")] == list(range(1, 601))
    assert sorted(workers.alone) == [1, 77, 78, 600]
