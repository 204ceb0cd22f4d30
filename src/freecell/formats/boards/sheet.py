"""What was found in a text, before anything is known of its shape."""

import re
from functools import cached_property

from freecell.errors import BoardError
from freecell.support.text import quoted

Span = tuple[int, int]


class Misfit(BoardError):
    """The cards do not fit the game's places, read in one way or in any."""

    def __init__(self, cause: str, advice: str | None = None) -> None:
        super().__init__(f"{cause}: {advice}" if advice else cause)
        self.cause = cause


class Line:
    """Cards in the order written. A slot is None where a dash or an empty field stands in for a card."""

    def __init__(self, where: str, slots: list[str | None], *, exact: bool = False) -> None:
        self.where = where  # For messages: "line 4".
        self.slots = slots
        self.cards = list(filter(None, slots))
        self.exact = exact  # A program wrote it, so no slot is there by carelessness.
        self.words: list[str] = []  # Whatever is neither a card nor a gap.
        self.text = ""  # As written, less any label.
        self.delimiters = 0  # How many commas, tabs or bars it has.
        self.number: int | None = None  # As in "3: ...".
        self.has_colon = False  # It begins with one, as fc-solve's columns do.
        self.under: str | None = None  # The part whose bare label stands just above it.
        self.blanks_before = 0

    @cached_property
    def spans(self) -> list[Span]:
        """Where each slot stands, if only spaces part them. `scan` sets it for a line that is not plain."""
        return [word.span() for word in re.finditer("[^ :]+", self.text)]

    @property
    def is_tagged(self) -> bool:
        """Whether a colon or a number shows it to be part of the tableau."""
        return self.has_colon or self.number is not None

    def checked(self) -> "Line":
        if self.words:
            raise BoardError(f"{self.where}: {quoted(self.words[0])} is not a card")
        return self


class Sheet:
    """The parts of a board. A known format gives its `columns`: all that the game has, each in its place."""

    def __init__(self, columns: list[Line] | None = None) -> None:
        self.lines = columns or []  # The rows or the columns, and in free text any other unlabelled line.
        self.is_known = columns is not None
        self.cells: Line | None = None
        self.spares: Line | None = None
        self.home: Line | None = None  # The top card of each foundation; None if they are left to infer.
        self.skipped: list[Line] = []  # The cards that titles and remarks mention.
        self.ruler: list[Span] = []  # Where the numbers stand in a heading such as "1 2 3 4 5 6 7 8".
        self.margin = 0  # How far the labels are indented.
        self.blanks_after = 0
        self.layout: str | None = None  # These three are set if the text says so.
        self.game: str | None = None
        self.ranks: int | None = None

    def add_part(self, part: str, line: Line) -> None:
        """Record the "cells", the "spares" or the cards at "home"."""
        if earlier := getattr(self, part):
            name = "foundations" if part == "home" else part
            raise BoardError(f"{line.where}: the {name} are given twice, here and at {earlier.where}")
        setattr(self, part, line.checked())

    def lines_in_play(self) -> list[Line]:
        return [line for line in (self.cells, self.spares, *self.lines) if line]
