"""The last stage: decides whether the lines are rows or columns, or says that it cannot be told.

Often only one reading fits the number of columns. If both do, the rules of the game help: play never buries a
card, so under its ordered run a column holds no more cards than it was dealt. A reading that breaks this
cannot have come from a game, and gives way to one that can. If that does not settle it, the user must.
"""

from enum import IntEnum
from itertools import pairwise

from freecell.errors import BoardError
from freecell.formats.boards.grid import Misfit, Piles, as_columns, as_rows, has_holes
from freecell.formats.boards.sheet import Sheet
from freecell.formats.cards import DECK, builds_on

Rules = dict[str, int]
_COLUMN_COUNTS = range(4, 11)
_CHOOSE = "say which with --layout rows or --layout columns"


class Fit(IntEnum):
    """How well a reading agrees with the game."""

    ARRANGED = 0  # No deal leads to it.
    PLAYED = 1
    DEALT = 2  # Every column is as high as the deal makes it.


def find_columns(sheet: Sheet, rules: Rules, layout: str | None, *, count_is_fixed: bool) -> Piles:
    count = rules["columns"]
    said = layout or sheet.layout
    if not said and len(sheet.lines) == count and all(line.marked for line in sheet.lines):
        said = "columns"
    if len(sheet.lines) == 1 and len(sheet.lines[0].cards) > 2 * len(DECK) // 3:
        return _from_one_line(sheet.lines[0].cards, count, layout)

    readings: dict[str, Piles] = {}
    faults: dict[str, str] = {}
    for way in [said] if said else ["columns", "rows"]:
        try:
            piles = _read(sheet, way, count, trusted=bool(said))
            while len(piles) > count and not piles[-1]:
                piles.pop()
            # A fresh deal shows how many columns it has.
            if len(piles) > count and (count_is_fixed or not _is_dealt(piles, rules)):
                raise Misfit(f"there are {len(piles)} columns, but the game has {count} (see --columns)")
            readings[way] = piles
        except Misfit as fault:
            faults[way] = f"read as {way}, {fault}"
    if not readings:
        raise BoardError("; ".join(faults.values()))

    way = _choose(sheet, readings, rules)
    piles = readings[way]
    if not count_is_fixed and _is_dealt(piles, rules):
        return piles
    if _fit(piles, rules) == Fit.ARRANGED and not layout:
        doubts = [
            *faults.values(),
            f"read as {way}, the columns are too high to come from a game with {count}",
        ]
        if len(piles) != count and not count_is_fixed:
            raise BoardError(
                f"{'; '.join(doubts)}, and there are {len(piles)}; confirm it with --layout and --columns"
            )
        if not said and _could_be_the_other_way(sheet, way, rules):
            raise BoardError(f"{'; '.join(doubts)}; {_CHOOSE}")
    if way == "rows" and not said:
        _check_rows(sheet, piles, rules)
    return piles + [[] for _ in range(count - len(piles))]


def _read(sheet: Sheet, way: str, count: int, trusted: bool) -> Piles:
    if way == "rows":
        return as_rows(sheet, count)[0]
    if not trusted and has_holes([line.slots for line in sheet.lines]):
        raise Misfit("they have gaps in them (--layout columns ignores gaps)")
    return as_columns(sheet, count)


def _choose(sheet: Sheet, readings: dict[str, Piles], rules: Rules) -> str:
    if len(readings) == 1:
        return next(iter(readings))
    by_columns, by_rows = readings["columns"], readings["rows"]
    if sorted(filter(None, by_columns)) == sorted(filter(None, by_rows)):
        return "columns"
    columns_fit, rows_fit = _fit(by_columns, rules), _fit(by_rows, rules)
    marked = all(line.marked for line in sheet.lines)
    if columns_fit > rows_fit or (marked and columns_fit == rows_fit):
        return "columns"
    if rows_fit > columns_fit and not (marked and columns_fit):
        return "rows"
    numbered = any(line.number is not None for line in sheet.lines)
    if sheet.ruler_count == rules["columns"] != len(sheet.lines) and not numbered:
        return "rows"
    if has_holes(as_rows(sheet, rules["columns"])[1]):
        return "rows"
    raise BoardError(f"the lines could be the rows of the table or its columns; {_CHOOSE}")


def _could_be_the_other_way(sheet: Sheet, way: str, rules: Rules) -> bool:
    """Whether one slip could have ruled out the other reading: a column on two lines, or a crooked row."""
    lengths = [len(line.cards) for line in sheet.lines]
    if way == "rows":
        return not has_holes(as_rows(sheet, rules["columns"])[1])
    return lengths == sorted(lengths, reverse=True) and lengths[0] <= rules["columns"]


def _dealt_heights(cards: int, columns: int) -> list[int]:
    return [len(range(i, cards, columns)) for i in range(columns)]


def _cards_dealt(rules: Rules) -> int:
    """How many cards the deal puts in the columns."""
    return len(DECK) - rules["spares"] - min(rules["dealt_cells"].bit_count(), rules["cells"])


def _is_dealt(piles: Piles, rules: Rules) -> bool:
    heights = list(map(len, piles))
    return len(piles) in _COLUMN_COUNTS and heights == _dealt_heights(_cards_dealt(rules), len(piles))


def _fit(piles: Piles, rules: Rules) -> Fit:
    if _is_dealt(piles, rules):
        # A deal with some other number of columns is no likelier than a game in progress.
        return Fit.DEALT if len(piles) == rules["columns"] else Fit.PLAYED
    highest = _dealt_heights(_cards_dealt(rules), rules["columns"])[0]
    excess = sum(max(_unordered_height(pile, rules) - highest, 0) for pile in piles)
    return Fit.PLAYED if excess <= rules["spares"] else Fit.ARRANGED


def _unordered_height(pile: list[str], rules: Rules) -> int:
    """The height of a column, up to and with the first card of its run."""
    height = len(pile)
    for card, below in pairwise(reversed(pile)):
        if not builds_on(card, below, bool(rules["by_suit"])):
            break
        height -= 1
    return height


def _check_rows(sheet: Sheet, piles: Piles, rules: Rules) -> None:
    """Refuse rows that fit, but that may not mean what they seem to."""
    lines = [line for line in sheet.lines if line.cards]
    if _is_dealt(piles, rules) or not lines:
        return
    above_last_row = [pile[: len(lines) - 1] for pile in piles]
    if not sheet.spares and len(lines[-1].cards) == rules["spares"] and _is_dealt(above_last_row, rules):
        raise BoardError(
            f"{lines[-1].where} could be the spares or a last row; begin it with 'Spares:', "
            "or give --layout rows"
        )
    # A web page or a mail program squeezes out the spaces that stood for gaps.
    squeezed = all(
        line.spans and all(after[0] - before[1] <= 1 for before, after in pairwise(line.spans))
        for line in lines
    )
    short = [line for line in lines if len(line.slots) < len(lines[0].slots)]
    if squeezed and short and not has_holes(as_rows(sheet, rules["columns"])[1]):
        raise BoardError(
            f"{short[0].where} is a short row, and nothing shows which columns it belongs to; "
            "mark each gap with --, or give --layout rows to fill from the left"
        )


def _from_one_line(cards: list[str], count: int, layout: str | None) -> Piles:
    if layout is None:
        raise BoardError(f"all the cards are on one line, in the order of rows or of columns; {_CHOOSE}")
    if layout == "rows":
        return [cards[i::count] for i in range(count)]
    rest = iter(cards)
    return [[next(rest) for _ in range(height)] for height in _dealt_heights(len(cards), count)]
