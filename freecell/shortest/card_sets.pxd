# Operations on sets of cards that the bounds and the beam's features share.

from platform.bits cimport lsb_index
from game.cards cimport CLUBS, DECK_SIZE, Cards, card_bit


cdef inline Cards of_suit(Cards cards, int suit) noexcept nogil:
    return cards & (CLUBS << suit)


cdef inline int lowest_card(Cards cards) noexcept nogil:
    """The lowest of the cards, or DECK_SIZE."""
    return lsb_index(cards | card_bit(DECK_SIZE))


cdef inline Cards higher_in_suit(Cards cards) noexcept nogil:
    """The cards that are higher than one of these in its suit."""
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    cards |= cards << 32
    return cards << 4
