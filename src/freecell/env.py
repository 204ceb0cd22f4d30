"""FreeCell for Gymnasium. Importing this module registers FreeCell-v0."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from typing import TYPE_CHECKING, Any

from freecell._core import Board
from freecell.batch import ACTION_COUNT, OBSERVATION_SHAPE, ONE_HOT_SHAPE, BoardBatch, Step
from freecell.errors import InputError
from freecell.support.extras import require

require("gymnasium", "gym", "freecell.env")

import gymnasium  # noqa: E402
import numpy as np  # noqa: E402
from gymnasium.vector import AutoresetMode, VectorEnv  # noqa: E402
from gymnasium.vector.utils import batch_space  # noqa: E402

from freecell.formats.picture import board_pixels  # noqa: E402

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    Observation = NDArray[Any]
    Flags = NDArray[np.bool_]

__all__ = ["FreeCellEnv", "FreeCellVectorEnv"]

_MAX_EPISODE_STEPS = 500
_LAST_PLACE = 21
_RENDER_MODES = ["ansi", "human", "rgb_array"]
_METADATA = {"render_modes": _RENDER_MODES, "render_fps": 4}


def _observation_space(settings: dict[str, Any]) -> gymnasium.spaces.Box:
    if settings.get("one_hot"):
        return gymnasium.spaces.Box(0, 1, ONE_HOT_SHAPE, np.float32)
    high = np.full(OBSERVATION_SHAPE, 51, np.float32)
    high[0] = _LAST_PLACE
    return gymnasium.spaces.Box(0, high, dtype=np.float32)


def _observations(step: Step) -> Observation:
    """Learners store observations in the type of their space, so in integers they could not be normalised."""
    return step.observations.astype(np.float32, copy=False)


def _plain_seed(seed: Any) -> Any:
    """Gymnasium takes none of NumPy's integers."""
    return int(seed) if isinstance(seed, np.integer) else seed


def _make_batch(size: int, max_steps: int | None, autoreset: bool, settings: dict[str, Any]) -> BoardBatch:
    for name, instead in (
        ("seed", "reset(seed=...)"),
        ("max_steps", "max_episode_steps"),
        ("autoreset", "autoreset_mode, on the vector environment"),
    ):
        if name in settings:
            raise InputError(f"an environment takes no {name}; use {instead}")
    return BoardBatch(size, max_steps=max_steps, autoreset=autoreset, **settings)


def _check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *_RENDER_MODES):
        raise InputError(f'render_mode must be "ansi", "human" or "rgb_array", not {mode!r}')
    return mode


def _rendered(board: Board, mode: str | None) -> Any:
    if mode == "human":
        print(board, end="\n\n")
    if mode == "rgb_array":
        return board_pixels(board)
    return str(board) if mode == "ansi" else None


def _reset_options(options: dict[str, Any] | None, *known: str) -> dict[str, Any]:
    for name in options or {}:
        if name not in known:
            raise InputError(f"reset has no option {name!r}; it takes {' and '.join(known)}")
    return options or {}


class _OnBatch:
    """What every environment on a batch has."""

    batch: BoardBatch

    @property
    def moves_from_end(self) -> int | None:
        """How far from a win new games start. Raise it as a learner improves."""
        return self.batch.moves_from_end

    @moves_from_end.setter
    def moves_from_end(self, moves: int | None) -> None:
        self.batch.moves_from_end = moves


