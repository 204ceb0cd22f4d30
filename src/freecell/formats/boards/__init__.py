"""Reads boards as people type and save them. `Board.parse` is the public way in.

A board passes through four stages:

1. `source` decodes the text;
2. `lines` (or `json_form`) finds the cards on each line, with the help of `tokens`, and fills a `Sheet`;
3. `deck` checks that they are one whole deck, and works out what is home;
4. `shape` decides whether the lines are rows or columns, with the help of `grid`.
"""

from freecell._core import Board, describe_rules
from freecell.errors import BoardError, InputError
from freecell.formats.boards.deck import check_deck
from freecell.formats.boards.json_form import json_sheet
from freecell.formats.boards.lines import text_sheet
from freecell.formats.boards.shape import find_columns
from freecell.formats.boards.sheet import Line
from freecell.formats.source import clean_text, parse_json
from freecell.support.text import counted

LAYOUTS = ("rows", "columns")


def parse_board(
    text: str | bytes,
    game: str | None = None,
    *,
    cells: int | None = None,
    columns: int | None = None,
    layout: str | None = None,
) -> Board:
    if layout is not None and layout not in LAYOUTS:
        raise InputError(f"the layout must be 'rows' or 'columns', not {layout!r}")
    text = clean_text(text, BoardError)
    data = parse_json(text, BoardError)
    sheet = text_sheet(text) if data is None else json_sheet(data)
    if game is None:
        game = sheet.game or ("relaxed-seven" if sheet.spares and sheet.spares.slots else "freecell")
    rules = describe_rules(game, cells, columns)
    foundations = check_deck(sheet)
    held = _fit(sheet.cells, _count_cells(sheet.cells, rules["cells"]) if cells is None else cells, "cell")
    spares = _fit(sheet.spares, rules["spares"], "spare")
    piles = find_columns(sheet, rules, layout, count_is_fixed=columns is not None)
    return Board(piles, held, foundations, spares, game=game)


def _count_cells(line: Line | None, usual: int) -> int:
    """The number of cells, which a list states by ending in an empty one. A lone dash only means "none"."""
    if line is None or len(line.slots) in (0, 1, usual) or line.slots[-1]:
        return usual
    if line.cards and not line.exact:
        raise BoardError(
            f"{line.where} shows {len(line.slots)} cells, but the game has {usual}: "
            f"say which is meant with --cells {len(line.slots)} or --cells {usual}"
        )
    return len(line.slots)


def _fit(line: Line | None, count: int, noun: str) -> list[str | None]:
    """The cards of a line in `count` places, each where it was written if there is room for that."""
    if line is None:
        return [None] * count
    if len(line.cards) > count:
        raise BoardError(
            f"{line.where}: too many cards in the {noun}s: {len(line.cards)} ({' '.join(line.cards)}), "
            f"but the game has {counted(count, noun)}"
        )
    slots: list[str | None] = [*line.cards] if any(line.slots[count:]) else line.slots
    return (slots + [None] * count)[:count]
