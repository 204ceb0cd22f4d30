"""Whether a deal, or play from one, could have made some columns."""

from collections.abc import Sequence
from itertools import zip_longest

from freecell.formats.cards import RANKS, SUITS, builds_on

Piles = Sequence[Sequence[str]]
Switches = dict[str, int]  # The rules, as `describe_rules` gives them.
COLUMN_COUNTS = range(4, 11)


def dealt_heights(cards: int, columns: int) -> list[int]:
    height, higher = divmod(cards, columns)
    return [height + 1] * higher + [height] * (columns - higher)


def cells_dealt(rules: Switches) -> int:
    return min(rules["dealt_cells"].bit_count(), rules["cells"])


def cards_dealt(rules: Switches) -> int:
    """How many cards the deal puts in the columns."""
    return len(SUITS) * rules["ranks"] - rules["spares"] - cells_dealt(rules)


def is_dealt(piles: Piles, rules: Switches) -> bool:
    """Whether they have the shape of a fresh deal, for any number of columns."""
    heights = list(map(len, piles))
    return len(piles) in COLUMN_COUNTS and heights == dealt_heights(cards_dealt(rules), len(piles))


def is_reachable(piles: Piles, rules: Switches, *, is_squeezed: bool = False) -> bool:
    """Play lays a card only on a parent, so a row holds no more other cards than the deal put in it.

    If the rows have been squeezed, a card may lie on any card of the row above.
    """
    dealt, count = cards_dealt(rules | {"ranks": len(RANKS)}), rules["columns"]
    rows, by_suit, excess = list(zip_longest(*piles)), bool(rules["by_suit"]), 0
    for depth in range(dealt // count, len(rows)):
        above, strays = rows[depth - 1], 0
        for i, card in enumerate(rows[depth]):
            bases = filter(None, above if is_squeezed else [above[i]])
            if card and not any(builds_on(card, base, by_suit) for base in bases):
                strays += 1
        room = max(dealt - depth * count, 0)
        excess += max(strays - room, 0)
    return excess <= rules["spares"]
