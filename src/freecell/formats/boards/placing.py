"""Makes a board of a sheet: settles the game and its counts, and puts each card in its place."""

from __future__ import annotations

from contextlib import suppress

from freecell._core import Board, describe_rules
from freecell.errors import BoardError
from freecell.formats.boards.deck import check_deck, inferred_tops
from freecell.formats.boards.heights import Piles, Switches, is_dealt, is_reachable
from freecell.formats.boards.readings import choose_reading
from freecell.formats.boards.sheet import Line, Misfit, Sheet
from freecell.formats.cards import rank_of
from freecell.support.records import NamedTuple
from freecell.support.text import counted

_OTHER_GAMES = ("bakers", "eight-off", "seahaven", "forecell")  # Those that a shape or runs can betray.
_FORECELL_HEIGHTS = [6] * 8  # Of its opening and of Eight Off's, which FreeCell can also reach.


class ReadBoard(NamedTuple):
    board: Board
    inferred: list[str]  # What the text did not say, in words such as "the lines are rows".


class Given(NamedTuple):
    """What the caller says of the board."""

    game: str | None = None
    cells: int | None = None
    columns: int | None = None
    ranks: int | None = None
    layout: str | None = None

    def rules(self) -> Switches:
        return describe_rules(self.game or "freecell", self.cells, self.columns, self.ranks)


def board_of(sheet: Sheet, given: Given) -> ReadBoard:
    game = given.game or sheet.game or ("relaxed-seven" if sheet.spares and sheet.spares.slots else None)
    told = given._replace(game=game, ranks=sheet.ranks if given.ranks is None else given.ranks)
    rules = told.rules()
    check_deck(sheet, rules)
    if game:
        board, inferred = _placed(sheet, told)
        return ReadBoard(board, inferred if given.game or sheet.game else [f"the game is {game}", *inferred])
    try:
        read = _placed(sheet, told)
    except Misfit as fault:
        if advice := _other_games(sheet, told):
            raise BoardError(f"{fault.cause}; {advice}") from None
        raise
    piles = read.board.columns
    opens_another = list(map(len, piles)) == _FORECELL_HEIGHTS and all(read.board.cells)
    is_freecell = is_dealt(piles, rules) or (_could_be_played(read.board, rules) and not opens_another)
    if not is_freecell and (advice := _other_games(sheet, told)):
        raise BoardError(advice)
    return read


def _could_be_played(board: Board, rules: Switches) -> bool:
    has_counts = (len(board.cells), len(board.columns)) == (rules["cells"], rules["columns"])
    return has_counts and is_reachable(board.columns, rules)


def _other_games(sheet: Sheet, given: Given) -> str | None:
    """Advice for a board that is no plain position of FreeCell, if it is one of another game."""
    flags = []
    for game in _OTHER_GAMES:
        other = given._replace(game=game)
        with suppress(BoardError):
            if _could_be_played(_placed(sheet, other).board, other.rules()):
                flags.append(f"--game {game}")
    advice = (
        f"it looks like a board of another game: if so, give {' or '.join(flags)}; if not, --game freecell"
    )
    return advice if flags else None


def _placed(sheet: Sheet, given: Given) -> ReadBoard:
    rules = given.rules()
    layout, edge, grid = choose_reading(sheet, rules, given.layout, given.columns is not None)
    piles, held = grid.piles, edge.cells or sheet.cells
    spares = _in_places(sheet.spares, rules["spares"], "spare")
    count = _count_columns(piles, sheet, rules) if given.columns is None else given.columns
    if any(piles[count:]):
        raise Misfit(f"there are {len(piles)} columns, but the game has {count}", "see --columns")
    cells = _count_cells(held, sheet, rules["cells"]) if given.cells is None else given.cells
    home = {top[1]: rank_of(top) for top in inferred_tops([*edge.body, held, sheet.spares], rules["ranks"])}
    columns, places = [*piles, *[[]] * count][:count], _in_places(held, cells, "cell")
    board = Board(columns, places, home, spares, game=given.game or "freecell", ranks=given.ranks)

    inferred = []
    has_colons = layout == "columns" and any(line.has_colon for line in edge.body)
    if not (given.layout or sheet.layout or sheet.is_known or has_colons):
        inferred.append(f"the lines are {layout}")
    if edge.cells:
        inferred.append(f"{edge.cells.where} is the cells ({' '.join(edge.cells.cards) or 'empty'})")
    if edge.home:
        inferred.append(f"{edge.home.where} is the foundations")
    elif home and not sheet.home:
        inferred.append("the cards that are missing are home")
    is_unstated = held and not held.exact and len(held.slots) not in (0, 1, cells)
    if given.cells is None and (cells != rules["cells"] or is_unstated):
        inferred.append(f"the game has {counted(cells, 'cell')}")
    if count != rules["columns"]:
        inferred.append(f"the game has {count} columns")
    if len(piles) < count:
        inferred.append(f"the columns after the first {len(piles)} are empty")
    return ReadBoard(board, inferred)


def _count_columns(piles: Piles, sheet: Sheet, rules: Switches) -> int:
    count, usual = len(piles), rules["columns"]
    if count == usual or sheet.is_known or is_dealt(piles, rules):
        return count
    if count < usual and not is_reachable(piles, rules):
        raise Misfit(
            f"there are {count} columns, too high for a game with {usual}",
            f"if that is all of them, give --columns {count}, and if the rest are empty, --columns {usual}",
        )
    return usual


def _count_cells(line: Line | None, sheet: Sheet, usual: int) -> int:
    """The number of cells, which a list states by ending in an empty one. A lone dash only means "none"."""
    if line and line.exact and sheet.is_known:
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
