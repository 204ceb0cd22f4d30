"""The Gymnasium environments."""

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

from freecell import GAMES, Board, InputError
from freecell.batch import action_of
from reference import DECK

ID = "freecell.env:FreeCell-v0"

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("game", GAMES)
def test_check_env(game):
    check_env(gymnasium.make(ID, game=game, render_mode="ansi").unwrapped)


def test_one_game_from_start_to_win():
    env = gymnasium.make(ID, render_mode="ansi")
    observation, info = env.reset(options={"start": 617})
    assert env.render() == str(Board.deal(617))
    total, terminated = 0, False
    while not terminated:
        assert observation in env.observation_space
        assert info["action_mask"].dtype == np.int8
        assert np.array_equal(info["action_mask"], env.get_wrapper_attr("action_masks")())
        assert info["action_mask"][env.action_space.sample(info["action_mask"])]
        observation, reward, terminated, truncated, info = env.step(env.unwrapped.solver_action())
        assert not truncated and not info["illegal"]
        total += reward
    assert (total, info["won"]) == (52, True) and env.unwrapped.board.is_won()


def test_illegal_actions_change_nothing_until_the_episode_is_truncated():
    env = gymnasium.make(ID, max_episode_steps=2)
    start, _ = env.reset(seed=0)
    for last in (False, True):
        observation, reward, terminated, truncated, info = env.step(289)
        assert np.array_equal(observation, start)
        assert (reward, terminated, truncated, info["illegal"]) == (0, False, last, True)


def test_a_copy_plays_on_by_itself():
    env = gymnasium.make(ID).unwrapped
    env.reset(options={"start": Board.deal(1)})
    twin = copy.deepcopy(env)
    twin.step(action_of(twin.board, "3a"))
    assert (env.board, twin.board.cells[0]) == (Board.deal(1), "2H")


@pytest.mark.parametrize(
    "settings", [{"game": "bakers", "cells": 2}, {"moves_from_end": 3, "autoplay": True}]
)
@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_native_vector_environment_plays_as_gymnasiums_own(mode, settings):
    settings = settings | {"num_envs": 5, "max_episode_steps": 6}
    native = gymnasium.make_vec(ID, autoreset_mode=mode, **settings)
    plain = gymnasium.make_vec(
        ID, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **settings
    )
    assert type(native).__name__ == "FreeCellVectorEnv" and native.metadata["autoreset_mode"] == mode
    assert (native.observation_space, native.action_space) == (plain.observation_space, plain.action_space)
    assert data_equivalence(native.reset(seed=3), plain.reset(seed=3), exact=True)
    endings = 0
    for turn in range(40):
        actions = native.batch.random_actions()
        actions[turn % 5] = 0
        ours, theirs = native.step(actions), plain.step(actions)
        assert data_equivalence(ours, theirs, exact=True)
        assert np.array_equal(native.action_masks(), ours[4]["action_mask"])
        over = ours[2] | ours[3]
        endings += over.sum()
        if mode == AutoresetMode.DISABLED and over.any():
            resets = [envs.reset(options={"reset_mask": over})[0] for envs in (native, plain)]
            assert np.array_equal(*resets)
    assert endings > 20


@pytest.mark.parametrize("seed", [9, [9, None, 7, 6]])
def test_a_seed_reaches_only_the_games_that_are_reset(seed):
    native, plain = (gymnasium.make_vec(ID, 4, vectorization_mode=mode) for mode in (None, "sync"))
    seen = []
    for envs in (native, plain):
        envs.reset(seed=0)
        masked, _ = envs.reset(seed=seed, options={"reset_mask": np.array([True, True, False, True])})
        seen.append([masked, envs.reset()[0]])
    assert np.array_equal(*seen)


