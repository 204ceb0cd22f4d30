"""What the searches found out about one board."""

from typing import Literal, NamedTuple

from freecell._core import Move

Verdict = Literal["solved", "unsolvable", "unknown"]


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
