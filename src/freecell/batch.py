"""Many games at once, on NumPy arrays. docs/simulation.md describes the actions and the observations."""

from __future__ import annotations

import copy
import hashlib
import operator
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex

from freecell import _core, _old_pickles
from freecell._core import ACTION_COUNT, MAX_DEAL, BatchCore, Board, Move
from freecell.errors import InputError
from freecell.solver.expert import ExpertPolicy
from freecell.solver.options import Goal, Limits, Rules
from freecell.solver.weights import portfolio_for
from freecell.support.extras import require
from freecell.support.numbers import positive_int
from freecell.support.pickling import check_version
from freecell.support.system import usable_memory

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["ACTION_COUNT", "OBSERVATION_SHAPE", "BoardBatch", "Playouts", "Step", "action_of", "move_of"]

OBSERVATION_SHAPE = (3, 52)
_MAX_GAMES = 100_000_000
_GAME_BYTES = 1300  # With its rows of one Step.


class Step(NamedTuple):
    """What a batch reports, with a row for each game."""

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    won: NDArray[np.bool_]
    illegal: NDArray[np.bool_]


class Playouts(NamedTuple):
    """How the playout of each game ended."""

    won: NDArray[np.bool_]
    cards_home: NDArray[np.int64]
    steps: NDArray[np.int64]


def action_of(board: Board, move: Move | str) -> int:
    """The action that has the outcome of a legal move."""
    return _core.action_of(board, move)


def move_of(board: Board, action: SupportsIndex) -> Move:
    """The move that a legal action makes."""
    return _core.move_of(board, action)


