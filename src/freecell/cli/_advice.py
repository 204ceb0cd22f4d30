"""What `hint` and `play` tell the player."""

from freecell._core import Board, Move
from freecell.assist.hints import Hint, Loss
from freecell.assist.wording import move_in_words
from freecell.cli._output import has_symbols, limit_advice
from freecell.formats.solutions.conventions import Replay
from freecell.solver.outcome import Verdict
from freecell.support.text import counted

_HEADINGS = {
    "solved": "The game can still be won after",
    "unsolvable": "It is lost after",
    "unknown": "A limit left it unknown after",
}


def _described(board: Board, move: Move) -> str:
    return f"{move_in_words(board, move, has_symbols())} ({move})"


def hint_in_words(board: Board, answer: Hint) -> str:
    if answer.move:
        return f"The game can be won. Next: {_described(board, answer.move)}"
    return {
        "solved": "The game is won.",
        "unsolvable": "The game cannot be won from here: the position is unsolvable.",
        "unknown": f"Whether the game can be won is unknown: {limit_advice(answer.limit)}.",
    }[answer.verdict]


def ratings_in_words(board: Board, ratings: dict[Move, Verdict]) -> str:
    """A line for each different move, with all the ways to write it: one for each free cell, say."""
    alike: dict[tuple[int, str], list[Move]] = {}
    for move in ratings:
        after = board.copy(history=False)
        after.push(move)
        alike.setdefault((after.key(), move.source), []).append(move)
    lines = []
    for verdict, heading in _HEADINGS.items():
        if groups := [moves for moves in alike.values() if ratings[moves[0]] == verdict]:
            lines.append(f"\n{heading} {len(groups)} of {counted(len(alike), 'move')}:")
        for moves in groups:
            lines.append(
                f"  {move_in_words(board, moves[0], has_symbols()):<44} ({' '.join(map(str, moves))})"
            )
    return "\n".join(lines) or "No move is legal."


def loss_in_words(game: Replay, loss: Loss) -> str:
    if loss.lost == 0:
        return "No move is to blame: it could not be won from the start."
    if loss.losing_move is None:
        since = "" if loss.winnable is None else f", and could still be won after move {loss.winnable}"
        return f"It was lost by move {loss.lost}{since}. Higher limits would tell which move lost it."
    board = game.board_after(loss.lost - 1)
    words = f"Move {loss.lost} lost it: {_described(board, game.board.history[game.marks[loss.lost - 1]])}"
    if loss.better_move:
        words += f"\nThis would have won: {_described(board, loss.better_move)}"
    return words
