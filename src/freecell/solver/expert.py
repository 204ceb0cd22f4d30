"""The solver as an expert policy: winnable starts, starts near a win, and the move to make."""

from collections.abc import Callable

from freecell._core import Board, Move
from freecell.errors import InputError
from freecell.solver.engine import solve_board
from freecell.solver.options import Goal, Limits, Rules

# Enough to find a win with four columns, where about one deal in 11,500 has one.
_MAX_DRAWS = 200_000


class ExpertPolicy:
    """Solves for the games of one batch.

    For each game it keeps the last winning line, as the steps left from each position's key. Solving afresh
    at every step could advise a move and then its reverse for ever; along one line, advice ends in a win.
    """

    def __init__(self, rules: Rules, goal: Goal, limits: Limits, autoplay: bool) -> None:
        self._rules, self._goal, self._limits = rules, goal, limits
        self._autoplay = autoplay
        self.lines: dict[int, dict[int, int]] = {}

    def forget(self, index: int) -> None:
        self.lines.pop(index, None)

    def start(
        self, index: int, draw: Callable[[int], int], pool_size: int, moves_from_end: int | None
    ) -> tuple[Board, int]:
        """Draw deals until the solver wins one. Return where the game starts, and the deal's number."""
        lost: set[int] = set()
        for _ in range(_MAX_DRAWS):
            number = draw(index)
            if number in lost:
                continue
            board = self._rules.deal(number)
            moves = self._solve(board)
            if moves is not None:
                self.lines[index] = self._rewind(board, moves, moves_from_end)
                return board, number
            lost.add(number)
            if len(lost) == pool_size:
                break
        raise InputError(
            f"the solver won no deal of the {len(lost):,} drawn, in {self._limits.max_states:,} states"
        )

    def advise(self, index: int, board: Board) -> Move | None:
        """A move on a winning line, or None if the game is won or the solver finds no win."""
        move = self._follow(board, self.lines.get(index, {}))
        if move is None and (moves := self._solve(board)):
            self.lines[index] = self._rewind(board.copy(), moves, None)
            move = self._follow(board, self.lines[index])
        return move

    def _solve(self, board: Board) -> list[Move] | None:
        return solve_board(board, self._goal, self._limits).moves

    def _key(self, board: Board) -> int:
        """The key of the position that the learner would see."""
        if self._autoplay:
            board = board.copy(history=False)
            board.autoplay()
        return board.key()

    def _rewind(self, board: Board, moves: list[Move], steps: int | None) -> dict[int, int]:
        """Play a solution, take back `steps` of the learner's steps or all, and return that line."""
        for move in moves:
            board.push(move)
        line = {board.key(): 0}
        for _ in moves:
            board.pop()
            line.setdefault(self._key(board), len(line))
            if len(line) - 1 == steps:
                break
        return line

    def _follow(self, board: Board, line: dict[int, int]) -> Move | None:
        """The move that leads farthest along a line on which the board lies."""
        best, least = None, line.get(board.key(), 0)
        for move in board.legal_moves(True) if least else ():
            board.push(move)
            left = line.get(self._key(board), least)
            board.pop()
            if left < least:
                best, least = move, left
        return best
