"""Playouts in the core."""

import numpy as np
import pytest

from freecell import BoardBatch
from freecell.batch import action_of
from freecell.batch._arrays import seed_word
from positions import GAMES, seeded_positions

WORD = 2**64 - 1


def splitmix(state):
    while True:
        state = word = state + 0x9E3779B97F4A7C15 & WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB & WORD
        yield word ^ word >> 31


def random_playout(board, seed, index, autoplay, max_steps):
    """The core's random policy, with its random numbers, on a Board."""
    stream = splitmix(next(splitmix(index + next(splitmix(seed_word(seed))))))
    steps = 0
    while steps < max_steps and (moves := board.legal_moves(distinct=not any(board.spares))):
        moves.sort(key=lambda move: action_of(board, move))
        board.push(moves[(next(stream) >> 32) * len(moves) >> 32])
        if autoplay:
            board.autoplay()
        steps += 1
    return board.is_won(), sum(board.foundations.values()), steps


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_random_playouts_end_as_they_would_on_a_board(game, autoplay):
    batch = BoardBatch(40, game, seed=0, autoplay=autoplay)
    batch.reset(starts=[p.to_board() for p in seeded_positions(game, 120)[::6]], where=np.arange(40) < 20)
    before = list(batch)
    outcomes = batch.playouts(seed=3, max_steps=150)
    assert list(batch) == before
    expected = [random_playout(board, 3, index, autoplay, 150) for index, board in enumerate(before)]
    assert list(zip(*outcomes, strict=True)) == expected
    assert outcomes.won.any()


@pytest.mark.parametrize("game", GAMES)
def test_greedy_play_beats_random_play_and_repeats_from_its_seed(game):
    batch = BoardBatch(1500, game, seed=0)
    greedy = batch.playouts("greedy", epsilon=0.05)
    assert greedy.won.sum() > batch.playouts().won.sum()
    assert (greedy.steps[greedy.won] >= 52).all()
    assert np.array_equal(greedy, batch.playouts("greedy", epsilon=0.05))
    assert not np.array_equal(greedy, batch.playouts("greedy", epsilon=0.05, seed=1))


@pytest.mark.parametrize("policy", ["random", "greedy"])
@pytest.mark.parametrize("max_steps", [2, 4])
def test_playouts_stop_at_their_limit(policy, max_steps):
    steps = BoardBatch(20, "relaxed-seven", seed=0).playouts(policy, max_steps=max_steps).steps
    assert (steps == max_steps).all()
