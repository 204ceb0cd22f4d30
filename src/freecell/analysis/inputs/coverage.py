"""Which deals a run has been through, in a few bytes however many they are."""

import zlib
from collections.abc import Iterable, Iterator, Sequence

from freecell.solver.deal_rows import Numbered, Part, stated_rules
from freecell.solver.numberings import BOARDS
from freecell.solver.options import Rules

# The digest of boards leaves out their names, since a folder may be given in several ways.
_DIGESTED = ("deal", "game", "columns", "cells", "board")

Extent = dict[str, list[int]]  # For each numbering, the lowest number and the highest.


class Coverage:
    """Its digest depends on the deals, their order and their rules, and not on where chunks were cut."""

    def __init__(self) -> None:
        self.extent: Extent = {}
        self._closed = 0  # The digest of the ranges before the open one.
        self._open: tuple[str, tuple[Rules, ...], int, int] = ("", (), 0, 0)
        self._columns = dict.fromkeys(_DIGESTED, 0)

    def add(self, part: Part) -> None:
        if not isinstance(part, Numbered):
            widen(self.extent, BOARDS, [0])
            self._columns = {name: zlib.crc32(part.columns[name], crc) for name, crc in self._columns.items()}
            return
        # A number whose first set of rules lay in the part before was counted there.
        for run in _runs_in(part.numbers[1:] if part.places.start else part.numbers):
            widen(self.extent, part.numbering, (run[0], run[-1]))
            numbering, grid, start, stop = self._open
            if (numbering, grid, stop) != (part.numbering, part.grid, run.start):
                self._closed, start = self._with_the_open_range(), run.start
            self._open = (part.numbering, part.grid, start, run.stop)

    def _with_the_open_range(self) -> int:
        numbering, grid, start, stop = self._open
        rules = ",".join(" ".join(map(str, stated_rules(each).values())) for each in grid)
        return zlib.crc32(f"{numbering}{start}-{stop} {rules};".encode(), self._closed)

    @property
    def digest(self) -> str:
        return "".join(f"{crc:08x}" for crc in (self._with_the_open_range(), *self._columns.values()))


def _runs_in(numbers: Sequence[int]) -> Iterator[range]:
    """Ranges that hold the numbers, in their order."""
    if isinstance(numbers, range) and numbers.step == 1:
        return filter(None, [numbers])
    return (range(number, number + 1) for number in numbers)


def widen(extent: Extent, numbering: str, numbers: Iterable[int]) -> None:
    numbers = [*numbers, *extent.get(numbering, ())]
    extent[numbering] = [min(numbers), max(numbers)]


def may_overlap(one: Extent, other: Extent) -> bool:
    bounds = [(*one[numbering], *other[numbering]) for numbering in one.keys() & other.keys()]
    return BOARDS in one | other or any(low <= high2 and low2 <= high for low, high, low2, high2 in bounds)
