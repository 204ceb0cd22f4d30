"""The keywords of a batch, checked once and shared with all its clones."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from math import prod
from pathlib import Path
from typing import Any

from freecell._core import GAME_BYTES, BatchCore, BatchSettings, Board, Experts, describe_rules
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.inputs.sources import deals_from
from freecell.batch._arrays import step_formats
from freecell.batch._pool import Pool
from freecell.errors import InputError
from freecell.solver.options import Goal, Limits, Rules
from freecell.solver.solver_pool import solver_for
from freecell.support.numbers import positive_int
from freecell.support.system import usable_memory

MAX_GAMES = 100_000_000
WEIGHTS = Path(__file__).parent / "weights"
_CORE_KEYWORDS = "game cells columns ranks max_steps autoplay autoreset avoid_repeats one_hot threads"
KEYWORDS = (*_CORE_KEYWORDS.split(), "winnable", "short", "effort", "max_states")


@cache
def evaluation_weights(by_suit: bool) -> Any:
    return json.loads((WEIGHTS / ("by_suit.json" if by_suit else "by_colour.json")).read_text())


class Settings:
    def __init__(self, keywords: dict[str, Any], pool: Pool) -> None:
        self.keywords, self.pool, self.one_hot = keywords, pool, bool(keywords["one_hot"])
        self.rules = Rules.checked(*(keywords[name] for name in Rules._fields))
        self._goal = Goal.checked(short=keywords["short"], effort=keywords["effort"])
        self._max_states = positive_int(keywords["max_states"], "the limit on states")
        row_bytes = sum(prod(shape) * dtype.itemsize for shape, dtype in step_formats(1, self.one_hot))
        self._most_games = min(MAX_GAMES, usable_memory() // (GAME_BYTES + row_bytes))
        self.core = BatchSettings(
            **{name: keywords[name] for name in _CORE_KEYWORDS.split()},
            pool=pool,
            weights=evaluation_weights(describe_rules(self.rules.game)["by_suit"]),
            most_games=self._most_games,
        )

    def new_games(self, size: int) -> BatchCore:
        if hasattr(size, "__index__") and not 1 <= size <= self._most_games:
            why = ", the most that fit in this machine's memory" if self._most_games < MAX_GAMES else ""
            raise InputError(f"the number of games must be from 1 to {self._most_games:,}{why}")
        return BatchCore(self.core, size)

    def boards(self, starts: Any, count: int) -> list[Board]:
        """From `count` starts, or one for all."""
        if isinstance(starts, str | os.PathLike):
            listed = self._named(starts, count)
        else:
            is_list = isinstance(starts, Iterable) and not isinstance(starts, bytes)
            listed = [self._board(start) for start in starts] if is_list else [self._board(starts)] * count
        if len(listed) != count:
            raise InputError(f"there are {len(listed):,} starts for {count:,} games")
        return listed

    def _board(self, start: Any) -> Board:
        if isinstance(start, str | os.PathLike):
            return self._named(start, 1)[0]
        board = start if isinstance(start, Board) else self.rules.deal(start)
        self.core.check_rules(board)
        return board

    def _named(self, source: str | os.PathLike[str], count: int) -> list[Board]:
        deals = deals_from(source, Grid(*self.rules))
        if deals.total not in (1, count):
            raise InputError(f"there are {deals.total:,} starts for {count:,} games")
        boards = [self._board(board) for _, board in deals.boards()]
        return boards * count if deals.total == 1 else boards

    @contextmanager
    def experts(
        self, games: int, *, shorten: bool = True, max_states: int | None = None
    ) -> Iterator[Experts]:
        """A solver for each thread that so many games can keep busy."""
        threads = max(min(self.keywords["threads"], games), 1)
        limits = Limits.checked(self._max_states if max_states is None else max_states)
        limits = limits._replace(sharers=threads)
        with ExitStack() as stack:
            solvers = [stack.enter_context(solver_for(limits)) for _ in range(threads)]
            yield Experts(solvers, shorten and self._goal.short, self._goal.effort or 0)
