"""Replaying written moves, which may leave out what their author's program did by itself."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from freecell._core import Board, Move
from freecell.errors import IllegalMoveError, InputError
from freecell.formats.cards import CELL_NAMES, COLUMN_NAMES, HOME, SUITS, is_red, rank_of
from freecell.formats.solutions.loose_moves import LooseMove
from freecell.formats.solutions.moves import MOST_LOOSE_MOVES, Written
from freecell.formats.solutions.plans import Action
from freecell.support.text import counted, quoted

_LONGEST_RUN = 13
_MOST_LINES = 2000  # Ways to have read the moves so far. Real solutions leave a few dozen open at most.


class Convention(NamedTuple):
    name: str
    autoplay: Literal["none", "microsoft", "all"]  # The moves home that are left out.
    run: Literal["card", "cells", "supermove", "any"]  # What a bare move to an empty column takes.

    @property
    def description(self) -> str:
        written = {
            "none": "every move is written",
            "microsoft": "Microsoft's automatic moves are left out",
            "all": "each card goes home as soon as it can",
        }
        runs = {
            "card": "one card unless it says more",
            "cells": "as many cards as the free cells allow",
            "supermove": "the longest run that can move",
            "any": "as many cards as the later moves need",
        }
        return f"{written[self.autoplay]}, and a move to an empty column takes {runs[self.run]}"


# In order of preference.
CONVENTIONS = {
    convention.name: convention
    for convention in (
        Convention("standard", "none", "card"),
        Convention("microsoft", "microsoft", "cells"),
        Convention("microsoft-supermoves", "microsoft", "supermove"),
        Convention("microsoft-single", "microsoft", "card"),
        Convention("supermoves", "none", "supermove"),
        Convention("microsoft-mixed", "microsoft", "any"),
        Convention("mixed", "none", "any"),
        Convention("macroxue", "all", "any"),
    )
}


class Replay(NamedTuple):
    """How far some moves got under one convention."""

    convention: Convention
    board: Board  # After the last legal move. Its history has the automatic moves too.
    marks: list[int]  # The length of that history at the start, and after each legal written move.
    fault: str | None  # Why the next move is illegal.
    surplus: int = 0  # The moves that are written after the win.

    @property
    def outcome(self) -> Literal["won", "illegal", "unfinished"]:
        return "won" if self.won else "illegal" if self.fault else "unfinished"

    @property
    def failure(self) -> str:
        """Why it is no win."""
        if self.fault:
            return f"move {self.played + 1}: {self.fault}"
        left = len(SUITS) * self.board.ranks - sum(self.board.foundations.values())
        return f"the game stops after {counted(self.played, 'move')} with {counted(left, 'card')} out"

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


def _automatic_moves(board: Board, autoplay: str = "microsoft") -> Iterator[Move]:
    """Microsoft's rule is: an ace or a two, or a card whose two possible children are both home."""
    home = board.foundations
    exposed = zip(COLUMN_NAMES, (column[-1] if column else None for column in board.columns), strict=False)
    for place, card in (*exposed, *zip(CELL_NAMES, board.cells, strict=False)):
        if card and rank_of(card) == home[card[1]] + 1 and board.is_legal(place + HOME):
            rivals = min(home[suit] for suit in SUITS if is_red("A" + suit) != is_red(card))
            if autoplay == "all" or rank_of(card) <= max(2, rivals + 1):
                yield Move(place + HOME)


def _autoplay(board: Board, convention: Convention) -> int:
    """Make the moves that the convention leaves out, and return their number."""
    count, rule = 0, convention.autoplay
    while rule != "none" and (move := next(_automatic_moves(board, rule), None)):
        board.push(move)
        count += 1
    return count


def _meanings(board: Board, written: Written, convention: Convention) -> list[Move]:
    """The move with each length that the convention allows, if it goes to an empty column."""
    move = written if isinstance(written, Move) else written.on(board)
    empty = (name for name, column in zip(COLUMN_NAMES, board.columns, strict=False) if not column)
    if convention.run == "card" or "v" in str(move) or move.target not in empty:
        return [move]
    most = board.cells.count(None) + 1 if convention.run == "cells" else _LONGEST_RUN
    runs = [Move(f"{move}v{length:x}") for length in range(most, 0, -1)]
    legal = list(filter(board.is_legal, runs)) or [move]
    return legal if convention.run == "any" else legal[:1]


def _replay_under(start: Board, moves: Sequence[Written], convention: Convention) -> Replay:
    """Follow every meaning of each move side by side, until one wins or none is legal."""
    board = start.copy(history=False)
    lines = [(board, [_autoplay(board, convention) if convention.autoplay == "all" else 0])]
    for i, written in enumerate([*moves, None]):
        for board, marks in lines:
            if board.is_won():
                return Replay(convention, board, marks, None, len(moves) - i)
        if written is None:
            break
        after, faults = [], []
        for board, marks in lines:
            try:
                meanings = _meanings(board, written, convention)
                for move in meanings:
                    child, its_marks = (board.copy(), marks.copy()) if len(meanings) > 1 else (board, marks)
                    child.push(move)
                    its_marks.append(marks[-1] + 1 + _autoplay(child, convention))
                    after.append((child, its_marks))
            except IllegalMoveError as error:
                faults.append(str(error))
        if not after:
            return Replay(convention, *lines[0], faults[0])
        lines = _distinct(after) if len(after) > 1 else after
    return Replay(convention, *lines[0], None)


def _distinct(lines: list[tuple[Board, list[int]]]) -> list[tuple[Board, list[int]]]:
    positions: dict[object, tuple[Board, list[int]]] = {}
    for line in lines:
        positions.setdefault((line[0].columns, line[0].cells), line)
    return list(positions.values())[:_MOST_LINES]


def _writes_automatic_moves(game: Replay) -> bool:
    """Whether standard moves include one that Microsoft's program would have made by itself."""
    board = game.board_after(0)
    for i, move in enumerate(game.board.history):
        if i and move.target == HOME and move in _automatic_moves(board):
            return True
        board.push(move)
    return False


def replay(start: Board, moves: Sequence[Written], convention: str | None = None) -> Replay:
    """Replay moves under the convention named, or else under the one that wins or gets furthest."""
    if convention is not None and convention not in CONVENTIONS:
        names = ", ".join(CONVENTIONS)
        raise InputError(f"there is no convention {quoted(str(convention))}; they are {names}")
    if moves and isinstance(moves[0], Action):
        # A plan leaves nothing unsaid, and no action can follow the win.
        plan = _replay_under(start, moves, CONVENTIONS["standard"])
        return plan._replace(fault="every card is home already", surplus=0) if plan.surplus else plan
    best = _replay_under(start, moves, CONVENTIONS[convention or "standard"])
    if convention or best.won or len(moves) > MOST_LOOSE_MOVES:
        return best
    autoplays = {"none"}
    # An author who writes automatic moves means to write them all, so autoplay must not finish the game.
    if best.fault or not _writes_automatic_moves(best):
        autoplays.add("microsoft")
    is_macroxues = (isinstance(move, LooseMove) and len(move.text) == 2 for move in moves)
    if moves and all(is_macroxues) and not any(str(move).endswith(HOME) for move in moves):
        autoplays.add("all")
    # Likewise, one who writes the length of some runs, or names their cards, does so for all.
    states_lengths = any(len(str(move)) > 2 for move in moves)
    for other in list(CONVENTIONS.values())[1:]:
        if not best.won and other.autoplay in autoplays and (other.run == "card" or not states_lengths):
            best = max(best, _replay_under(start, moves, other), key=lambda game: (game.won, game.played))
    return best
