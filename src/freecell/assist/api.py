"""Hints and verifying, for Python programs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Literal

from freecell._core import Board, Move
from freecell.assist import hints
from freecell.formats.solutions.conventions import replay
from freecell.formats.solutions.moves import Written, parse_moves
from freecell.solver.api import board_from
from freecell.solver.options import Limits
from freecell.solver.outcome import Verdict


@dataclass(frozen=True)
class Verification:
    """What a solution does. It is true only if the solution wins."""

    outcome: Literal["won", "illegal", "unfinished"]
    convention: str
    played: int  # How many of the written moves were legal.
    reason: str | None  # Why the next one is illegal.
    surplus: int  # How many are written after the win.
    moves: list[Move]  # The legal ones, with any automatic moves written out.
    board: Board  # The position reached.

    def __bool__(self) -> bool:
        return self.outcome == "won"


def hint(
    board: Board | int,
    *,
    game: str | None = None,
    cells: int | None = None,
    columns: int | None = None,
    ranks: int | None = None,
    max_states: int | None = None,
    max_memory: int | str | None = None,
    timeout: float | None = None,
    stop: Event | None = None,
) -> hints.Hint:
    """Say whether a board can be won, and give the next move. Hint after hint leads to a win."""
    limits = Limits.checked(max_states, max_memory, timeout)._replace(stop=stop)
    board = board_from(board, game, cells, columns, ranks).copy()  # Another thread may go on playing.
    answer = hints.hint(board, limits)
    if answer.verdict == "unsolvable":
        loss = hints.find_loss(hints.replayed(board), limits)
        answer.losing_move, answer.better_move = loss.losing_move, loss.better_move
    return answer


def rate_moves(
    board: Board | int,
    *,
    game: str | None = None,
    cells: int | None = None,
    columns: int | None = None,
    ranks: int | None = None,
    max_states: int | None = None,
    max_memory: int | str | None = None,
    timeout: float | None = None,
    stop: Event | None = None,
) -> dict[Move, Verdict]:
    """The verdict after each legal move: "solved" if the game can still be won. Limits apply to each."""
    limits = Limits.checked(max_states, max_memory, timeout)._replace(stop=stop)
    return hints.rate_moves(board_from(board, game, cells, columns, ranks), limits)


def verify(
    board: Board | int,
    solution: str | bytes | Iterable[Move | str],
    *,
    convention: str | None = None,
    game: str | None = None,
    cells: int | None = None,
    columns: int | None = None,
    ranks: int | None = None,
) -> Verification:
    """Replay a list of moves, or a solution's text, under the convention named or whichever fits."""
    board = board_from(board, game, cells, columns, ranks)
    moves: Sequence[Written] = (
        parse_moves(solution, board) if isinstance(solution, str | bytes) else [*map(Move, solution)]
    )
    end = replay(board, moves, convention)
    return Verification(
        end.outcome, end.convention.name, end.played, end.fault, end.surplus, end.board.history, end.board
    )
