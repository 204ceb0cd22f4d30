"""JSON: our own object or Solvitaire's, one like them, or a bare list of lists."""

import re

from freecell.errors import BoardError
from freecell.formats.boards.lines import PART_NAMES, add_part, checked
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.boards.tokens import Scan, scan_foundations
from freecell.formats.cards import RANKS
from freecell.support.text import quoted

_MOST_ITEMS = 200
_LONGEST_TEXT = 1000


def json_sheet(data: object) -> Sheet:
    sheet = Sheet()
    if not isinstance(data, dict):
        sheet.lines = _lines(data, "list")
        return sheet
    if isinstance(data.get("game"), str):
        sheet.game = data["game"]
    if type(data.get("ranks")) is int:
        sheet.ranks = data["ranks"]
    for key, value in data.items():
        name = re.fullmatch(PART_NAMES, key.lower())
        part = name.lastgroup if name else None
        if part is None:
            mentioned = re.findall(r"'([^']{2,3})'", repr(value)[:_LONGEST_TEXT])
            sheet.skipped.append(Line(f"the key {quoted(key)}", Scan(" ".join(mentioned)).slots))
        elif part in ("columns", "rows"):
            if sheet.layout:
                raise BoardError("the JSON lists the columns twice")
            sheet.lines, sheet.layout = _lines(value, part[:-1]), part
        elif value is not None:
            where = f"the key {quoted(key)}"
            add_part(sheet, part, _foundations(value, where) if part == "home" else _line(value, where))
    if not sheet.layout:
        raise BoardError('the JSON has no "columns"')
    # As `show --json` and Solvitaire write them, the lists are as long as the game has places.
    is_ours = data.keys() >= {"columns", "cells", "foundations", "spares"}
    sheet.is_known = sheet.has_counts = (is_ours or "tableau piles" in data) and len(sheet.lines) >= 4
    if sheet.cells and not (is_ours or sheet.cells.slots):
        sheet.cells = None
    return sheet


def _items(value: object, where: str) -> list[object]:
    if not isinstance(value, list):
        raise BoardError(f"{where}: expected a list, not {quoted(str(value))}")
    if len(value) > _MOST_ITEMS:
        raise BoardError(f"{where}: the list is too long for one board")
    return value


def _text(value: object, where: str) -> str:
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
        raise BoardError(f"{where}: {quoted(str(value))} is not a card")
    return value


def _line(value: object, where: str) -> Line:
    slots: list[str | None] = []
    for item in [value] if isinstance(value, str) else _items(value, where):
        if isinstance(item, list) and len(item) <= 1:  # A cell as a pile.
            item = item[0] if item else None
        slots += [None] if item in (None, "") else checked(Scan(_text(item, where)), where).slots
    return Line(where, slots, exact=True)


def _lines(value: object, noun: str) -> list[Line]:
    lines = [_line(item, f"{noun} {i}") for i, item in enumerate(_items(value, f"the {noun}s"), 1)]
    if len(lines) > 13 and all(len(line.slots) == 1 for line in lines):
        return [Line("the list", [line.slots[0] for line in lines])]
    return lines


def _foundations(value: object, where: str) -> Line:
    if isinstance(value, dict):
        texts = [_foundation(suit, top, where) for suit, top in value.items()]
    else:
        items = [value] if isinstance(value, str) else _items(value, where)
        texts = [
            " ".join(_line(item, where).cards) if isinstance(item, list) else item for item in items if item
        ]
    scans = [checked(scan_foundations(_text(text, where)), where) for text in texts]
    return Line(where, [card for scan in scans for card in scan.cards])


def _foundation(suit: str, top: object, where: str) -> object:
    """One entry of an object such as {"H": 2, "S": "A", "C": "3C"}, as text."""
    if isinstance(top, list):
        return " ".join(_line(top, where).cards)
    if isinstance(top, str) and Scan(_text(top, where)).cards:
        return top
    if type(top) in (int, float) and top in range(len(RANKS) + 1):
        return f"{suit}-{top:.0f}"
    if not (top is None or isinstance(top, str)):
        raise BoardError(f"{where}: a foundation holds 0 to 13 cards, not {quoted(str(top))}")
    return f"{suit}-{top or 0}"