def test_vector_wrappers_and_rendering():
    envs = gymnasium.make_vec(ID, num_envs=3, moves_from_end=1, render_mode="ansi")
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    envs.reset(seed=0)
    assert envs.render() == tuple(map(str, envs.unwrapped.batch))
    *_, info = envs.step(envs.unwrapped.solver_actions())
    assert info["episode"]["r"].tolist() == info["episode"]["l"].tolist() == [1, 1, 1]


def test_human_mode_prints_the_board(capsys):
    gymnasium.make(ID, render_mode="human").reset(options={"start": 1})
    assert str(Board.deal(1)) in capsys.readouterr().out


def test_check_env_with_the_options_for_learners():
    check_env(gymnasium.make(ID, one_hot=True, avoid_repeats=True, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("game", GAMES)
def test_the_frames_of_a_game_have_one_size_and_each_shows_its_position(game):
    env = gymnasium.make(ID, game=game, winnable=True, render_mode="rgb_array")
    env.reset(seed=0)
    frames, boards, won = [env.render()], [str(env.unwrapped.board)], False
    while not won:
        won = env.step(env.unwrapped.solver_action())[4]["won"]
        frames.append(env.render())
        boards.append(str(env.unwrapped.board))
    assert {(frame.shape, frame.dtype) for frame in frames} == {
        ((480, frames[0].shape[1], 3), np.dtype("uint8"))
    }
    assert len({frame.tobytes() for frame in frames}) == len(set(boards))


@pytest.mark.parametrize(("cells", "columns"), [(0, 4), (0, 10), (8, 4)])
def test_the_tallest_column_and_the_widest_table_fit_the_frame(cells, columns):
    envs = gymnasium.make_vec(
        ID, 2, game="relaxed-seven", cells=cells, columns=columns, render_mode="rgb_array"
    )
    tallest = Board([DECK, *[[]] * (columns - 1)], [None] * cells, game="relaxed-seven")
    envs.reset(options={"start": [tallest, 1]})
    for frame in envs.render():
        for border in (frame[0], frame[-1], frame[:, 0], frame[:, -1]):
            assert (border == frame[0, 0]).all()


def test_gymnasium_records_a_video(tmp_path):
    pytest.importorskip("moviepy")
    env = gymnasium.make(ID, moves_from_end=5, render_mode="rgb_array")
    env = gymnasium.wrappers.RecordVideo(env, str(tmp_path / "videos"))
    env.reset(seed=0)
    while not env.step(env.unwrapped.solver_action())[2]:
        pass
    assert np.array_equal(env.recorded_frames[-1], env.unwrapped.render())
    env.close()
    assert [path.stat().st_size > 5000 for path in (tmp_path / "videos").glob("*.mp4")] == [True]


def test_misplaced_settings_are_named():
    with pytest.raises(InputError, match="takes no max_steps; use max_episode_steps"):
        gymnasium.make(ID, max_steps=10)
    with pytest.raises(InputError, match="reset has no option 'deal'; it takes start"):
        gymnasium.make(ID).reset(options={"deal": 1})


@pytest.mark.parametrize("make", [gymnasium.make, lambda name: gymnasium.make_vec(name, 3)])
def test_numpys_integers_seed_as_pythons_do(make):
    assert np.array_equal(make(ID).reset(seed=np.int64(3))[0], make(ID).reset(seed=3)[0])


def test_gymnasiums_own_calls_change_the_curriculum():
    env = gymnasium.make(ID, moves_from_end=9)
    env.set_wrapper_attr("moves_from_end", 1)
    env.reset(seed=0)
    assert env.get_wrapper_attr("moves_from_end") == 1 and env.step(env.unwrapped.solver_action())[2]


def test_short_decks_and_named_deals():
    env = gymnasium.make(ID, ranks=4, deals="shuffle:3", render_mode="rgb_array").unwrapped
    check_env(env)
    env.reset()
    assert env.board == Board.shuffle(3, ranks=4)
    env.reset(options={"start": "shuffle:1"})
    assert env.board == Board.shuffle(1, ranks=4)
