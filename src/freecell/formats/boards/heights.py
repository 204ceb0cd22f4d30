"""Whether play could have reached some columns.

Play never buries a card, so under its ordered run a column holds no more cards than it was dealt.
"""

from enum import IntEnum
from itertools import pairwise

from freecell.formats.cards import DECK, builds_on

Piles = list[list[str]]
Switches = dict[str, int]  # The rules, as `describe_rules` gives them.
_COLUMN_COUNTS = range(4, 11)


class Fit(IntEnum):
    """How well columns agree with the game."""

    ARRANGED = 0  # No deal leads to them.
    PLAYED = 1
    DEALT = 2  # Each is as high as the deal makes it.


def dealt_heights(cards: int, columns: int) -> list[int]:
    return [len(range(i, cards, columns)) for i in range(columns)]


def cards_dealt(rules: Switches) -> int:
    """How many cards the deal puts in the columns."""
    return len(DECK) - rules["spares"] - min(rules["dealt_cells"].bit_count(), rules["cells"])


def is_dealt(piles: Piles, rules: Switches) -> bool:
    """Whether they have the shape of a fresh deal, for any number of columns."""
    heights = list(map(len, piles))
    return len(piles) in _COLUMN_COUNTS and heights == dealt_heights(cards_dealt(rules), len(piles))


def fit_of(piles: Piles, rules: Switches) -> Fit:
    if is_dealt(piles, rules):
        # A deal with some other number of columns is no likelier than a game in progress.
        return Fit.DEALT if len(piles) == rules["columns"] else Fit.PLAYED
    highest = dealt_heights(cards_dealt(rules), rules["columns"])[0]
    excess = sum(max(_unordered_height(pile, rules) - highest, 0) for pile in piles)
    return Fit.PLAYED if excess <= rules["spares"] else Fit.ARRANGED


def _unordered_height(pile: list[str], rules: Switches) -> int:
    """The height of a column, up to and with the first card of its run."""
    height = len(pile)
    for card, below in pairwise(reversed(pile)):
        if not builds_on(card, below, bool(rules["by_suit"])):
            break
        height -= 1
    return height
