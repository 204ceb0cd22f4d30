"""`freecell-fc-solve`: answers the command line of Freecell Solver, as PySolFC runs it for its hints."""

import os
import re
import sys
from collections.abc import Iterator, Sequence

from freecell import Board, Move, __version__, solve
from freecell.cli import run_program
from freecell.cli._fc_solve_options import Request, UnsupportedError, read_request
from freecell.cli._input import read_bytes
from freecell.cli._output import note
from freecell.cli._status import DONE
from freecell.errors import BoardError
from freecell.formats.fc_solve_output import solution_lines, trace_lines
from freecell.formats.source import clean_text
from freecell.support.text import one_line

# The shell's status for a missing program, for which PySolFC says "Solver not found in the PATH".
_NOT_FOUND = 127
# The programs that a request has passed through. One of them may be a script that runs us again.
_TRIED = "FREECELL_FC_SOLVE_TRIED"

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
output    -m, -sam, -sn, -snx, -p, -t, -hoi, -i, -s, -pi

--reset drops the options before it. Those that only steer Freecell Solver's search have no effect.
Other options and other rules are handed to the next fc-solve on the PATH."""
_VERDICTS = {
    "solved": "This game is solveable.",
    "unsolvable": "I could not solve this game.",
    "unknown": "Iterations count exceeded.",
}


def main(argv: Sequence[str] | None = None) -> int:
    return run_program(_run, argv, "freecell-fc-solve")


def _run(argv: Sequence[str]) -> int:
    if "--version" in argv:
        print(_VERSION)
        return DONE
    if any(word == "-h" or word.startswith("--help") for word in argv):
        print(_HELP)
        return DONE
    try:
        request = read_request(argv)
    except UnsupportedError as error:
        return _hand_over(argv, str(error))
    data = read_bytes(request.file)
    if re.search(rb"<\w{2,3}>", data):
        return _hand_over(argv, "freecell has no games with face-down cards", data)
    print("\n".join(_answer(_board_of(data, request), request)))
    return DONE


def _board_of(data: bytes, request: Request) -> Board:
    text = clean_text(data, BoardError)
    # To fc-solve every line without a label is a column, so the cells and foundations are not in doubt.
    for label, empty in (("Found", "Founds: H-0"), ("FC|Freecell", "Freecells: -")):
        if not re.search(rf"^[ \t]*(?:{label})\w*:", text, re.MULTILINE):
            text = f"{empty}\n{text}"
    return Board.parse(text, request.game, cells=request.cells, columns=request.columns, layout="columns")


def _answer(board: Board, request: Request) -> Iterator[str]:
    style = request.style
    result = solve(board, short=True, max_states=request.max_states)
    if style.trace:
        yield from trace_lines(board, style)
    if result.moves is not None:
        yield from solution_lines(board, result.moves, style)
    elif result.verdict == "unknown" and style.hint:
        yield from solution_lines(board, _guess(board), style)
    yield _VERDICTS[result.verdict]
    yield f"Total number of states checked is {result.states}."
    yield f"This scan generated {result.states} states."


def _guess(board: Board) -> list[Move]:
    """The move, with its safe autoplay, that leaves the most cards home and then the most cells free."""
    outcomes = []
    for move in board.legal_moves(distinct=True):
        after = board.copy(history=False)
        after.push(move)
        after.autoplay()
        outcomes.append(after)
    best = max(
        outcomes, key=lambda after: (sum(after.foundations.values()), after.cells.count(None)), default=board
    )
    return best.history


def _hand_over(argv: Sequence[str], cause: str, board: bytes | None = None) -> int:
    """Let the next fc-solve on the PATH answer. `board` is its input, if we have read that already."""
    import shutil
    import subprocess

    tried = [*os.environ.get(_TRIED, "").split(os.pathsep), os.path.realpath(sys.argv[0])]
    for folder in os.get_exec_path():
        program = shutil.which("fc-solve", path=folder)
        if program and os.path.realpath(program) not in tried:
            environment = os.environ | {_TRIED: os.pathsep.join([*tried, os.path.realpath(program)])}
            return subprocess.run([program, *argv], input=board, env=environment).returncode
    note(f"freecell-fc-solve: {one_line(cause)}, and there is no other fc-solve on the PATH")
    return _NOT_FOUND
