"""The names of cards and places. A card is its rank and its suit, such as "7H" or "TD"."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)

# The characters of standard notation.
COLUMN_NAMES = "1234567890"
CELL_NAMES = "abcdefgi"
SPARE_NAMES = "xyz"
HOME = "h"


def rank_of(card: str) -> int:
    """From 1 for an ace to 13 for a king."""
    return RANKS.index(card[0]) + 1


def is_red(card: str) -> bool:
    return card[1] in "DH"


def builds_on(card: str, parent: str, by_suit: bool) -> bool:
    suits_agree = card[1] == parent[1] if by_suit else is_red(card) != is_red(parent)
    return suits_agree and rank_of(card) + 1 == rank_of(parent)


def home_cards(suit: str, count: int) -> list[str]:
    """The cards of a foundation, from the ace up."""
    return [rank + suit for rank in RANKS[:count]]


def face(card: str, symbols: bool = True) -> str:
    """A card as it is printed on the card: 10♠, or 10S where symbols cannot be shown."""
    return card[0].replace("T", "10") + (SUIT_SYMBOLS[card[1]] if symbols else card[1])
