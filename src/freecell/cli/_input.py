"""The BOARD and the moves that a command is given: a number, a file, or standard input."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from freecell._core import Board
from freecell.cli._arguments import add_rules, rules_of
from freecell.cli._output import note
from freecell.errors import InputError
from freecell.solver.numberings import board_named
from freecell.support.system import END_OF_INPUT, cause_of
from freecell.support.text import one_line, quoted

if TYPE_CHECKING:
    from freecell.formats.solutions.conventions import Replay
    from freecell.formats.solutions.moves import Written


def add_board(parser: ArgumentParser, *, optional: bool = False, shows_board: bool = False) -> None:
    """Add BOARD, with the options that say how to read it."""
    parser.set_defaults(shows_board=shows_board, inferred=None)
    parser.add_argument(
        "board",
        metavar="BOARD",
        nargs="?" if optional else None,
        help="a deal such as 617, shuffle:5 or pysol:146692, a board's file or a saved game"
        + (" (default: a winnable deal at random)" if optional else ", or - for standard input"),
    )
    parser.add_argument(
        "--layout",
        choices=("rows", "columns"),
        help="what the lines of the board's file are, if they could be either",
    )
    add_rules(parser)


def add_moves(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--moves",
        metavar="MOVES",
        help="the moves played so far: in quotes, in a file, or - for standard input",
    )
    add_convention(parser)


def add_convention(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--convention",
        metavar="NAME",
        help="how the moves are written: standard has them all, microsoft leaves out the automatic ones, and "
        "docs/solving.md lists more (default: whichever fits)",
    )


def load_board(args: Namespace) -> Board:
    """The board that BOARD names. That of a saved game has its moves played."""
    try:
        if board := board_named(args.board, rules_of(args)):
            return board
    except InputError as error:
        if not (args.board.isdigit() and 10 < len(args.board) <= 20):
            raise
        raise InputError(f"{error}; if this is a game of PySolFC, write pysol:{args.board}") from None
    if args.board != "-" and not os.path.lexists(args.board):
        raise InputError(f"{quoted(args.board, 200)} is not a deal number, and there is no such file")
    data = read_bytes(args.board)
    with _naming(args.board):
        saved = _saved_game(data)
        if saved is None:
            return _parsed(data, args)
        from freecell.solver.api import board_from

        return board_from(saved, args.game, args.cells, args.columns)


def _parsed(data: bytes, args: Namespace) -> Board:
    """A verdict is only as good as the board, so whatever was inferred is shown, on standard error."""
    from freecell.formats.boards import read_board

    board, inferred = read_board(data, args.game, cells=args.cells, columns=args.columns, layout=args.layout)
    if inferred:
        args.inferred = f"Reading {_name(args.board)}, freecell inferred that {'; '.join(inferred)}"
        note(f"{args.inferred}." if args.shows_board else f"{args.inferred}:\n{board}\n")
    return board


def is_saved_game(path: str) -> bool:
    return os.path.isfile(path) and _saved_game(read_bytes(path)) is not None


def _saved_game(data: bytes) -> Board | None:
    from freecell.formats.saved_game import restore_game
    from freecell.formats.source import clean_text, parse_json

    return restore_game(parse_json(clean_text(data, InputError), InputError))


def load_moves(source: str, board: Board, args: Namespace) -> "list[Written]":
    """The moves in a file, on standard input, or in the argument itself."""
    from freecell.formats.solutions.moves import MAX_CATALOGUE_SIZE, parse_moves

    if source == "-" == args.board:
        raise InputError("the board and the moves cannot both come from standard input")
    if source == "-" or os.path.lexists(source):
        data = read_bytes(source, MAX_CATALOGUE_SIZE)
        with _naming(source):
            return parse_moves(data, board)
    if "/" in source or os.path.splitext(source)[1][1:].isalpha():
        raise InputError(f"there is no file {quoted(source, 200)}")
    try:
        return parse_moves(source, board)
    except InputError as error:
        cause = str(error).removeprefix("line 1: ")
        raise InputError(f"there is no file {quoted(source)}, and {cause}") from None


def load_position(args: Namespace) -> Board:
    """The board that BOARD names, after any --moves."""
    board = load_board(args)
    return board if args.moves is None else load_game(board, args).board


def load_game(board: Board, args: Namespace) -> "Replay":
    """The game so far: the moves that a saved game brought with it, or those of --moves in their place."""
    from freecell.formats.saved_game import opening_of
    from freecell.formats.solutions.conventions import replay

    if args.moves is None:
        return replay(opening_of(board), board.history, "standard")
    game = replay(opening_of(board), load_moves(args.moves, opening_of(board), args), args.convention)
    if game.fault:
        raise InputError(f"move {game.played + 1} of --moves: {game.fault}")
    return game


def read_bytes(path: str, most: int | None = None) -> bytes:
    """A file's bytes; of one that is too large, just enough for the reader to refuse it."""
    from freecell.formats.source import MAX_SIZE

    try:
        if path != "-":
            with open(path, "rb") as file:
                return file.read((most or MAX_SIZE) + 1)
        if sys.stdin is None:
            raise InputError("standard input is closed")
        if sys.stdin.isatty():
            note(f"Type or paste, then press {END_OF_INPUT} on a line of its own.")
        return sys.stdin.buffer.read((most or MAX_SIZE) + 1)
    except OSError as error:
        raise InputError(f"cannot read {quoted(path, 200)}: {cause_of(error)}") from None


@contextmanager
def _naming(path: str) -> Iterator[None]:
    """Put the name of the file before any complaint about it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{_name(path)}: {error}") from None


def _name(path: str) -> str:
    return "standard input" if path == "-" else one_line(path)
