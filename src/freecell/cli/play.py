"""Play in the terminal. Type moves such as 3a or 27, or 'help'."""

import os
import shutil
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from freecell.assist.wording import unusual_rules
from freecell.cli._arguments import add_limits, limits_of, rules_of
from freecell.cli._game import HELP, Game, random_deal
from freecell.cli._input import add_board, add_moves, is_saved_game, load_board, load_game
from freecell.cli._output import has_colour, print_styled, table_of
from freecell.cli._status import DONE
from freecell.errors import InputError
from freecell.formats.saved_game import opening_of
from freecell.solver.numberings import split_name
from freecell.support.numbers import is_number
from freecell.support.system import shell_line
from freecell.support.text import inert

_MAX_STATES = 1_000_000
_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def add_arguments(parser: ArgumentParser) -> None:
    add_board(parser, optional=True, default="a winnable deal at random")
    parser.add_argument("--save", metavar="FILE", help="save after every move; 'freecell play FILE' resumes")
    parser.add_argument("--no-autoplay", action="store_true", help="leave the safe moves home to you")
    parser.add_argument("--no-warnings", action="store_true", help="do not say when the game is lost")
    add_moves(parser)
    add_limits(parser, states=f"{_MAX_STATES:,}")


def run(args: Namespace) -> int:
    if "-" in (args.board, args.moves):
        raise InputError("play needs standard input for your moves, so give it a file")
    rules, limits = rules_of(args), limits_of(args, _MAX_STATES)
    if args.board is None:
        args.board = str(random_deal(rules, limits).deal_number)
    board = load_game(load_board(args), args).board
    game = Game(board, limits, autoplay=not args.no_autoplay, warnings=not args.no_warnings)
    if not _could_be_a_deal(args.board) and is_saved_game(args.board):
        game.file, game.saved_moves = args.board, board.history if args.moves is None else None
    if args.save is not None:
        game.save(args.save)
        game.saves_each_move = True
    try:
        _converse(game, args.inferred)
    finally:
        if not game.board.is_won():
            print(_how_to_resume(game, args))
    return DONE


def _converse(game: Game, inferred: str | None) -> None:
    if sys.stdin.isatty():
        # Importing it gives `input` its line editing and history.
        with suppress(ImportError):
            import readline  # noqa: F401
    # Clearing the screen hides what was said as the board was read.
    message = f"{inferred}.\n{game.opening_words()}" if inferred and has_colour() else game.opening_words()
    clear = _CLEAR_SCREEN if has_colour() else ""
    while True:
        print_styled(clear + (HELP if message == HELP else _screen(game, message)))
        if game.board.is_won():
            return
        try:
            line = input("> ")
        except EOFError:
            print()
            return
        except UnicodeDecodeError:
            line = "?!"
        if line.strip().lower() in ("q", "quit", "exit"):
            return
        message = game.obey(line)


def _screen(game: Game, message: str) -> str:
    """The table, and under it the message, wrapped between words."""
    width, height = shutil.get_terminal_size()
    said = [
        part
        for line in inert(message).splitlines()
        for part in textwrap.wrap(line, max(width - 1, 20), break_long_words=False, break_on_hyphens=False)
    ]
    lines = [game.title(), "", *table_of(game.board).split("\n"), "", *said]
    # One more line holds the prompt.
    return "\n".join(filter(None, lines) if len(lines) >= height and sys.stdout.isatty() else lines)


def _how_to_resume(game: Game, args: Namespace) -> str:
    """A command that carries on from here, so that leaving never loses a game."""
    if game.file and game.saved_moves == game.board.history:
        words = [_as_argument(game.file)]
    else:
        start = opening_of(game.board)
        words = [str(start.deal_number or start._name or _as_argument(args.board))]
        words += [word for name, value in unusual_rules(start).items() for word in (f"--{name}", str(value))]
        if args.layout:
            words += ["--layout", args.layout]
        if game.board.history:
            words += ["--moves", " ".join(map(str, game.board.history))]
    if line := shell_line(["freecell", "play", *words]):
        return f"To carry on: {line}"
    return "\n  ".join(["To carry on, give freecell play these arguments, quoted for your shell:", *words])


def _as_argument(path: str) -> str:
    """A file's name, spelt so that it is not taken for a deal or an option."""
    return os.path.join(".", path) if _could_be_a_deal(path) or path.startswith("-") else path


def _could_be_a_deal(text: str) -> bool:
    return is_number(split_name(text)[1])
