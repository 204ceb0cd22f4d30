"""The fewest free cells that win a game."""

from collections.abc import Callable
from time import perf_counter

from freecell._core import Board, describe_rules
from freecell.solver.options import Limits
from freecell.solver.outcome import Outcome

_MAX_CELLS = 8
_SHARE_OF_TIME = 0.8  # Of what is left, for one count of cells: the rest still finds an upper bound.


def with_cells(board: Board, cells: int) -> Board:
    """The same game with another number of cells, which must be enough for the cards now in them."""
    if board.deal_number:
        return Board.deal(board.deal_number, board.game, cells=cells, columns=len(board.columns))
    held = list(board.cells)
    if any(held[cells:]):
        held = [card for card in held if card]
    held = (held + [None] * cells)[:cells]
    return Board(board.columns, held, board.foundations, board.spares, game=board.game)


def fewest_cells(board: Board, limits: Limits, decide: Callable[[Board, Limits], Outcome]) -> Outcome:
    """Try each count of cells from the least. The solution is that of the least that won."""
    least = 0 if board.deal_number else sum(card is not None for card in board.cells)
    # A loss is also a loss with fewer cells; but not where the deal fills cells, as fewer change the columns.
    nested = not (board.deal_number and describe_rules(board.game)["dealt_cells"])
    started = perf_counter()
    tried: dict[int, Outcome] = {}

    def wins(cells: int) -> bool:
        left = limits.timeout and max(limits.timeout - (perf_counter() - started), 1e-9) * _SHARE_OF_TIME
        tried[cells] = decide(with_cells(board, cells), limits._replace(timeout=left))
        return tried[cells].verdict == "solved"

    # Most games are lost with one cell, which saves asking about none.
    first = max(least, 1) if nested else least
    for cells in range(first, _MAX_CELLS + 1):
        if wins(cells) or tried[cells].limit == "stopped":
            break
    lost = [count for count, outcome in tried.items() if outcome.verdict == "unsolvable"]
    if first > least and not lost and tried[cells].limit != "stopped":
        if wins(least):
            cells = least
        elif tried[least].verdict == "unsolvable":
            lost = [least]

    lower = max(lost, default=least - 1) + 1 if nested else least
    while lower in lost:
        lower += 1
    upper = cells if tried[cells].verdict == "solved" else None
    hit = [outcome.limit for count, outcome in tried.items() if outcome.limit and count >= lower]
    uncertified = [
        outcome.limit for outcome in tried.values() if outcome.certified is False and outcome.limit
    ]
    hit = uncertified if lower == upper else hit + uncertified
    return tried[cells]._replace(
        states=sum(outcome.states for outcome in tried.values()),
        limit="stopped" if "stopped" in hit else next(iter(hit), None),
        certified=False if uncertified else any(outcome.certified for outcome in tried.values()) or None,
        min_cells=upper if lower == upper else None,
        min_cells_lower=lower,
        min_cells_upper=upper,
    )
