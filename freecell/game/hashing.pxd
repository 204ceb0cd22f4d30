# 64-bit hashes of positions.
#
# A position's key is a Zobrist hash: the sum, over the cards in play, of a word for the card and its support,
# which is what it lies on. So the order of the columns and cells does not matter, and a move changes only one
# term.

from libc.stdint cimport uint8_t, uint64_t
from platform.bits cimport lsb_index
from platform.multiply cimport multiply_high
from game.cards cimport Cards
from game.position cimport BASES, BaseTable, Column, Position, peeled
from game.rules cimport Rules


# A support is a base, as position.pxd numbers them, or one of these.
cdef enum:
    ON_TABLE = 0
    IN_CELL = BASES
    AS_SPARE = BASES + 1
    AT_HOME = BASES + 2


cdef inline uint64_t mix64(uint64_t word) noexcept nogil:
    """One round of mixing: enough to tell the positions of one search apart. Keeps 0 as 0."""
    word = (word ^ (word >> 29)) * 0x9E3779B97F4A7C15ULL
    return word ^ (word >> 32)


cdef inline uint64_t avalanche(uint64_t word) noexcept nogil:
    """Thorough mixing: every bit of the result depends on every bit of the word."""
    return mix64(mix64(mix64(word)))


cdef inline uint64_t card_key(uint8_t card, uint8_t support) noexcept nogil:
    """The term of a card that is not home: a number of Wang Yi's generator wyrand, in place of a table."""
    cdef uint64_t state = (64 * (card + 1) + support) * 0xA0761D6478BD642FULL
    cdef uint64_t other = state ^ 0xE7037ED1A0B428DBULL
    return (state * other) ^ multiply_high(state, other)


cdef inline uint64_t cards_key(Cards cards, int support) noexcept nogil:
    cdef uint64_t key = 0
    while cards:
        key += card_key(lsb_index(cards), support)
        cards &= cards - 1
    return key


cdef inline uint64_t holding_key(Cards cells, Cards spares) noexcept nogil:
    """The terms of the cards in cells and of the spares."""
    return cards_key(cells, IN_CELL) + cards_key(spares, AS_SPARE)


cdef inline uint64_t column_key(const BaseTable* bases, Column column) noexcept nogil:
    """The terms of all the cards of a column."""
    cdef uint64_t key = 0
    cdef int card
    while column:
        card = lsb_index(column)
        column = peeled(bases, column)
        key += card_key(card, lsb_index(column) + 1 if column else <int>ON_TABLE)
    return key


cdef inline uint64_t position_hash(Rules rules, const Position* position) noexcept nogil:
    """A quicker hash for a search, whose positions share a BaseTable: columns and cells imply the rest."""
    cdef uint64_t total = mix64(~position.cells)
    cdef int i
    for i in range(rules.columns):
        total += mix64(position.columns[i])
    return mix64(total)  # The sum's high bits alone barely notice a card that changes columns.
