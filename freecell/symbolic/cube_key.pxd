# A cube's key: where its cards are, but for the ways, in 128 bits.
#
# A stacked card has its bit in the low word, one on the table in the high word, and one in a cell in both.
# The heights of the foundations tell which of the others are home.

from libc.stdint cimport uint64_t
from platform.bits cimport popcount
from game.cards cimport CLUBS, Cards, suit_up_to
from search.packing cimport Packed
from symbolic.cube cimport Cube, CubeTables, find_tops, home_cards, set_home
from symbolic.cube_set cimport Member


cdef inline uint64_t height_bits(Cards home, int suit) noexcept nogil:
    """The heights of two foundations, in bits that belong to no card."""
    cdef uint64_t first = popcount(home & (CLUBS << suit)), second = popcount(home & (CLUBS << (suit + 1)))
    return (first << 28) | (second << 60)


cdef inline Cards home_from_bits(uint64_t word, int suit) noexcept nogil:
    return suit_up_to(suit, (word >> 28) & 15) | suit_up_to(suit + 1, word >> 60)


cdef inline Packed key_of(const Cube* cube) noexcept nogil:
    return Packed(
        cube.stacked | cube.cells | height_bits(cube.home, 0),
        cube.grounded | cube.cells | height_bits(cube.home, 2),
    )


cdef inline void unpack_cube(const CubeTables* tables, const Member* packed, Cube* cube) noexcept nogil:
    cdef uint64_t low = packed.key.low & tables.deck, high = packed.key.high & tables.deck
    set_home(tables, cube, home_from_bits(packed.key.low, 0) | home_from_bits(packed.key.high, 2))
    cube.stacked, cube.grounded, cube.cells, cube.ways = low & ~high, high & ~low, low & high, packed.ways
    cube.dealt = tables.deck ^ (low | high) ^ home_cards(tables, cube.home)
    find_tops(tables, cube)
