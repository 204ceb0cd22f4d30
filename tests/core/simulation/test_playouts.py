"""Playouts in the core."""

import numpy as np
import pytest

from freecell import BoardBatch, InputError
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


@pytest.mark.parametrize("settings", [{}, {"autoplay": True}, {"ranks": 5}], ids=str)
@pytest.mark.parametrize("policy", ["random", "greedy"])
@pytest.mark.parametrize("game", ["freecell", "relaxed-seven"])
def test_the_actions_of_a_playout_replay_it(game, policy, settings):
    batch = BoardBatch(30, game, seed=0, autoreset=False, **settings)
    *endings, actions = batch.playouts(policy, max_steps=120, epsilon=0.05, actions=True)
    assert np.array_equal(endings, batch.playouts(policy, max_steps=120, epsilon=0.05))
    won, cards_home, steps = endings
    assert np.array_equal(actions >= 0, np.arange(120) < steps[:, None])
    for taken in actions.T:
        step = batch.step(taken)
        assert not step.illegal[taken >= 0].any()
    assert np.array_equal(step.won, won)
    assert cards_home.tolist() == [sum(board.foundations.values()) for board in batch]


def test_a_greedy_playout_never_returns_to_a_position():
    batch = BoardBatch(50, seed=0, autoreset=False, avoid_repeats=True)
    playouts = batch.playouts("greedy", actions=True)
    assert not any(batch.step(taken).illegal[taken >= 0].any() for taken in playouts.actions.T)
    assert playouts.won.sum() > 12


def test_actions_that_outgrow_the_memory_are_refused(monkeypatch):
    monkeypatch.setattr("freecell.batch._arrays.usable_memory", lambda: 10_000)
    with pytest.raises(InputError, match="lower max_steps"):
        BoardBatch(20).playouts(actions=True)
