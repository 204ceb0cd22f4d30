"""What a batch offers to a tree search."""

import pickle

import numpy as np
import pytest

from freecell import Board, BoardBatch, solve
from freecell.batch import move_of
from positions import GAMES, seeded_positions


def same(one, other):
    return all(np.array_equal(a, b) for a, b in zip(one, other, strict=True))


def under_way(size, game="freecell", steps=12, **settings):
    batch = BoardBatch(size, game, seed=0, **settings)
    for _ in range(steps):
        batch.step(batch.random_actions())
    return batch


def holding(boards):
    first = boards[0]
    batch = BoardBatch(len(boards), first.game, cells=len(first.cells), columns=len(first.columns))
    batch.reset(starts=boards)
    return batch


@pytest.mark.parametrize(
    "chosen",
    [[3, 3, -1, 0], np.array([4, 1], np.uint8), range(4, 0, -2), slice(1, None), np.arange(5) % 2 == 0],
)
def test_take_clones_games_with_their_futures(chosen):
    batch = under_way(5, max_steps=15, avoid_repeats=True)
    rows, clones, before = np.arange(5)[chosen], batch.take(chosen), list(batch)
    steps = [clones.step(clones.random_actions()) for _ in range(30)]
    assert list(batch) == before
    for step in steps:
        assert same(step, [array[rows] for array in batch.step(batch.random_actions())])


@pytest.mark.parametrize("index", [5, -6, 2**62, np.uint64(2**64 - 1)])
def test_a_game_that_is_not_there_is_an_index_error(index):
    batch = BoardBatch(5, seed=0)
    before = list(batch)
    with pytest.raises(IndexError, match="there is no game"):
        batch.take([index])
    with pytest.raises(IndexError, match="there is no game"):
        batch[index]
    for game in (617, batch.take([0]), batch.observe().observations[0]):
        with pytest.raises(IndexError, match="there is no game"):
            batch[np.array([0, index], type(index))] = game
    assert list(batch) == before


@pytest.mark.parametrize("index", [slice(2), [0, 1], 1.0])
def test_indexing_gives_one_game_and_points_to_take(index):
    with pytest.raises(TypeError, match="`take` gives many"):
        BoardBatch(5)[index]


def test_an_empty_batch_answers_every_call():
    empty = pickle.loads(pickle.dumps(BoardBatch(2, avoid_repeats=True, threads=2).take([])))
    calls = "keys evaluate lower_bounds random_actions solver_actions winning_masks copy"
    answers = [getattr(empty, name)() for name in calls.split()]
    answers += [*empty.expand(), *empty.solve(), *empty.playouts(), *empty.reset(0), *empty.step([])]
    assert [len(answer) for answer in answers] == [0] * 30


def test_assigning_a_board_a_deal_or_an_observation_starts_a_game():
    batch = under_way(5, max_steps=13)
    board, last = batch[4], batch.observe().observations[4]
    batch[0], batch[-4], batch[np.int64(2)], batch[3:4] = board, 617, last, [1]
    assert list(batch) == [board, Board.deal(617), board, Board.deal(1), board]
    assert batch.deal_numbers[:4].tolist() == [0, 617, 0, 1]
    assert batch.step([-1] * 5).truncated.tolist() == [False] * 4 + [True]
    with pytest.raises(TypeError, match="not None"):
        batch[0] = None


def test_assigning_a_batch_clones_its_games():
    source, batch = under_way(3, avoid_repeats=True), BoardBatch(6, seed=1, avoid_repeats=True)
    labels = source.solver_actions()
    batch[[5, 0, 2]] = source
    batch[[1, 3, 4]] = source.take([1])
    batch[::-1] = batch
    twin = source.take([0, 1, 1, 2, 1, 1])
    assert np.array_equal(batch.solver_actions(), labels[[0, 1, 1, 2, 1, 1]])
    for _ in range(20):
        assert same(batch.step(batch.random_actions()), twin.step(twin.random_actions()))


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_keys_are_those_of_boards_however_many_steps_lie_between(game, autoplay):
    batch = BoardBatch(70, game, seed=0, autoplay=autoplay, max_steps=30)
    for turn in range(80):
        if turn % 7 < 4:
            assert batch.keys().tolist() == [board.key() for board in batch]
        batch.step(batch.random_actions())
    assert batch.keys().dtype == np.uint64


@pytest.mark.parametrize("game", GAMES)
def test_keys_of_boards_of_every_shape(game):
    for board in (position.to_board() for position in seeded_positions(game, 60)):
        assert holding([board]).keys().tolist() == [board.key()]


@pytest.mark.parametrize("settings", [{}, {"autoplay": True}, {"avoid_repeats": True}], ids=str)
@pytest.mark.parametrize("game", GAMES)
def test_children_are_clones_that_have_taken_each_legal_action(game, settings):
    batch = BoardBatch(6, game, seed=0, max_steps=10, autoreset=False, **settings)
    for _ in range(10):
        before = batch.observe()
        children, parents, actions = batch.expand()
        assert same((parents, actions), np.nonzero(before.masks)) and same(batch.observe(), before)
        stepped = batch.take(parents)
        step = stepped.step(actions)
        assert same(children.observe(), step._replace(rewards=0 * step.rewards))
        assert np.array_equal(children.deal_numbers, batch.deal_numbers[parents])
        assert children.keys().tolist() == [board.key() for board in stepped]
        batch.step(batch.random_actions())


def test_expanding_counts_what_perft_counts():
    batch = holding([Board.deal(1)])
    for depth in range(1, 6):
        batch = batch.expand().children
        assert len(batch) == Board.deal(1).perft(depth, True)


def test_a_batch_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr("freecell.batch._settings.usable_memory", lambda: 100_000)
    with pytest.raises(ValueError, match=r"from 1 to 110, the most that fit in this machine's memory"):
        BoardBatch(111)
    with pytest.raises(ValueError, match=r"a batch holds at most 110 games here, not \d+"):
        BoardBatch(100).expand()


@pytest.mark.parametrize("game", GAMES)
def test_the_heuristics_depend_only_on_the_position_and_fall_towards_a_win(game):
    batch = BoardBatch(20, game, seed=0, winnable=True, autoreset=False, max_states=5000)
    first, fresh = (batch.evaluate(), batch.lower_bounds()), batch.copy()
    for turn in range(1, 71):
        batch.step(batch.solver_actions())
        if turn % 10 == 0:
            now = (batch.evaluate(), batch.lower_bounds())
            fresh[::-1] = list(batch)
            assert same(now, (fresh.evaluate()[::-1], fresh.lower_bounds()[::-1]))
    assert (np.mean(now, 1) < np.mean(first, 1)).all()


@pytest.mark.parametrize("game", GAMES)
def test_no_win_beats_the_lower_bound(game):
    boards = [position.to_board() for position in seeded_positions(game, 200)]
    sharper = exact = 0
    for board in (board for board in boards if sum(board.foundations.values()) >= 30):
        result, bound = solve(board, optimal=True), holding([board]).lower_bounds()[0]
        if result.verdict == "solved":
            assert bound <= result.card_moves
            sharper += bound > 52 - sum(board.foundations.values())
            exact += bound == result.card_moves
    assert sharper > 10 and exact > 10


def test_an_action_of_a_child_is_a_move_of_its_parent():
    batch = under_way(4)
    for child, parent, action in zip(*batch.expand(), strict=True):
        board = batch[parent]
        board.push(move_of(board, action))
        assert board == child
