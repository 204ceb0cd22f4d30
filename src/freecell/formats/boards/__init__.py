"""Reads boards as people type and save them. `Board.parse` is the public way in.

First a reader fills a `Sheet` with the cards of each line:

- for a format that a program writes, a strict one in `known_text`, `json_form` or `kpatience`;
- for free text, `lines`, with the help of `tokens`.

`placing` makes a board of it, once `deck` has found one whole deck. For free text, `readings` tries each way
to set lines aside (`edges`) and to make columns of the rest (`grid`), and keeps those that play could have
reached (`heights`). If it all fails, `foreign` says what the text seems to be.
"""

from freecell._core import Board
from freecell.errors import BoardError, InputError
from freecell.formats.boards.known_text import column_lines, fc_solve_table
from freecell.formats.boards.placing import Given, ReadBoard, board_of
from freecell.formats.boards.sheet import Sheet
from freecell.formats.source import clean_text, parse_json


def parse_board(
    text: str | bytes,
    game: str | None = None,
    *,
    cells: int | None = None,
    columns: int | None = None,
    ranks: int | None = None,
    layout: str | None = None,
) -> Board:
    return read_board(text, game, cells=cells, columns=columns, ranks=ranks, layout=layout).board


def read_board(
    text: str | bytes,
    game: str | None = None,
    *,
    cells: int | None = None,
    columns: int | None = None,
    ranks: int | None = None,
    layout: str | None = None,
) -> ReadBoard:
    if layout not in (None, "rows", "columns"):
        raise InputError(f"the layout must be 'rows' or 'columns', not {layout!r}")
    try:
        return _read(clean_text(text, BoardError), Given(game, cells, columns, ranks, layout))
    except BoardError as error:
        from freecell.formats.boards.foreign import what_it_seems

        raise BoardError(what_it_seems(text) or str(error)) from None


def _read(text: str, given: Given) -> ReadBoard:
    if text.lstrip().startswith("<") and "<kpat-game" in text:
        from freecell.formats.boards.kpatience import kpatience_sheet

        board, inferred = board_of(kpatience_sheet(text, given.game), given)
        return ReadBoard(board, inferred if given.game else [f"the game is {board.game}", *inferred])
    if "(" in text:
        from freecell.formats.planning import is_pddl, read_task

        if is_pddl(text):
            return _with_own_rules(read_task(text).board, given)
    if (data := parse_json(text, BoardError)) is None:
        return board_of(_text_sheet(text, given), given)
    from freecell.formats.boards.json_form import json_sheet
    from freecell.formats.saved_game import restore_game

    saved = restore_game(data)
    return _with_own_rules(saved, given) if saved else board_of(json_sheet(data), given)


def _text_sheet(text: str, given: Given) -> Sheet:
    if "Spares: " in text and given.game is None:
        given = given._replace(game="relaxed-seven")
    if table := fc_solve_table(text):
        return table
    if given.layout != "rows" and ":" in text and (known := column_lines(text, given.rules()["columns"])):
        return known
    from freecell.formats.boards.lines import text_sheet

    return text_sheet(text)


def _with_own_rules(board: Board, given: Given) -> ReadBoard:
    """A saved game or a planning task states all of its rules, which the caller may only repeat."""
    for name, value in zip(("game", "columns", "cells", "ranks"), board._rules, strict=True):
        if (asked := getattr(given, name)) not in (None, value):
            raise BoardError(f"the board has {name}={value!r}, not {asked!r}; it carries its own rules")
    return ReadBoard(board, [])
