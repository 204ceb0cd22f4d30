"""The deals that a batch draws from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from freecell._core import SPAN_KINDS, Board
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.inputs.sources import Source, deals_from
from freecell.errors import InputError
from freecell.solver.deal_rows import Numbered, board_at, rows_of
from freecell.solver.numberings import MICROSOFT, SHUFFLE
from freecell.solver.options import Rules

Series = tuple[str, Sequence[int]]  # A numbering, and some of its numbers. Those of _BOARDS are indices.

_BOARDS = "boards"
_KINDS = dict(zip((MICROSOFT, SHUFFLE, _BOARDS), SPAN_KINDS, strict=True))
_MOST_DEALS = 10**15
_MOST_BOARDS = 1_000_000


class Pool(NamedTuple):
    series: list[Series]
    boards: list[Board]

    @classmethod
    def read(cls, source: Source, rules: Rules) -> "Pool":
        """From whatever `analyze` takes. A range stays one, however long."""
        pool, deals = cls([], []), deals_from(source, Grid(*rules))
        if (deals.total or 0) > _MOST_DEALS:
            raise InputError(f"a batch draws from at most {_MOST_DEALS:,} deals")
        for part in deals.parts():
            if isinstance(part, Numbered) and part.numbering in _KINDS:
                pool.series.append((part.numbering, part.numbers))
            elif len(pool.boards) + len(part) > _MOST_BOARDS:
                raise InputError(f"a batch draws from at most {_MOST_BOARDS:,} boards")
            else:
                rows, first = rows_of(part), len(pool.boards)
                pool.boards.extend(board_at(rows, index) for index in range(len(rows)))
                pool.series.append((_BOARDS, range(first, len(pool.boards))))
        if not pool.series:
            raise InputError("there are no deals to draw from")
        return pool

    @property
    def size(self) -> int:
        return sum(len(numbers) for _, numbers in self.series)

    @property
    def spans(self) -> Any:
        """An array with a row for each Span of the core's deal_pool.pxd."""
        import numpy as np

        fields: list[Any]
        blocks, start = [], 0
        for numbering, numbers in self.series:
            if isinstance(numbers, range) and len(numbers) > 1:
                fields = [start, _KINDS[numbering], numbers.start, numbers.step]
            else:
                fields = [np.arange(start, start + len(numbers)), _KINDS[numbering], np.array(numbers), 0]
            blocks.append(np.column_stack(np.broadcast_arrays(*fields)))
            start += len(numbers)
        return np.concatenate(blocks, dtype=np.int64)
