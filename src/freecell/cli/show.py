"""Print a board as it was dealt or read: the table on a terminal, and fc-solve's format when piped.

BOARD may also be a list of deals, such as 1-3 or shuffle:1-5.
"""

import os
import re
from argparse import ArgumentParser, Namespace

from freecell.cli._arguments import rules_of
from freecell.cli._input import add_board, add_moves, load_position
from freecell.cli._output import picture_of, print_json, print_styled
from freecell.cli._status import DONE
from freecell.errors import InputError
from freecell.support.numbers import is_number


def add_arguments(parser: ArgumentParser) -> None:
    add_board(parser, shows_board=True)
    add_moves(parser)
    parser.add_argument("--json", action="store_true", help="print the board as JSON")
    parser.add_argument("--pddl", action="store_true", help="print the board as a planning task")


def run(args: Namespace) -> int:
    if args.json and args.pddl:
        raise InputError("--json cannot go with --pddl")
    if _is_list(args.board):
        _show_each(args)
    elif args.json:
        print_json(load_position(args).to_dict())
    elif args.pddl:
        from freecell.formats.planning import task_text

        print(task_text(load_position(args)), end="")
    else:
        print_styled(picture_of(load_position(args)))
    return DONE


def _is_list(text: str) -> bool:
    has_several = re.match(r"(?:#|ms|shuffle:|pysol:)?[0-9]+[-–,; ].*[0-9]$", text)
    return bool(has_several) and not (is_number(text) or os.path.lexists(text))


def _show_each(args: Namespace) -> None:
    from freecell.analysis.inputs.grid import Grid
    from freecell.analysis.inputs.sources import deals_from

    if args.pddl or args.moves is not None:
        raise InputError("--pddl and --moves are for one board, not for a list of deals")
    for i, (name, board) in enumerate(deals_from(args.board, Grid(*rules_of(args))).boards()):
        if args.json:
            label = {"deal": int(name)} if name.isdigit() else {"name": name}
            print_json(label | {"game": board.game} | board.to_dict())
        else:
            print(f"\nDeal {name}" if i else f"Deal {name}")
            print_styled(picture_of(board))
