"""The ratio of two solvers' times, and its spread."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

_STUDENT_T = (12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26)  # Two-sided 95%, by degrees of freedom.
_WIDEST_MARGIN = math.log(100)  # Beyond this one pair outweighs the rest, and an interval says nothing.


class Ratio(NamedTuple):
    value: float | None
    interval: tuple[float, float] | None = None

    def __str__(self) -> str:
        if self.value is None:
            return "-"
        spread = " ({}-{})".format(*map(_short, self.interval)) if self.interval else ""
        return _short(self.value) + spread


def ratio_of(pairs: Sequence[tuple[float, float]]) -> Ratio:
    """The sum of the first times over that of the second, with a 95% interval by Tukey's jackknife."""
    theirs, ours = (math.fsum(pair[side] for pair in pairs) for side in (0, 1))
    if not (theirs > 0 and ours > 0):
        return Ratio(None)
    value, freedom = theirs / ours, len(pairs) - 1
    if any(their >= theirs or our >= ours for their, our in pairs):
        return Ratio(value)
    logs = [math.log((theirs - their) / (ours - our)) for their, our in pairs]
    t = _STUDENT_T[freedom - 1] if freedom <= len(_STUDENT_T) else 1.96 + 2.6 / freedom
    margin = t * math.sqrt(freedom * statistics.pvariance(logs))
    if margin > _WIDEST_MARGIN:
        return Ratio(value)
    return Ratio(value, (value * math.exp(-margin), value * math.exp(margin)))


def _short(number: float) -> str:
    return f"{number:,.{0 if number >= 100 else 1 if number >= 10 else 2 if number >= 0.1 else 4}f}"
