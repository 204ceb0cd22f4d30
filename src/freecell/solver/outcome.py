"""What the searches found out about one board."""

from __future__ import annotations

from freecell._core import Move
from freecell.support.records import NamedTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    Verdict = Literal["solved", "unsolvable", "unknown"]
else:
    Verdict = str


class Outcome(NamedTuple):
    """The fields of a Result that searches fill in. Commands use it, as a dataclass is slow to import."""

    cells: int
    verdict: Verdict
    states: int
    limit: str | None = None
    length: int | None = None
    card_moves: int | None = None
    moves: list[Move] | None = None
    min_cells: int | None = None
    min_cells_lower: int | None = None
    min_cells_upper: int | None = None
    optimal: bool | None = None
    card_moves_lower: int | None = None
    certified: bool | None = None
