"""Threads within one call on a batch, and callers from several threads."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from freecell import BoardBatch, InputError


def quick_calls(threads, settings):
    batch = BoardBatch(6201, seed=0, max_steps=6, threads=threads, **settings)
    for _ in range(8):
        yield from batch.step(batch.random_actions())
    children, *links = batch.expand()
    yield from (*links, *children.observe(), children.keys(), batch.take(links[0]).deal_numbers)
    yield from (*batch.playouts(max_steps=20), batch.evaluate(), batch.take(slice(1100)).lower_bounds())


def slow_calls(threads, settings):
    batch = BoardBatch(
        24, seed=0, moves_from_end=50, max_steps=4, max_states=500, threads=threads, **settings
    )
    for turn in range(7):
        yield from batch.step(batch.solver_actions() if turn % 2 else batch.random_actions())
    yield from (
        *batch.solve(),
        batch.winning_masks(),
        *batch.playouts("greedy", epsilon=0.1, max_steps=10_000),
    )


@pytest.mark.parametrize(
    "settings", [{}, {"game": "bakers", "autoplay": True, "avoid_repeats": True}], ids=str
)
@pytest.mark.parametrize("calls", [quick_calls, slow_calls])
def test_the_results_are_the_same_for_any_number_of_threads(calls, settings):
    for one, *others in zip(*(calls(threads, settings) for threads in (1, 2, 5)), strict=True):
        assert all(np.array_equal(one, other) for other in others)


def test_a_helper_that_finds_no_winnable_deal_stops_them_all():
    with pytest.raises(InputError, match="the solver won no deal of the 1 drawn"):
        BoardBatch(1000, deals=[11982], winnable=True, max_states=5000, threads=4)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("call", ["solve", "solver_actions", "reset"])
def test_a_signal_ends_a_long_solve_and_leaves_the_batch_whole(call, threads):
    def interrupt(*_):
        raise KeyboardInterrupt

    batch = BoardBatch(3000, seed=0, effort=7, max_states=10**9, threads=threads)
    batch.moves_from_end, before = 10, batch.keys()
    previous = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.03)
        with pytest.raises(KeyboardInterrupt):
            getattr(batch, call)()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    assert np.array_equal(batch.keys()[100:], before[100:])
    assert batch.keys()[:100].tolist() == [batch[i].key() for i in range(100)]


def test_each_step_of_several_callers_happens_whole_or_is_refused():
    batch = BoardBatch(5000, seed=0, threads=2, max_steps=200)

    def take_steps(_):
        done = 0
        while done < 50:
            try:
                truncated = batch.step(np.full(5000, -1)).truncated
            except RuntimeError as error:
                assert "another thread is using this batch" in str(error)
                time.sleep(0.001)
            else:
                assert len(set(truncated)) == 1
                done += 1

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(take_steps, range(4)))
    assert batch.observe().truncated.all()
