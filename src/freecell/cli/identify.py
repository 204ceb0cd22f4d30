"""Print the number of the deal that has an opening layout, from among all 8,589,934,591.

Exit status: 0 if there is one, 1 if there is none.
"""

from argparse import ArgumentParser, Namespace

from freecell._core import identify, is_opening
from freecell.cli._input import add_board, load_board
from freecell.cli._output import note, print_json
from freecell.cli._status import DONE, NO
from freecell.formats.saved_game import opening_of


def add_arguments(parser: ArgumentParser) -> None:
    add_board(parser)
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")


def run(args: Namespace) -> int:
    board = opening_of(load_board(args))
    number = identify(board)
    if args.json:
        print_json({"deal": number})
    elif number:
        print(number)
    if number:
        return DONE
    if is_opening(board):
        note("No numbered deal has this layout. It may come from a program that shuffles in its own way.")
    else:
        note(f"No match: this is not an opening layout of {board.game}. Give the board as it was dealt.")
    return NO
