"""The fields of a result, and those that a stored row adds. A new field is one more line in a table here."""

from __future__ import annotations

from collections.abc import Container, Mapping

from freecell._core import GAMES, MAX_DEAL
from freecell.errors import InputError
from freecell.support.records import Any, NamedTuple
from freecell.support.text import one_line

FORMAT_VERSION = 1
VERDICTS = ("solved", "unsolvable", "unknown")
CRASH = "crash"
LIMITS = ("states", "memory", "time", "stopped", CRASH)
FEATURES = (
    *("ace_depth", "two_depth", "next_depth", "under_kings", "over_own_suit", "over_lower", "builds"),
    *("free_cells", "empty_columns", "cards_home", "legal_moves"),
)
_PLAIN = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_ =.+-/"
_BOARD_LINE = b"0123456789ATJQKCDHS/:-"
_LONGEST_NAME = 8192
_COUNT = range(2**31 - 1)


class Field(NamedTuple):
    kind: type
    option: str | None = None  # The option that asks for the field; None if it is always there.
    nullable: bool = True
    values: range | tuple[str, ...] | None = None  # All that it may hold.
    default: Any = None  # What rows that lack the field mean.


RESULT_FIELDS = {
    "deal": Field(int, nullable=False, values=range(1, MAX_DEAL + 1)),
    "name": Field(str, "name"),
    "game": Field(str, nullable=False, values=GAMES),
    "columns": Field(int, nullable=False, values=range(4, 11)),
    "cells": Field(int, nullable=False, values=range(9)),
    "ranks": Field(int, "ranks", nullable=False, values=range(1, 14), default=13),
    "verdict": Field(str, nullable=False, values=VERDICTS),
    "length": Field(int, values=_COUNT),
    "card_moves": Field(int, values=_COUNT),
    "states": Field(int, nullable=False, values=range(2**63 - 1)),
    "limit": Field(str, values=LIMITS),
    "moves": Field(str, "moves"),
    "seconds": Field(float, "timing"),
    "min_cells": Field(int, "min_cells", values=range(9)),
    "min_cells_lower": Field(int, "min_cells", values=range(10)),
    "min_cells_upper": Field(int, "min_cells", values=range(9)),
    "optimal": Field(bool, "optimal"),
    "card_moves_lower": Field(int, "optimal", values=_COUNT),
    "certified": Field(bool, "certify"),
    "difficulty": Field(float, "difficulty"),
    **dict.fromkeys(FEATURES, Field(int, "features", values=_COUNT)),
}

# These stand in every row, not in a header or a second file. So a plain reader sees one row a deal, and a
# row still says what made it after it is sorted, copied or joined.
STAMP_FIELDS = {
    "shard": Field(str, "shard"),
    "options": Field(str),
    "freecell_version": Field(str, default="0.1.0"),  # The releases that did not write it had that name.
    "format_version": Field(int, nullable=False, values=range(1, FORMAT_VERSION + 1), default=FORMAT_VERSION),
}

# `board` holds a board that no number or name can deal again, so that a resume can tell that its input has
# changed, and a retry needs no input.
ALL_FIELDS = RESULT_FIELDS | {"board": Field(str, "board")} | STAMP_FIELDS

# The fields that say which deal a row is about.
DEAL_FIELDS = ("deal", "name", "game", "columns", "cells", "ranks", "board")


def fields_for(options: Mapping[str, object]) -> list[str]:
    """The fields that a search fills in or is given, in order, for the options that are true."""
    fields = (name for name, field in ALL_FIELDS.items() if field.option is None or options.get(field.option))
    return [name for name in fields if name not in STAMP_FIELDS]


def is_nullable(name: str, fields: Container[str]) -> bool:
    """Among rows with names, `deal` may be null. Elsewhere it keeps the type that programs expect."""
    return ALL_FIELDS[name].nullable or (name == "deal" and "name" in fields)


def is_valid_text(name: str, text: str) -> bool:
    """Only a name is a user's text. The other fields are kept free of quotes, separators and formulas."""
    if name == "board":
        return text[:1] not in "-:" and not text.encode(errors="replace").translate(None, _BOARD_LINE)
    return text[:1].isalnum() and not text.encode(errors="replace").translate(None, _PLAIN)


def clean_name(text: str) -> str:
    """A name that is one line, and safe to print, even if it is a file's whose bytes are no text."""
    if not text.isprintable():
        text = one_line(text).replace("\t", "\\t").encode(errors="backslashreplace").decode()
    if len(text) > _LONGEST_NAME:
        raise InputError(f"a name may have at most {_LONGEST_NAME:,} characters")
    return text.strip()
