"""Reads free text in every plausible way, and takes the one that is left.

A reading takes the lines as rows or as columns, after setting aside any that it takes for the cells and the
foundations. The shape of a fresh deal settles it. Otherwise readings are dropped in three rounds:

1. the far-fetched, which nobody would write so, unless the others could not have come from a game;
2. those that pass over a blank line, where another gives it a meaning and finds the foundations;
3. those that play could not have reached, if it could have reached another.

If several boards are left, the user must say which is meant.
"""

from collections.abc import Iterable
from typing import NamedTuple

from freecell.errors import BoardError
from freecell.formats.boards.edges import Edge, edges_of, placed_over
from freecell.formats.boards.grid import Grid, Misfit, as_columns, as_rows, has_holes
from freecell.formats.boards.heights import Fit, Piles, Switches, cards_dealt, dealt_heights, fit_of, is_dealt
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.cards import DECK

_CHOOSE = "say which with --layout rows or --layout columns"
_MOST_SHOWN = 3


class Reading(NamedTuple):
    layout: str
    edge: Edge
    grid: Grid
    fit: Fit

    @property
    def is_plain(self) -> bool:
        return not self.edge.lines

    def edge_words(self) -> list[str]:
        """Such as "line 1 is the cells (2S)"."""
        cells, home = self.edge.cells, self.edge.home
        words = [f"{cells.where} is the cells ({' '.join(cells.cards) or 'empty'})"] if cells else []
        if cells and home and cells.where == home.where:
            return [f"{words[0]} and the foundations"]
        return words + ([f"{home.where} is the foundations"] if home else [])


def choose_reading(sheet: Sheet, rules: Switches, *, is_told: bool, count_is_fixed: bool) -> Reading:
    """`is_told` means that the user named the layout, which then stands in the sheet."""
    if len(sheet.lines) == 1 and len(sheet.lines[0].cards) > 2 * len(DECK) // 3:
        return _from_one_line(sheet, rules, is_told)
    readings, faults = _all_readings(sheet, rules, count_is_fixed)
    if not readings:
        raise BoardError("; ".join(faults))
    left = _distinct(_likeliest(readings, sheet, rules))
    if rules["spares"] and not sheet.spares:
        for reading in left:
            if not (is_told and reading.is_plain):
                _check_spares(reading, rules)
    if len(left) > 1:
        raise BoardError(_several(left))
    _check(left[0], sheet, rules, faults, is_told, count_is_fixed)
    return left[0]


def _all_readings(sheet: Sheet, rules: Switches, count_is_fixed: bool) -> tuple[list[Reading], list[str]]:
    """Those that fit the game's columns, and why any plain one does not."""
    count, readings, faults = rules["columns"], [], []
    edges = [Edge(sheet.lines), *edges_of(sheet, rules["cells"])]
    for layout in [sheet.layout] if sheet.layout else ["columns", "rows"]:
        for edge in edges:
            try:
                grid = _rows(sheet, edge, count) if layout == "rows" else _columns(sheet, edge, count)
                # A fresh deal shows how many columns it has.
                if len(grid.piles) > count and (count_is_fixed or not is_dealt(grid.piles, rules)):
                    raise Misfit(
                        f"there are {len(grid.piles)} columns, but the game has {count} (see --columns)"
                    )
            except Misfit as fault:
                faults += [] if edge.lines else [f"read as {layout}, {fault}"]
                continue
            edge = placed_over(edge, grid.centres, rules["cells"])
            readings.append(Reading(layout, edge, grid, fit_of(grid.piles, rules)))
    return readings, faults


def _rows(sheet: Sheet, edge: Edge, count: int) -> Grid:
    if any(line.slots == [None] for line in edge.lines):
        raise Misfit("a lone dash is an empty column")
    return as_rows(edge.body, sheet, count)


def _columns(sheet: Sheet, edge: Edge, count: int) -> Grid:
    if not sheet.layout and has_holes([line.slots for line in edge.body]):
        raise Misfit("they have gaps in them (--layout columns ignores gaps)")
    if edge.is_top or not edge.lines:
        # Where dashes or colons stand for the empty columns, a last blank line is not one.
        has_signs = any(line.is_tagged or line.slots == [None] for line in sheet.lines)
        return as_columns(edge.body, 0 if has_signs else sheet.blanks_after, count)
    after = edge.lines[0].blanks_before
    # With no cell in use, patsolve's line of cells is blank.
    if after and not edge.cells and (grid := as_columns(edge.body, after - 1, count)).is_whole:
        return grid
    return as_columns(edge.body, after, count)


