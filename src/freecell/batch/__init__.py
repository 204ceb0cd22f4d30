"""Many games at once, on NumPy arrays. docs/simulation.md describes the actions and the observations."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from freecell import _core
from freecell._core import ACTION_COUNT, MAX_DEAL, ONE_HOT_SHAPE, BatchCore, Board, Move
from freecell.batch import _arrays
from freecell.batch._arrays import OBSERVATION_SHAPE, Expansion, Labels, Playouts, RecordedPlayouts, Step
from freecell.batch._pool import Pool
from freecell.batch._settings import KEYWORDS, Settings
from freecell.errors import InputError
from freecell.solver.options import Rules
from freecell.support.extras import require
from freecell.support.numbers import positive_int
from freecell.support.pickling import check_version

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from freecell.analysis.inputs.sources import Source

    Starts = Source | NDArray[Any]

__all__ = [
    "ACTION_COUNT",
    "OBSERVATION_SHAPE",
    "ONE_HOT_SHAPE",
    "BoardBatch",
    "Expansion",
    "Labels",
    "Playouts",
    "RecordedPlayouts",
    "Step",
    "action_of",
    "move_of",
]


def action_of(board: Board, move: Move | str) -> int:
    """The action that has the outcome of a legal move."""
    return _core.action_of(board, move)


def move_of(board: Board, action: SupportsIndex) -> Move:
    """The move that a legal action makes."""
    return _core.move_of(board, action)


class BoardBatch:
    """`size` games under one set of rules, each starting from its own seeded stream of deals.

    deals: what to draw from, as `analyze` takes it; by default all the numbered deals.
    max_steps: a game is truncated after so many steps; None for never.
    autoplay: safe moves home follow each action, as part of its step.
    autoreset: the step after a game's last ignores its action and starts its next deal. Otherwise a
        finished game stays as it is until `reset`.
    avoid_repeats: an action that returns to a position of this episode is illegal.
    one_hot: observations are zeros and ones, as float32.
    threads: how many may share a call. The results are the same for any number.
    winnable: draw only deals that the solver wins.
    moves_from_end: start that many steps from the end of the solver's solution. Implies `winnable`.
    short, effort, max_states: how the solver works for those two, and for the labels.
    """

    def __init__(
        self,
        size: int,
        game: str = "freecell",
        *,
        cells: int | None = None,
        columns: int | None = None,
        ranks: int | None = None,
        seed: int | Sequence[int] | None = None,
        deals: Source = range(1, MAX_DEAL + 1),
        max_steps: int | None = 500,
        autoplay: bool = False,
        autoreset: bool = True,
        avoid_repeats: bool = False,
        one_hot: bool = False,
        threads: int = 1,
        winnable: bool = False,
        moves_from_end: int | None = None,
        short: bool = False,
        effort: int | None = None,
        max_states: int = 200_000,
    ) -> None:
        keywords = {name: value for name, value in locals().items() if name in KEYWORDS}
        numpy = require("numpy", "numpy", "BoardBatch")
        self._settings = Settings(keywords, Pool.read(deals, Rules.checked(game, columns, cells, ranks)))
        self.moves_from_end = moves_from_end
        self._games = self._settings.new_games(size)
        self._start(numpy.random.SeedSequence().entropy if seed is None else seed, None, self._all())

    def __getstate__(self) -> dict[str, Any]:
        state = {"version": 3, "settings": self._settings.keywords, "pool": tuple(self._settings.pool)}
        games, lines, trails = self._games.save()
        return state | {
            "moves_from_end": self.moves_from_end,
            "games": games,
            "lines": lines,
            "trails": trails,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.get("version", 0) < 3:
            from freecell.batch._old_states import upgraded

            state = upgraded(state)
        check_version(state, 3)
        self._settings = Settings(state["settings"], Pool(*state["pool"]))
        self.moves_from_end = state["moves_from_end"]
        self._games = BatchCore(self._settings.core, len(state["games"]))
        self._games.restore(state["games"], state["lines"], state["trails"])

    def __len__(self) -> int:
        return self._games.size

    def __getitem__(self, index: SupportsIndex) -> Board:
        """A copy of one game's position."""
        try:
            row = operator.index(index)
        except TypeError:
            raise TypeError(f"a game's index is one whole number, not {index!r}; `take` gives many") from None
        if not -len(self) <= row < len(self):
            raise IndexError(f"there is no game {row:,} in a batch of {len(self):,}")
        return self._games.board(row)

    def __setitem__(self, index: SupportsIndex | ArrayLike | slice, games: BoardBatch | Starts) -> None:
        """Replace some games with clones of another batch's, or start them as `reset(starts=...)` does."""
        import numpy as np

        single = not isinstance(index, slice) and np.ndim(index) == 0  # type: ignore[arg-type]
        rows = _arrays.selection(np.array([index]) if single else index, len(self))  # type: ignore[arg-type]
        if games is None:
            raise TypeError("a game must be a batch, a board, a deal number or an observation, not None")
        if not isinstance(games, BoardBatch):
            self._start(None, games, rows)
        elif len(games) in (1, len(rows)):
            source = games.copy() if games is self else games
            _core.batch_put(self._games, rows, source._games, np.resize(games._all(), len(rows)))
        else:
            raise InputError(f"there are {len(games):,} games for {len(rows):,} indices")

    def __copy__(self) -> BoardBatch:
        return self.copy()

    def __deepcopy__(self, memo: object) -> BoardBatch:
        return self.copy()

    def __repr__(self) -> str:
        return f"<BoardBatch of {len(self)} games of {self._settings.rules.game}>"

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
        _core.batch_status(self._games, numbers := self._empty(), self._empty("bool"))
        return numbers

    def reset(
        self,
        seed: int | Sequence[int | None] | None = None,
        *,
        starts: Starts | None = None,
        where: ArrayLike | None = None,
        out: Step | None = None,
    ) -> Step:
        """Start new games: all, or those whose flag in `where` is true.

        A `seed`, or one for each game, begins the streams of the whole batch again, but for games whose seed
        is None. `starts` takes the place of the streams' next deals: a board, deal or observation for each
        game that is reset, or one for them all.
        """
        out = self._step_arrays(out)
        chosen = slice(None) if where is None else _arrays.column(where, len(self), "where", "bool")
        self._start(seed, starts, _arrays.selection(chosen, len(self)))
        return self.observe(out=out)

    def observe(self, *, out: Step | None = None) -> Step:
        """The games as they stand, with no rewards."""
        _core.batch_report(self._games, out := self._step_arrays(out))
        return out

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Take one action in each game, and report into new arrays or into those of `out`.

        An illegal action changes nothing, earns nothing, counts as a step, and sets the `illegal` flag.
        """
        chosen, out = _arrays.column(actions, len(self), "actions", "int64"), self._step_arrays(out)
        if self._draws_winnable() and self._settings.keywords["autoreset"]:
            _core.batch_status(self._games, self._empty(), finished := self._empty("bool"))
            self._start_winnable(finished.nonzero()[0], staged=True)
        _core.batch_step(self._games, chosen, out)
        return out

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, each as likely as the next; -1 where there is none."""
        _core.batch_random_actions(self._games, actions := self._empty())
        return actions

    def copy(self) -> BoardBatch:
        """An independent batch with the same future."""
        return self.take(range(len(self)))

    def take(self, indices: ArrayLike | slice) -> BoardBatch:
        """A new batch of clones of these games, which may repeat. A slice or a flag for each game will do."""
        return self._holding(_core.batch_take(self._games, _arrays.selection(indices, len(self))))

    def expand(self) -> Expansion:
        """A new batch with a game for each legal action, one step on; and each one's parent and action."""
        import numpy as np

        children, parents, actions = _core.batch_expand(self._games)
        return Expansion(
            self._holding(children), np.frombuffer(parents, np.int64), np.frombuffer(actions, np.int64)
        )

    def keys(self) -> NDArray[np.uint64]:
        """The `Board.key()` of each game."""
        _core.batch_keys(self._games, keys := self._empty("uint64"))
        return keys

    def evaluate(self) -> NDArray[np.int64]:
        """A quick estimate for each game. Lower is nearer to a win."""
        _core.batch_evaluate(self._games, costs := self._empty())
        return costs

    def lower_bounds(self) -> NDArray[np.int64]:
        """For each game, a number of single-card moves that no win can beat."""
        _core.batch_lower_bounds(self._games, bounds := self._empty())
        return bounds

    def solve(self, *, max_states: int | None = None) -> Labels:
        """Decide each game afresh. Taking `actions` at every step wins; -1 stands for no action or length."""
        labels = Labels(self._empty("int8"), self._empty(), self._empty())
        with self._settings.experts(len(self), max_states=max_states) as experts:
            experts.solve(self._games, *labels)
        return labels

    def solver_actions(self) -> NDArray[np.int64]:
        """The solver's action for each game; -1 where the game is won or the solver finds no win.

        This is the fast form of `solve().actions`: a game that is still on its last winning line follows it.
        """
        with self._settings.experts(len(self)) as experts:
            experts.advise(self._games, actions := self._empty())
        return actions

    def winning_masks(self, *, unknown: bool = False, max_states: int | None = None) -> NDArray[np.bool_]:
        """The legal actions proved to keep each game winnable; with `unknown`, all not proved to lose it."""
        with self._settings.experts(len(self), shorten=False, max_states=max_states) as experts:
            experts.rate(self._games, verdicts := self._empty("int8", ACTION_COUNT))
        return verdicts.astype(bool) if unknown else verdicts > 0

    def playouts(
        self,
        policy: Literal["random", "greedy"] = "random",
        *,
        seed: int = 0,
        max_steps: int = 500,
        epsilon: float = 0.0,
        actions: bool = False,
    ) -> Playouts | RecordedPlayouts:
        """Play a copy of each game from where it stands, and leave the batch as it is.

        "random" picks among the legal actions. "greedy" goes to the new position that `evaluate` likes best,
        except that with chance `epsilon` it picks at random. With `actions`, the result has those taken.
        """
        if policy not in ("random", "greedy"):
            raise InputError(f'the policy must be "random" or "greedy", not {policy!r}')
        if not 0 <= epsilon <= 1:
            raise InputError(f"epsilon must be from 0 to 1, not {epsilon!r}")
        greedy, word, home, steps = policy == "greedy", _arrays.seed_word(seed), self._empty(), self._empty()
        taken = _arrays.no_actions(len(self), max_steps) if actions else None
        _core.batch_play_out(self._games, greedy, epsilon, max_steps, word, home, steps, taken)
        endings = Playouts(home == 4 * self._settings.rules.ranks, home, steps)
        return endings if taken is None else RecordedPlayouts(*endings, taken)

    def _start(
        self, seed: int | Sequence[int | None] | None, starts: Starts | None, rows: NDArray[np.int64]
    ) -> None:
        """All the arguments are checked before any game changes."""
        boards, observations = None, None
        if getattr(starts, "ndim", 0) > 1:
            observations = _arrays.observation_rows(starts, len(rows))  # type: ignore[arg-type]
        elif starts is not None:
            boards = self._settings.boards(starts, len(rows))
        _core.batch_check_starts(self._games, rows, observations)
        if seed is not None:
            _core.batch_seed(self._games, *_arrays.seed_words(seed, len(self)))
        if boards is not None:
            for row, board in zip(rows.tolist(), boards, strict=True):
                self._games.load(row, board, board.deal_number or 0)
        elif observations is None and self._draws_winnable():
            self._start_winnable(rows, staged=False)
        else:
            _core.batch_start(self._games, rows, observations)

    def _draws_winnable(self) -> bool:
        return bool(self._settings.keywords["winnable"] or self._moves_from_end)

    def _start_winnable(self, rows: NDArray[np.int64], staged: bool) -> None:
        if len(rows):
            with self._settings.experts(len(rows), shorten=bool(self._moves_from_end)) as experts:
                experts.start(self._games, rows, min(self._moves_from_end or 0, 2**62), staged)

    def _holding(self, games: BatchCore) -> BoardBatch:
        batch = object.__new__(type(self))
        vars(batch).update(vars(self), _games=games)
        return batch

    def _all(self) -> NDArray[np.int64]:
        return _arrays.selection(range(len(self)), len(self))

    def _empty(self, dtype: str = "int64", *row: int) -> NDArray[Any]:
        import numpy as np

        return np.empty((len(self), *row), dtype)

    def _step_arrays(self, out: Step | None) -> Step:
        return _arrays.step_arrays(out, self._games.size, self._settings.one_hot)
