"""The stream that hands out the deals of a run in chunks."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from freecell._core import Board
from freecell.errors import InputError
from freecell.solver.deal_rows import Numbered, Part, board_at, fields_needed, rows_of
from freecell.solver.numberings import PYSOL
from freecell.solver.options import Rules
from freecell.solver.rows import Rows

_LONG_SPAN = 4096
_LONGEST_PART = 1 << 48  # Under the largest grid, its length still fits in 63 bits.

Span = tuple[str, Sequence[int]]  # A numbering, and some of its numbers.


class Deals:
    """Deals that are taken once, in order. `total` is None if the source has no length.

    `fields` are the optional ones that their rows need, such as `name`.
    """

    def __init__(self, parts: Iterable[Part], total: int | None, fields: set[str]) -> None:
        self.total, self.fields = total, fields
        self.taken = 0
        self.skips_repeats = False  # Set this before taking any. The total falls as repeats are met.
        self._parts = self._checked(parts)
        self._part: Part = Rows.empty(["deal"])
        self._at = 0

    @classmethod
    def of(cls, parts: Iterable[Part]) -> Deals:
        """The parts are gone through twice."""
        total, fields = 0, set()
        for part in parts:
            total += len(part)
            fields |= fields_needed(part)
        return cls(parts, total, fields)

    def _checked(self, parts: Iterable[Part]) -> Iterator[Part]:
        if self.skips_repeats and self.total is not None:
            from freecell.analysis.inputs.repeats import without_repeats

            for part, fresh in without_repeats(parts):
                self.total -= len(part) - sum(map(len, fresh))
                yield from fresh
            return
        for part in parts:
            if self.total is None and (lacking := fields_needed(part) - self.fields):
                cause = f"a late deal needs the field {min(lacking)!r}, which the first rows lack"
                raise InputError(f"{cause}: give the deals as a file or a list")
            yield part

    def peek(self, count: int) -> Part:
        """At most `count` of the next deals, and none only at the end."""
        while self._at == len(self._part) and (part := next(self._parts, None)) is not None:
            self._part, self._at = part, 0
        return self._part[self._at : self._at + count]

    def take(self, count: int) -> Part:
        part = self.peek(count)
        self._at += len(part)
        self.taken += len(part)
        return part

    def parts(self, count: int | None = None, most: int = _LONGEST_PART) -> Iterator[Part]:
        """Take that many deals, or all, in parts of at most `most`."""
        end = None if count is None else self.taken + count
        while self.taken != end and (part := self.take(most if end is None else min(most, end - self.taken))):
            yield part

    def boards(self) -> Iterator[tuple[str, Board]]:
        """Each deal that is left, whatever the input: its name or its number as text, and its board."""
        for rows in map(rows_of, self.parts(most=256)):
            yield from ((str(rows.label(index)), board_at(rows, index)) for index in range(len(rows)))


def parts_of(spans: Iterable[Span], grid: tuple[Rules, ...]) -> Iterator[Numbered]:
    """Long spans stay as they are, and short ones gather in arrays. A lazy source is read little ahead."""
    room = 16
    for numbering, group in groupby(spans, itemgetter(0)):
        if numbering == PYSOL:
            import freecell.solver.pysol  # noqa: F401 (a missing extra is named before the work starts)
        numbers: list[int] = []
        for _, span in group:
            is_long = bool(span[_LONG_SPAN:])
            numbers += () if is_long else span
            if numbers and (is_long or len(numbers) >= room):
                yield _gathered(numbering, numbers, grid)
                numbers, room = [], min(2 * room, _LONG_SPAN)
            while is_long and span:
                yield Numbered(numbering, span[:_LONGEST_PART], grid)
                span = span[_LONGEST_PART:]
        if numbers:
            yield _gathered(numbering, numbers, grid)


def _gathered(numbering: str, numbers: list[int], grid: tuple[Rules, ...]) -> Numbered:
    return Numbered(numbering, numbers if numbering == PYSOL else array("q", numbers), grid)
