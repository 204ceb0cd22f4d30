"""Leaves out deals that came before, for runs whose rows could not show it later: censuses and shards."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from freecell.solver.deal_rows import Numbered, Part
from freecell.solver.rows import Rows


def without_repeats(parts: Iterable[Part]) -> Iterator[tuple[Part, list[Part]]]:
    """Each part, with those pieces of it that are new. Ranges take no memory, and other deals a little."""
    edges: dict[str, list[int]] = defaultdict(list)  # Where the ranges so far start and stop, in order.
    singles: dict[str, set[int]] = defaultdict(set)
    boards: set[int] = set()
    for part in parts:
        if isinstance(part, Rows):
            keys = map(hash, zip(*map(part.values, part.columns), strict=True))
            yield part, [part.where(bytes(_is_new(key, boards) for key in keys))]
            continue
        numbers, covered, seen = part.numbers, edges[part.numbering], singles[part.numbering]
        if isinstance(numbers, range) and numbers.step == 1:
            for number in sorted(filter(numbers.__contains__, seen)):
                _cover(covered, range(number, number + 1))
            pieces: list[range] | list[list[int]] = _cover(covered, numbers)
        elif isinstance(numbers, range):  # With a step, it is the whole of a run.
            pieces = [numbers]
        else:
            pieces = [[n for n in numbers if bisect_right(covered, n) % 2 == 0 and _is_new(n, seen)]]
        yield part, [Numbered(part.numbering, piece, part.grid) for piece in pieces]


def _is_new(key: int, seen: set[int]) -> bool:
    is_new = key not in seen
    seen.add(key)
    return is_new


def _cover(edges: list[int], span: range) -> list[range]:
    """Add a span to the edges, and return the pieces of it that lay between their ranges."""
    low, high = bisect_right(edges, span.start), bisect_left(edges, span.stop)
    starts_inside, stops_inside = low % 2, high % 2
    pieces = list(pairwise([span.start, *edges[low:high], span.stop]))
    edges[low:high] = ([] if starts_inside else [span.start]) + ([] if stops_inside else [span.stop])
    return [range(*piece) for piece in pieces[starts_inside::2]]
