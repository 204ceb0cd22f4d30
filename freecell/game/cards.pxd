# Cards and sets of cards. A card is rank * 4 + suit, with the ace as rank 0 and the suits in the order
# clubs, diamonds, hearts, spades. A set is a bitboard: one nibble a rank, so a shift by 4 is one rank.

from libc.stdint cimport uint64_t
from platform.bits cimport lsb_index


ctypedef uint64_t Cards

cdef enum:
    DECK_SIZE = 52
    KING = 12
    NO_CARD = 63

cdef extern from *:
    const Cards DECK "UINT64_C(0xFFFFFFFFFFFFF)"
    const Cards CLUBS "UINT64_C(0x1111111111111)"
    const Cards ACES "UINT64_C(0xF)"
    const Cards KINGS "UINT64_C(0xF000000000000)"


cdef inline int rank_of(int card) noexcept nogil:
    return card >> 2


cdef inline int suit_of(int card) noexcept nogil:
    return card & 3


cdef inline bint is_red(int card) noexcept nogil:
    return (card ^ (card >> 1)) & 1


cdef inline Cards card_bit(int card) noexcept nogil:
    return <Cards>1 << card


cdef inline int first_card(Cards cards) noexcept nogil:
    """The lowest of some cards, or NO_CARD."""
    return lsb_index(cards | card_bit(NO_CARD))


cdef inline Cards up_to(int card) noexcept nogil:
    """The card and all that sort before it."""
    return (<Cards>2 << card) - 1


cdef inline Cards below_rank(int rank) noexcept nogil:
    return card_bit(4 * rank) - 1


cdef inline Cards black_of(Cards ranks) noexcept nogil:
    """Both black cards of each rank, where `ranks` names a rank by its club."""
    return ranks * 9


cdef inline Cards red_of(Cards ranks) noexcept nogil:
    return ranks * 6


cdef inline Cards other_colour(Cards cards) noexcept nogil:
    """For each card, the two of the same rank and the other colour."""
    return red_of((cards | (cards >> 3)) & CLUBS) | black_of(((cards >> 1) | (cards >> 2)) & CLUBS)


cdef inline Cards suit_up_to(int suit, int count) noexcept nogil:
    """The lowest `count` cards of a suit."""
    return (CLUBS << suit) & (card_bit(4 * count) - 1)
