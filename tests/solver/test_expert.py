"""What the solver does for a learner."""

import numpy as np
import pytest

from freecell import GAMES, Board, BoardBatch, InputError, solve


def follow_the_solver(batch):
    """Return the steps that each game takes to be won."""
    step, steps = batch.observe(), np.zeros(len(batch), int)
    while not step.won.all():
        steps += ~step.won
        actions = batch.solver_actions()
        assert ((actions == -1) == step.won).all()
        step = batch.step(actions)
        assert not step.illegal.any() and not step.truncated.any()
    return steps


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_following_the_labels_wins_every_winnable_deal(game, autoplay):
    batch = BoardBatch(8, game, seed=0, winnable=True, autoplay=autoplay, autoreset=False, max_states=20_000)
    follow_the_solver(batch)


def test_labels_hold_after_the_learner_strays():
    batch = BoardBatch(8, seed=0, cells=8, autoreset=False)
    for _ in range(3):
        batch.step(batch.solver_actions())
        batch.step(batch.random_actions())
    follow_the_solver(batch)


def test_a_lost_game_has_no_label():
    assert BoardBatch(1, deals=[11982]).solver_actions().tolist() == [-1]


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize("moves", [1, 12, 1000])
def test_starts_near_the_end_are_won_in_that_many_steps(moves, autoplay):
    batch = BoardBatch(10, seed=0, moves_from_end=moves, autoplay=autoplay, autoreset=False)
    if moves == 1000 and not autoplay:
        assert list(batch) == [Board.deal(number) for number in batch.deal_numbers]
    steps = follow_the_solver(batch)
    assert (steps >= 1).all() and (steps <= moves).all()
    assert moves == 1000 or steps.max() == moves


def test_autoreset_draws_winnable_deals_and_follows_the_curriculum():
    batch = BoardBatch(6, "bakers", seed=0, deals=range(1, 41), moves_from_end=1, max_states=20_000)
    for moves in (1, 2, 3):
        assert all(solve(int(n), game="bakers").verdict == "solved" for n in batch.deal_numbers)
        for _ in range(moves):
            step = batch.step(batch.solver_actions())
        assert step.won.all() and step.terminated.all()
        batch.moves_from_end += 1
        step = batch.step(np.zeros(6, int))
        assert not (step.won | step.terminated | step.illegal).any() and not step.rewards.any()


def test_lost_deals_are_left_out_and_a_pool_of_them_is_refused():
    assert set(BoardBatch(4, seed=0, deals=[11982, 1], winnable=True, max_states=5000).deal_numbers) == {1}
    with pytest.raises(InputError, match="the solver won no deal of the 1 drawn"):
        BoardBatch(1, deals=[11982, 11982], winnable=True, max_states=5000)
