"""Replay a solution: ours, fc-solve's, a planner's, or a published one that leaves out automatic moves.

Exit status: 0 if it wins, 1 if a move is illegal or the game is left unfinished. With --all, 0 if all win.
With --certificate, 0 if it proves the board lost, and 1 if not.
"""

from argparse import ArgumentParser, Namespace

from freecell.cli._input import add_board, add_convention, load_board, load_moves
from freecell.cli._output import picture_of, print_json, print_styled
from freecell.cli._status import DONE, NO
from freecell.errors import InputError
from freecell.formats.solutions.conventions import Replay, replay
from freecell.support.text import counted


def add_arguments(parser: ArgumentParser) -> None:
    # With nargs="?", argparse would not find these two after an option.
    add_board(parser).required = False
    parser.usage = "%(prog)s [options] BOARD SOLUTION\n       %(prog)s [options] --all FILE"
    parser.usage += "\n       %(prog)s [options] BOARD --certificate FILE"
    solution = parser.add_argument(
        "solution", metavar="SOLUTION", help="a file, - for standard input, or the moves in quotes"
    )
    solution.required = False
    parser.add_argument(
        "--all", action="store_true", help="check every solution in FILE, a catalogue or a results file"
    )
    parser.add_argument("--certificate", metavar="FILE", help="check that FILE proves the board lost")
    parser.add_argument("--max-memory", metavar="SIZE", help="the most memory for that, such as 500MB")
    add_convention(parser)
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def run(args: Namespace) -> int:
    if args.board is None:
        wanted = "the FILE that --all should check" if args.all else "a BOARD and its SOLUTION, or --all FILE"
        raise InputError(f"give {wanted} (see freecell verify --help)")
    if args.certificate is not None:
        from freecell.cli._verify_certificate import verify_certificate

        return verify_certificate(args)
    if args.all:
        from freecell.cli._verify_all import verify_all

        return verify_all(args)
    if args.solution is None:
        raise InputError("give the SOLUTION after the BOARD, or --all FILE (see freecell verify --help)")
    board = load_board(args)
    game = replay(board, load_moves(args.solution, board, args), args.convention)
    if args.json:
        print_json(
            {
                "outcome": game.outcome,
                "convention": game.convention.name,
                "played": game.played,
                "reason": game.fault,
                "surplus": game.surplus,
                "moves": " ".join(map(str, game.board.history)),
                "board": game.board.to_dict(),
            }
        )
    else:
        print(_outcome(game))
        print(f"Convention: {game.convention.name} ({game.convention.description}).")
        if not game.won:
            print(f"\nThe board {'before that move' if game.fault else 'at the end'}:")
            print_styled(picture_of(game.board))
    return DONE if game.won else NO


def _outcome(game: Replay) -> str:
    if game.fault:
        return f"Wrong at {game.failure}."
    if not game.won:
        return f"Unfinished: no move is illegal, but {game.failure}."
    automatic = len(game.board.history) - game.played
    more = f", with {automatic} more made automatically" if automatic else ""
    remark = f" It lists {counted(game.surplus, 'move')} more, after the win." if game.surplus else ""
    return f"The solution wins in {counted(game.played, 'move')}{more}.{remark}"
