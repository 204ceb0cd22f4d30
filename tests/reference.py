"""A slow, plain FreeCell to test the core against. It follows the written rules and shares no code with it.

Cards are strings such as "7H", moves are strings in standard notation, and a Position never changes.
"""

import random
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = [rank + suit for rank in RANKS for suit in SUITS]
COLUMN_NAMES = "1234567890"
CELL_NAMES = "abcdefgi"
SPARE_NAMES = "xyz"


class Rules(NamedTuple):
    columns: int
    cells: int
    by_suit: bool = False
    kings_only: bool = False
    whole_runs: bool = False
    spares: int = 0
    dealt_cells: tuple[int, ...] = ()


RULES = {
    "freecell": Rules(8, 4),
    "bakers": Rules(8, 4, by_suit=True),
    "relaxed-seven": Rules(7, 3, whole_runs=True, spares=3),
    "eight-off": Rules(8, 8, by_suit=True, kings_only=True, dealt_cells=(0, 2, 4, 6)),
    "seahaven": Rules(10, 4, by_suit=True, kings_only=True, dealt_cells=(1, 2)),
    "forecell": Rules(8, 4, kings_only=True, dealt_cells=(0, 1, 2, 3)),
    "relaxed-freecell": Rules(8, 4, whole_runs=True),
    "relaxed-seahaven": Rules(10, 4, by_suit=True, kings_only=True, whole_runs=True, dealt_cells=(1, 2)),
    "kings-only-bakers": Rules(8, 4, by_suit=True, kings_only=True),
    "relaxed-bakers": Rules(8, 4, by_suit=True, whole_runs=True),
    "relaxed-forecell": Rules(8, 4, kings_only=True, whole_runs=True, dealt_cells=(0, 1, 2, 3)),
}


def rank(card: str) -> int:
    """1 for an ace, 13 for a king."""
    return RANKS.index(card[0]) + 1


def is_red(card: str) -> bool:
    return card[1] in "DH"


def builds_on(game: str, card: str, parent: str) -> bool:
    if rank(card) + 1 != rank(parent):
        return False
    return card[1] == parent[1] if RULES[game].by_suit else is_red(card) != is_red(parent)


