"""Whole numbers as people and spreadsheets write them, and the number of a deal."""

from __future__ import annotations

import re

from freecell._core import MAX_DEAL
from freecell.errors import InputError
from freecell.support.records import Any
from freecell.support.text import quoted

_MAX_DIGITS = 30
# The patterns are compiled on first use, which plain digits never reach.
NUMBER = r"[+-]?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})(e[+-]?\d{1,2})?"
_THOUSANDS = r"[1-9]\d{0,2}(?P<mark>[,. _'’])\d{3}((?P=mark)\d{3})*(?!\d)"


def fold_text(text: str) -> str:
    """Text with plain characters, lower case and single spaces."""
    import unicodedata

    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def from_digits(digits: str) -> int:
    """Python refuses to convert thousands of digits, and thirty are as far out of any range."""
    return int(digits) if len(digits) <= _MAX_DIGITS else 10**_MAX_DIGITS


def parse_integer(text: str, semicolons: bool = False, exact: bool = False) -> int | None:
    """Read such as 617, #617, 617.0, 11,982 or 6.17E+2, or return None if the text is no number.

    Where commas mark decimals, semicolons part the fields; only there does a lone point mark thousands.
    """
    if text.isascii() and text.isdigit():
        return from_digits(text)
    digits = fold_text(text).lstrip("#' ")
    grouped = re.match(_THOUSANDS, digits)
    if grouped and "e" not in digits:
        if grouped["mark"] == "." and grouped[0].count(".") == 1 and not semicolons:
            raise InputError(f"the point in {quoted(digits)} is ambiguous: write the number without it")
        digits = grouped[0].replace(grouped["mark"], "") + digits[grouped.end() :]
    digits = digits.replace(",", ".")
    if not re.fullmatch(NUMBER, digits):
        return None
    from decimal import Decimal

    number = Decimal(digits)
    if number != int(number):
        raise InputError(f"{text.strip()} is not a whole number")
    if exact and int(number.as_tuple().exponent) > 0:
        raise InputError(f"{text.strip()} may have been rounded by a spreadsheet: write all its digits")
    return int(number)


def read_deal_number(text: str, semicolons: bool = False) -> int | None:
    """The deal that the text names, or None if it is no number. A number that is no deal is refused."""
    number = parse_integer(text, semicolons, exact=True)
    return None if number is None else checked_deal(number)


def is_number(text: str) -> bool:
    """Whether the text is written as one number, a deal's or not."""
    try:
        return parse_integer(text) is not None
    except InputError:
        return True


def checked_deal(number: Any) -> int:
    if isinstance(number, bool) or not hasattr(number, "__index__"):
        raise InputError(f"a deal must be a whole number, not {number!r}")
    if not 1 <= number <= MAX_DEAL:
        shown = number if abs(number) < 10**_MAX_DIGITS else "with so many digits"
        raise InputError(f"there is no deal {shown}: deals run from 1 to {MAX_DEAL:,}")
    return int(number)


def positive_int(value: int, what: str, least: int = 1) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < least:
        raise InputError(f"{what} must be a whole number of at least {least}, not {value!r}")
    return int(value)
