"""Reads boards as people type and save them. `Board.parse` is the public way in.

First a reader fills a `Sheet` with the cards of each line:

- for a format that a program writes, a strict one in `known_text`, `json_form` or `kpatience`;
- for free text, `lines`, with the help of `tokens`.

`deck` checks that the cards are one whole deck. In a known format that settles the board. For free text,
`readings` tries each way to set lines aside (`edges`) and to make columns of the rest (`grid`), and judges
them by what play could have reached (`heights`). If it all fails, `foreign` says what the text seems to be.
"""

from typing import NamedTuple

from freecell._core import Board, describe_rules
from freecell.errors import BoardError, InputError
from freecell.formats.boards.deck import check_deck, inferred_foundations
from freecell.formats.boards.heights import Fit, Piles, Switches, fit_of, is_dealt
from freecell.formats.boards.known_text import column_lines, fc_solve_table
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.source import clean_text, parse_json
from freecell.support.text import counted


class ReadBoard(NamedTuple):
    board: Board
    inferred: list[str]  # What the text did not say, in words such as "the lines are rows".


class _Given(NamedTuple):
    """What the caller says of the board."""

    game: str | None
    cells: int | None
    columns: int | None
    layout: str | None

    def game_of(self, sheet: Sheet) -> str:
        if self.game is not None:
            return self.game
        return sheet.game or ("relaxed-seven" if sheet.spares and sheet.spares.slots else "freecell")

    def rules_of(self, sheet: Sheet) -> Switches:
        return describe_rules(self.game_of(sheet), self.cells, self.columns)


def parse_board(
    text: str | bytes,
    game: str | None = None,
    *,
    cells: int | None = None,
    columns: int | None = None,
    layout: str | None = None,
) -> Board:
    return read_board(text, game, cells=cells, columns=columns, layout=layout).board


def read_board(
    text: str | bytes,
    game: str | None = None,
    *,
    cells: int | None = None,
    columns: int | None = None,
    layout: str | None = None,
) -> ReadBoard:
    if layout not in (None, "rows", "columns"):
        raise InputError(f"the layout must be 'rows' or 'columns', not {layout!r}")
    try:
        return _read(clean_text(text, BoardError), _Given(game, cells, columns, layout))
    except BoardError:
        from freecell.formats.boards.foreign import what_it_seems

        if seems := what_it_seems(text):
            raise BoardError(seems) from None
        raise


def _read(text: str, given: _Given) -> ReadBoard:
    if text.lstrip().startswith("<") and "<kpat-game" in text:
        from freecell.formats.boards.kpatience import kpatience_sheet

        return _from_known(kpatience_sheet(text, given.game), given)
    if (data := parse_json(text, BoardError)) is not None:
        from freecell.formats.boards.json_form import json_sheet

        sheet = json_sheet(data)
        return _from_known(sheet, given) if sheet.is_known else _from_free(sheet, given)
    if table := fc_solve_table(text):
        return _from_known(table, given)

    game = given.game or ("relaxed-seven" if "Spares: " in text else "freecell")
    count = describe_rules(game, None, given.columns)["columns"]
    known = None if given.layout == "rows" else column_lines(text, count)
    if known and given.rules_of(known)["columns"] != count:
        known = None
    is_settled = given.layout == "columns" or (known and known.lines[0].marked)
    if known and (is_settled or fit_of(_piles(known), given.rules_of(known)) > Fit.ARRANGED):
        return _from_known(known, given)
    from freecell.formats.boards.lines import text_sheet

    # Labels like PySolFC's may also head a person's rows, which are too high when taken for columns.
    try:
        return _from_free(text_sheet(text), given)
    except BoardError:
        if not known or _could_be_rows(text, given):
            raise
        return _from_known(known, given)


def _could_be_rows(text: str, given: _Given) -> bool:
    """Whether the lines, as rows, make a board that play could reach."""
    from freecell.formats.boards.lines import text_sheet

    try:
        sheet = text_sheet(text)
        board = _from_free(sheet, given._replace(layout="rows")).board
    except BoardError:
        return False
    return fit_of(list(map(list, board.columns)), given.rules_of(sheet)) > Fit.ARRANGED


def _piles(sheet: Sheet) -> Piles:
    return [line.cards for line in sheet.lines]


def _from_known(sheet: Sheet, given: _Given) -> ReadBoard:
    check_deck(sheet)
    piles = _piles(sheet)
    count = len(piles) if sheet.has_counts and given.columns is None else given.rules_of(sheet)["columns"]
    if any(piles[count:]):
        raise BoardError(f"there are {len(piles)} columns, but the game has {count} (see --columns)")
    return _assemble(sheet, piles[:count], count, given, [])


def _from_free(sheet: Sheet, given: _Given) -> ReadBoard:
    from freecell.formats.boards.readings import choose_reading

    rules = given.rules_of(sheet)
    check_deck(sheet)
    sheet.layout = given.layout or sheet.layout
    if not sheet.layout and len(sheet.lines) == rules["columns"] and all(line.marked for line in sheet.lines):
        sheet.layout = "columns"
    reading = choose_reading(
        sheet, rules, is_told=given.layout is not None, count_is_fixed=given.columns is not None
    )
    inferred = [f"the lines are {reading.layout}"] * (not sheet.layout) + reading.edge_words()
    sheet.lines = reading.edge.body
    sheet.cells, sheet.home = reading.edge.cells or sheet.cells, reading.edge.home or sheet.home
    piles = reading.grid.piles
    count = len(piles) if given.columns is None and is_dealt(piles, rules) else rules["columns"]
    return _assemble(sheet, piles, count, given, inferred)


def _assemble(sheet: Sheet, piles: Piles, count: int, given: _Given, inferred: list[str]) -> ReadBoard:
    """Make the board of a sheet whose deck has been checked, with `count` columns."""
    game, rules = given.game_of(sheet), given.rules_of(sheet)
    cells = _count_cells(sheet, rules["cells"]) if given.cells is None else given.cells
    held, spares = _in_places(sheet.cells, cells, "cell"), _in_places(sheet.spares, rules["spares"], "spare")
    foundations = inferred_foundations(card for line in sheet.lines_in_play() for card in line.cards)
    if not sheet.home and any(foundations.values()):
        inferred.append("the cards that are missing are home")
    if given.game is None and sheet.game is None and game != "freecell":
        inferred.append(f"the game is {game}")
    is_unsure = bool(sheet.cells and not sheet.cells.exact and len(sheet.cells.slots) not in (0, cells))
    if given.cells is None and (cells != rules["cells"] or is_unsure):
        inferred.append(f"the game has {counted(cells, 'cell')}")
    if count != rules["columns"]:
        inferred.append(f"the game has {count} columns")
    if len(piles) < count:
        inferred.append(f"the columns after the first {len(piles)} are empty")
    piles = piles + [[] for _ in range(count - len(piles))]
    return ReadBoard(Board(piles, held, foundations, spares, game=game), inferred)


def _count_cells(sheet: Sheet, usual: int) -> int:
    """The number of cells, which a list states by ending in an empty one. A lone dash only means "none"."""
    line = sheet.cells
    if line and line.exact and sheet.has_counts:
        return len(line.slots)
    if line is None or len(line.slots) in (0, 1, usual) or line.slots[-1]:
        return usual
    if line.cards and not line.exact:
        raise BoardError(
            f"{line.where} shows {len(line.slots)} cells, but the game has {usual}: "
            f"say which is meant with --cells {len(line.slots)} or --cells {usual}"
        )
    return len(line.slots)


def _in_places(line: Line | None, count: int, noun: str) -> list[str | None]:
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
