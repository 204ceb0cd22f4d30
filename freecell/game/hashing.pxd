# 64-bit hashes of positions. Columns are summed and cells are a set, so their order does not matter.

from libc.stdint cimport uint64_t
from game.cards cimport NO_CARD, Cards, card_bit
from game.position cimport BaseTable, Column, Position, base_of
from game.rules cimport Rules


cdef inline uint64_t mix64(uint64_t word) noexcept nogil:
    """One round of mixing: enough to tell the positions of one search apart. Keeps 0 as 0."""
    word = (word ^ word >> 29) * 0x9E3779B97F4A7C15ULL
    return word ^ word >> 32


cdef inline uint64_t avalanche(uint64_t word) noexcept nogil:
    """Thorough mixing: every bit of the result depends on every bit of the word."""
    return mix64(mix64(mix64(word)))


cdef inline uint64_t position_hash(Rules rules, const Position* position) noexcept nogil:
    """A hash among positions that share a BaseTable, where columns and cells imply the rest."""
    cdef uint64_t total = mix64(~position.cells)
    cdef int i
    for i in range(rules.columns):
        total += mix64(position.columns[i])
    return mix64(total)  # The sum's high bits alone barely notice a card that changes columns.


cdef inline uint64_t holding_key(Cards cells, Cards spares) noexcept nogil:
    """A hash of the cards in cells and of the spares."""
    # The high bits keep a card in a cell, as a spare and alone in a column from hashing alike.
    return avalanche(~cells) + avalanche(spares | card_bit(NO_CARD))


cdef inline uint64_t chain_key(uint64_t key, uint64_t run_hash) noexcept nogil:
    """Take the `avalanche` of the next run down into the hash of a column."""
    return mix64(key) + run_hash


cdef inline uint64_t column_key(const BaseTable* bases, Column column) noexcept nogil:
    """A hash of all the cards of a column, whatever its BaseTable."""
    cdef uint64_t key = 0
    while column:
        key = chain_key(key, avalanche(column))
        column = bases.uncovered[base_of(column)]
    return avalanche(key)
