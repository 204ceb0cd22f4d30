"""BoardBatch, against single boards and the documented layout."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference
from batches import documented_action, legal_actions, observation
from freecell import Board, BoardBatch, IllegalMoveError, InputError
from freecell.batch import ACTION_COUNT, ONE_HOT_SHAPE, Step, action_of, move_of
from positions import GAMES, positions

KINGS = Board(["KC", "KD", "KH", "KS", "", "", "", ""], None, dict.fromkeys("CDHS", 12))


def same(one, other):
    return all(np.array_equal(a, b) for a, b in zip(one, other, strict=True))


@settings(max_examples=150)
@given(positions)
def test_masks_observations_and_every_action_of_a_position(position):
    board = position.to_board()
    batch = BoardBatch(ACTION_COUNT, board.game, cells=len(board.cells), columns=len(board.columns), seed=0)
    start, legal = batch.reset(starts=board), legal_actions(board)
    assert set(np.flatnonzero(start.masks[0])) == legal
    assert np.array_equal(start.observations[0], observation(board))
    step = batch.step(np.arange(ACTION_COUNT))
    assert np.array_equal(step.illegal, ~start.masks[0])
    assert (step.observations[step.illegal] == start.observations[0]).all()
    for action in legal:
        move = move_of(board, action)
        assert action_of(board, move) == documented_action(board, move) == action
        after = position.apply(move).to_board()
        assert batch[action] == after
        assert np.array_equal(step.observations[action], observation(after))


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_a_batch_plays_as_single_boards_do(game, autoplay):
    def dealt(index):
        board = Board.deal(batch.deal_numbers[index], game)
        if autoplay:
            board.autoplay()
        return board

    batch = BoardBatch(6, game, seed=1, max_steps=40, autoplay=autoplay)
    boards, counts, step, resets = [dealt(i) for i in range(6)], [0] * 6, batch.observe(), 0
    for _ in range(90):
        actions, over = batch.random_actions(), step.terminated | step.truncated
        step = batch.step(actions)
        for i, board in enumerate(boards):
            home = sum(board.foundations.values())
            if over[i]:
                boards[i] = board = dealt(i)
                counts[i], home, resets = 0, sum(board.foundations.values()), resets + 1
            else:
                counts[i] += 1
                if actions[i] >= 0:
                    board.push(move_of(board, actions[i]))
                if autoplay:
                    board.autoplay()
            legal = legal_actions(board)
            assert batch[i] == board
            assert np.array_equal(step.observations[i], observation(board))
            assert set(np.flatnonzero(step.masks[i])) == legal
            assert step.rewards[i] == sum(board.foundations.values()) - home
            assert step.terminated[i] == (not legal and not over[i])
            assert (step.truncated[i], step.won[i]) == (counts[i] == 40, board.is_won())
    assert resets >= 12


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_avoiding_repeats_masks_just_the_actions_that_return(game, autoplay):
    def after(board, action):
        board = board.copy()
        board.push(move_of(board, action))
        if autoplay:
            board.autoplay()
        return board.key()

    batch = BoardBatch(8, game, cells=5, seed=0, max_steps=45, autoplay=autoplay, avoid_repeats=True)
    step, visited, barred = batch.observe(), [set() for _ in range(8)], 0
    for _ in range(100):
        for board, mask, keys in zip(batch, step.masks, visited, strict=True):
            keys.add(board.key())
            legal = legal_actions(board)
            assert set(np.flatnonzero(mask)) == {
                action for action in legal if after(board, action) not in keys
            }
            barred += len(legal) - mask.sum()
        for i in np.flatnonzero(step.terminated | step.truncated):
            visited[i] = set()
        step = batch.step(batch.random_actions())
        assert np.array_equal(step.terminated, ~step.masks.any(1))
    assert barred


def test_a_repeat_is_an_illegal_action():
    batch = BoardBatch(1, avoid_repeats=True)
    batch[0] = KINGS
    batch.step([action_of(KINGS, "1a")])
    assert batch.step([action_of(batch[0], "a5")]).illegal.all()


def test_one_hot_observations_hold_the_three_rows():
    plain, one_hot = (BoardBatch(30, "relaxed-seven", seed=0, one_hot=flag) for flag in (False, True))
    for _ in range(12):
        actions = plain.random_actions()
        ours, theirs = one_hot.step(actions), plain.step(actions)
        place, under, over = theirs.observations.transpose(1, 0, 2)
        assert np.array_equal(ours.observations, np.dstack([np.eye(22)[place], *np.eye(29)[[under, over]]]))
        assert ours.observations.dtype == np.float32 and same(ours[1:], theirs[1:])
    plain.reset()
    assert same(plain.reset(starts=ours.observations)[:2], theirs[:2])


def test_a_column_too_tall_for_one_hot_is_clipped_and_cannot_be_read_back():
    batch = BoardBatch(1, one_hot=True)
    observations = batch.reset(starts=Board([reference.DECK, *[[]] * 7])).observations
    assert (observations.sum(2) == 3).all()
    with pytest.raises(InputError, match="is no position"):
        batch.reset(starts=observations)


@settings(max_examples=100)
@given(positions, st.integers(0, 155), st.integers(-128, 127) | st.integers(0, 22))
def test_a_game_starts_from_an_observation_only_if_it_shows_a_position(position, index, value):
    board = position.to_board()
    batch = BoardBatch(2, board.game, cells=len(board.cells), columns=len(board.columns), seed=0)
    seen = observation(board).astype(np.int8)
    start = batch.reset(starts=seen)
    assert list(batch) == [board, board] and not batch.deal_numbers.any()
    seen.flat[index] = value
    try:
        step = batch.reset(starts=np.stack([start.observations[0], seen]))
    except InputError as error:
        assert "observation 1 is no position" in str(error) and same(batch.observe(), start)
    else:
        assert np.array_equal(step.observations[1], seen)
        assert np.array_equal(observation(Board(**batch[1].to_dict(), game=board.game)), seen)


def test_an_illegal_action_changes_nothing_but_counts_as_a_step():
    batch = BoardBatch(4, seed=0, max_steps=2)
    start = batch.observe()
    for truncated in (False, True):
        step = batch.step([-1, ACTION_COUNT, 2**62, 260])
        assert same(step[:4], start[:4]) and step.illegal.all()
        assert (step.truncated == truncated).all()


def test_without_autoreset_a_finished_game_waits():
    batch = BoardBatch(2, seed=0, autoreset=False)
    batch.reset(starts=[KINGS, 617])
    assert batch.deal_numbers.tolist() == [0, 617]
    rewards = [batch.step([action, -1]).rewards[0] for action in (48, 49, 50, 51, 51)]
    step = batch.observe()
    assert (rewards, step.won.tolist(), step.terminated.tolist()) == ([1, 1, 1, 1, 0], [1, 0], [1, 0])
    assert not batch.reset(where=step.terminated).terminated.any()
    assert batch[0] == Board.deal(batch.deal_numbers[0]) and batch[-1] == Board.deal(617)


def test_each_game_has_its_own_seeded_stream():
    def numbers(size, seed):
        batch = BoardBatch(size, seed=seed)
        first = batch.deal_numbers
        batch.reset()
        return np.stack([first, batch.deal_numbers], 1)

    assert np.array_equal(numbers(100, 7)[:10], numbers(10, 7))
    assert np.array_equal(numbers(2, [5, 2**80])[::-1], numbers(2, [2**80, 5]))
    assert len(np.unique([numbers(100, seed) for seed in (7, 8, None, None)])) == 800


@pytest.mark.parametrize("deals", [range(5, 0, -2), range(3, 4, 2**70), [617, 2**33 - 1], np.array([8, 9])])
def test_deals_come_from_the_pool(deals):
    assert set(BoardBatch(100, seed=0, deals=deals).deal_numbers) == set(deals)


def test_random_actions_are_uniform_among_the_legal_ones():
    batch = BoardBatch(9000, seed=0, deals=[1])
    counts, mask = np.bincount(batch.random_actions(), minlength=ACTION_COUNT), batch.observe().masks[0]
    assert not counts[~mask].any()
    assert counts[mask] == pytest.approx(9000 / mask.sum(), rel=0.15)


def test_the_callers_arrays_are_filled():
    batch, twin = BoardBatch(8, seed=0), BoardBatch(8, seed=0)
    rollout = Step._make(np.ones((3, *array.shape), array.dtype) for array in batch.observe())
    out, actions = Step._make(array[1] for array in rollout), batch.random_actions()
    assert batch.step(np.repeat(actions.astype(np.int16), 2)[::2], out=out) is out
    assert same(out, twin.step(actions))
    assert all(array[[0, 2]].all() for array in rollout)


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "rewards",
    [
        np.zeros(3, np.float32),
        np.zeros(4, np.int32),
        np.zeros(8, np.float32)[::2],
        np.zeros(17, np.uint8)[1:].view(np.float32),
        read_only(np.zeros(4, np.float32)),
        [0.0] * 4,
    ],
)
def test_unfit_arrays_are_refused_before_any_game_moves(rewards):
    batch = BoardBatch(4, seed=0)
    start = batch.observe()
    with pytest.raises(InputError, match=r"out\.rewards must be a writable C-contiguous float32 array"):
        batch.step(batch.random_actions(), out=batch.observe()._replace(rewards=rewards))
    assert same(batch.observe(), start)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: BoardBatch(0), "number of games must be from 1"),
        (lambda _: BoardBatch(10**9), r"number of games must be from 1 to [\d,]+"),
        (lambda _: BoardBatch(1, deals=[]), "no deals to draw from"),
        (lambda _: BoardBatch(1, deals=range(10)), "deals run from 1"),
        (lambda _: BoardBatch(1, deals=range(1, 2**70)), "deals run from 1"),
        (lambda _: BoardBatch(1, max_steps=0), "max_steps must be from 1"),
        (lambda _: BoardBatch(1, moves_from_end=0), "moves_from_end must be a whole number of at least 1"),
        (lambda b: b.step([1.0, 2.0]), "actions must be 2 integers, not float64"),
        (lambda b: b.step(3), r"actions must be 2 integers, not int\d+ of shape \(\)"),
        (lambda b: b.reset(where=[0, 1]), "where must be 2 booleans"),
        (lambda b: b.reset(-1), "seed must be a whole number of at least 0"),
        (lambda b: b.reset([1]), "1 seeds for 2 games"),
        (lambda b: b.reset(starts=[1, 2, 3]), "3 starts for 2 games"),
        (
            lambda b: b.reset(starts=[1, Board.deal(1, cells=2)]),
            "board is freecell with 8 columns and 2 cells",
        ),
        (lambda _: BoardBatch(1, threads=0), "number of threads must be from 1 to 256"),
        (lambda _: BoardBatch(1, effort=9), "effort must be a whole number from 1 to 7"),
        (lambda b: b.solve(max_states=0), "limit on states must be a whole number"),
        (lambda b: b.take([0.5]), "indices must be a list of integers, not float64"),
        (lambda b: b.take(1), r"indices must be a list of integers, not int\d+ of shape \(\)"),
        (lambda b: b.take([True]), "flags must be 2 booleans"),
        (lambda b: b.__setitem__([0], b), "2 games for 1 indices"),
        (lambda b: b.__setitem__(0, BoardBatch(1, "bakers")), "the other plays bakers"),
        (lambda b: b.__setitem__(0, BoardBatch(1, autoplay=True)), "the other plays .* autoplay=True"),
        (lambda b: b.reset(starts=np.zeros((2, 52))), r"an observation has the shape \(3, 52\)"),
        (lambda b: b.reset(starts=np.zeros((3, 3, 52))), "3 starts for 2 games"),
        (lambda b: b.reset(starts=np.zeros((2, 3, 52))), "observation 0 is no position of freecell"),
        (lambda b: b.reset(starts=b.observe().observations + 0.5), "whole numbers from 0 to 51"),
        (lambda b: b.reset(starts=b.observe().observations.astype(int) + 256), "whole numbers from 0 to 51"),
        (lambda b: b.reset(starts=np.ones(ONE_HOT_SHAPE)), "a single 1 for each card"),
        (lambda b: b.playouts("best"), 'must be "random" or "greedy"'),
        (lambda b: b.playouts(epsilon=float("nan")), "epsilon must be from 0 to 1"),
    ],
)
def test_bad_arguments_are_named_and_change_nothing(call, message):
    batch = BoardBatch(2, seed=0)
    start = batch.observe()
    with pytest.raises(InputError, match=message):
        call(batch)
    assert same(batch.observe(), start)


def test_moves_and_actions_that_have_no_counterpart():
    with pytest.raises(IllegalMoveError, match="15 only reorders"):
        action_of(KINGS, "15")
    with pytest.raises(IllegalMoveError, match="action 0 is illegal"):
        move_of(KINGS, 0)
    assert len(list(BoardBatch(3))) == 3


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
@pytest.mark.parametrize(("max_steps", "avoid_repeats"), [(7, False), (40, True)])
def test_a_copied_batch_has_the_same_future(clone, max_steps, avoid_repeats):
    batch = BoardBatch(
        50, "relaxed-seven", seed=0, max_steps=max_steps, autoplay=True, avoid_repeats=avoid_repeats
    )
    for _ in range(7):
        batch.step(batch.random_actions())
    twin = clone(batch)
    for _ in range(20):
        assert same(batch.step(batch.random_actions()), twin.step(twin.random_actions()))


def test_a_long_trail_bars_every_return_and_survives_cloning():
    """With the kings and queens alone, and no move home, a game wanders far without progress."""
    start = Board(["KC QD", "KD QC", "KH QS", "KS QH", "", "", "", ""], None, dict.fromkeys("CDHS", 11))
    batch, rng, seen = BoardBatch(1, avoid_repeats=True), np.random.default_rng(0), set()
    mask = batch.reset(starts=start).masks[0]
    while (wandering := 52 + np.flatnonzero(mask[52:])).size and len(seen) < 150:
        seen.add(batch[0].key())
        mask = batch.step([rng.choice(wandering)]).masks[0]
        for action in legal_actions(batch[0]):
            child = batch[0]
            child.push(move_of(child, action))
            assert mask[action] == (child.key() not in seen)
        batch = pickle.loads(pickle.dumps(batch)) if len(seen) % 25 == 0 else batch.copy()
    assert len(seen) > 30
