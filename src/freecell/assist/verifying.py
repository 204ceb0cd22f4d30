"""Replaying written moves, which may leave out what their author's program did by itself."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from freecell._core import Board, Move
from freecell.errors import IllegalMoveError
from freecell.formats.cards import CELL_NAMES, COLUMN_NAMES, HOME, SUITS, is_red, rank_of

_LONGEST_RUN = 13


class Convention(NamedTuple):
    name: str
    autoplay: bool  # Microsoft's automatic moves are left out.
    run: Literal["card", "cells", "supermove"]  # What a move to an empty column takes, if it does not say.

    @property
    def description(self) -> str:
        runs = {
            "card": "one card unless it says more",
            "cells": "as many cards as the free cells allow",
            "supermove": "the longest run that can move",
        }
        written = "Microsoft's automatic moves are left out" if self.autoplay else "every move is written"
        return f"{written}, and a move to an empty column takes {runs[self.run]}"


# In order of preference.
CONVENTIONS = {
    convention.name: convention
    for convention in (
        Convention("standard", False, "card"),
        Convention("microsoft", True, "cells"),
        Convention("microsoft-supermoves", True, "supermove"),
        Convention("microsoft-single", True, "card"),
        Convention("supermoves", False, "supermove"),
    )
}


class Replay(NamedTuple):
    """How far some moves got under one convention."""

    convention: Convention
    board: Board  # After the last legal move. Its history has the automatic moves too.
    marks: list[int]  # The length of that history at the start, and after each legal written move.
    fault: str | None  # Why the next move is illegal.

    @property
    def played(self) -> int:
        return len(self.marks) - 1

    @property
    def won(self) -> bool:
        return self.fault is None and self.board.is_won()

    def board_after(self, count: int) -> Board:
        """The position after the first `count` written moves."""
        board = self.board.copy()
        for _ in range(self.marks[-1] - self.marks[count]):
            board.pop()
        return board


def _automatic_moves(board: Board) -> Iterator[Move]:
    """Microsoft's rule: an ace or a two, or a card whose two possible children are both home."""
    home = board.foundations
    exposed = zip(COLUMN_NAMES, (column[-1] if column else None for column in board.columns), strict=False)
    for place, card in (*exposed, *zip(CELL_NAMES, board.cells, strict=False)):
        if card and rank_of(card) == home[card[1]] + 1 and board.is_legal(place + HOME):
            rivals = min(home[suit] for suit in SUITS if is_red("A" + suit) != is_red(card))
            if rank_of(card) <= max(2, rivals + 1):
                yield Move(place + HOME)


def _as_meant(board: Board, move: Move, convention: Convention) -> Move:
    """Give a move to an empty column the length that the convention implies."""
    target = COLUMN_NAMES.find(move.target)
    if convention.run == "card" or "v" in str(move) or not 0 <= target < len(board.columns):
        return move
    if board.columns[target]:
        return move
    most = board.cells.count(None) + 1 if convention.run == "cells" else _LONGEST_RUN
    runs = (Move(f"{move}v{length:x}") for length in range(most, 1, -1))
    return next(filter(board.is_legal, runs), move)


def _replay_under(start: Board, moves: Sequence[Move], convention: Convention) -> Replay:
    board, marks = start.copy(history=False), [0]
    for move in moves:
        try:
            board.push(_as_meant(board, move, convention))
        except IllegalMoveError as error:
            fault = f"{move} is illegal: the game is already won" if board.is_won() else str(error)
            return Replay(convention, board, marks, fault)
        pushed = 1
        while convention.autoplay and (automatic := next(_automatic_moves(board), None)):
            board.push(automatic)
            pushed += 1
        marks.append(marks[-1] + pushed)
    return Replay(convention, board, marks, None)


def _writes_automatic_moves(start: Board, moves: Sequence[Move]) -> bool:
    """Whether legal standard moves include one that Microsoft's program would have made by itself."""
    board = start.copy(history=False)
    for i, move in enumerate(moves):
        if i and move.target == HOME and move in _automatic_moves(board):
            return True
        board.push(move)
    return False


def replay(start: Board, moves: Sequence[Move], convention: str | None = None) -> Replay:
    """Replay moves under the convention named, or else under the one that wins or gets furthest."""
    first = _replay_under(start, moves, CONVENTIONS[convention or "standard"])
    # An author who writes automatic moves means to write them all, so autoplay must not finish the game.
    if convention or first.won or (not first.fault and _writes_automatic_moves(start, moves)):
        return first
    # Likewise, one who writes the length of some runs writes that of all.
    states_lengths = any("v" in str(move) for move in moves)
    others = [other for other in list(CONVENTIONS.values())[1:] if other.run == "card" or not states_lengths]
    replays = [first, *(_replay_under(start, moves, other) for other in others)]
    return max(replays, key=lambda replay: (replay.won, replay.played))
