"""FreeCell for Stable-Baselines3, at the speed of a batch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from freecell.support.extras import require

require("stable_baselines3", "sb3", "freecell.sb3")

import numpy as np  # noqa: E402
from gymnasium.vector import AutoresetMode  # noqa: E402
from numpy.typing import NDArray  # noqa: E402
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn  # noqa: E402

from freecell.batch._settings import KEYWORDS  # noqa: E402
from freecell.env import _MAX_EPISODE_STEPS, FreeCellVectorEnv, _OnBatch, _reset_options  # noqa: E402
from freecell.errors import InputError  # noqa: E402

__all__ = ["FreeCellVecEnv"]

_USUAL_INFO = {"won": False, "illegal": False, "TimeLimit.truncated": False}


class FreeCellVecEnv(_OnBatch, VecEnv):
    """`num_envs` games on one BoardBatch, with the keywords of FreeCell-v0.

    With the same seed and actions it plays as `make_vec_env("freecell.env:FreeCell-v0", num_envs)` does.
    """

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = _MAX_EPISODE_STEPS,
        render_mode: str | None = "rgb_array",
        **settings: Any,
    ) -> None:
        if "autoreset_mode" in settings:
            raise InputError(
                "Stable-Baselines3 always resets in the same step, so it takes no autoreset_mode"
            )
        envs = FreeCellVectorEnv(num_envs, max_episode_steps, render_mode, AutoresetMode.DISABLED, **settings)
        self._envs, self.batch, self.num_envs, self.render_mode = envs, envs.batch, envs.num_envs, render_mode
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)
        self.metadata["render_fps"] = envs.metadata["render_fps"]
        self._out = self.batch.observe()  # Fresh arrays at every call would cost more than the step.

    def reset(self) -> NDArray[Any]:
        """Start new games, with any seeds from `seed` and any starts from `set_options`."""
        starts = {i: _reset_options(options, "start").get("start") for i, options in enumerate(self._options)}
        self.batch.reset(self._seeds, where=np.array([start is None for start in starts.values()]))
        for index, start in starts.items():
            if start is not None:
                self.batch[index] = start
        self._reset_seeds()
        self._reset_options()
        return self.batch.observe().observations.astype(np.float32)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        step = self.batch.step(self._actions, out=self._out)
        infos: list[dict[str, Any]] = [_USUAL_INFO.copy() for _ in range(self.num_envs)]
        for key, flags in (("won", step.won), ("illegal", step.illegal)):
            for index in np.flatnonzero(flags).tolist():
                infos[index][key] = True
        rewards, dones = step.rewards.copy(), step.terminated | step.truncated
        for index in np.flatnonzero(dones).tolist():
            infos[index] |= {
                "terminal_observation": step.observations[index].astype(np.float32),
                "TimeLimit.truncated": not step.terminated[index],
                "is_success": infos[index]["won"],
            }
        if dones.any():
            self.batch.reset(where=dones, out=step)
        return step.observations.astype(np.float32), rewards, dones, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each game."""
        return self.batch.observe(out=self._out).masks.copy()

    def solver_actions(self) -> NDArray[np.int64]:
        """The solver's action for each game, or -1 where the game is won or the solver finds no win."""
        return self.batch.solver_actions()

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        return list(self._envs.render()) if self.render_mode == "rgb_array" else [None] * self.num_envs

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **keywords: Any
    ) -> list[Any]:
        """Call `action_masks`, `solver_action` or `render` once, and give each game its own answer.

        Gymnasium's `get_wrapper_attr` and `set_wrapper_attr` are `get_attr` and `set_attr`.
        """
        if method_name == "get_wrapper_attr":
            return self.get_attr(args[0], indices)
        if method_name == "set_wrapper_attr":
            self.set_attr(args[0], args[1], indices)
            return [True for _ in self._get_indices(indices)]
        methods = {
            "action_masks": self.action_masks,
            "solver_action": self.solver_actions,
            "render": self._envs.render,
        }
        if method_name not in methods:
            raise AttributeError(f"the games have no method {method_name!r}; they have {', '.join(methods)}")
        answers = methods[method_name](*args, **keywords)
        answers = [None] * self.num_envs if answers is None else list(answers)
        return answers if indices is None else [answers[index] for index in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """Each game's `board`. All other attributes are shared."""
        if attr_name == "board":
            return [self.batch[index] for index in self._get_indices(indices)]
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if attr_name == "board":
            self.batch[list(self._get_indices(indices))] = value
        elif attr_name in (*KEYWORDS, "deals", "max_episode_steps"):
            raise InputError(f"{attr_name} is fixed when the games are made, so make new ones to change it")
        elif set(self._get_indices(indices)) == set(range(self.num_envs)):
            setattr(self, attr_name, value)
        else:
            raise InputError(f"the games share {attr_name!r}, so it cannot be set for only some of them")

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        pass
