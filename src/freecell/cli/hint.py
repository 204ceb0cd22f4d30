"""Say whether a board can still be won, and give the next move, or the move that lost the game.

Exit status: 0 if it can be won, 1 if it cannot, 3 if a limit ended the search.
"""

from argparse import ArgumentParser, Namespace

from freecell.assist.hints import find_loss, hint, rate_moves
from freecell.cli._advice import hint_in_words, loss_in_words, ratings_in_words
from freecell.cli._arguments import add_limits, limits_of
from freecell.cli._input import add_board, add_moves, load_board, load_game
from freecell.cli._output import print_json
from freecell.cli._status import OF_VERDICT


def add_arguments(parser: ArgumentParser) -> None:
    add_board(parser)
    add_moves(parser)
    parser.add_argument("--all", action="store_true", help="say of each legal move whether it can still win")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
    add_limits(parser)


def run(args: Namespace) -> int:
    game, limits = load_game(load_board(args), args), limits_of(args)
    answer = hint(game.board, limits)
    loss = find_loss(game, limits) if answer.verdict == "unsolvable" and game.played else None
    ratings = rate_moves(game.board, limits) if args.all else None
    if args.json:
        better = loss.better_move if loss else None
        fields: dict[str, object] = {
            "verdict": answer.verdict,
            "move": str(answer.move) if answer.move else None,
            "limit": answer.limit,
            "convention": game.convention.name,
            "losing_move": loss.losing_move if loss else None,
            "better_move": str(better) if better else None,
        }
        if ratings is not None:
            fields["moves"] = {str(move): verdict for move, verdict in ratings.items()}
        print_json(fields)
    else:
        print(hint_in_words(game.board, answer))
        if loss:
            print(loss_in_words(game, loss))
        if ratings is not None and not game.board.is_won():
            print(ratings_in_words(game.board, ratings))
        if game.convention.name != "standard":
            print(f"Convention: {game.convention.name} ({game.convention.description}).")
    return OF_VERDICT[answer.verdict]
