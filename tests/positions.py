"""Positions for the core's tests: random ones, and ones built to order or kept in a file."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import count, product
from pathlib import Path

from hypothesis import strategies as st

import reference
from freecell import Board

GAMES = list(reference.RULES)
PLACES = "1234567890abcdefgihxyz"
SHAPES = list(product(range(9), range(4, 11)))  # Every count of cells, with every count of columns.

positions = st.builds(
    reference.endgame,
    st.integers(0, 2**32),
    st.sampled_from(GAMES),
    cards=st.integers(0, 52),
    cells=st.none() | st.integers(0, 8),
    columns=st.none() | st.integers(4, 10),
    order=st.sampled_from([0, 0.5, 0.9, 1]),
)


def seeded_positions(game: str, how_many: int) -> list[reference.Position]:
    """Positions of every size, shape and degree of order."""
    return [
        reference.endgame(
            seed,
            game,
            cards=4 + seed % 49,
            cells=[None, seed % 9][seed % 2],
            columns=[None, None, 4 + seed % 7][seed % 3],
            order=[0.2, 0.6, 0.9, 1, 0.8][seed % 5],
        )
        for seed in range(how_many)
    ]


@cache
def _children(game: str, card: str) -> list[str]:
    return [child for child in reference.DECK if reference.builds_on(game, child, card)]


def tight_position(
    rng: random.Random, game: str, cells: int, columns: int, cards: int = 52
) -> reference.Position:
    """A position with so little room that it is often lost, or won by few lines.

    The more cells are free, the taller the columns. The cards that the foundations wait for mostly lie
    deep, so a win has to dig with every cell, and a loss leaves few enough positions for the oracle.
    At most `cards` cards are in play outside the cells.
    """
    free = rng.choice([cells, rng.randint(0, cells), rng.randint(0, min(cells, 2))])
    cards = min(cards, int(columns * (2.5 + 0.6 * free) * rng.uniform(0.8, 1.6)))
    depth, order = rng.choice([0.1, 0.35, 0.6, 1]), rng.choice([0, 0, 0.3, 0.6, 0.85])

    # Uneven foundations try the rule for safe autoplay.
    home = dict.fromkeys(reference.SUITS, 13)
    shares = {suit: 0.01 + rng.random() ** rng.choice([1, 2, 4]) for suit in home}
    for _ in range(min(cards + cells - free, 52)):
        home[rng.choices(reference.SUITS, [shares[suit] * (home[suit] > 0) for suit in home])[0]] -= 1
    waits = {card: reference.rank(card) - home[card[1]] for card in reference.DECK}
    left = [card for card in reference.DECK if waits[card] > 0]
    left.sort(key=lambda card: rng.random() - depth * (waits[card] > 1))  # The last is laid first.

    laid_aside = rng.choice([0, 0, 0, 1, 2, 3]) if reference.RULES[game].spares else 0
    spares = [left.pop(rng.randrange(len(left))) for _ in range(laid_aside)]
    held = [left.pop(rng.randrange(len(left) // 2)) for _ in range(cells - free)]
    piles: list[list[str]] = [[] for _ in range(columns)]
    used, level = rng.sample(piles, columns - rng.choice([0, 0, 0, 0, 1, 2])), rng.random() < 0.6
    while left:
        pile = min(used, key=len) if level else rng.choice(used)
        pile.append(left.pop())
        while rng.random() < order and (fitting := [c for c in _children(game, pile[-1]) if c in left]):
            pile.append(rng.choice(fitting))
            left.remove(pile[-1])
    return reference.Position.from_parts(piles, held + [None] * (cells - len(held)), home, spares, game)


def tight_positions(game: str, cards: int = 52, seed: int = 0) -> Iterator[reference.Position]:
    """An endless stream that takes the SHAPES in turn, and most often those of few columns."""
    rng = random.Random(f"{game} {cards} {seed}")
    for turn in count():
        for cells, columns in SHAPES:
            if turn % (columns - 3) == 0:
                yield tight_position(rng, game, cells, columns, cards)


def read_positions(path: Path) -> dict[str, tuple[reference.Position, list[str]]]:
    """The positions of a file by name, each with any further fields of its line.

    A line is `name | game | columns | cells | spares`. A slash ends each column but the last, a dash is an
    empty cell, and the cards that are not named are home.
    """
    found = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, game, columns, cells, spares, *rest = map(str.strip, line.split("|"))
            home = {suit: 13 - (columns + cells + spares).count(suit) for suit in reference.SUITS}
            piles = map(str.split, columns.split("/"))
            held = [None if card == "-" else card for card in cells.split()]
            assert name not in found
            found[name] = reference.Position.from_parts(piles, held, home, spares.split(), game), rest
    return found


def table(columns: list[str], cells: list[str | None], game: str = "freecell", spares: str = "") -> Board:
    """A board with no card home, where the cards not named lie under those of the last column."""
    named = " ".join([*columns, *filter(None, cells), spares]).split()
    rest = " ".join(card for card in reference.DECK if card not in named)
    return Board([*columns[:-1], f"{rest} {columns[-1]}"], cells, None, spares, game=game)
