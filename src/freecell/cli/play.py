"""Play in the terminal. Type moves such as 3a or 27, or 'help'."""

import os
import random
import shlex
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from freecell.assist.finding import CLASSIC_DEALS, find_deals
from freecell.assist.wording import unusual_rules
from freecell.cli._arguments import add_limits, limits_of, rules_of
from freecell.cli._game import Game
from freecell.cli._input import add_board, add_moves, is_saved_game, load_board, load_game
from freecell.cli._output import has_colour, table_of
from freecell.cli._status import DONE
from freecell.errors import InputError
from freecell.formats.saved_game import opening_of
from freecell.support.numbers import is_number

_MAX_STATES = 1_000_000
_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def add_arguments(parser: ArgumentParser) -> None:
    add_board(parser, optional=True)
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
        deal = next(find_deals([CLASSIC_DEALS], None, random.getrandbits(32), rules, limits), None)
        if deal is None:
            raise InputError("found no deal from 1 to 32000 that can be won under these rules; name one")
        args.board = str(deal)
    board = load_game(load_board(args), args).board
    game = Game(board, limits, autoplay=not args.no_autoplay, warnings=not args.no_warnings)
    if not is_number(args.board) and is_saved_game(args.board):
        game.file, game.saved_moves = args.board, board.history if args.moves is None else None
    if args.save is not None:
        game.save(args.save)
        game.saves_each_move = True
    try:
        _converse(game)
    finally:
        if not game.board.is_won():
            print(_how_to_resume(game, args))
    return DONE


def _converse(game: Game) -> None:
    if sys.stdin.isatty():
        # Importing it gives `input` its line editing and history.
        with suppress(ImportError):
            import readline  # noqa: F401
    message = game.opening_words()
    while True:
        print(f"{_CLEAR_SCREEN if has_colour() else ''}{game.title()}\n\n{table_of(game.board)}\n")
        if message:
            print(message)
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


def _how_to_resume(game: Game, args: Namespace) -> str:
    """A command that carries on from here, so that leaving never loses a game."""
    if game.file and game.saved_moves == game.board.history:
        words = [_as_argument(game.file)]
    else:
        start = opening_of(game.board)
        words = [str(start.deal_number or _as_argument(args.board))]
        words += [word for name, value in unusual_rules(start).items() for word in (f"--{name}", str(value))]
        words += ["--layout", args.layout] * bool(args.layout)
        words += ["--moves", " ".join(map(str, game.board.history))] * bool(game.board.history)
    return f"To carry on: {shlex.join(['freecell', 'play', *words])}"


def _as_argument(path: str) -> str:
    """A file's name, spelt so that it is not taken for a deal or an option."""
    return os.path.join(".", path) if is_number(path) or path.startswith("-") else path
