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

    @property
    def cards(self) -> list[str]:
        return [card for card in self.slots if card]


class Sheet:
    """The parts of a board."""

    def __init__(self) -> None:
        self.lines: list[Line] = []  # The rows or the columns.
        self.cells: Line | None = None
        self.spares: Line | None = None
        self.home: Line | None = None  # The top card of each foundation; None if they are left to infer.
        self.skipped: list[Line] = []  # The cards that titles and remarks mention.
        self.ruler: list[Span] = []  # Where the numbers stand in a heading such as "1 2 3 4 5 6 7 8".
        self.ruler_count = 0
        self.layout: str | None = None  # If the text says so in words.
        self.game: str | None = None

    def lines_in_play(self) -> Iterator[Line]:
        yield from (line for line in (self.cells, self.spares) if line)
        yield from self.lines
