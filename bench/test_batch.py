"""Stepping, cloning, expanding and playing out 4,096 games."""

import pytest

from freecell import BoardBatch

GAMES = 4096


@pytest.mark.parametrize("autoplay", [False, True], ids=["plain", "autoplay"])
def test_batch_step(benchmark, autoplay):
    batch = BoardBatch(GAMES, seed=0, autoplay=autoplay)
    out = batch.observe()
    benchmark.pedantic(batch.step, setup=lambda: ((batch.random_actions(),), {"out": out}), rounds=300)
    assert out.masks.any()


@pytest.mark.parametrize("policy", ["random", "greedy"])
def test_playouts(benchmark, policy):
    assert benchmark(BoardBatch(GAMES, seed=0).playouts, policy).won.any()


@pytest.mark.parametrize("call", ["copy", "keys", "expand", "evaluate"])
def test_search_calls(benchmark, call):
    batch = BoardBatch(GAMES, seed=0)

    def move_every_game():
        batch.step(batch.random_actions())

    assert len(benchmark.pedantic(getattr(batch, call), setup=move_every_game, rounds=100))