class Position(NamedTuple):
    game: str
    columns: tuple[tuple[str, ...], ...]
    cells: tuple[str | None, ...]
    home: tuple[int, ...]  # The cards home in each of SUITS.
    spares: tuple[str | None, ...]

    @classmethod
    def from_parts(
        cls,
        columns: Iterable[Iterable[str]],
        cells: Iterable[str | None] | None = None,
        foundations: dict[str, int] | None = None,
        spares: Iterable[str | None] = (),
        game: str = "freecell",
    ) -> "Position":
        return cls(
            game,
            tuple(map(tuple, columns)),
            (None,) * RULES[game].cells if cells is None else tuple(cells),
            tuple((foundations or {}).get(suit, 0) for suit in SUITS),
            (*spares, None, None, None)[: RULES[game].spares],
        )

    @classmethod
    def from_board(cls, board: Any) -> "Position":
        return cls.from_parts(board.columns, board.cells, board.foundations, board.spares, board.game)

    def to_board(self) -> Any:
        from freecell import Board

        return Board(self.columns, self.cells, self.foundations, self.spares, game=self.game)

    @property
    def foundations(self) -> dict[str, int]:
        return dict(zip(SUITS, self.home, strict=True))

    def canonical(self) -> tuple[frozenset[Any], ...]:
        """Equal for positions of one game that differ only in the order of columns, cells and spares."""
        return tuple(frozenset(filter(None, places)) for places in (self.columns, self.cells, self.spares))

    def is_won(self) -> bool:
        return sum(self.home) == 52

    def legal_moves(self) -> list[str]:
        return [move for move, _ in self._moves()]

    def single_card_moves(self) -> list[str]:
        """The moves that count as one in `card_moves`: in relaxed-seven, whole runs too."""
        return [move for move, count in self._moves() if count == 1 or RULES[self.game].whole_runs]

    def _run_limit(self, target: int) -> int:
        rules = RULES[self.game]
        if rules.whole_runs:
            return 13
        empty = sum(not column for i, column in enumerate(self.columns) if i != target)
        return (self.cells.count(None) + 1) * (1 if rules.kings_only else 2**empty)

    def _movable(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each place with each ordered run that could be lifted from it."""
        for name, card in zip(CELL_NAMES, self.cells, strict=False):
            if card:
                yield name, (card,)
        for name, column in zip(COLUMN_NAMES, self.columns, strict=False):
            for start in reversed(range(len(column))):
                yield name, column[start:]
                if start and not builds_on(self.game, column[start], column[start - 1]):
                    break

    def _moves(self) -> Iterator[tuple[str, int]]:
        """Each legal move, with the number of cards that it takes."""
        if any(self.spares):
            for name, card in zip(SPARE_NAMES, self.spares, strict=True):
                if card:
                    yield from ((name + target, 1) for target in COLUMN_NAMES[: len(self.columns)])
            return
        for source, run in self._movable():
            head, count = run[0], len(run)
            if count == 1:
                if self.home[SUITS.index(head[1])] == rank(head) - 1:
                    yield source + "h", 1
                yield from ((source + CELL_NAMES[i], 1) for i, card in enumerate(self.cells) if not card)
            for i, column in enumerate(self.columns):
                if column:
                    fits = builds_on(self.game, head, column[-1])
                else:
                    fits = head[0] == "K" or not RULES[self.game].kings_only
                if fits and (count == 1 or count <= self._run_limit(i)):
                    length = f"v{count:x}" if count > 1 and not column else ""
                    yield source + COLUMN_NAMES[i] + length, count

    def apply(self, move: object) -> "Position":
        """The position after a move. Raises ValueError if the move is illegal."""
        count = dict(self._moves()).get(str(move))
        if count is None:
            raise ValueError(f"{move} is illegal in {self}")
        return self._after(str(move), count)

    def successors(self, single_cards: bool = False) -> Iterator[tuple[str, "Position"]]:
        """Each of `legal_moves`, or of `single_card_moves`, with the position after it."""
        for move, count in self._moves():
            if count == 1 or not single_cards or RULES[self.game].whole_runs:
                yield move, self._after(move, count)

    def _after(self, move: str, count: int) -> "Position":
        columns, cells, home, spares = (
            list(self.columns),
            list(self.cells),
            list(self.home),
            list(self.spares),
        )
        source, target = move[:2]
        if source in COLUMN_NAMES:
            i = COLUMN_NAMES.index(source)
            columns[i], run = columns[i][:-count], columns[i][-count:]
        else:
            places, names = (cells, CELL_NAMES) if source in CELL_NAMES else (spares, SPARE_NAMES)
            run, places[names.index(source)] = (places[names.index(source)],), None
        if target == "h":
            home[SUITS.index(run[0][1])] += 1
        elif target in CELL_NAMES:
            cells[CELL_NAMES.index(target)] = run[0]
        else:
            columns[COLUMN_NAMES.index(target)] += run
        return Position(self.game, tuple(columns), tuple(cells), tuple(home), tuple(spares))

    def replay(self, moves: str | Iterable[object]) -> "Position":
        position = self
        for move in moves.split() if isinstance(moves, str) else moves:
            position = position.apply(move)
        return position

    def perft(self, depth: int) -> int:
        return sum(after.perft(depth - 1) for _, after in self.successors()) if depth else 1


def shuffled(number: int) -> list[str]:
    """The cards of a numbered deal, in the order dealt."""
    deck, dealt, state = list(DECK), [], number % 2**32
    while deck:
        state = (214013 * state + 2531011) % 2**32
        if number < 2**31:
            draw = (state >> 16) & 0x7FFF
        elif number < 2**32:
            draw = (state >> 16) & 0x7FFF | 0x8000
        else:
            draw = ((state >> 16) & 0xFFFF) + 1
        pick = draw % len(deck)
        dealt.append(deck[pick])
        deck[pick] = deck[-1]
        deck.pop()
    return dealt


def deal(number: int, game: str = "freecell") -> Position:
    rules, cards = RULES[game], shuffled(number)
    in_columns = 52 - rules.spares - len(rules.dealt_cells)
    aside = cards[in_columns:]
    in_cells = dict(zip(rules.dealt_cells, aside, strict=False))
    return Position.from_parts(
        [cards[i : in_columns : rules.columns] for i in range(rules.columns)],
        [in_cells.get(i) for i in range(rules.cells)],
        spares=aside if rules.spares else (),
        game=game,
    )


def endgame(
    seed: int,
    game: str = "freecell",
    *,
    cards: int = 12,
    cells: int | None = None,
    columns: int | None = None,
    order: float = 0.25,
) -> Position:
    """A random position with `cards` cards not yet home, some perhaps in cells or still spares.

    `order` is the chance that a card is followed by one that builds on it: higher gives longer runs.
    """
    rng, rules = random.Random(seed), RULES[game]
    home = dict.fromkeys(SUITS, 13)
    for _ in range(cards):
        home[rng.choice([suit for suit in SUITS if home[suit]])] -= 1
    left = [card for card in DECK if rank(card) > home[card[1]]]
    rng.shuffle(left)

    def some(places: int, chance: float) -> list[str | None]:
        return [left.pop() if left and rng.random() < chance else None for _ in range(places)]

    spares = some(rules.spares, rng.choice([0, 0.5, 1]))
    held = some(rules.cells if cells is None else cells, rng.random())
    piles: list[list[str]] = [[] for _ in range(rules.columns if columns is None else columns)]
    used = rng.sample(piles, len(piles) - rng.choice([0, 0, 0, 1, 1, 2]))
    while left:
        pile = rng.choice(used)
        pile.append(left.pop())
        while rng.random() < order and (fitting := [c for c in left if builds_on(game, c, pile[-1])]):
            pile.append(fitting[0])
            left.remove(fitting[0])
    return Position.from_parts(piles, held, home, spares, game)
