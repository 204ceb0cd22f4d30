"""JSON: our own object or Solvitaire's, one like them, or a bare list of lists."""

import re

from freecell.errors import BoardError
from freecell.formats.boards.lines import PART_NAMES
from freecell.formats.boards.sheet import Line, Sheet
from freecell.formats.boards.tokens import scan, scan_foundations
from freecell.formats.cards import RANKS
from freecell.support.text import quoted

_MOST_ITEMS = 200
_LONGEST_TEXT = 2000


def json_sheet(data: object) -> Sheet:
    sheet = Sheet()
    if not isinstance(data, dict):
        sheet.lines = _lines(data, "list")
        return sheet
    sheet.game = data["game"] if isinstance(data.get("game"), str) else None
    sheet.ranks = data["ranks"] if type(data.get("ranks")) is int else None
    is_ours = data.keys() >= {"columns", "cells", "foundations", "spares"}
    for key, value in data.items():
        name, where = re.fullmatch(PART_NAMES, key.lower()), f"the key {quoted(key)}"
        part = name.lastgroup if name else None
        if part is None:
            mentioned = re.findall(r"'([^']{2,3})'", repr(value)[:_LONGEST_TEXT])
            sheet.skipped.append(scan(where, " ".join(mentioned)))
        elif part in ("columns", "rows"):
            if sheet.layout:
                raise BoardError("the JSON lists the columns twice")
            sheet.lines, sheet.layout = _lines(value, part[:-1]), part
        elif part == "home" and value is not None:
            sheet.add_part(part, scan_foundations(where, _text(value, where)))
        elif value not in (None, "", []) or (is_ours and value == []):
            sheet.add_part(part, _line(value, where))
    if not sheet.layout:
        raise BoardError('the JSON has no "columns"')
    # As `show --json` and Solvitaire write them, the lists are as long as the game has places.
    sheet.is_known = (is_ours or "tableau piles" in data) and len(sheet.lines) >= 4
    return sheet


def _lines(value: object, noun: str) -> list[Line]:
    if not isinstance(value, list) or len(value) > _MOST_ITEMS:
        raise BoardError(f"the {noun}s: expected a list of at most {_MOST_ITEMS}, not {quoted(str(value))}")
    lines = [_line(item, f"{noun} {i}") for i, item in enumerate(value, 1)]
    if len(lines) > len(RANKS) and all(len(line.slots) == 1 for line in lines):
        return [_line(value, "the list")]
    return lines


def _line(value: object, where: str) -> Line:
    return Line(where, scan(where, _text(value, where)).checked().slots, exact=True)


def _text(value: object, where: str) -> str:
    """A value as free text: a list with a dash for each empty place, or foundations such as {"H": 2}."""
    if isinstance(value, list):
        text = ",".join(_text(item, where) or "-" for item in value)
    elif isinstance(value, dict):
        text = ",".join(f"{suit}: {_text(top, where) or 0}" for suit, top in value.items())
    elif type(value) in (int, float) and value not in range(len(RANKS) + 1):
        raise BoardError(f"{where}: {quoted(str(value))} is not a card, nor a count from 0 to 13")
    else:
        text = "" if value is None else str(value).removesuffix(".0")
    if len(text) > _LONGEST_TEXT:
        raise BoardError(f"{where}: it is too long for one board")
    return text
