"""A game in progress as a file: its rules, its first position and its moves."""

import json

from freecell._core import Board
from freecell.errors import BoardError, InputError, WriteError
from freecell.support.files import write_whole
from freecell.support.text import quoted

FORMAT = "freecell-game"
FORMAT_VERSION = 1


def opening_of(board: Board) -> Board:
    start = board.copy()
    for _ in board.history:
        start.pop()
    return start


def save_game(board: Board, path: str) -> None:
    """Write the file whole or not at all, so that a failure never spoils an earlier save."""
    start = opening_of(board)
    saved = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "game": board.game,
        "deal": start.deal_number,
        "board": start.to_dict(),
        "moves": " ".join(map(str, board.history)),
    }
    try:
        write_whole(path, f"{json.dumps(saved)}\n".encode())
    except WriteError as error:
        raise InputError(str(error)) from None


def restore_game(saved: object) -> Board | None:
    """The board of a saved game's JSON, with its moves played; None if the JSON is something else."""
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        return None
    if saved.get("format_version") != FORMAT_VERSION:
        version = quoted(str(saved.get("format_version")))
        raise BoardError(f"the game was saved in format {version}, and this freecell reads {FORMAT_VERSION}")
    try:
        board = Board(**saved["board"], game=saved["game"])
        if saved["deal"] is not None:
            game, columns, cells, ranks = board._rules
            dealt = Board.deal(saved["deal"], game, cells=cells, columns=columns, ranks=ranks)
            if dealt != board:
                raise InputError(f"its board is not deal {dealt.deal_number}")
            board = dealt
        for move in str.split(saved["moves"]):
            board.push(move)
    except KeyError as error:
        raise BoardError(f"the saved game is damaged: it has no {error}") from None
    except (TypeError, InputError) as error:
        raise BoardError(f"the saved game is damaged: {error}") from None
    return board