class BoardBatch:
    """`size` games under one set of rules, each starting from its own seeded stream of deals.

    deals: the numbers to draw from; by default all.
    max_steps: a game is truncated after so many steps; None for never.
    autoplay: safe moves home follow each action, as part of its step.
    autoreset: the step after a game's last ignores its action and starts its next deal. Otherwise a
        finished game stays as it is until `reset`.
    winnable: draw only deals that the solver wins.
    moves_from_end: start that many steps from the end of the solver's solution. Implies `winnable`.
    short, max_states: how the solver works for those two, and for `solver_actions`.
    """

    def __init__(
        self,
        size: int,
        game: str = "freecell",
        *,
        cells: int | None = None,
        columns: int | None = None,
        seed: int | Sequence[int] | None = None,
        deals: Iterable[int] = range(1, MAX_DEAL + 1),
        max_steps: int | None = 500,
        autoplay: bool = False,
        autoreset: bool = True,
        winnable: bool = False,
        moves_from_end: int | None = None,
        short: bool = False,
        max_states: int = 200_000,
    ) -> None:
        numpy = require("numpy", "numpy", "BoardBatch")
        self._set_up(
            {"size": size, "game": game, "cells": cells, "columns": columns, "max_steps": max_steps}
            | {"deals": deals if isinstance(deals, range) else tuple(deals), "autoplay": autoplay}
            | {"autoreset": autoreset, "winnable": winnable, "short": short, "max_states": max_states}
        )
        self.moves_from_end = moves_from_end
        self.reset(numpy.random.SeedSequence().entropy if seed is None else seed)

    def _set_up(self, settings: dict[str, Any]) -> None:
        import numpy

        names = ("size", "game", "cells", "columns", "deals", "max_steps", "autoplay", "autoreset")
        _check_size(settings["size"])
        self._settings, self._games = settings, BatchCore(*map(settings.__getitem__, names))
        self._rules = Rules.checked(*map(settings.__getitem__, Rules._fields))
        self._pool_size = len(pool if isinstance(pool := settings["deals"], range) else set(pool))
        limits = Limits(positive_int(settings["max_states"], "the limit on states"))
        self._expert = ExpertPolicy(
            self._rules, Goal.checked(short=settings["short"]), limits, settings["autoplay"]
        )
        self._autoreset, self._winnable = settings["autoreset"], settings["winnable"]
        rows = self._games.size
        self._formats = [
            ((rows, *OBSERVATION_SHAPE), numpy.dtype("int8")),
            ((rows, ACTION_COUNT), numpy.dtype("bool")),
            ((rows,), numpy.dtype("float32")),
            *[((rows,), numpy.dtype("bool"))] * 4,
        ]

    def __getstate__(self) -> dict[str, Any]:
        state = {"version": 1, "settings": self._settings, "moves_from_end": self._moves_from_end}
        return state | {"games": self._games.games(), "lines": self._expert.lines}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = state if "version" in state else _old_pickles.batch_state(state)
        check_version(state, 1)
        self._set_up(state["settings"])
        self._games.restore(state["games"])
        self.moves_from_end, self._expert.lines = state["moves_from_end"], state["lines"]

    def __len__(self) -> int:
        return self._games.size

    def __getitem__(self, index: SupportsIndex) -> Board:
        """A copy of one game's position."""
        return self._games.board(range(len(self))[operator.index(index)])

    def __copy__(self) -> BoardBatch:
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"<BoardBatch of {len(self)} games of {self._rules.game}>"

    @property
    def moves_from_end(self) -> int | None:
        """How far from a win new games start. Raise it as a learner improves."""
        return self._moves_from_end

    @moves_from_end.setter
    def moves_from_end(self, moves: int | None) -> None:
        self._moves_from_end = None if moves is None else positive_int(moves, "moves_from_end")

    @property
    def deal_numbers(self) -> NDArray[np.int64]:
        """The deal that each game comes from; 0 for a game started from some other board."""
        import numpy as np

        return np.array(self._games.deal_numbers(), np.int64)

    def reset(
        self,
        seed: int | Sequence[int | None] | None = None,
        *,
        starts: Board | int | Iterable[Board | int] | None = None,
        where: ArrayLike | None = None,
        out: Step | None = None,
    ) -> Step:
        """Start new games: all, or those whose flag in `where` is true.

        A `seed`, or one for each game, begins the streams of the whole batch again, but for games whose seed
        is None. `starts` takes the place of the streams' next deals: a board or deal number for each game
        that is reset, or one for them all.
        """
        import numpy as np

        out = self._arrays(out)
        flags = np.ones(len(self), bool) if where is None else self._column(where, "b", "where", "bool")
        indices = np.flatnonzero(flags).tolist()
        boards = None if starts is None else self._boards(starts, len(indices))
        if seed is not None:
            self._games.seed(*self._seeds(seed))
        for index in indices:
            self._expert.forget(index)
        if boards is not None:
            for index, board in zip(indices, boards, strict=True):
                self._games.load(index, board, board.deal_number or 0, False)
        elif self._winnable or self._moves_from_end:
            self._start_winnable(indices, staged=False)
        else:
            self._games.restart(flags)
        return self.observe(out=out)

    def observe(self, *, out: Step | None = None) -> Step:
        """The games as they stand, with no rewards."""
        out = self._arrays(out)
        self._games.report(out)
        return out

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Take one action in each game, and report into new arrays or into those of `out`.

        An illegal action changes nothing, earns nothing, counts as a step, and sets the `illegal` flag.
        """
        chosen, out = self._column(actions, "iu", "actions", "int64"), self._arrays(out)
        if self._autoreset and (self._winnable or self._moves_from_end):
            self._start_winnable(self._games.finished(), staged=True)
        self._games.step(chosen, out)
        return out

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, each as likely as the next; -1 where there is none."""
        import numpy as np

        actions = np.empty(len(self), np.int64)
        self._games.random_actions(actions)
        return actions

    def solver_actions(self) -> NDArray[np.int64]:
        """The solver's action for each game; -1 where the game is won or the solver finds no win."""
        import numpy as np

        actions = np.full(len(self), -1, np.int64)
        for index in range(len(self)):
            board = self._games.board(index)
            if (move := self._expert.advise(index, board)) is not None:
                actions[index] = _core.action_of(board, move)
        return actions

    def playouts(
        self,
        policy: Literal["random", "greedy"] = "random",
        *,
        seed: int = 0,
        max_steps: int = 500,
        epsilon: float = 0.0,
    ) -> Playouts:
        """Play a copy of each game from where it stands, and leave the batch as it is.

        "random" picks among the legal actions. "greedy" goes to the new position that the solver's
        evaluation likes best, except that with chance `epsilon` it picks at random.
        """
        import numpy as np

        if policy not in ("random", "greedy"):
            raise InputError(f'the policy must be "random" or "greedy", not {policy!r}')
        if not 0 <= epsilon <= 1:
            raise InputError(f"epsilon must be from 0 to 1, not {epsilon!r}")
        greedy = portfolio_for(self._rules) if policy == "greedy" else None
        cards_home, steps = np.empty(len(self), np.int64), np.empty(len(self), np.int64)
        self._games.play_out(greedy, epsilon, max_steps, _seed_word(seed), cards_home, steps)
        return Playouts(cards_home == 52, cards_home, steps)

    def _start_winnable(self, indices: list[int], staged: bool) -> None:
        for index in indices:
            board, number = self._expert.start(index, self._games.draw, self._pool_size, self._moves_from_end)
            self._games.load(index, board, number, staged)

    def _boards(self, starts: Board | int | Iterable[Board | int], count: int) -> list[Board]:
        listed = list(starts) if isinstance(starts, Iterable) else [starts] * count
        if len(listed) != count:
            raise InputError(f"there are {len(listed):,} starts for {count:,} games")
        boards = [start if isinstance(start, Board) else self._rules.deal(start) for start in listed]
        for board in boards:
            self._games.check_rules(board)
        return boards

    def _seeds(self, seed: int | Sequence[int | None]) -> tuple[NDArray[np.uint64], NDArray[np.bool_]]:
        import numpy as np

        if not isinstance(seed, Iterable):
            return np.arange(len(self), dtype=np.uint64) + np.uint64(_seed_word(seed)), np.ones(
                len(self), bool
            )
        if len(seed) != len(self):
            raise InputError(f"there are {len(seed):,} seeds for {len(self):,} games")
        words = np.array([0 if one is None else _seed_word(one) for one in seed], np.uint64)
        return words, np.array([one is not None for one in seed])

    def _column(self, values: ArrayLike, kinds: str, name: str, dtype: str) -> NDArray[Any]:
        """One value for each game, as the core reads them. Nothing is rounded or broadcast."""
        import numpy as np

        array = np.asarray(values)
        if array.shape != (self._games.size,) or array.dtype.kind not in kinds:
            wanted = "booleans" if kinds == "b" else "integers"
            raise InputError(f"{name} must be {len(self)} {wanted}, not {array.dtype} of shape {array.shape}")
        return array.astype(dtype, order="C")

    def _arrays(self, out: Step | None) -> Step:
        import numpy as np

        if out is None:
            return Step._make([np.empty(shape, dtype) for shape, dtype in self._formats])
        if not isinstance(out, Step):
            raise TypeError(f"out must be a freecell.batch.Step, not {type(out).__name__}")
        for name, array, (shape, dtype) in zip(Step._fields, out, self._formats, strict=True):
            if not (
                isinstance(array, np.ndarray)
                and array.flags.carray
                and (array.shape, array.dtype) == (shape, dtype)
            ):
                raise InputError(f"out.{name} must be a writable C-contiguous {dtype} array of shape {shape}")
        return out


def _check_size(size: int) -> None:
    most = min(_MAX_GAMES, usable_memory() // _GAME_BYTES)
    if hasattr(size, "__index__") and not 1 <= size <= most:
        why = ", the most that fit in this machine's memory" if most < _MAX_GAMES else ""
        raise InputError(f"the number of games must be from 1 to {most:,}{why}")


def _seed_word(seed: int) -> int:
    """64 bits from a seed of any size, so that the games of nearby seeds have nothing in common."""
    if isinstance(seed, bool) or not hasattr(seed, "__index__") or seed < 0:
        raise InputError(f"a seed must be a whole number of at least 0, not {seed!r}")
    return int.from_bytes(hashlib.blake2b(hex(seed).encode(), digest_size=8).digest(), "little")
