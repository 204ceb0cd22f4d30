"""The value in one entry of a table, however a spreadsheet has spelt it."""

import re
from contextlib import suppress
from typing import Any

from freecell.errors import InputError
from freecell.solver.fields import FORMAT_VERSION, STORED_FIELDS, clean_name, is_valid_text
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
    name = "" if entry is None or entry != entry else clean_name(str(entry))
    return (name[1:] if is_csv and name[:1] == "'" and re.match(FORMULA, name) else name) or None


def read_entry(name: str, entry: Any, semicolons: bool) -> Any:
    """The value of a field, from text or from what JSON or Parquet holds."""
    field, text = STORED_FIELDS[name], fold_text(str(entry))
    if text in NULLS:
        if not field.nullable and name != "deal":
            raise InputError(f"{name} has no value")
        return None
    value: Any = None
    if name == "deal":
        value = read_deal_number(text, semicolons)
    elif field.kind is int:
        value = parse_integer(text, semicolons)
    elif field.kind is bool:
        value = _TRUTHS.get(text)
    elif field.kind is float:
        value = float(number[0]) if (number := re.fullmatch(NUMBER, text.replace(",", "."))) else None
    elif is_valid_text(name, text := text.upper() if name == "board" else text):
        value = text
    if name == "format_version" and value and value not in (field.values or ()):
        raise InputError(
            f"the row is in format {value}, and this version of freecell reads format {FORMAT_VERSION}"
        )
    if value is None or (field.values and value not in field.values):
        choices = f": expected one of {', '.join(field.values)}" if isinstance(field.values, tuple) else ""
        raise InputError(f"{name} cannot be {quoted(str(entry).strip())}{choices}")
    return value


def read_clean_column(name: str, entries: list[Any]) -> list[Any] | None:
    """Read a column at speed if it is just as we write it. None leaves it to `read_entry`."""
    field = STORED_FIELDS[name]
    with suppress(ValueError, TypeError, AttributeError):
        if name == "deal" and set(entries) <= {"", None}:
            return [None] * len(entries)
        if name == "board":
            is_clean = all(is_valid_text(name, entry) for entry in entries if entry)
            return [entry or None for entry in entries] if is_clean else None
        if name in ("deal", "states") and isinstance(field.values, range):
            numbers = entries if set(map(type, entries)) == {int} else list(map(_digits_only, entries))
            return numbers if min(numbers) in field.values and max(numbers) in field.values else None
        if name == "moves":
            text = "".join(filter(None, entries)).encode("ascii")
            if not text.translate(None, b"0123456789abcdefghivxyz "):
                return [entry or None for entry in entries]
        elif len(distinct := set(entries)) * 4 < len(entries):
            # Where the two ways to mark decimals could differ, this fails, and leaves it to the slow path.
            values = {entry: read_entry(name, entry, semicolons=False) for entry in distinct}
            return list(map(values.__getitem__, entries))
    return None


def _digits_only(entry: str) -> int:
    return int(entry, 10)  # With a base, int() takes text only, and so cannot round a float.
