"""The arrays that go into a batch and come out of it. NumPy is imported only once a batch exists."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from freecell._core import ACTION_COUNT, ONE_HOT_SHAPE, ONE_HOT_STARTS
from freecell.errors import InputError
from freecell.support.numbers import positive_int
from freecell.support.system import usable_memory

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from freecell.batch import BoardBatch

OBSERVATION_SHAPE = (3, 52)


class Step(NamedTuple):
    """What a batch reports, with a row for each game."""

    observations: NDArray[Any]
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


class RecordedPlayouts(NamedTuple):
    """The same, with a row of each game's actions, padded with -1."""

    won: NDArray[np.bool_]
    cards_home: NDArray[np.int64]
    steps: NDArray[np.int64]
    actions: NDArray[np.int16]


class Expansion(NamedTuple):
    """A game for each legal action of a batch, in the order of `numpy.nonzero(masks)`."""

    children: BoardBatch
    parents: NDArray[np.int64]
    actions: NDArray[np.int64]


class Labels(NamedTuple):
    """For each game, its verdict (1 can be won, 0 lost, -1 unknown), and a win's first action and steps."""

    verdicts: NDArray[np.int8]
    actions: NDArray[np.int64]
    lengths: NDArray[np.int64]


for _public in (Step, Playouts, RecordedPlayouts, Expansion, Labels):
    _public.__module__ = "freecell.batch"


@lru_cache(16)
def step_formats(size: int, one_hot: bool) -> list[tuple[tuple[int, ...], np.dtype[Any]]]:
    """The shape and the type of each field of a Step."""
    import numpy as np

    first = (ONE_HOT_SHAPE, "float32") if one_hot else (OBSERVATION_SHAPE, "int8")
    formats = [first, ((ACTION_COUNT,), "bool"), ((), "float32"), *[((), "bool")] * 4]
    return [((size, *row), np.dtype(name)) for row, name in formats]


def step_arrays(out: Step | None, size: int, one_hot: bool) -> Step:
    """New arrays, or the caller's once they are checked."""
    import numpy as np

    formats = step_formats(size, one_hot)
    if out is None:
        return Step._make([np.empty(shape, dtype) for shape, dtype in formats])
    if not isinstance(out, Step):
        raise TypeError(f"out must be a freecell.batch.Step, not {type(out).__name__}")
    for name, array, (shape, dtype) in zip(Step._fields, out, formats, strict=True):
        if not (
            isinstance(array, np.ndarray)
            and array.flags.carray
            and (array.shape, array.dtype) == (shape, dtype)
        ):
            raise InputError(f"out.{name} must be a writable C-contiguous {dtype} array of shape {shape}")
    return out


def no_actions(size: int, steps: int) -> NDArray[np.int16]:
    import numpy as np

    if 2 * size * positive_int(steps, "max_steps") > usable_memory():
        raise InputError(
            f"{steps:,} actions for each of {size:,} games do not fit in memory: lower max_steps"
        )
    return np.full((size, steps), -1, np.int16)


def column(values: ArrayLike, size: int, name: str, dtype: str) -> NDArray[Any]:
    """One value for each game, as the core reads them. Nothing is rounded or broadcast."""
    import numpy as np

    array = np.asarray(values)
    if array.shape != (size,) or (size and array.dtype.kind not in ("b" if dtype == "bool" else "iu")):
        wanted = "booleans" if dtype == "bool" else "integers"
        raise InputError(f"{name} must be {size} {wanted}, not {array.dtype} of shape {array.shape}")
    return array.astype(dtype, order="C")


def selection(chosen: ArrayLike | slice, size: int) -> NDArray[np.int64]:
    """A new array of indices, from indices, a slice or a flag for each game. The core checks their range."""
    import numpy as np

    if isinstance(chosen, slice):
        chosen = range(size)[chosen]
    if isinstance(chosen, range):
        return np.arange(chosen.start, chosen.stop, chosen.step, dtype=np.int64)
    array = np.asarray(chosen)
    if array.dtype == bool:
        return np.flatnonzero(column(array, size, "the flags", "bool"))
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
        raise InputError(f"the indices must be a list of integers, not {array.dtype} of shape {array.shape}")
    if array.dtype == np.uint64 and array.size and array.max() >= size:
        raise IndexError(f"there is no game {array.max():,} in a batch of {size:,}")
    return array.astype(np.int64, order="C")


def observation_rows(observations: ArrayLike, count: int) -> NDArray[np.int8]:
    """A new array of plain observations, from plain or one-hot ones: `count` of them, or one for all."""
    import numpy as np

    array = np.asarray(observations)
    if array.ndim > 3 or array.shape[-2:] not in (OBSERVATION_SHAPE, ONE_HOT_SHAPE):
        raise InputError(
            f"an observation has the shape {OBSERVATION_SHAPE} or {ONE_HOT_SHAPE}, not {array.shape}"
        )
    if array.ndim == 3 and len(array) != count:
        raise InputError(f"there are {len(array):,} starts for {count:,} games")
    if array.dtype.kind not in "biuf":
        raise InputError(f"an observation holds numbers, not {array.dtype}")
    if array.shape[-2:] == ONE_HOT_SHAPE:
        parts = np.split(array, ONE_HOT_STARTS[1:], axis=-1)
        if not all((part.max(-1) == 1).all() and (np.count_nonzero(part, -1) == 1).all() for part in parts):
            raise InputError("a one-hot observation has a single 1 for each card's place, under and over")
        array = np.stack([part.argmax(-1) for part in parts], -2)
    if array.dtype != np.int8 and not np.isin(array, range(52)).all():
        raise InputError("an observation holds whole numbers from 0 to 51")
    return np.broadcast_to(array, (count, *OBSERVATION_SHAPE)).astype(np.int8, order="C")


def seed_words(seed: int | Sequence[int | None], size: int) -> tuple[NDArray[np.uint64], NDArray[np.bool_]]:
    """A word for each game, and whether the game has a seed."""
    import numpy as np

    if not isinstance(seed, Iterable) or isinstance(seed, str | bytes):
        return np.add(np.arange(size, dtype=np.uint64), np.uint64(seed_word(seed))), np.ones(size, bool)
    if len(seed) != size:
        raise InputError(f"there are {len(seed):,} seeds for {size:,} games")
    words = np.array([0 if one is None else seed_word(one) for one in seed], np.uint64)
    return words, np.array([one is not None for one in seed], bool)


def seed_word(seed: Any) -> int:
    """64 bits from a seed of any size, so that the games of nearby seeds have nothing in common."""
    if isinstance(seed, bool) or not hasattr(seed, "__index__") or seed < 0:
        raise InputError(f"a seed must be a whole number of at least 0, not {seed!r}")
    return int.from_bytes(hashlib.blake2b(hex(seed).encode(), digest_size=8).digest(), "little")
