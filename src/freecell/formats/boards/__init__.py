"""Reads boards as people type and save them. `Board.parse` is the public way in.

First a reader fills a `Sheet` with the cards of each line: `lines` for text, with the help of `tokens` and
`known_text`; `json_form`; or `kpatience`.

`placing` makes a board of it, once `deck` has found one whole deck. For free text, `readings` tries each way
to set lines aside (`edges`) and to make columns of the rest (`grid`), and keeps those that play could have
reached (`heights`). If it all fails, `foreign` says what the text seems to be.
"""

from freecell._core import Board
from freecell.errors import BoardError, InputError
from freecell.formats.boards.known_text import sheet_of
from freecell.formats.boards.placing import Given, ReadBoard, board_of
from freecell.formats.source import clean_text, parse_json
from freecell.support.records import Any


def parse_board(text: str | bytes, game: str | None = None, **options: Any) -> Board:
    return read_board(text, game, **options).board


def read_board(text: str | bytes, game: str | None = None, **options: Any) -> ReadBoard:
    """The options are those of `Board.parse`."""
    given = Given(game, **options)
    if given.layout not in (None, "rows", "columns"):
        raise InputError(f"the layout must be 'rows' or 'columns', not {given.layout!r}")
    try:
        return _read(clean_text(text, BoardError), given)
    except BoardError as error:
        from freecell.formats.boards.foreign import what_it_seems

        raise BoardError(what_it_seems(text) or str(error)) from None


def _read(text: str, given: Given) -> ReadBoard:
    if text.lstrip().startswith("<") and "<kpat-game" in text:
        from freecell.formats.boards.kpatience import kpatience_sheet

        return board_of(kpatience_sheet(text, given), given)
    if "(" in text:
        from freecell.formats.planning import is_pddl, read_task

        if is_pddl(text):
            return _with_own_rules(read_task(text).board, given)
    if (data := parse_json(text, BoardError)) is None:
        return board_of(sheet_of(text, None if given.layout == "rows" else given.rules()["columns"]), given)
    from freecell.formats.boards.json_form import json_sheet
    from freecell.formats.saved_game import restore_game

    saved = restore_game(data)
    return _with_own_rules(saved, given) if saved else board_of(json_sheet(data), given)


def _with_own_rules(board: Board, given: Given) -> ReadBoard:
    """A saved game or a planning task states all of its rules, which the caller may only repeat."""
    for name, value in zip(("game", "columns", "cells", "ranks"), board._rules, strict=True):
        if (asked := getattr(given, name)) not in (None, value):
            raise BoardError(f"the board has {name}={value!r}, not {asked!r}; it carries its own rules")
    return ReadBoard(board, [])
