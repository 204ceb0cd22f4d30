"""A batch with a deck of ace to K shows its caller those cards."""

import pickle

import numpy as np
import pytest

import reference
from batches import documented_action, legal_actions, observation
from freecell import Board, BoardBatch, InputError, board_features, hint, solve
from freecell.batch import ACTION_COUNT, action_of, move_of


@pytest.mark.parametrize("ranks", [1, 5, 12])
@pytest.mark.parametrize("game", ["freecell", "seahaven", "relaxed-seven"])
def test_a_batch_plays_as_single_boards_do(game, ranks):
    batch = BoardBatch(6, game, ranks=ranks, seed=0, autoreset=False)
    boards = [Board.deal(number, game, ranks=ranks) for number in batch.deal_numbers]
    step = batch.observe()
    for turn in range(25):
        assert list(batch) == boards
        for board, seen, mask in zip(boards, step.observations, step.masks, strict=True):
            assert np.array_equal(seen, observation(board))
            assert set(np.flatnonzero(mask)) == legal_actions(board)
        _, parents, actions = batch.expand()
        assert np.array_equal((parents, actions), np.nonzero(step.masks))
        assert (batch.winning_masks(max_states=50) <= step.masks).all()
        actions = batch.random_actions() if turn % 2 else batch.solver_actions()
        step = batch.step(actions)
        for board, action, reward in zip(boards, actions, step.rewards, strict=True):
            if action >= 0:
                move = move_of(board, action)
                assert action_of(board, move) == documented_action(board, move) == action
                assert reward == (move.target == "h")
                board.push(move)


@pytest.mark.parametrize("one_hot", [False, True])
def test_a_game_earns_its_own_cards_and_starts_from_an_observation(one_hot):
    batch = BoardBatch(8, ranks=4, seed=0, one_hot=one_hot, autoreset=False)
    boards = list(batch)
    batch.reset(starts=batch.observe().observations[::-1])
    assert list(pickle.loads(pickle.dumps(batch))) == boards[::-1]
    assert sum(batch.step(batch.solve().actions).rewards for _ in range(40)).tolist() == [16] * 8
    assert batch.observe().won.all()


def test_the_cards_that_the_deck_lacks_cannot_move_or_be_placed():
    batch = BoardBatch(ACTION_COUNT, ranks=3, deals=[1])
    mask = batch.observe().masks[0]
    assert np.array_equal(batch.step(np.arange(ACTION_COUNT)).illegal, ~mask)
    with pytest.raises(InputError, match=f"{reference.DECK[12]} cannot lie where it says"):
        batch.reset(starts=observation(Board.deal(1, ranks=4)))
    with pytest.raises(InputError, match="the batch plays freecell with 3 ranks, 8 columns"):
        batch.reset(starts=Board.deal(1))


def test_hints_and_features():
    board = Board.deal(1, ranks=5)
    assert hint(1, ranks=5) == hint(board)
    board.push(hint(board).move)
    assert solve(board).verdict == "solved"
    board = Board(["AC 3C 2C", "3D", "2D AD", "3H"], None, {"H": 2, "S": 3}, ranks=3)
    counts = {name: column[0] for name, column in board_features([board]).items()}
    assert [counts[name] for name in ("ace_depth", "two_depth", "under_kings", "cards_home")] == [2, 1, 1, 5]
