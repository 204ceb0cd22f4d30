"""Say whether a board can still be won, and give the next move, or the move that lost the game.

Exit status: 0 if it can be won, 1 if it cannot, 3 if a limit ended the search.
"""

from argparse import ArgumentParser, Namespace

from freecell.assist.hints import hint, rate_moves
from freecell.cli._advice import hint_in_words, ratings_in_words, review_loss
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
    review = review_loss(game, limits) if answer.verdict == "unsolvable" and game.played else None
    ratings = rate_moves(game.board, limits) if args.all else None
    if args.json:
        print_json(
            {
                "verdict": answer.verdict,
                "move": answer.move and str(answer.move),
                "limit": answer.limit,
                "convention": game.convention.name,
                "losing_move": review and review.losing_move,
                "better_move": review and review.better and str(review.better),
            }
            | ({} if ratings is None else {"moves": {str(move): each for move, each in ratings.items()}})
        )
    else:
        print(hint_in_words(game.board, answer))
        if review:
            print(review.words)
        if ratings is not None and not game.board.is_won():
            print(ratings_in_words(game.board, ratings))
        if game.convention.name != "standard":
            print(f"Convention: {game.convention.name} ({game.convention.description}).")
    return OF_VERDICT[answer.verdict]
