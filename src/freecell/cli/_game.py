"""The game behind `play`: it takes what the player types, and answers in words."""

import os
import random

from freecell._core import Board, Move
from freecell.assist.hints import Hint, find_loss, hint, replayed
from freecell.assist.wording import board_name, steps_of
from freecell.cli._advice import hint_in_words, loss_in_words
from freecell.cli._output import has_symbols
from freecell.errors import InputError
from freecell.formats.cards import COLUMN_NAMES, HOME
from freecell.formats.saved_game import opening_of, save_game
from freecell.formats.solutions.moves import parse_move
from freecell.solver.engine import decide, solve_board
from freecell.solver.numberings import board_named
from freecell.solver.options import Goal, Limits, Rules
from freecell.support.text import counted, quoted

HELP = """\
A move is where from, then where to. Columns are 1-9 and 0, cells are a-g
and i, and home is h. Type one move or several.

  3a      column 3 to cell a
  ah      cell a home
  27      column 2 onto column 7, with as many cards as fit
  84v3    three cards from column 8 to the empty column 4
  x5      a spare to column 5

  undo (u)      take back a move
  redo (r)      play it again; 'redo all' plays all that were taken back
  hint (?)      the next move, or the one that lost the game
  solve         a way to win from here, to follow with redo
  restart       back to the start
  new [DEAL]    another game: that deal, or a winnable one at random
  save FILE     save the game; 'freecell play FILE' resumes it
  save! FILE    save over a file that is already there
  quit (q)      leave

Press Enter to see the table."""
_MOST_STEPS_IN_WORDS = 3
_CLASSIC_DEALS = range(1, 32001)


def random_deal(rules: Rules, limits: Limits) -> Board:
    for board in map(rules.deal, random.sample(_CLASSIC_DEALS, len(_CLASSIC_DEALS))):
        if decide(board, limits).verdict == "solved":
            return board
    raise InputError("found no deal from 1 to 32000 that can be won under these rules; name one")


class Game:
    def __init__(self, board: Board, limits: Limits, *, autoplay: bool, warnings: bool) -> None:
        self.board = board
        self.limits = limits
        self.autoplay = autoplay
        self.warnings = warnings
        self.file: str | None = None  # Where this game was saved, and may be saved again.
        self.saved_moves: list[Move] | None = None
        self.saves_each_move = False
        self.ahead: list[Move] = []  # What redo plays: moves taken back, or a solution.
        self.follows_solution = False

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
                    return HELP
                case "hint" | "?":
                    return self._hint()
                case "save" | "save!":
                    self.save(os.path.expanduser(rest.strip().strip("\"'")), force=command.endswith("!"))
                    return f"Saved to {self.file}."
                case "undo" | "u":
                    words = self._undo()
                case "redo" | "r":
                    words = self._redo(everything=rest.strip().lower() == "all")
                case "solve":
                    return self._solve()
                case "new":
                    return self._new(rest.strip())
                case "restart":
                    words = f"Back at the start. The moves were: {_notation(before) or 'none'}"
                    self.board, self.ahead = opening_of(self.board), before + self.ahead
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
                remark = f"{error}. The moves after it were not played." if moves[i + 1 :] else f"{error}."
                break
            played.append(move)
            # A solution has every move written, so none is made for it.
            if self.follows_solution and self.ahead[:1] == [move]:
                del self.ahead[0]
                continue
            self.ahead, self.follows_solution = [], False
            remark = f"That moved one card; {longer} would have moved the run." if longer else ""
            played += self.board.autoplay() if self.autoplay else []
        return _lines(_in_words(start, played), remark)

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
        while undone[0].target == HOME and self.board.history and self._is_in_mid_turn():
            undone.insert(0, self.board.pop())
        self.ahead = undone + self.ahead
        return f"Took back {_notation(undone)}."

    def _is_in_mid_turn(self) -> bool:
        """Autoplay leaves no safe move, so a position that has one lies in the middle of a turn."""
        return self.autoplay and bool(self.board.copy(history=False).autoplay())

    def _redo(self, everything: bool) -> str:
        if not self.ahead:
            return "There is no move to play again."
        start, played = self.board.copy(history=False), list[Move]()
        while self.ahead and (
            everything or not played or (self.ahead[0].target == HOME and self._is_in_mid_turn())
        ):
            played.append(self.ahead.pop(0))
            self.board.push(played[-1])
        return _in_words(start, played)

    def _solve(self) -> str:
        outcome = solve_board(self.board, Goal(short=True), self.limits)
        if outcome.moves is None:
            return hint_in_words(self.board, Hint(outcome.verdict, None, outcome.limit))
        self.ahead, self.follows_solution = outcome.moves, True
        return _lines(
            f"This wins in {counted(len(self.ahead), 'move')}: {_notation(self.ahead)}",
            "Type redo for each step, or 'redo all'.",
        )

    def _new(self, name: str) -> str:
        rules, left = Rules.of(self.board), self.title()
        board = board_named(name, rules) if name else random_deal(rules, self.limits)
        if board is None:
            raise InputError(f"{quoted(name)} is not a deal such as 617 or shuffle:5")
        # The last game's file stays as it is, and its moves are shown if it has none.
        if self.file and self.saved_moves == self.board.history:
            kept = f"The last game is in {self.file}; this one is not saved yet."
        else:
            kept = f"Left {left}: {_notation(self.board.history)}" if self.board.history else ""
        self.board, self.ahead = board, []
        self.file, self.saved_moves, self.saves_each_move = None, None, False
        return _lines(kept, self.opening_words())

    def _hint(self) -> str:
        answer = hint(self.board, self.limits)
        words = hint_in_words(self.board, answer)
        if answer.verdict != "unsolvable" or not self.board.history:
            return words
        game = replayed(self.board)
        return _lines(words, loss_in_words(game, find_loss(game, self.limits)))

    def _outlook(self) -> str:
        if self.board.is_won():
            return f"You won, in {counted(len(self.board.history), 'move')}."
        if not self.warnings or decide(self.board, self.limits).verdict != "unsolvable":
            return ""
        if not self.board.history:
            return "Warning: this game cannot be won."
        return "Warning: the game can no longer be won. Type undo, or hint to see why."


def _in_words(start: Board, moves: list[Move]) -> str:
    steps = list(steps_of(start, moves, has_symbols()))
    if len(steps) > _MOST_STEPS_IN_WORDS:
        return f"Played {counted(len(moves), 'move')}."
    return _lines(*(f"{step.words}." for step in steps))


def _notation(moves: list[Move]) -> str:
    return " ".join(map(str, moves))


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
