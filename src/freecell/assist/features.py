"""Plain features of boards, to set beside their results. docs/api.md describes each."""

from typing import Any

from freecell._core import count_deal_features
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.inputs.sources import Source, deals_from
from freecell.solver.deal_rows import rows_of, with_pysol_boards
from freecell.solver.fields import FEATURES
from freecell.solver.many import Job
from freecell.solver.options import Rules


def board_features(
    deals: Source,
    *,
    game: str | None = None,
    cells: int | None = None,
    columns: int | None = None,
    ranks: int | None = None,
) -> dict[str, list[Any]]:
    """A list for each feature, with an item for each board. `deals` is whatever `analyze` takes.

    The lists `deal` and `name` are those of the boards' results, to join the two by.
    """
    Rules.checked(game, columns, cells, ranks)  # One set of rules: rows of a grid could not be told apart.
    table: dict[str, list[Any]] = {name: [] for name in ("deal", "name", *FEATURES)}
    for part in deals_from(deals, Grid(game, columns, cells, ranks)).parts(most=4096):
        given = with_pysol_boards(rows_of(part))
        rows = given.widened(Job(name=True, features=True).fields)
        count_deal_features(rows.columns | given.columns, [rows.columns[name] for name in FEATURES])
        for name, column in table.items():
            column += rows.values(name)
    return table
