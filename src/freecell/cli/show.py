"""Print a board as it was dealt or read: the table on a terminal, and fc-solve's format when piped."""

from argparse import ArgumentParser, Namespace

from freecell.cli._input import add_board, add_moves, load_position
from freecell.cli._output import picture_of, print_json, print_styled
from freecell.cli._status import DONE


def add_arguments(parser: ArgumentParser) -> None:
    add_board(parser, shows_board=True)
    add_moves(parser)
    parser.add_argument("--json", action="store_true", help="print the board as JSON")


def run(args: Namespace) -> int:
    board = load_position(args)
    if args.json:
        print_json(board.to_dict())
    else:
        print_styled(picture_of(board))
    return DONE
