"""What a batch draws its deals from, and starts from."""

import json
import pickle

import numpy as np
import pytest

from freecell import Board, BoardBatch, InputError, solve

PLAYED = Board.deal(1)
PLAYED.push("3a")


def drawn(deals, **settings):
    return {board.key() for board in BoardBatch(200, seed=0, deals=deals, **settings)}


def keys(*boards):
    return {board.key() for board in boards}


@pytest.mark.parametrize(
    ("deals", "boards"),
    [
        (5, [Board.deal(5)]),
        ("1-2, 617", map(Board.deal, (1, 2, 617))),
        ("shuffle:4-6", map(Board.shuffle, (4, 5, 6))),
        ([7, "shuffle:7", PLAYED], [Board.deal(7), Board.shuffle(7), PLAYED]),
        (iter([8, 9]), map(Board.deal, (8, 9))),
        (PLAYED, [PLAYED]),
    ],
)
def test_a_batch_draws_from_whatever_analyze_takes(deals, boards):
    assert drawn(deals) == keys(*boards)


def test_a_batch_draws_from_a_pack(tmp_path):
    boards = [Board.shuffle(1), PLAYED]
    lines = [
        json.dumps({"name": f"no{i}", **board.to_dict(), "difficulty": 5}) for i, board in enumerate(boards)
    ]
    (tmp_path / "pack.jsonl").write_text("\n".join(lines))
    assert drawn(tmp_path / "pack.jsonl") == keys(*boards)


@pytest.mark.parametrize("deals", ["1-9000", "1-4500, 4501-9000", list(range(1, 9001))], ids=len)
def test_a_seed_deals_the_same_however_the_deals_are_written(deals):
    ours, plain = (BoardBatch(300, seed=0, deals=each) for each in (deals, range(1, 9001)))
    assert np.array_equal(ours.deal_numbers, plain.deal_numbers)


def test_long_ranges_are_drawn_from_evenly():
    numbers = BoardBatch(3000, seed=0, deals="1-1000000000, shuffle:1-2000000000").deal_numbers
    assert (numbers == 0).mean() == pytest.approx(2 / 3, abs=0.04)


def test_each_reset_draws_again_and_so_does_a_pickled_batch():
    board = PLAYED.copy()
    batch = BoardBatch(1, seed=0, deals=[board, "shuffle:2"], max_steps=1)
    board.pop()
    twin, seen = pickle.loads(pickle.dumps(batch)), set()
    for _ in range(30):
        assert np.array_equal(batch.step([-1]).observations, twin.step([-1]).observations)
        seen.add(batch[0].key())
    assert seen == keys(PLAYED, Board.shuffle(2))


def test_only_winnable_boards_are_drawn():
    boards = [Board.shuffle(number, cells=1) for number in range(1, 13)]
    won = [board for board in boards if solve(board).verdict == "solved"]
    assert 0 < len(won) < 12
    assert (
        drawn(boards, cells=1, winnable=True) == drawn("shuffle:1-12", cells=1, winnable=True) == keys(*won)
    )


@pytest.mark.parametrize(
    ("deals", "message"),
    [
        ([Board.deal(1, "bakers")], "bakers"),
        ([Board.deal(1, cells=2)], "cells"),
        ("shuffle:1-9000000000000000000", "at most 1,000,000,000,000,000 deals"),
    ],
)
def test_deals_that_do_not_fit_are_refused(deals, message):
    with pytest.raises(InputError, match=message):
        BoardBatch(1, deals=deals)


@pytest.mark.parametrize("size", [2, len("shuffle:1")])
def test_the_name_of_a_deal_is_one_start(size):
    batch = BoardBatch(size)
    batch.reset(starts="shuffle:1")
    assert list(batch) == [Board.shuffle(1)] * size
    batch[0], batch[1:2] = "617", ["shuffle:2"]
    assert [batch[0], batch[1]] == [Board.deal(617), Board.shuffle(2)] and batch.deal_numbers[0] == 617


def test_a_list_in_text_has_a_start_for_each_game():
    batch = BoardBatch(3)
    batch.reset(starts="4-6")
    assert batch.deal_numbers.tolist() == [4, 5, 6]
    with pytest.raises(InputError, match="1,000,000,000 starts for 3 games"):
        batch.reset(starts="1-1000000000")
    with pytest.raises(InputError, match="a seed must be a whole number of at least 0, not '123'"):
        batch.reset("123")
