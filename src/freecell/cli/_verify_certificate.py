"""`verify BOARD --certificate FILE`."""

import sys
from argparse import Namespace
from contextlib import nullcontext

from freecell.assist.wording import board_name
from freecell.cli._input import load_board
from freecell.cli._output import print_json
from freecell.cli._status import DONE, NO
from freecell.errors import InputError
from freecell.solver.certificate_checker import NotAProofError, check_file
from freecell.solver.options import Limits
from freecell.solver.solver_pool import memory_for


def verify_certificate(args: Namespace) -> int:
    path = args.certificate
    if args.solution is not None or args.all:
        raise InputError("--certificate cannot go with a SOLUTION or --all")
    if path == "-" == args.board:
        raise InputError("only one of the board and the certificate can come from standard input")
    board, memory = load_board(args), memory_for(Limits.checked(max_memory=args.max_memory))
    entries = reason = None
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            entries = check_file(board, file, memory)
    except NotAProofError as error:
        reason = str(error)
    except (InputError, OSError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    if args.json:
        print_json({"certified": reason is None, "entries": entries, "reason": reason})
    elif entries is None:
        print(f"The certificate does not prove this board lost: {reason}.")
    else:
        print(f"{board_name(board)} is unsolvable: the certificate proves it (entries: {entries:,}).")
    return NO if reason else DONE