def _likeliest(readings: list[Reading], sheet: Sheet, rules: Switches) -> list[Reading]:
    if dealt := [each for each in readings if each.fit == Fit.DEALT and each.is_plain]:
        return dealt
    left = [each for each in readings if _is_natural(each, readings, sheet, rules)]
    if left and all(each.fit == Fit.ARRANGED for each in left):
        rivals = [each for each in readings if each.fit > Fit.ARRANGED and not each.edge.is_misplaced]
        return left + [each for each in rivals if _layout_is_natural(each, readings, sheet, rules)]
    left = [each for each in left if _is_patsolves(each, rules)] or left or readings
    if any(each.edge.cards_home > 2 and _is_set_apart(each.edge) for each in left):
        left = [each for each in left if each.grid.is_whole or not each.is_plain]
    return [each for each in left if each.fit > Fit.ARRANGED] or left


def _is_patsolves(reading: Reading, rules: Switches) -> bool:
    """Whether it has a line for each column, the cells and the foundations, and some of them are blank."""
    edge = reading.edge
    if edge.is_top or not (edge.cards_home and reading.grid.is_whole and edge.home is edge.lines[-1]):
        return False
    lines = [*edge.body, *edge.lines]
    blanks = sum(line.blanks_before for line in lines)
    has_cells_line = len(edge.lines) == 2 or edge.lines[0].blanks_before > 0
    return has_cells_line and 0 < blanks == rules["columns"] + 2 - len(lines)


def _is_natural(reading: Reading, readings: list[Reading], sheet: Sheet, rules: Switches) -> bool:
    if reading.fit == Fit.DEALT and not reading.edge.cards_home:
        return True
    return _layout_is_natural(reading, readings, sheet, rules) and (
        reading.is_plain or _edge_is_natural(reading, readings, sheet)
    )


def _layout_is_natural(reading: Reading, readings: list[Reading], sheet: Sheet, rules: Switches) -> bool:
    if sheet.layout:
        return True
    body = reading.edge.body
    tidy_columns = any(each.grid.is_whole and not _has_dashes(each.edge.body) for each in readings)
    if reading.layout == "rows":
        return not ((tidy_columns and _has_stray_blanks(reading)) or _all(line.marked for line in body))
    if tidy_columns and _has_dashes(body):
        return False
    rows = [each for each in readings if each.layout == "rows" and not _has_stray_blanks(each)]
    is_aligned = any(each.grid.has_holes and not _has_dashes(each.edge.body) for each in rows)
    is_under_ruler = bool(rows) and len(sheet.ruler) == rules["columns"] != len(body)
    return any(line.is_tagged for line in body) or not (is_aligned or is_under_ruler)


def _all(truths: Iterable[bool]) -> bool:
    """Like `all`, but false if there are none."""
    return set(truths) == {True}


def _has_stray_blanks(reading: Reading) -> bool:
    """Whether it has blank lines that rows would not: uneven ones among them, or several in a row."""
    edge = reading.edge
    is_uneven = len({line.blanks_before for line in edge.body[1:]}) > 1
    return is_uneven or any(line.blanks_before > 2 for line in (*edge.body, *edge.lines))


def _edge_is_natural(reading: Reading, readings: list[Reading], sheet: Sheet) -> bool:
    """Whether anything in the text suggests that these lines are not part of the tableau."""
    edge, body = reading.edge, reading.edge.body
    plain = next((each for each in readings if each.is_plain and each.layout == reading.layout), None)
    if _all(line.is_tagged for line in body):
        return True
    # One who labels a part labels them all.
    if edge.is_misplaced or (plain and (sheet.cells or sheet.home)):
        return False
    # One card is the top of a foundation by chance too often to count.
    if edge.cards_home > 1 or edge.is_mirrored:
        return edge.cards_home > 1
    if reading.layout == "rows":
        is_screen = edge.is_top and (not plain or bool(edge.cells and edge.cards_home))
        return is_screen or _is_set_apart(edge)
    if reading.grid.is_whole or (_has_dashes(edge.lines) and not _has_dashes(body)):
        return True
    return _is_set_apart(edge) and not (plain and plain.grid.is_whole)


def _has_dashes(lines: Iterable[Line]) -> bool:
    """Whether any has a sign for an empty place, other than the lone one of an empty column."""
    return any(None in line.slots and len(line.slots) > 1 for line in lines)


