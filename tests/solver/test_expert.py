"""What the solver does for a learner."""

import copy
import pickle

import numpy as np
import pytest

from freecell import GAMES, Board, BoardBatch, InputError, solve
from freecell.batch import move_of
from positions import seeded_positions


def follow_the_solver(batch, labels=BoardBatch.solver_actions):
    """Return the steps that each game takes to be won."""
    step, steps = batch.observe(), np.zeros(len(batch), int)
    while not step.won.all():
        steps += ~step.won
        actions = labels(batch)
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
@pytest.mark.parametrize("moves", [1, 12])
def test_starts_near_the_end_are_won_in_that_many_steps(moves, autoplay):
    batch = BoardBatch(10, seed=0, moves_from_end=moves, autoplay=autoplay, autoreset=False)
    steps = follow_the_solver(batch)
    assert steps.min() >= 1 and steps.max() == moves


def test_a_start_beyond_the_whole_solution_is_the_deal():
    batch = BoardBatch(10, seed=0, moves_from_end=1000, autoreset=False)
    assert list(batch) == [Board.deal(number) for number in batch.deal_numbers]
    assert follow_the_solver(batch).min() >= 52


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
        BoardBatch(1, deals=[11982], winnable=True, max_states=5000)


def strayed(size, steps, game="freecell", **settings):
    """Games that random play has taken off any line, and has often lost."""
    batch = BoardBatch(size, game, seed=0, autoreset=False, **settings)
    for turn in range(steps):
        batch.step(batch.random_actions() if turn % 3 else batch.solver_actions())
    return batch


def reloaded(batch):
    twin = batch.copy()
    twin.reset(starts=batch.observe().observations)
    return twin


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize("period", [1, 2, 3])
def test_the_labels_win_however_often_the_position_is_reloaded(period, autoplay):
    batch, turns = BoardBatch(60, autoplay=autoplay, autoreset=False), iter(range(500))
    batch.reset(starts=range(41, 101))

    def labels(batch):
        if next(turns) % period == 0:
            step = batch.observe()
            batch[~step.won] = step.observations[~step.won]
        return batch.solver_actions()

    follow_the_solver(batch, labels)


@pytest.mark.parametrize("game", GAMES)
def test_the_actions_of_solve_win_and_depend_only_on_the_position(game):
    def labels(batch):
        batch.solver_actions()
        labels = batch.solve()
        assert np.array_equal(labels, reloaded(batch).solve())
        assert np.array_equal(labels.actions, reloaded(batch).solver_actions())
        assert np.array_equal(labels.lengths == 0, batch.observe().won)
        return labels.actions

    follow_the_solver(BoardBatch(3, game, seed=0, winnable=True, autoplay=True, autoreset=False), labels)


@pytest.mark.parametrize("settings", [{}, {"autoplay": True}, {"effort": 1}], ids=str)
def test_the_lengths_of_solve_are_those_of_real_wins(settings):
    batch = BoardBatch(12, seed=0, winnable=True, autoreset=False, **settings)
    lengths = batch.solve().lengths
    steps = follow_the_solver(batch)
    assert (steps <= lengths).all() and steps.sum() > 0.8 * lengths.sum()


def test_short_solutions_give_shorter_labels():
    plain, short = (BoardBatch(6, seed=0, short=short).solve().lengths for short in (False, True))
    assert short.sum() < plain.sum()


def test_solve_tells_lost_from_unknown():
    batch = strayed(60, 14, cells=3)
    verdicts, actions, lengths = batch.solve()
    assert verdicts.tolist() == [int(solve(board).verdict == "solved") for board in batch]
    assert set(verdicts) == {0, 1}
    assert (actions[verdicts == 0] == -1).all() and (lengths[verdicts == 0] == -1).all()
    batch[0] = Board.deal(11982, cells=3)
    assert np.array_equal(batch.take([0]).solve(max_states=2), [[-1]] * 3)
    assert batch.take([0]).solve().verdicts.tolist() == [0]


@pytest.mark.parametrize("game", GAMES)
def test_winning_masks_agree_with_a_solve_of_each_child(game):
    boards = [position.to_board() for position in seeded_positions(game, 240)[::6]]
    batch = BoardBatch(len(boards), game, seed=0, autoreset=False)
    batch.reset(starts=boards)
    for _ in range(3):
        batch.step(batch.random_actions())
    batch = batch.take(batch.solve(max_states=2000).verdicts >= 0)
    expected = np.zeros_like(masks := batch.observe().masks)
    for row, action in zip(*np.nonzero(masks), strict=True):
        board = batch[row]
        board.push(move_of(board, action))
        expected[row, action] = solve(board, max_states=200_000).verdict == "solved"
    assert np.array_equal(batch.winning_masks(), expected)
    assert expected.any()


def test_winning_masks_tell_lost_from_unknown():
    batch = strayed(40, 5)
    masks, winning = batch.observe().masks, batch.winning_masks()
    proved, possible = (batch.winning_masks(unknown=unknown, max_states=3) for unknown in (False, True))
    assert (proved <= winning).all() and (winning <= possible).all() and (possible <= masks).all()
    assert proved.sum() < winning.sum() < masks.sum() and winning.sum() < possible.sum()


@pytest.mark.parametrize("labels", [BoardBatch.solver_actions, lambda batch: batch.solve().actions])
def test_the_labels_keep_off_the_positions_of_the_episode(labels):
    batch = strayed(60, 30, cells=6, avoid_repeats=True)
    verdicts, free = batch.solve().verdicts, reloaded(batch).solve()
    assert ((verdicts == free.verdicts) | (verdicts == -1)).all()
    barred = ~batch.observe().masks[np.arange(60), free.actions]
    assert (barred & (verdicts == 1)).any()
    follow_the_solver(batch.take(verdicts == 1), labels)


@pytest.mark.parametrize("clone", [copy.copy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_clone_keeps_the_line(clone):
    batch = BoardBatch(20, seed=0, moves_from_end=40, autoreset=False)
    assert np.array_equal(follow_the_solver(clone(batch)), follow_the_solver(batch))
