"""The value in one entry of a table, however a spreadsheet has spelt it."""

import re
from array import array
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from freecell.errors import InputError
from freecell.solver.fields import ALL_FIELDS, FORMAT_VERSION, clean_name, is_valid_text
from freecell.support.numbers import NUMBER, fold_text, parse_integer, read_deal_number
from freecell.support.text import quoted

NULLS = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"})
_TRUTHS = {"true": True, "1": True, "1.0": True, "false": False, "0": False, "0.0": False}
# A spreadsheet would run a cell that begins like this, and shows it as text after an apostrophe.
FORMULA = r"'*[=+@-]"


def is_null(entry: object) -> bool:
    return fold_text(str(entry)) in NULLS


def guard_formula(name: str) -> str:
    return f"'{name}" if re.match(FORMULA, name) else name


def read_name(entry: object, is_csv: bool) -> str | None:
    """A name is the user's text, and so "NA" and "007" stay as they are."""
    is_nan = entry != entry
    name = "" if entry is None or is_nan else clean_name(str(entry))
    is_guarded = is_csv and name.startswith("'") and re.match(FORMULA, name)
    return name[1:] if is_guarded else name or None


@lru_cache(4096)
def read_entry(name: str, entry: str, semicolons: bool) -> Any:
    """The value of a field, from the text of an entry."""
    field, text = ALL_FIELDS[name], fold_text(entry)
    if text in NULLS:
        if not field.nullable and field.default is None and name != "deal":
            raise InputError(f"{name} has no value")
        return field.default
    value: Any
    if name == "deal":
        value = read_deal_number(text, semicolons)
    elif field.kind is int:
        value = parse_integer(text, semicolons)
    elif field.kind is bool:
        value = _TRUTHS.get(text)
    elif field.kind is float:
        text = text.replace(",", ".")
        value = float(text) if re.fullmatch(NUMBER, text) else None
    else:
        text = text.upper() if name == "board" else text
        value = text if is_valid_text(name, text) else None
    if name == "format_version" and value and value not in (field.values or ()):
        raise InputError(f"the row is in format {value}, and this freecell reads format {FORMAT_VERSION}")
    if value is None or (field.values and value not in field.values):
        choices = f": expected one of {', '.join(field.values)}" if isinstance(field.values, tuple) else ""
        raise InputError(f"{name} cannot be {quoted(entry.strip())}{choices}")
    return value


def plain_numbers(name: str, entries: Sequence[Any]) -> "array[int] | None":
    """Read at speed a field of whole numbers that has no null, and none spelt in another way."""
    with suppress(ValueError, OverflowError):
        kinds, allowed = set(map(type, entries)), ALL_FIELDS[name].values or ()
        if kinds <= {int, str}:
            numbers = array("q", list(map(int, entries)) if str in kinds else entries)
            return numbers if min(numbers) in allowed and max(numbers) in allowed else None
    return None


def are_plain_moves(entries: Sequence[Any]) -> bool:
    with suppress(TypeError, UnicodeError):
        return not "".join(filter(None, entries)).encode("ascii").translate(None, b"0123456789abcdefghivxyz ")
    return False