def _is_set_apart(edge: Edge) -> bool:
    """Whether a rule, or more blank lines than the others have, parts it from the tableau."""
    if not edge.body:
        return False

    def space(line: Line) -> int:
        return line.blanks_before + line.under_rule

    first_after = edge.body[0] if edge.is_top else edge.lines[0]
    return space(first_after) > min(map(space, edge.body[1:]), default=0)


def _distinct(readings: list[Reading]) -> list[Reading]:
    """One reading for each board, and one without a doubt if there is any."""
    if all(each.is_plain and sum(map(len, each.grid.piles)) == 1 for each in readings):
        # A last card has spaces before it, or blank lines. The reading that counts them places it.
        return [max(readings, key=lambda each: list(map(len, each.grid.piles)).index(1))]
    boards: dict[object, Reading] = {}
    for reading in sorted(readings, key=lambda each: bool(each.grid.doubt)):
        columns = tuple((i, *pile) for i, pile in enumerate(reading.grid.piles) if pile)
        boards.setdefault((columns, *(reading.edge.cells.cards if reading.edge.cells else ())), reading)
    return list(boards.values())


def _several(readings: list[Reading]) -> str:
    has_edges = not all(each.is_plain for each in readings)

    def shown(reading: Reading) -> str:
        index, pile = next(((i, pile) for i, pile in enumerate(reading.grid.piles, 1) if pile), (1, []))
        cards = " ".join([*pile[:3], "..."] if len(pile) > 4 else pile) or "empty"
        parts = [f"column {index} is {cards}", *reading.edge_words()]
        return f"as {reading.layout}, {' and '.join(parts)}"

    ways = "; ".join(f"({i}) {shown(each)}" for i, each in enumerate(readings[:_MOST_SHOWN], 1))
    advice = [_CHOOSE] * (len({each.layout for each in readings}) > 1)
    advice += ["label the lines 'Cells:' and 'Home:', even if they are empty"] * has_edges
    return f"this could be {len(readings)} boards: {ways}; {', and '.join(advice)}"


def _check(
    reading: Reading, sheet: Sheet, rules: Switches, faults: list[str], is_told: bool, count_is_fixed: bool
) -> None:
    """Refuse the last reading too, if one slip in the text could have ruled out the right one."""
    grid, edge, count = reading.grid, reading.edge, rules["columns"]
    if is_told or (is_dealt(grid.piles, rules) and not count_is_fixed) or reading.fit == Fit.DEALT:
        return
    if reading.fit == Fit.ARRANGED:
        doubts = "; ".join(
            [*faults, f"read as {reading.layout}, the columns are too high to come from a game with {count}"]
        )
        if len(grid.piles) != count and not count_is_fixed:
            raise BoardError(
                f"{doubts}, and there are {len(grid.piles)}; confirm it with --layout and --columns"
            )
        # A column may have been broken over two lines.
        if not sheet.layout and (edge.lines or reading.layout == "rows") and not grid.has_holes:
            raise BoardError(f"{doubts}; {_CHOOSE}")
    if grid.doubt:
        raise BoardError(f"{grid.doubt}, or give --layout {reading.layout} to accept a guess")


def _check_spares(reading: Reading, rules: Switches) -> None:
    """Before any card has left the columns, an unlabelled line may well be the spares."""
    piles, line = reading.grid.piles, reading.edge.cells
    if reading.is_plain and reading.layout == "rows" and reading.edge.body:
        line = reading.edge.body[-1]
        piles = [pile[: len(reading.edge.body) - 1] for pile in piles]
    if line and line.cards and sum(map(len, piles)) >= cards_dealt(rules):
        other = "give --layout rows" if reading.is_plain else "with 'Cells:'"
        if not reading.is_plain or (len(line.cards) == rules["spares"] and is_dealt(piles, rules)):
            raise BoardError(f"{line.where} could be the spares; begin it with 'Spares:', or {other}")


def _from_one_line(sheet: Sheet, rules: Switches, is_told: bool) -> Reading:
    cards, count = sheet.lines[0].cards, rules["columns"]
    if not is_told:
        raise BoardError(f"all the cards are on one line, in the order of rows or of columns; {_CHOOSE}")
    piles: Piles = [cards[i::count] for i in range(count)]
    if sheet.layout == "columns":
        rest = iter(cards)
        piles = [[next(rest) for _ in range(height)] for height in dealt_heights(len(cards), count)]
    return Reading(str(sheet.layout), Edge(sheet.lines), Grid(piles), fit_of(piles, rules))