class FreeCellEnv(_OnBatch, gymnasium.Env[Any, Any]):
    """One game. The keywords are those of BoardBatch; `reset(options={"start": ...})` picks the game."""

    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        self.render_mode = _check_render_mode(render_mode)
        self.batch = _make_batch(1, None, False, settings)
        self.observation_space = _observation_space(settings)
        self.action_space = gymnasium.spaces.Discrete(ACTION_COUNT)

    @property
    def board(self) -> Board:
        """A copy of the position."""
        return self.batch[0]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=_plain_seed(seed))
        step = self.batch.reset(seed, starts=_reset_options(options, "start").get("start"))
        return _observations(step)[0], self._info(step)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An illegal action changes nothing, earns nothing, and sets `info["illegal"]`."""
        step = self.batch.step(np.asarray(action).reshape(-1))
        return _observations(step)[0], step.rewards.item(), step.terminated.item(), False, self._info(step)

    def action_masks(self) -> Flags:
        """Which actions are legal."""
        return self.batch.observe().masks.reshape(-1)

    def solver_action(self) -> int:
        """The solver's action, or -1 if the game is won or the solver finds no win."""
        return int(self.batch.solver_actions()[0])

    def render(self) -> Any:
        return _rendered(self.board, self.render_mode)

    def _info(self, step: Step) -> dict[str, Any]:
        if self.render_mode == "human":
            self.render()
        mask = step.masks[0].view(np.int8)
        return {"action_mask": mask, "won": step.won.item(), "illegal": step.illegal.item()}


class FreeCellVectorEnv(_OnBatch, VectorEnv[Any, Any, Any]):
    """Many games on one BoardBatch. With the same seed it plays as a SyncVectorEnv of FreeCellEnv does."""

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = _MAX_EPISODE_STEPS,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **settings: Any,
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = _METADATA | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = _check_render_mode(render_mode)
        max_steps = None if max_episode_steps == -1 else max_episode_steps
        self.batch = _make_batch(
            num_envs, max_steps, self.autoreset_mode == AutoresetMode.NEXT_STEP, settings
        )
        self.num_envs = len(self.batch)
        self.single_observation_space = _observation_space(settings)
        self.single_action_space = gymnasium.spaces.Discrete(ACTION_COUNT)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Game i takes the seed `seed + i`, if it is reset. The options are "start" and "reset_mask"."""
        options = _reset_options(options, "start", "reset_mask")
        where, seed = options.get("reset_mask"), _plain_seed(seed)
        if isinstance(seed, int):
            super().reset(seed=seed)
            seed = range(seed, seed + self.num_envs)
        if isinstance(seed, Sized) and where is not None and np.shape(where) == (len(seed),):
            seed = [one if chosen else None for one, chosen in zip(seed, where, strict=True)]
        step = self.batch.reset(seed, starts=options.get("start"), where=where)
        return _observations(step), self._info(step)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        step = shown = self.batch.step(actions)
        final: dict[str, Any] = {}
        if (
            self.autoreset_mode == AutoresetMode.SAME_STEP
            and (over := step.terminated | step.truncated).any()
        ):
            observations = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(over):
                observations[index] = step.observations[index].astype(np.float32)
            final = {"final_obs": observations, "_final_obs": over}
            ended = step._replace(masks=step.masks & over[:, None], illegal=step.illegal & over)
            final |= {"final_info": _vector_info(ended, over), "_final_info": over.copy()}
            shown = self.batch.reset(where=over)._replace(illegal=step.illegal & ~over)
        rewards = step.rewards.astype(np.float64)
        return _observations(shown), rewards, step.terminated, step.truncated, self._info(shown) | final

    def action_masks(self) -> Flags:
        """Which actions are legal in each game."""
        return self.batch.observe().masks

    def solver_actions(self) -> NDArray[np.int64]:
        """The solver's action for each game, or -1 where the game is won or the solver finds no win."""
        return self.batch.solver_actions()

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        frames = tuple(_rendered(self.batch[index], self.render_mode) for index in range(self.num_envs))
        return None if self.render_mode == "human" else frames

    def _info(self, step: Step) -> dict[str, Any]:
        if self.render_mode == "human":
            self.render()
        return _vector_info(step, np.ones(self.num_envs, bool))


def _vector_info(step: Step, present: Flags) -> dict[str, Any]:
    """Gymnasium pairs each key with one that says which games have it."""
    info = {"action_mask": step.masks.view(np.int8), "won": step.won, "illegal": step.illegal}
    return info | {f"_{key}": present.copy() for key in info}


gymnasium.register(
    "FreeCell-v0",
    entry_point="freecell.env:FreeCellEnv",
    vector_entry_point="freecell.env:FreeCellVectorEnv",
    max_episode_steps=_MAX_EPISODE_STEPS,
)
