"""The keywords of a batch, checked once and shared with all its clones."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from math import prod
from typing import Any

from freecell._core import GAME_BYTES, BatchCore, BatchSettings, Board, Experts
from freecell.batch._arrays import step_formats
from freecell.errors import InputError
from freecell.solver.engine import _BEAM_WIDTHS
from freecell.solver.options import DEFAULT_EFFORT, Goal, Limits, Rules
from freecell.solver.solver_pool import solver_for
from freecell.solver.weights import network_for
from freecell.support.numbers import positive_int
from freecell.support.system import usable_memory

MAX_GAMES = 100_000_000
# What a batch of the first release did, for its pickles.
_LATER_KEYWORDS: dict[str, Any] = {"avoid_repeats": False, "one_hot": False, "threads": 1, "effort": None}
_CORE_KEYWORDS = "game cells columns deals max_steps autoplay autoreset avoid_repeats one_hot threads"


class Settings:
    def __init__(self, keywords: dict[str, Any]) -> None:
        self.keywords = keywords = _LATER_KEYWORDS | keywords
        self.one_hot = bool(keywords["one_hot"])
        row_bytes = sum(prod(shape) * dtype.itemsize for shape, dtype in step_formats(1, self.one_hot))
        self._most_games = min(MAX_GAMES, usable_memory() // (GAME_BYTES + row_bytes))
        self.core = BatchSettings(
            **{name: keywords[name] for name in _CORE_KEYWORDS.split()}, most_games=self._most_games
        )
        self.rules = Rules.checked(*map(keywords.__getitem__, Rules._fields))
        self._goal = Goal.checked(short=keywords["short"], effort=keywords["effort"])
        self._max_states = positive_int(keywords["max_states"], "the limit on states")

    def new_games(self, size: int) -> BatchCore:
        if hasattr(size, "__index__") and not 1 <= size <= self._most_games:
            why = ", the most that fit in this machine's memory" * (self._most_games < MAX_GAMES)
            raise InputError(f"the number of games must be from 1 to {self._most_games:,}{why}")
        return BatchCore(self.core, size)

    def boards(self, starts: Board | int | Iterable[Board | int], count: int) -> list[Board]:
        listed = list(starts) if isinstance(starts, Iterable) else [starts] * count
        if len(listed) != count:
            raise InputError(f"there are {len(listed):,} starts for {count:,} games")
        boards = [start if isinstance(start, Board) else self.rules.deal(start) for start in listed]
        for board in boards:
            self.core.check_rules(board)
        return boards

    @contextmanager
    def experts(
        self, games: int, *, shorten: bool = True, max_states: int | None = None
    ) -> Iterator[Experts]:
        """A solver for each thread that so many games can keep busy."""
        threads = max(min(self.keywords["threads"], games), 1)
        limits = Limits.checked(self._max_states if max_states is None else max_states)._replace(
            sharers=threads
        )
        network = network_for(self.rules, self._goal) if shorten and self._goal.short else None
        with ExitStack() as stack:
            solvers = [stack.enter_context(solver_for(self.rules, limits)) for _ in range(threads)]
            yield Experts(solvers, network, _BEAM_WIDTHS[self._goal.effort or DEFAULT_EFFORT])
