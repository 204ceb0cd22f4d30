"""PySolFC's deals, through its own library. Below 32000 they are Microsoft's."""

from freecell.support.extras import require

_cards, _random = (require(f"pysol_cards.{name}", "pysol", "a pysol: deal") for name in ("cards", "random"))

_NEW_DECK = [4 * (card.rank - 1) + "CDHS".index(card.suit_s()) for card in _cards.createCards(1)]


def pysol_deck(number: int) -> bytes:
    """The cards in the order dealt, which is from the end of PySolFC's deck."""
    if number < 32000:
        return bytes(reversed(_random.shuffle(list(_NEW_DECK), number, _random.RandomBase.DEALS_MS)))
    # Left to choose, the library would deal 32000 as Microsoft does. PySolFC itself does not.
    return bytes(reversed(_random.MTRandom(number).shuffle(list(_NEW_DECK))))
