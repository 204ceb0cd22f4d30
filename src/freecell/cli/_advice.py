"""What `hint` and `play` tell the player."""

from typing import NamedTuple

from freecell._core import Board, Move
from freecell.assist.hints import Hint, find_loss, hint
from freecell.assist.wording import move_in_words
from freecell.cli._output import has_symbols, limit_advice
from freecell.formats.solutions.conventions import Replay
from freecell.solver.options import Limits
from freecell.solver.outcome import Verdict
from freecell.support.text import counted

_HEADINGS = {
    "solved": "The game can still be won after",
    "unsolvable": "It is lost after",
    "unknown": "A limit left it unknown after",
}


class Review(NamedTuple):
    words: str
    losing_move: int | None = None  # Counted from 1, among the moves written.
    better: Move | None = None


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


def review_loss(game: Replay, limits: Limits) -> Review:
    """Say where a lost game went wrong."""
    winnable, lost = find_loss(game, limits)
    if lost == 0:
        return Review("No move is to blame: it could not be won from the start.")
    if winnable != lost - 1:
        since = "" if winnable is None else f", and could still be won after move {winnable}"
        return Review(f"It was lost by move {lost}{since}. Higher limits would tell which move lost it.")
    board = game.board_after(lost - 1)
    words = f"Move {lost} lost it: {_described(board, game.board.history[game.marks[lost - 1]])}"
    better = hint(board, limits).move
    return Review(
        f"{words}\nThis would have won: {_described(board, better)}" if better else words, lost, better
    )
