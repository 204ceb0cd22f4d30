"""The stream that hands out the deals of a run in chunks."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from freecell._core import Board
from freecell.errors import InputError
from freecell.solver.deal_rows import Numbered, Part, board_at, rows_of
from freecell.solver.many import Job
from freecell.solver.numberings import MICROSOFT, PYSOL
from freecell.solver.options import Rules
from freecell.solver.rows import Rows

_LONG_SPAN = 4096
_LONGEST_PART = 1 << 40

Span = tuple[str, range]  # A numbering, and some of its numbers.


class Deals:
    """Deals that are taken once, in order. `total` is None if the source has no length.

    `name` and `board` say whether their rows need those fields.
    """

    def __init__(self, parts: Iterable[Part], total: int | None, name: bool = False, board: bool = False):
        self.total, self.name, self.board = total, name, board
        self.taken = 0
        self._parts = iter(parts)
        self._part: Part = Rows.empty(["deal"])
        self._at = 0

    def fitted(self, job: Job) -> Job:
        """The job, with the fields that these deals need."""
        return job._replace(name=self.name, board=self.board)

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

    def spans(self) -> list[range]:
        """All the deals that are left, which must be Microsoft's."""
        spans: list[range] = []
        for part in self.parts():
            if not isinstance(part, Numbered) or part.numbering != MICROSOFT:
                raise InputError("only Microsoft's deal numbers will do here")
            spans += runs_in(part.numbers)
        return spans


def runs_in(numbers: Sequence[int]) -> Iterator[range]:
    """The longest ranges of numbers that follow one another."""
    if isinstance(numbers, range) and numbers.step == 1:
        yield from filter(None, [numbers])
        return
    start = stop = 0
    for number in numbers:
        if number != stop:
            yield from filter(None, [range(start, stop)])
            start = number
        stop = number + 1
    yield from filter(None, [range(start, stop)])


def parts_of(spans: Iterable[Span], grid: tuple[Rules, ...]) -> Iterator[Numbered]:
    """Long ranges stay ranges, and short ones gather in arrays. A lazy source is read little ahead."""
    room = 16
    for numbering, group in groupby(spans, itemgetter(0)):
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


def deals_in(spans: Iterable[Span], grid: tuple[Rules, ...]) -> Deals:
    """The deals of spans that can be gone through twice."""
    count, numberings = 0, {MICROSOFT}
    for numbering, span in spans:
        count += span.stop - span.start
        numberings.add(numbering)
    if PYSOL in numberings:
        import freecell.solver.pysol  # noqa: F401 (a missing extra is named before the work starts)
    return Deals(parts_of(spans, grid), count * len(grid), name=len(numberings) > 1)
