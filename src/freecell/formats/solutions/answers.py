"""Judges whatever a solver says of a board."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from freecell._core import Board, Move, verify_solution, verify_text
from freecell.errors import InputError
from freecell.formats.solutions.conventions import replay
from freecell.formats.solutions.moves import parse_moves
from freecell.formats.source import clean_text

Kind = Literal["won", "wrong", "unsolvable", "unknown"]

# The bare word, our own sentence or JSON, and the words of fc-solve, patsolve and Fast Downward.
_CLAIM = re.compile(
    r'(?:^[^\w\n]*(?:(?:(?:deal |the board|shuffle:|pysol:)[^:\n]*? )?is )?|"verdict": *"'
    r"|state space -- |task is provably )"
    r"(?:(?P<unsolvable>unsolvable|impossible|i could not solve this game|no solution)"
    r"|(?P<unknown>unknown|intractable|iterations count exceeded|out of memory))\b",
    re.IGNORECASE | re.MULTILINE,
)


class Answer(NamedTuple):
    kind: Kind  # "unsolvable" and "unknown" are only what the solver claims.
    length: int | None = None  # Of a win, in standard notation, with any automatic moves.
    card_moves: int | None = None  # The same, card by card.
    reason: str | None = None  # Why it is wrong, in one line.


def judge_answer(
    board: Board, answer: str | bytes | Iterable[Move | str], convention: str | None = None, line: int = 1
) -> Answer:
    """A solver's text or moves: anything that `verify` reads, or a claim that there is no solution.

    An answer that cannot be read is wrong; no error is raised for it. `line` is where it starts in its file.
    """
    if not isinstance(answer, str | bytes):
        answer = " ".join(map(str, answer))
    if isinstance(answer, str) and convention in (None, "standard") and (won := verify_text(board, answer)):
        return Answer("won", *won)
    text = ""
    try:
        text = clean_text(answer, InputError)
        game = replay(board, parse_moves(text, board, line), convention)
        if game.won:
            return Answer("won", len(game.board.history), verify_solution(board, game.board.history))
        reason = game.failure
    except InputError as error:
        reason = str(error)
    if claim := _CLAIM.search(text):
        return Answer("unsolvable" if claim["unsolvable"] else "unknown")
    return Answer("wrong", reason=reason)
