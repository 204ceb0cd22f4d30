"""The stream that hands out the deals of a run in chunks."""

from collections.abc import Iterable, Sequence
from itertools import chain


class Deals:
    """Deal numbers that are taken once, in order. `total` is None if the source has no length."""

    def __init__(self, spans: Iterable[range], total: int | None) -> None:
        self.total = total
        self.taken = 0
        self._spans = iter(spans)
        self._span = range(0)

    def take(self, count: int) -> Sequence[int]:
        """The next deals, fewer than `count` only at the end. Where it can be, this is a range."""
        parts = []
        while count and self._has_more():
            parts.append(self._span[:count])
            self._span = self._span[count:]
            count -= len(parts[-1])
        taken = parts[0] if len(parts) == 1 else list(chain.from_iterable(parts))
        self.taken += len(taken)
        return taken

    def next(self) -> int | None:
        """The deal that `take` would begin with."""
        return self._span[0] if self._has_more() else None

    def spans(self) -> list[range]:
        """All the deals that are left."""
        return list(filter(None, [self._span, *self._spans]))

    def _has_more(self) -> bool:
        self._span = self._span or next(self._spans, range(0))
        return bool(self._span)
