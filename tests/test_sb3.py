"""Stable-Baselines3 and PyTorch themselves, on FreeCell-v0 and on FreeCellVecEnv."""

import importlib.util
import re

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from freecell import Board, BoardBatch, InputError
from freecell.batch import Step

ID = "freecell.env:FreeCell-v0"

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not importlib.util.find_spec("sb3_contrib"), reason="needs sb3-contrib and PyTorch"),
]


@pytest.fixture(autouse=True)
def libraries():
    """Importing PyTorch takes seconds, which a run that leaves these tests out should not pay."""
    global torch, MaskablePPO, make_vec_env, FreeCellVecEnv
    import torch
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.env_util import make_vec_env

    from freecell.sb3 import FreeCellVecEnv

    torch.set_num_threads(1)


def learn(env):
    """Train briefly, and check that the masks kept every action legal."""
    flags = []

    def watch(names, _):
        flags.extend(info["illegal"] for info in names["infos"])
        return True

    model = MaskablePPO("MlpPolicy", env, n_steps=64, n_epochs=1, seed=0).learn(64, callback=watch)
    assert len(flags) >= 64 and not any(flags)
    return model


def test_the_usual_calls_work_as_written():
    learn(ID)
    envs = make_vec_env(ID, 8)
    learn(envs)
    assert envs.render().shape[2] == 3


@pytest.mark.parametrize("one_hot", [False, True])
def test_learning_and_evaluating_on_the_batch(one_hot):
    from sb3_contrib.common.maskable.evaluation import evaluate_policy
    from stable_baselines3.common.vec_env import VecMonitor

    envs = VecMonitor(FreeCellVecEnv(4, moves_from_end=1, max_episode_steps=5, one_hot=one_hot))
    model = learn(envs)
    assert model.ep_info_buffer and any(model.ep_success_buffer)
    rewards, lengths = evaluate_policy(model, envs, 8, return_episode_rewards=True)
    assert len(rewards) == 8 and max(lengths) <= 5


@pytest.mark.parametrize(
    "settings", [{"game": "bakers", "cells": 1}, {"moves_from_end": 2, "autoplay": True}]
)
def test_it_plays_as_the_librarys_own_vector_environment(settings):
    settings = settings | {"max_episode_steps": 6}
    native, plain = FreeCellVecEnv(5, **settings), make_vec_env(ID, 5, env_kwargs=settings)
    assert (native.observation_space, native.action_space) == (plain.observation_space, plain.action_space)
    for envs in (native, plain):
        envs.seed(3)
        envs.set_options([{}, {"start": 617}, {}, {}, {}])
    assert np.array_equal(native.reset(), plain.reset())
    endings = set()
    for turn in range(40):
        for name in ("action_masks", "solver_action"):
            assert np.array_equal(native.env_method(name), plain.env_method(name))
        actions = native.batch.random_actions()
        actions[turn % 5] = 0
        ours, theirs = native.step(actions), plain.step(actions)
        assert data_equivalence(ours[:3], theirs[:3], exact=True)
        for done, info, expected in zip(ours[2], ours[3], theirs[3], strict=True):
            for key in ("won", "illegal", "TimeLimit.truncated", "terminal_observation"):
                assert np.array_equal(info.get(key), expected.get(key))
            endings |= {info["TimeLimit.truncated"]} if done else set()
    assert endings == {False, True}
    assert native.get_attr("board", [1, 3]) == plain.get_attr("board", [1, 3])
    assert np.array_equal(native.render(), plain.render())


def test_attributes_and_methods_by_game():
    envs = FreeCellVecEnv(3, render_mode="ansi")
    envs.set_attr("board", Board.deal(1), 2)
    assert envs.env_method("render", indices=2) == [str(Board.deal(1))]
    assert envs.has_attr("action_masks") and not envs.has_attr("score")
    with pytest.raises(AttributeError, match="no method 'score'"):
        envs.env_method("score")
    with pytest.raises(InputError, match="the games share 'score'"):
        envs.set_attr("score", 1, [0])


@pytest.mark.parametrize("native", [False, True])
def test_a_learner_stores_normalised_observations_whole(native):
    from stable_baselines3.common.vec_env import VecNormalize

    stored = learn(
        VecNormalize(FreeCellVecEnv(2) if native else make_vec_env(ID, 2))
    ).rollout_buffer.observations
    assert (stored != stored.round()).mean() > 0.5


def test_the_librarys_own_calls_change_the_curriculum():
    from stable_baselines3.common.vec_env import VecMonitor

    envs = VecMonitor(FreeCellVecEnv(3, moves_from_end=9))
    envs.set_attr("moves_from_end", 1)
    envs.reset()
    assert envs.step(envs.unwrapped.solver_actions())[2].all()
    for each in (envs, make_vec_env(ID, 3)):
        assert each.env_method("set_wrapper_attr", "moves_from_end", 4) == [True] * 3
        assert (
            each.env_method("get_wrapper_attr", "moves_from_end")
            == each.get_attr("moves_from_end")
            == [4] * 3
        )
        assert each.env_method("get_wrapper_attr", "batch", indices=1)[0].moves_from_end == 4
    with pytest.raises(InputError, match="autoplay is fixed when the games are made"):
        envs.set_attr("autoplay", True)


def test_the_example_in_the_docs(checkout):
    (code,) = re.findall(
        r"^```py\n(.*?)^```", (checkout / "docs/simulation.md").read_text("utf-8"), re.M | re.S
    )
    exec(code, names := {})
    assert names["model"].num_timesteps == 4096 and names["envs"].unwrapped.batch.moves_from_end == 6


def test_tensors_share_the_arrays_of_a_step():
    batch, twin = (BoardBatch(4, seed=0, one_hot=True) for _ in range(2))
    step = batch.observe()
    tensors = Step._make(map(torch.from_numpy, step))
    batch.step(tensors.masks.byte().argmax(1), out=step)
    for tensor, array in zip(tensors, twin.step(twin.observe().masks.argmax(1)), strict=True):
        assert np.array_equal(tensor, array)
    twin.reset(starts=tensors.observations.flip(0))
    assert list(twin) == list(batch.take(torch.tensor([3, 2, 1, 0])))
