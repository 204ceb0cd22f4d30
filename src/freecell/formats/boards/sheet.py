"""What was found in a text, before anything is known of its shape."""

from freecell.errors import BoardError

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
        self.spans: list[Span] = []  # Where each slot stands, if only spaces part them.
        self.delimiters = 0  # How many commas, tabs or bars it has.
        self.number: int | None = None  # As in "3: ...".
        self.marked = False  # It begins with fc-solve's colon.
        self.blanks_before = 0

    @property
    def is_tagged(self) -> bool:
        """Whether a colon or a number shows it to be part of the tableau."""
        return self.marked or self.number is not None


class Sheet:
    """The parts of a board. A known format gives its `columns`, each in its place."""

    def __init__(self, columns: list[Line] | None = None, *, has_counts: bool = False) -> None:
        self.lines = columns or []  # The rows or the columns, and in free text any other unlabelled line.
        self.is_known = columns is not None
        self.has_counts = has_counts  # The format shows how many cells and columns the game has.
        self.cells: Line | None = None
        self.spares: Line | None = None
        self.home: Line | None = None  # The top card of each foundation; None if they are left to infer.
        self.heading: tuple[str, Line] | None = None  # A bare label, and the line below that it may head.
        self.skipped: list[Line] = []  # The cards that titles and remarks mention.
        self.ruler: list[Span] = []  # Where the numbers stand in a heading such as "1 2 3 4 5 6 7 8".
        self.margin = 0  # How far the labels are indented.
        self.blanks_after = 0
        self.layout: str | None = None  # These three are set if the text says so.
        self.game: str | None = None
        self.ranks: int | None = None

    def lines_in_play(self) -> list[Line]:
        return [line for line in (self.cells, self.spares, *self.lines) if line]
