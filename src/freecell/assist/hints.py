"""Hints that always lead to a win, the verdict on each move, and the move that lost a game.

A hint knows nothing of the hints before it, and solutions from neighbouring positions need not agree: each
might begin by undoing the other's first move. These hints cannot circle, because each lowers a measure that
depends on the position alone. The measure has three parts, compared in turn:

1. `_work_left`, which no move ever raises. Call a move that lowers it progress.
2. Whether the solver's advice, asked anew after every move, leads to progress. (It might circle instead.)
3. If it does, the moves that it takes; if not, the fewest moves to progress that keeps the game winnable.

Where the advice leads to progress we give it. The solver is deterministic, so from the next position it does
so too, one move sooner. Otherwise we give the first move of a shortest way to such progress, after which
either the advice is good, or that way is one move shorter.

The solver always sees the columns and the cells sorted, so none of this depends on how they are arranged.
"""

from collections import deque
from itertools import pairwise
from typing import NamedTuple

from freecell._core import Board, Move, describe_rules
from freecell.formats.cards import builds_on
from freecell.formats.solutions.conventions import Replay
from freecell.solver.engine import decide, solve_board
from freecell.solver.options import Goal, Limits
from freecell.solver.outcome import Verdict


class Hint(NamedTuple):
    """Whether a board can be won, and with which move; or the limit that left it unknown."""

    verdict: Verdict
    move: Move | None = None  # None unless the board can be won, and is not won yet.
    limit: str | None = None


class Loss(NamedTuple):
    """The game could be won after `winnable` written moves, if that is not None, and not after `lost`."""

    winnable: int | None
    lost: int


def _work_left(board: Board) -> tuple[int, int]:
    """The spares still to lay; then the cards not home, plus those that lie on a card they do not build on.

    Only a spare can be put on a card that it does not build on, and no card leaves home.
    """
    by_suit = bool(describe_rules(board.game)["by_suit"])
    breaks = sum(not builds_on(b, a, by_suit) for column in board.columns for a, b in pairwise(column))
    return sum(map(bool, board.spares)), breaks - sum(board.foundations.values())


def _sorted(board: Board) -> Board:
    cells, spares = (sorted(cards, key=lambda card: card or "") for cards in (board.cells, board.spares))
    return Board(sorted(board.columns), cells, board.foundations, spares, game=board.game)


def _after(board: Board, move: Move) -> Board:
    board = board.copy(history=False)
    board.push(move)
    return board


def _advice(board: Board, limits: Limits) -> tuple[Hint, Board | None]:
    """The solver's verdict, and the position after its first move."""
    board = _sorted(board)
    result = solve_board(board, Goal(short=True), limits)
    return Hint(result.verdict, None, result.limit), _after(board, result.moves[0]) if result.moves else None


def _can_be_won(board: Board, limits: Limits) -> bool:
    return decide(_sorted(board), limits).verdict == "solved"


def _advice_makes_progress(start: Board, board: Board | None, limits: Limits) -> bool:
    work, seen = _work_left(start), {start.key()}
    while board is not None and board.key() not in seen:
        if _work_left(board) < work:
            return _can_be_won(board, limits)
        seen.add(board.key())
        board = _advice(board, limits)[1]
    return False


def _towards_progress(start: Board, limits: Limits) -> Move | None:
    """The first move of a shortest way to progress that keeps the game winnable: a breadth-first search."""
    work, seen = _work_left(start), {start.key()}
    queue: deque[tuple[Board, Move | None]] = deque([(start, None)])
    while queue:
        board, first = queue.popleft()
        for move in board.legal_moves(distinct=True):
            child = _after(board, move)
            if child.key() in seen:
                continue
            seen.add(child.key())
            if _work_left(child) == work:
                queue.append((child, first or move))
            elif _can_be_won(child, limits):
                return first or move
    return None


def hint(board: Board, limits: Limits) -> Hint:
    """Whether a board can be won, and if so the next move. The limits apply to each search."""
    answer, advised = _advice(board, limits)
    if advised is None:
        return answer
    if _advice_makes_progress(board, advised, limits):
        moves = board.legal_moves(distinct=True)
        return Hint("solved", next(move for move in moves if _after(board, move).key() == advised.key()))
    move = _towards_progress(board, limits)
    return Hint("solved", move) if move else Hint("unknown", None, "time" if limits.timeout else "states")


def rate_moves(board: Board, limits: Limits) -> dict[Move, Verdict]:
    """The verdict after each legal move. Those that differ only in the place chosen share a search."""
    moves = board.legal_moves()
    if decide(_sorted(board), limits).verdict == "unsolvable":
        return dict.fromkeys(moves, "unsolvable")
    by_position: dict[str, Verdict] = {}
    verdicts = {}
    for move in moves:
        after = _sorted(_after(board, move))
        if (position := repr(after)) not in by_position:
            by_position[position] = decide(after, limits).verdict
        verdicts[move] = by_position[position]
    return verdicts


def find_loss(game: Replay, limits: Limits) -> Loss:
    """Find where a game that cannot be won any more was lost.

    Every position before a winnable one is winnable too, so a binary search finds it. Where a limit ends a
    search, the positions on either side are still tried, and the answer may be a stretch of moves.
    """
    winnable, lost = -1, game.played
    undecided: set[int] = set()
    while untried := [count for count in range(winnable + 1, lost) if count not in undecided]:
        count = untried[len(untried) // 2]
        verdict = decide(game.board_after(count), limits).verdict
        if verdict == "solved":
            winnable = count
        elif verdict == "unsolvable":
            lost = count
        else:
            undecided.add(count)
    return Loss(winnable if winnable >= 0 else None, lost)
