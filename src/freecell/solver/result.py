"""The answer for one board."""

from dataclasses import dataclass

from freecell._core import Board, Move
from freecell.solver.outcome import Outcome, Verdict
from freecell.solver.result_json import json_fields
from freecell.support.pickling import check_version
from freecell.support.records import Any


@dataclass(frozen=True, kw_only=True)
class Result:
    """A verdict, with the solution if there is one. docs/results.md describes each field."""

    deal: int | None
    name: str | None = None
    game: str
    columns: int
    cells: int
    ranks: int = 13
    verdict: Verdict
    length: int | None
    card_moves: int | None
    states: int
    limit: str | None = None
    moves: list[Move] | None = None
    seconds: float | None = None
    min_cells: int | None = None
    min_cells_lower: int | None = None
    min_cells_upper: int | None = None
    optimal: bool | None = None
    card_moves_lower: int | None = None
    certified: bool | None = None
    difficulty: float | None = None
    ace_depth: int | None = None
    two_depth: int | None = None
    next_depth: int | None = None
    under_kings: int | None = None
    over_own_suit: int | None = None
    over_lower: int | None = None
    builds: int | None = None
    free_cells: int | None = None
    empty_columns: int | None = None
    cards_home: int | None = None
    legal_moves: int | None = None

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON holds it: the moves as one string, and no field that was not asked for."""
        return json_fields(vars(self))

    def __getstate__(self) -> dict[str, Any]:
        return {"version": 1} | vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version({"version": 1} | state, 1)
        vars(self).update((name, value) for name, value in state.items() if name != "version")


Result.__module__ = "freecell"


def result_of(board: Board, outcome: Outcome) -> Result:
    """It fills all the fields at once. A frozen dataclass takes as long as a solve to set them one by one."""
    result, (game, columns, _, ranks) = object.__new__(Result), board._rules
    fields = zip(Outcome._fields, outcome, strict=True)
    result.__dict__.update(
        fields, deal=board.deal_number, name=board._name, game=game, columns=columns, ranks=ranks
    )
    return result
