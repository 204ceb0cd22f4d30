"""The game behind `play`: it takes what the player types, and answers in words."""

import os

from freecell._core import Board, Move
from freecell.assist.hints import hint
from freecell.assist.wording import board_name, steps_of
from freecell.cli._advice import hint_in_words, review_loss
from freecell.cli._output import has_symbols
from freecell.errors import InputError
from freecell.formats.cards import COLUMN_NAMES
from freecell.formats.saved_game import opening_of, save_game
from freecell.formats.solutions.conventions import replay
from freecell.formats.solutions.moves import parse_move
from freecell.solver.engine import decide
from freecell.solver.options import Limits
from freecell.support.text import counted, quoted

_HELP = """\
A move is where from, then where to. Columns are 1-9 and 0, cells are a-g and i, and home is h.
  3a   column 3 to cell a      27     column 2 onto column 7, with as many cards as fit
  ah   cell a home             84v3   three cards from column 8 to the empty column 4
  x5   a spare to column 5     3a 27  several moves at once
undo (u)    take back a move    hint (?)    the next move, or the one that lost the game
restart     back to the start   save FILE   save the game; 'freecell play FILE' resumes it
quit (q)    leave               save! FILE  save over a file that is already there"""


class Game:
    def __init__(self, board: Board, limits: Limits, *, autoplay: bool, warnings: bool) -> None:
        self.board = board
        self.limits = limits
        self.autoplay = autoplay
        self.warnings = warnings
        self.file: str | None = None  # Where this game was saved, and may be saved again.
        self.saved_moves: list[Move] | None = None
        self.saves_each_move = False

    def title(self) -> str:
        return f"{board_name(opening_of(self.board))}: {counted(len(self.board.history), 'move')} played"

    def opening_words(self) -> str:
        first = "Lay the spares first, as in x5" if any(self.board.spares) else "Type a move such as 3a or 27"
        return _lines("" if self.board.is_won() else f"{first}, or help.", self._outlook())

    def obey(self, line: str) -> str:
        command, _, rest = line.strip().partition(" ")
        before = self.board.history
        try:
            match command.lower():
                case "help" | "h":
                    return _HELP
                case "hint" | "?":
                    return self._hint()
                case "save" | "save!":
                    self.save(os.path.expanduser(rest.strip().strip("\"'")), force=command.endswith("!"))
                    return f"Saved to {self.file}."
                case "undo" | "u":
                    words = self._undo()
                case "restart":
                    words = f"Back at the start. The moves were: {' '.join(map(str, before)) or 'none'}"
                    self.board = opening_of(self.board)
                case _:
                    words = self._play(line.replace(",", " ").split())
        except InputError as error:
            return f"{error}."
        return _lines(words, self._outlook(), self._autosave() if self.board.history != before else "")

    def save(self, path: str, force: bool = False) -> None:
        path = path or self.file or ""
        if not path:
            raise InputError("Name a file, as in: save game.json")
        if "\0" in path:
            raise InputError(f"{quoted(path)} cannot be the name of a file")
        is_ours = self.file is not None and os.path.realpath(path) == os.path.realpath(self.file)
        if os.path.lexists(path) and not (is_ours or force):
            raise InputError(
                f"{path} is already there: choose another name, or type 'save! {path}' in the game"
            )
        save_game(self.board, path)
        self.file, self.saved_moves = path, self.board.history

    def _autosave(self) -> str:
        try:
            if self.saves_each_move:
                self.save("")
        except InputError as error:
            return f"Warning: {error}."
        return ""

    def _play(self, words: list[str]) -> str:
        """Play moves up to the first that is illegal."""
        moves = [parse_move(word) for word in words]
        start, played, remark = self.board.copy(history=False), [], ""
        for i, move in enumerate(moves):
            if self.board.is_won():
                break
            try:
                longer = self._longer_run(move)
                self.board.push(move)
            except InputError as error:
                remark = f"{error}.{' The moves after it were not played.' * (i + 1 < len(moves))}"
                break
            remark = f"That moved one card; {longer} would have moved the run." if longer else ""
            played += [move, *(self.board.autoplay() if self.autoplay else [])]
        return _lines(*(f"{step.words}." for step in steps_of(start, played, has_symbols())), remark)

    def _longer_run(self, move: Move) -> Move | None:
        """The longest run that a move of one card to an empty column could have taken."""
        if move.target not in COLUMN_NAMES or "v" in str(move):
            return None
        runs = [run for run in self.board.legal_moves() if str(run).startswith(f"{move}v")]
        return max(runs, key=str, default=None)

    def _undo(self) -> str:
        if not self.board.history:
            return "There is no move to take back."
        undone = [self.board.pop()]
        # Autoplay leaves no safe move, so a position that has one lies in the middle of a turn.
        while self.autoplay and self.board.history and self.board.copy(history=False).autoplay():
            undone.append(self.board.pop())
        return f"Took back {' '.join(map(str, reversed(undone)))}."

    def _hint(self) -> str:
        answer = hint(self.board, self.limits)
        words = hint_in_words(self.board, answer)
        if answer.verdict != "unsolvable" or not self.board.history:
            return words
        game = replay(opening_of(self.board), self.board.history, "standard")
        return _lines(words, review_loss(game, self.limits).words)

    def _outlook(self) -> str:
        if self.board.is_won():
            return f"You won, in {counted(len(self.board.history), 'move')}."
        if not self.warnings or decide(self.board, self.limits).verdict != "unsolvable":
            return ""
        if not self.board.history:
            return "Warning: this game cannot be won."
        return "Warning: the game can no longer be won. Type undo, or hint for the move that lost it."


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
