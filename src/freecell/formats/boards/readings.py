"""Reads free text in every way that people write, and takes a reading only if it has no rival.

A reading takes the lines as rows or as columns, after setting aside any that it takes for the cells and the
foundations. An opening has no rivals but other openings. Otherwise every position that play can reach is one.
"""

from __future__ import annotations

from freecell.errors import BoardError
from freecell.formats.boards.deck import inferred_tops
from freecell.formats.boards.edges import Edge, edges_of
from freecell.formats.boards.grid import Grid, as_columns, as_rows, could_be_columns
from freecell.formats.boards.heights import Switches, cards_dealt, dealt_heights, is_dealt, is_reachable
from freecell.formats.boards.sheet import Line, Misfit, Sheet
from freecell.formats.cards import SUITS
from freecell.support.records import NamedTuple

_CHOOSE = "say which with --layout rows or --layout columns"


class Reading(NamedTuple):
    layout: str
    edge: Edge
    grid: Grid

    def position(self) -> object:
        """The same for two readings that differ only in where the empty places are."""
        return *(tuple(pile) for pile in self.grid.piles if pile), _cards_of(self.edge.cells)


def _cards_of(line: Line | None) -> str:
    return " ".join(line.cards) if line else ""


def choose_reading(sheet: Sheet, rules: Switches, layout: str | None, count_is_fixed: bool) -> Reading:
    """`layout` is the one that the user named. Unless the count is fixed, a deal may have any columns."""
    plain, count = Edge(sheet.lines, sheet.blanks_after), rules["columns"]
    colons = sum(line.has_colon for line in sheet.lines)
    if sheet.is_known or (colons == len(sheet.lines) == count and layout != "rows"):
        return Reading("columns", plain, Grid([line.cards for line in sheet.lines]))
    if len(sheet.lines) == 1 and len(sheet.lines[0].cards) == cards_dealt(rules) > count:
        return Reading(str(layout), plain, Grid(_from_one_line(sheet.lines[0].cards, count, layout)))
    readings, faults = _readings(plain, sheet, rules, layout, count_is_fixed)
    openings = _openings(readings, sheet, rules)
    if rules["spares"] or not openings:
        for edge in edges_of(sheet, rules):
            _check_spares(edge, sheet, rules)
            readings += _readings(edge, sheet, rules, layout, count_is_fixed)[0]
        openings = _openings(readings, sheet, rules)
    if colons and not (openings or layout or sheet.layout):
        readings = [each for each in readings if each.layout == "columns"]
    reachable = openings or [each for each in readings if _is_reachable(each, rules, count_is_fixed)]
    # A board built by hand may be none that play can reach, if its labels leave no choice.
    is_labelled = layout or sheet.layout or sheet.cells or all(line.is_tagged for line in sheet.lines)
    if not readings:
        cause = "; ".join(faults)
        raise Misfit(cause, "see --columns" if "the game has" in cause else None)
    if not (reachable or is_labelled):
        cause = "; ".join([*faults, "no deal leads to columns so high"])
        raise Misfit(cause, "if the board was built by hand, label its cells, if only with 'Cells: -'")

    left = sorted(reachable or readings, key=_order_of_trust)
    has_rivals = len(left) > 1 and len({each.position() for each in left}) > 1
    if has_rivals or any(each.grid.squeezed and not is_dealt(each.grid.piles, rules) for each in left):
        raise BoardError(_doubts(left, sheet, rules))
    if left[0].grid.doubt and not layout:
        raise BoardError(left[0].grid.doubt)
    return left[0]


def _order_of_trust(reading: Reading) -> tuple[int, bool, bool]:
    """Among readings of one position: the one that places most empty columns, then one that heeds indents."""
    return -len(reading.grid.piles), reading.layout != "rows", bool(reading.grid.doubt)


