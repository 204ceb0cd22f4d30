"""Replay a solution: ours, fc-solve's, or one that leaves out automatic moves, as people publish them.

Exit status: 0 if it wins, 1 if a move is illegal or the game is left unfinished.
"""

from argparse import ArgumentParser, Namespace

from freecell.assist.verifying import Replay, replay
from freecell.cli._input import add_board, add_convention, load_board, load_moves
from freecell.cli._output import picture_of, print_json
from freecell.cli._status import DONE, NO
from freecell.formats.cards import DECK
from freecell.support.text import counted


def add_arguments(parser: ArgumentParser) -> None:
    add_board(parser)
    parser.add_argument(
        "solution", metavar="SOLUTION", help="a file, - for standard input, or the moves in quotes"
    )
    add_convention(parser)
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def run(args: Namespace) -> int:
    game = replay(load_board(args), load_moves(args.solution, args), args.convention)
    if args.json:
        print_json(
            {
                "outcome": "won" if game.won else "illegal" if game.fault else "unfinished",
                "convention": game.convention.name,
                "played": game.played,
                "reason": game.fault,
                "moves": " ".join(map(str, game.board.history)),
                "board": game.board.to_dict(),
            }
        )
    else:
        print(_outcome(game))
        print(f"Convention: {game.convention.name} ({game.convention.description}).")
        if not game.won:
            print(
                f"\nThe board {'before that move' if game.fault else 'at the end'}:\n{picture_of(game.board)}"
            )
    return DONE if game.won else NO


def _outcome(game: Replay) -> str:
    moves, automatic = counted(game.played, "move"), len(game.board.history) - game.played
    if game.fault:
        return f"Wrong at move {game.played + 1}: {game.fault}."
    if game.won:
        return (
            f"The solution wins in {moves}{f', with {automatic} more made automatically' * bool(automatic)}."
        )
    left = len(DECK) - sum(game.board.foundations.values())
    return (
        f"Unfinished: no move is illegal, but the game stops after {moves} with {counted(left, 'card')} out."
    )
