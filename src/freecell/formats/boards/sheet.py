"""What was found in a text, before anything is known of its shape."""

from collections.abc import Iterator

Span = tuple[int, int]


class Line:
    """Cards in the order written. A slot is None where a dash or an empty field stands in for a card."""

    def __init__(self, where: str, slots: list[str | None], *, exact: bool = False) -> None:
        self.where = where  # For messages: "line 4".
        self.slots = slots
        self.exact = exact  # A program wrote it, so no slot is there by carelessness.
        self.spans: list[Span] = []  # Where each slot stands, if only spaces part them.
        self.number: int | None = None  # As in "3: ...".
        self.marked = False  # It begins with fc-solve's colon.
        self.blanks_before = 0
        self.under_rule = False  # A rule or a heading of numbers comes just before it.

    @property
    def cards(self) -> list[str]:
        return [card for card in self.slots if card]

    @property
    def is_tagged(self) -> bool:
        """Whether a colon or a number shows it to be part of the tableau."""
        return self.marked or self.number is not None


class Sheet:
    """The parts of a board."""

    def __init__(self) -> None:
        self.lines: list[Line] = []  # The rows or the columns, and in free text any other unlabelled line.
        self.blanks_after = 0
        self.cells: Line | None = None
        self.spares: Line | None = None
        self.home: Line | None = None  # The top card of each foundation; None if they are left to infer.
        self.skipped: list[Line] = []  # The cards that titles and remarks mention.
        self.ruler: list[Span] = []  # Where the numbers stand in a heading such as "1 2 3 4 5 6 7 8".
        self.margin = 0  # How far the labels are indented.
        self.layout: str | None = None  # If the text says so.
        self.game: str | None = None
        self.is_known = False  # It is in a known format: each line is a column, in its place.
        self.has_counts = False  # That format shows how many cells and columns the game has.

    @classmethod
    def known(cls, columns: list[Line], *, has_counts: bool) -> "Sheet":
        sheet = cls()
        sheet.lines, sheet.layout, sheet.is_known, sheet.has_counts = columns, "columns", True, has_counts
        return sheet

    def lines_in_play(self) -> Iterator[Line]:
        yield from (line for line in (self.cells, self.spares) if line)
        yield from self.lines