def _readings(
    edge: Edge, sheet: Sheet, rules: Switches, layout: str | None, count_is_fixed: bool
) -> tuple[list[Reading], list[str]]:
    """The body as rows and as columns, where those fit the game; and why they do not."""
    count, named, faults = rules["columns"], layout or sheet.layout, []
    readings: list[Reading] = []
    for way in [named] if named else ["rows", "columns"]:
        try:
            if way == "rows":
                grid = as_rows(edge.body, sheet, count)
            elif named or (could_be_columns(edge.body) and not any(r.grid.has_holes for r in readings)):
                grid = as_columns(edge.body, edge.blanks_after, count)
            else:
                raise Misfit("the lines have gaps in them")
            if len(grid.piles) > count and (count_is_fixed or not is_dealt(grid.piles, rules)):
                raise Misfit(f"there are {len(grid.piles)} columns, but the game has {count}")
            readings.append(Reading(way, edge, grid))
        except Misfit as fault:
            faults.append(f"read as {way}, {fault}")
    return readings, faults


def _openings(readings: list[Reading], sheet: Sheet, rules: Switches) -> list[Reading]:
    cards = sum(len(line.cards) for line in sheet.lines_in_play())
    if cards < len(SUITS) * rules["ranks"]:
        return []
    dealt = (each for each in readings if is_dealt(each.grid.piles, rules) and not _cards_of(each.edge.home))
    return [each for each in dealt if len(each.grid.piles) == rules["columns"]]


def _is_reachable(reading: Reading, rules: Switches, count_is_fixed: bool) -> bool:
    piles = reading.grid.piles
    is_other_deal = not count_is_fixed and is_dealt(piles, rules)
    return is_other_deal or is_reachable(piles, rules, is_squeezed=bool(reading.grid.squeezed))


def _doubts(readings: list[Reading], sheet: Sheet, rules: Switches) -> str:
    """Each way in which the readings differ, with what would settle it."""
    doubts = []
    for part, label, name in (("cells", "Cells", "cells"), ("home", "Foundations", "foundations")):
        lines = [getattr(each.edge, part) for each in readings]
        if len(set(map(_cards_of, lines))) > 1:
            held = {line.where: _cards_of(line) for line in lines if _cards_of(line)}
            wheres = dict.fromkeys(line.where for line in sheet.lines if line.where in held)
            places = " or ".join(f"{where} ({held[where]})" for where in wheres)
            otherwise = inferred_tops(sheet.lines_in_play(), rules["ranks"]) if part == "home" else []
            doubts.append(
                f"{places} could be the {name}: if so, put them after the label '{label}:', "
                f"and if not, add the line '{label}: {' '.join(otherwise) or '-'}'"
            )
    has_both_layouts = len({each.layout for each in readings}) > 1
    if short := next((each.grid.squeezed for each in readings if each.grid.squeezed), None):
        advice = f"nothing shows which columns the cards of {short.where} are in, so mark each gap with --"
        either = f"if the lines are columns, give --layout columns; if they are rows, {advice}"
        doubts.append(either if has_both_layouts else advice)
    elif has_both_layouts:
        doubts.append(f"the lines could be rows or columns: {_CHOOSE}")
    return f"this could be more than one board: {'; '.join(doubts) or 'label the cells and the foundations'}"


def _check_spares(edge: Edge, sheet: Sheet, rules: Switches) -> None:
    """Before any card has left the columns, an unlabelled line may well be the spares."""
    is_full = sum(len(line.cards) for line in edge.body) >= cards_dealt(rules)
    if rules["spares"] and is_full and edge.cells and edge.cells.cards and not sheet.spares:
        where = edge.cells.where
        raise BoardError(f"{where} could be the spares: begin it with 'Spares:', or add the line 'Spares: -'")


def _from_one_line(cards: list[str], count: int, layout: str | None) -> list[list[str]]:
    if not layout:
        raise BoardError(f"all the cards are on one line, in the order of rows or of columns; {_CHOOSE}")
    if layout == "rows":
        return [cards[i::count] for i in range(count)]
    rest = iter(cards)
    return [[next(rest) for _ in range(height)] for height in dealt_heights(len(cards), count)]
