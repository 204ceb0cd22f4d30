# Sets of cards, numbered so that twins and parents are a rotation and a shift away.
#
# Clubs and diamonds fill the low half of a word, and their twins the same places of the high half. Each
# half has two bits a rank, ordered so that a card's *straight* parent is two bits above it. Its *crossed*
# parent is the twin of that. A game that builds by suit is numbered so that only straight parents count.

from libc.stdint cimport uint32_t, uint64_t
from platform.bits cimport lsb, msb_index
from game.cards cimport is_red, rank_of, suit_of
from game.rules cimport Rules


ctypedef uint64_t Paired  # A set of cards in this numbering.
ctypedef uint32_t Pairs   # A set of pairs of twins.

cdef enum:
    PARENT_PAIRS = (1 << 26) - 4  # All but the aces.
    KING_PAIRS = 3 << 24


cdef inline Paired paired(Rules rules, int card) noexcept nogil:
    cdef int side = is_red(card) ^ (0 if rules.by_suit else rank_of(card) & 1)
    return <Paired>1 << (2 * rank_of(card) + side + 32 * (suit_of(card) >> 1))


cdef inline uint64_t swap_halves(uint64_t word) noexcept nogil:
    return (word << 32) | (word >> 32)


cdef inline uint64_t swap_halves_at(uint64_t word, Pairs pairs) noexcept nogil:
    """Swap the halves in some places alone."""
    return word ^ both_of(pairs & pairs_with_one(word))


cdef inline uint64_t join_halves(Pairs low, Pairs high) noexcept nogil:
    return low | (<uint64_t>high << 32)


cdef inline Pairs pairs_with_any(Paired cards) noexcept nogil:
    return <Pairs>(cards | (cards >> 32))


cdef inline Pairs pairs_with_one(Paired cards) noexcept nogil:
    return <Pairs>(cards ^ (cards >> 32))


cdef inline Pairs pairs_with_both(Paired cards) noexcept nogil:
    return <Pairs>(cards & (cards >> 32))


cdef inline Paired both_of(Pairs pairs) noexcept nogil:
    return join_halves(pairs, pairs)


cdef inline Paired straight_parents(Paired cards) noexcept nogil:
    return cards << 2


cdef inline Paired crossed_parents(Paired cards) noexcept nogil:
    return swap_halves(cards << 2)


cdef inline Pairs parent_pairs(Pairs pairs) noexcept nogil:
    return pairs << 2


cdef inline Pairs pairs_from(int rank) noexcept nogil:
    """Those of one rank and all higher ones. The ace is 0."""
    return (1U << 26) - (1U << (2 * rank))


cdef inline Pairs child_pairs(Pairs pairs) noexcept nogil:
    return pairs >> 2


cdef inline Paired straight_children(Paired cards) noexcept nogil:
    return cards >> 2


cdef inline Paired crossed_children(Paired cards) noexcept nogil:
    return swap_halves(cards) >> 2


cdef inline Paired highest_card(Paired cards) noexcept nogil:
    """One of those of the highest rank. There must be one."""
    return lsb(cards & both_of(1U << msb_index(pairs_with_any(cards))))
