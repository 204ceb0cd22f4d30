"""`freecell-fc-solve`: answers the command line of Freecell Solver, as PySolFC runs it for its hints."""

import re
import sys
from collections.abc import Sequence

from freecell import __version__
from freecell._core import Board
from freecell.cli import run_program
from freecell.cli._fc_solve_options import Request, read_request
from freecell.cli._input import read_bytes
from freecell.cli._status import DONE
from freecell.errors import BoardError
from freecell.formats.boards import parse_board
from freecell.formats.fc_solve_output import solution_lines
from freecell.formats.source import clean_text
from freecell.solver.engine import solve_board
from freecell.solver.options import Goal, Limits

# PySolFC looks at how these begin. The version is that of the fc-solve whose command line this follows.
_VERSION = f"fc-solve version 5.0.0, as imitated by freecell-fc-solve of freecell {__version__}"
_HELP = """\
fc-solve [options] [board_file]

This is freecell-fc-solve, which solves a board with freecell and answers as Freecell Solver would.
With no file, or -, the board is read from standard input.

rules     -g NAME, --freecells-num N, --stacks-num N, --decks-num 1,
          --sequences-are-built-by alternate_color|suit, --sequence-move limited|unlimited,
          --empty-stacks-filled-by all|kings
limits    -mi N, -mss N: the positions that the search may store
output    -m, -sam, -sn, -snx, -p, -t

Options that only steer Freecell Solver's search are accepted, and have no effect."""
_VERDICTS = {
    "solved": "This game is solveable.",
    "unsolvable": "I could not solve this game.",
    "unknown": "Iterations count exceeded.",
}


def main(argv: Sequence[str] | None = None) -> int:
    # Bad input gives status 2. PySolFC would take 1 to mean that there is no solver.
    return run_program(_run, argv, "freecell-fc-solve")


def _run(argv: Sequence[str]) -> int:
    if "--version" in argv or any(word == "-h" or word.startswith("--help") for word in argv):
        print(_VERSION if "--version" in argv else _HELP)
        return DONE
    request = read_request(argv)
    board = _load_board(request)
    outcome = solve_board(board, Goal(short=True), Limits(request.max_states))
    lines = [] if outcome.moves is None else [*solution_lines(board, outcome.moves, request.style)]
    lines += [
        _VERDICTS[outcome.verdict],
        f"Total number of states checked is {outcome.states}.",
        f"This scan generated {outcome.states} states.",
    ]
    sys.stdout.write("\n".join(lines) + "\n")
    return DONE


def _load_board(request: Request) -> Board:
    text = clean_text(read_bytes(request.file), BoardError)
    if re.search(r"<\w{2,3}>", text):
        raise BoardError("freecell has no games with face-down cards")
    # With no such line nothing is home, so a card that is missing is a fault.
    if not re.search(r"^\s*Found\w*:", text, re.MULTILINE):
        text = f"Founds:\n{text}"
    return parse_board(text, request.game, cells=request.cells, columns=request.columns, layout="columns")
