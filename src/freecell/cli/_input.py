"""The BOARD and the moves that a command is given: a number, a file, or standard input."""

from __future__ import annotations

import os
import sys
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from freecell._core import Board
from freecell.cli._arguments import add_rules, rules_of
from freecell.cli._output import note
from freecell.errors import InputError
from freecell.solver.numberings import board_named
from freecell.support.system import END_OF_INPUT, cause_of
from freecell.support.text import one_line, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from freecell.formats.solutions.conventions import Replay
    from freecell.formats.solutions.moves import Written


def add_board(
    parser: ArgumentParser, *, optional: bool = False, default: str | None = None, shows_board: bool = False
) -> Action:
    """Add BOARD, with the options that say how to read it. `default` says what an absent one means."""
    parser.set_defaults(shows_board=shows_board, inferred=None, task=None)
    board = parser.add_argument(
        "board",
        metavar="BOARD",
        nargs="?" if optional else None,
        help="a deal such as 617, shuffle:5 or pysol:146692, a board's file, a saved game or a planning task"
        + (f" (default: {default})" if default else ", or - for standard input"),
    )
    parser.add_argument(
        "--layout",
        choices=("rows", "columns"),
        help="what the lines of the board's file are, if they could be either",
    )
    add_rules(parser)
    return board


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
    return _read_board(args)


def _read_board(args: Namespace) -> Board:
    """A verdict is only as good as the board, so whatever was inferred is shown, on standard error."""
    from freecell.formats.boards import read_board
    from freecell.formats.planning import is_pddl, read_task
    from freecell.formats.source import MAX_SIZE, clean_text

    with _opened(args.board) as file:
        data = file.read(MAX_SIZE + 1)
        board, inferred = read_board(
            data, args.game, cells=args.cells, columns=args.columns, ranks=args.ranks, layout=args.layout
        )
    if is_pddl(text := clean_text(data, InputError)):
        args.task = read_task(text)
    if inferred:
        args.inferred = f"Reading {_name(args.board)}, freecell inferred that {'; '.join(inferred)}"
        note(f"{args.inferred}." if args.shows_board else f"{args.inferred}:\n{board}\n")
    return board


def is_saved_game(path: str) -> bool:
    from freecell.formats.saved_game import restore_game
    from freecell.formats.source import clean_text, parse_json

    if not os.path.isfile(path):
        return False
    return restore_game(parse_json(clean_text(read_bytes(path), InputError), InputError)) is not None


def load_moves(source: str, board: Board, args: Namespace) -> Sequence[Written]:
    """The moves in a file, on standard input, or in the argument itself."""
    from freecell.formats.solutions.moves import parse_moves

    if source == "-" == args.board:
        raise InputError("the board and the moves cannot both come from standard input")
    if source == "-" or os.path.lexists(source):
        with _opened(source) as file:
            return parse_moves(file, board, task=args.task)
    if "/" in source or os.path.splitext(source)[1][1:].isalpha():
        raise InputError(f"there is no file {quoted(source, 200)}")
    try:
        return parse_moves(source, board, task=args.task)
    except InputError as error:
        cause = str(error).removeprefix("line 1: ")
        raise InputError(f"there is no file {quoted(source)}, and {cause}") from None


def load_position(args: Namespace) -> Board:
    """The board that BOARD names, after any --moves."""
    board = load_board(args)
    return board if args.moves is None else load_game(board, args).board


def load_game(board: Board, args: Namespace) -> Replay:
    """The game so far: the moves that a saved game brought with it, or those of --moves in their place."""
    from freecell.formats.saved_game import opening_of
    from freecell.formats.solutions.conventions import replay

    if args.moves is None:
        return replay(opening_of(board), board.history, "standard")
    game = replay(opening_of(board), load_moves(args.moves, opening_of(board), args), args.convention)
    if game.fault:
        raise InputError(f"move {game.played + 1} of --moves: {game.fault}")
    return game


def read_bytes(path: str) -> bytes:
    """A file's bytes; of one that is too large, just enough for the reader to refuse it."""
    from freecell.formats.source import MAX_SIZE

    with _opened(path) as file:
        return file.read(MAX_SIZE + 1)


@contextmanager
def _opened(path: str) -> Iterator[BinaryIO]:
    """Any complaint about what the file holds begins with its name."""
    if path == "-" and sys.stdin is None:
        raise InputError("standard input is closed")
    if path == "-" and sys.stdin.isatty():
        note(f"Type or paste, then press {END_OF_INPUT} on a line of its own.")
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot read {quoted(path, 200)}: {cause_of(error)}") from None
    except InputError as error:
        raise InputError(f"{_name(path)}: {error}") from None


def _name(path: str) -> str:
    return "standard input" if path == "-" else one_line(path)
