"""Plain features of boards, to set beside their results. docs/api.md describes each."""

from collections import Counter
from typing import Any

from freecell._core import Board, describe_rules
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.inputs.sources import Source, deals_from
from freecell.formats.cards import DECK, RANKS, builds_on, rank_of
from freecell.solver.options import Rules

_FEATURES = (
    *("ace_depth", "two_depth", "next_depth", "under_kings", "over_own_suit", "over_lower", "builds"),
    *("free_cells", "empty_columns", "cards_home", "legal_moves"),
)
_RANK = {card: rank_of(card) for card in DECK}
_KING = len(RANKS)


def board_features(
    deals: Source, *, game: str | None = None, cells: int | None = None, columns: int | None = None
) -> dict[str, list[Any]]:
    """A list for each feature, with an item for each board. `deals` is whatever `analyze` takes.

    The lists `deal` and `name` are those of the boards' results, to join the two by.
    """
    Rules.checked(game, columns, cells)  # One set of rules: rows of a grid could not be told apart.
    table: dict[str, list[Any]] = {name: [] for name in ("deal", "name", *_FEATURES)}
    for label, board in deals_from(deals, Grid(game, columns, cells)).boards():
        is_numbered = label == str(board.deal_number)
        table["deal"].append(board.deal_number if is_numbered else None)
        table["name"].append(None if is_numbered else label)
        counts = _counts(board)
        for name in _FEATURES:
            table[name].append(counts[name])
    return table


def _counts(board: Board) -> Counter[str]:
    home, by_suit = board.foundations, bool(describe_rules(board.game)["by_suit"])
    counts = Counter(
        free_cells=board.cells.count(None),
        empty_columns=board.columns.count(()),
        cards_home=sum(home.values()),
        legal_moves=len(board.legal_moves(distinct=True)),
    )
    for column in board.columns:
        lowest, lowest_of = _KING, dict.fromkeys(home, _KING)
        for under, card in enumerate(column):
            rank, suit, over = _RANK[card], card[1], len(column) - 1 - under
            if rank <= 2:
                counts["ace_depth" if rank == 1 else "two_depth"] += over
            if rank == home[suit] + 1:
                counts["next_depth"] += over
            if rank == _KING:
                counts["under_kings"] += under
            counts["over_own_suit"] += rank > lowest_of[suit]
            counts["over_lower"] += rank > lowest
            counts["builds"] += under > 0 and builds_on(card, column[under - 1], by_suit)
            lowest, lowest_of[suit] = min(lowest, rank), min(lowest_of[suit], rank)
    return counts
