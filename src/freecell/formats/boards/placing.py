"""Makes a board of a sheet: settles the game and its counts, and puts each card in its place."""

from __future__ import annotations

from freecell._core import Board, describe_rules
from freecell.errors import BoardError
from freecell.formats.boards.deck import check_deck, inferred_foundations
from freecell.formats.boards.heights import Piles, Switches, is_dealt, is_reachable
from freecell.formats.boards.readings import choose_reading
from freecell.formats.boards.sheet import Line, Misfit, Sheet
from freecell.support.records import NamedTuple
from freecell.support.text import counted

_BY_SUIT = ("bakers", "eight-off", "seahaven")  # The games that a board's shape or its runs can betray.
_FORECELL_HEIGHTS = [6] * 8


class ReadBoard(NamedTuple):
    board: Board
    inferred: list[str]  # What the text did not say, in words such as "the lines are rows".


class Given(NamedTuple):
    """What the caller says of the board."""

    game: str | None
    cells: int | None
    columns: int | None
    ranks: int | None
    layout: str | None

    def rules(self) -> Switches:
        return describe_rules(self.game or "freecell", self.cells, self.columns, self.ranks)


def board_of(sheet: Sheet, given: Given) -> ReadBoard:
    game = sheet.game or ("relaxed-seven" if sheet.spares and sheet.spares.slots else None)
    told = given._replace(game=given.game or game, ranks=sheet.ranks if given.ranks is None else given.ranks)
    rules = told.rules()
    check_deck(sheet, rules)
    if told.game:
        board, inferred = _placed(sheet, told)
        return ReadBoard(board, inferred if given.game or sheet.game else [f"the game is {game}", *inferred])
    try:
        read = _placed(sheet, told)
    except Misfit as fault:
        advice = _other_game(sheet, told, None)
        if advice is None:
            raise
        raise BoardError(f"{fault.cause}; {advice}") from None
    piles = _piles_of(read.board)
    is_standard = (len(read.board.cells), len(piles)) == (rules["cells"], rules["columns"])
    is_freecell = is_dealt(piles, rules) or (is_standard and is_reachable(piles, rules))
    if not is_freecell and (advice := _other_game(sheet, told, read.board)):
        raise BoardError(advice)
    if [len(pile) for pile in piles] == _FORECELL_HEIGHTS and all(read.board.cells):
        read.inferred.append("the game is freecell, though forecell and eight-off open so (see --game)")
    return read


def _piles_of(board: Board) -> Piles:
    return list(map(list, board.columns))


def _other_game(sheet: Sheet, given: Given, as_freecell: Board | None) -> str | None:
    """Advice for a board that is no position of standard FreeCell, if it is one of another game."""
    for game in _BY_SUIT:
        other = given._replace(game=game)
        try:
            board, rules = _placed(sheet, other).board, other.rules()
        except BoardError:
            continue
        counts = {(len(each.cells), len(each.columns)) for each in (board, as_freecell or board)}
        if counts == {(rules["cells"], rules["columns"])} and is_reachable(_piles_of(board), rules):
            return (
                f"it looks like a board of {game}: if it is, give --game {game}, and if not, --game freecell"
            )
    return None


def _placed(sheet: Sheet, given: Given) -> ReadBoard:
    rules, inferred = given.rules(), []
    piles, held, home = [line.cards for line in sheet.lines], sheet.cells, sheet.home
    if not sheet.is_known:
        layout, edge, grid = choose_reading(sheet, rules, given.layout, given.columns is not None)
        piles, held, home = grid.piles, edge.cells or held, edge.home or home
        if not (given.layout or sheet.layout or (layout == "columns" and edge.body and edge.body[0].marked)):
            inferred.append(f"the lines are {layout}")
        if edge.cells:
            inferred.append(f"{edge.cells.where} is the cells ({' '.join(edge.cells.cards) or 'empty'})")
        if edge.home:
            inferred.append(f"{edge.home.where} is the foundations")

    spares = _in_places(sheet.spares, rules["spares"], "spare")
    count = _count_columns(piles, sheet, rules) if given.columns is None else given.columns
    if any(piles[count:]):
        raise Misfit(f"there are {len(piles)} columns, but the game has {count}", "see --columns")
    cells = _count_cells(held, sheet, rules["cells"]) if given.cells is None else given.cells
    in_play = [*piles, *(line.cards for line in (held, sheet.spares) if line)]
    foundations = inferred_foundations(in_play, rules["ranks"])
    if not home and any(foundations.values()):
        inferred.append("the cards that are missing are home")
    is_unstated = held and not held.exact and len(held.slots) not in (0, 1, cells)
    if given.cells is None and (cells != rules["cells"] or is_unstated):
        inferred.append(f"the game has {counted(cells, 'cell')}")
    if count != rules["columns"]:
        inferred.append(f"the game has {count} columns")
    if len(piles) < count:
        inferred.append(f"the columns after the first {len(piles)} are empty")
    board = Board(
        [*piles, *[[]] * count][:count],
        _in_places(held, cells, "cell"),
        foundations,
        spares,
        game=given.game or "freecell",
        ranks=given.ranks,
    )
    return ReadBoard(board, inferred)


def _count_columns(piles: Piles, sheet: Sheet, rules: Switches) -> int:
    count, usual = len(piles), rules["columns"]
    if sheet.has_counts or is_dealt(piles, rules):
        return count
    if count < usual and not is_reachable(piles, rules):
        raise Misfit(
            f"there are {count} columns, too high for a game with {usual}",
            f"if that is all of them, give --columns {count}, and if the rest are empty, --columns {usual}",
        )
    return usual


def _count_cells(line: Line | None, sheet: Sheet, usual: int) -> int:
    """The number of cells, which a list states by ending in an empty one. A lone dash only means "none"."""
    if line and line.exact and sheet.has_counts:
        return len(line.slots)
    if line is None or len(line.slots) in (0, 1, usual) or line.slots[-1]:
        return usual
    if line.cards and not line.exact:
        raise Misfit(
            f"{line.where} shows {len(line.slots)} cells, but the game has {usual}",
            f"say which is meant with --cells {len(line.slots)} or --cells {usual}",
        )
    return len(line.slots)


def _in_places(line: Line | None, count: int, noun: str) -> list[str | None]:
    """The cards of a line in `count` places, each where it was written if there is room for that."""
    if line is None:
        return [None] * count
    if len(line.cards) > count:
        raise Misfit(
            f"{line.where}: too many cards in the {noun}s: {len(line.cards)} ({' '.join(line.cards)}), "
            f"but the game has {counted(count, noun)}",
            "see --cells" if noun == "cell" else "see --game",
        )
    slots: list[str | None] = [*line.cards] if any(line.slots[count:]) else line.slots
    return (slots + [None] * count)[:count]
