"""The fields of a result, and the two more that each stored row carries."""

from typing import NamedTuple

from freecell._core import GAMES, MAX_DEAL

FORMAT_VERSION = 1
VERDICTS = ("solved", "unsolvable", "unknown")
CRASH = "crash"
LIMITS = ("states", "memory", "time", "stopped", CRASH)
_PLAIN = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_ =.+-"
_MOST_MOVES = 2**31 - 1


class Field(NamedTuple):
    kind: type
    option: str | None = None  # The option that asks for the field; None if it is always there.
    nullable: bool = True
    values: range | tuple[str, ...] | None = None  # All that it may hold.


FIELDS = {
    "deal": Field(int, nullable=False, values=range(1, MAX_DEAL + 1)),
    "game": Field(str, nullable=False, values=GAMES),
    "columns": Field(int, nullable=False, values=range(4, 11)),
    "cells": Field(int, nullable=False, values=range(9)),
    "verdict": Field(str, nullable=False, values=VERDICTS),
    "length": Field(int, values=range(_MOST_MOVES)),
    "card_moves": Field(int, values=range(_MOST_MOVES)),
    "states": Field(int, nullable=False, values=range(2**63 - 1)),
    "limit": Field(str, values=LIMITS),
    "moves": Field(str, "moves"),
    "seconds": Field(float, "timing"),
    "min_cells": Field(int, "min_cells", values=range(9)),
    "min_cells_lower": Field(int, "min_cells", values=range(10)),
    "min_cells_upper": Field(int, "min_cells", values=range(9)),
    "optimal": Field(bool, "optimal"),
    "card_moves_lower": Field(int, "optimal", values=range(_MOST_MOVES)),
}

# These two stand in every row, not in a header or a second file. So a plain reader sees one row a deal,
# and a row still says what made it after it is sorted, copied or joined with another run's.
STORED_FIELDS = FIELDS | {
    "options": Field(str),
    "format_version": Field(int, nullable=False, values=range(1, FORMAT_VERSION + 1)),
}


def is_plain_text(text: str) -> bool:
    """All that free text may be. It keeps what we write free of quotes, separators and formulas."""
    return text[:1].isalnum() and not text.encode().translate(None, _PLAIN)
