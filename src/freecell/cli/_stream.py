"""`solve --stream`: one request a line on standard input, and one line of JSON for each."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from freecell._core import Board
from freecell.cli._arguments import goal_of, limits_of, rules_of
from freecell.cli._status import DONE
from freecell.errors import FreeCellError, InputError
from freecell.solver.engine import solve_board
from freecell.solver.numberings import checked_name, deal_of
from freecell.solver.result_json import json_of

_LONGEST_REQUEST = 65_536
_FOR_ONE_BOARD = ("board", "moves", "format", "html", "certificate", "plan")


def serve(args: Namespace) -> int:
    for name in _FOR_ONE_BOARD:
        if getattr(args, name, None) is not None:
            raise InputError(f"--stream cannot go with {'a BOARD' if name == 'board' else '--' + name}")
    rules, goal, limits = rules_of(args), goal_of(args), limits_of(args)
    for line in _requests():
        try:
            if len(line) > _LONGEST_REQUEST:
                raise InputError(f"a request may have at most {_LONGEST_REQUEST:,} bytes")
            text = line.decode("utf-8-sig", "replace").strip()
            if text.startswith("{"):
                board = Board.parse(text, args.game, cells=args.cells, columns=args.columns, ranks=args.ranks)
            else:
                board = deal_of(*checked_name(text), rules)
            answer = json_of(board, solve_board(board, goal, limits), args.cards)
        except FreeCellError as error:
            answer = {"error": str(error)}
        sys.stdout.write(json.dumps(answer) + "\n")
        sys.stdout.flush()
    return DONE


def _requests() -> Iterator[bytes]:
    """Each line; of one that is too long, just enough to refuse it."""
    if sys.stdin is None:
        raise InputError("standard input is closed")
    while line := sys.stdin.buffer.readline(_LONGEST_REQUEST + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(_LONGEST_REQUEST)
