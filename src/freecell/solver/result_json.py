"""A result as JSON holds it. This needs no `Result`, as a dataclass is slow to import."""

from collections.abc import Mapping

from freecell._core import Board, Move
from freecell.solver.fields import RESULT_FIELDS
from freecell.solver.outcome import Outcome
from freecell.support.records import Any


def json_fields(values: Mapping[str, Any]) -> dict[str, Any]:
    """The moves as one string, and no field that was not asked for."""
    row = {name: values.get(name, field.default) for name, field in RESULT_FIELDS.items()}
    given = (field for name, field in RESULT_FIELDS.items() if row[name] != field.default)
    asked = {None, "moves"} | {field.option for field in given}
    if row["moves"] is not None:
        row["moves"] = " ".join(map(str, row["moves"]))
    return {name: value for name, value in row.items() if RESULT_FIELDS[name].option in asked}


def json_of(board: Board, outcome: Outcome, with_cards: bool) -> dict[str, Any]:
    """What `solve --json` prints. `with_cards` adds the steps: each move with its cards and places."""
    game, columns, _, ranks = board._rules
    asked = {"deal": board.deal_number, "name": board._name, "game": game, "columns": columns, "ranks": ranks}
    answer = json_fields(asked | outcome._asdict())
    if with_cards:
        played = board._with_cells(outcome.cells)
        answer["steps"] = None if outcome.moves is None else [_play(played, move) for move in outcome.moves]
    return answer


def _play(board: Board, move: Move) -> dict[str, Any]:
    cards = board.moved_cards(move)
    board.push(move)
    return {"move": str(move), "cards": cards, "from": move.source, "to": move.target}
