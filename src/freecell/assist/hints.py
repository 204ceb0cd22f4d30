"""The next move, the verdict on each move, and the move that lost a game. engine/advice.pxd does the work."""

from typing import NamedTuple

from freecell._core import Board, Move, advise_board, rate_board_moves
from freecell.formats.saved_game import opening_of
from freecell.formats.solutions.conventions import Replay, replay
from freecell.solver.engine import decide
from freecell.solver.options import Limits
from freecell.solver.outcome import Verdict
from freecell.solver.solver_pool import solver_for


class _Answer(NamedTuple):
    verdict: Verdict
    move: Move | None = None  # None unless the board can be won, and is not won yet.
    limit: str | None = None


class Hint(_Answer):
    """Whether a board can be won, and with which move; or the limit that left it unknown.

    If the board's own moves lost it, `losing_move` counts to the one that did, from 1, and `better_move`
    would have won in its place.
    """

    losing_move: int | None = None
    better_move: Move | None = None


class Loss(NamedTuple):
    """The game could be won after `winnable` written moves, if that is not None, and not after `lost`."""

    winnable: int | None
    lost: int
    losing_move: int | None = None  # The same as `lost`, where that one move is to blame.
    better_move: Move | None = None


def hint(board: Board, limits: Limits) -> Hint:
    """The limits apply to each search."""
    with solver_for(limits) as solver:
        return Hint(*advise_board(solver, board, by_length=True))


def rate_moves(board: Board, limits: Limits) -> dict[Move, Verdict]:
    with solver_for(limits) as solver:
        return rate_board_moves(solver, board)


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
    if winnable < 0:
        return Loss(None, lost)
    if winnable < lost - 1:
        return Loss(winnable, lost)
    return Loss(winnable, lost, lost, hint(game.board_after(winnable), limits).move)


def replayed(board: Board) -> Replay:
    """A board's own history."""
    return replay(opening_of(board), board.history, "standard")
