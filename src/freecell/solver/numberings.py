"""The ways to name a deal: 617 or ms617, shuffle:5, and pysol:146692."""

from __future__ import annotations

from freecell._core import MAX_DEAL, Board
from freecell.errors import InputError
from freecell.solver.options import Rules
from freecell.support.numbers import checked_deal, from_digits, read_deal_number
from freecell.support.text import quoted

MICROSOFT, SHUFFLE, PYSOL = "", "shuffle:", "pysol:"  # Each numbering is known by what its names begin with.
BOARDS = "boards"  # In place of a numbering, for deals that no number describes.

_LAST = {MICROSOFT: MAX_DEAL, SHUFFLE: 2**63 - 1, PYSOL: 10**20}
_PREFIXES = {"ms:": MICROSOFT, "ms": MICROSOFT, SHUFFLE: SHUFFLE, PYSOL: PYSOL}


def board_named(name: str, rules: Rules) -> Board | None:
    """The deal of that name, or None if the text is no name. A number out of range is refused."""
    found = read_name(name)
    return None if found is None else deal_of(*found, rules)


def read_name(name: str) -> tuple[str, int] | None:
    """The numbering and the number, or None if the text is no name."""
    numbering, digits = split_name(name.strip())
    if digits == name.strip():
        number = read_deal_number(name)
        return None if number is None else (MICROSOFT, number)
    if digits.isascii() and digits.isdigit():
        return numbering, checked_number(numbering, from_digits(digits))
    return None


def split_name(text: str) -> tuple[str, str]:
    """The numbering that a text begins with, and the rest of it."""
    for prefix, numbering in _PREFIXES.items():
        if text[: len(prefix)].lower() == prefix:
            return numbering, text[len(prefix) :]
    return MICROSOFT, text


def checked_name(name: str) -> tuple[str, int]:
    if found := read_name(name):
        return found
    raise InputError(f"{quoted(name)} is not the name of a deal, such as 617 or shuffle:5")


def checked_number(numbering: str, number: int) -> int:
    if numbering == MICROSOFT:
        return checked_deal(number)
    if not 1 <= number <= _LAST[numbering]:
        raise InputError(f"the N of {numbering}N runs from 1 to {_LAST[numbering]:,}")
    return number


def deal_of(numbering: str, number: int, rules: Rules) -> Board:
    if numbering == MICROSOFT:
        return rules.deal(number)
    if numbering == SHUFFLE:
        return Board.shuffle(number, **rules._asdict())
    from freecell.solver.pysol import pysol_deck

    return Board._from_deck(pysol_deck(number), f"{PYSOL}{number}", *rules)
