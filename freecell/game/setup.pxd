# A position as plain arrays of cards: what dealing makes, and what the verifier plays on.

from libc.stdint cimport uint8_t
from libc.string cimport memset
from game.cards cimport DECK_SIZE, NO_CARD
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MAX_SPARES


cdef struct Setup:
    uint8_t columns[MAX_COLUMNS][DECK_SIZE]  # The exposed card last.
    uint8_t heights[MAX_COLUMNS]
    uint8_t cells[MAX_CELLS]                 # NO_CARD where empty.
    uint8_t spares[MAX_SPARES]               # NO_CARD once laid.
    uint8_t home[4]                          # How many cards of each suit.


cdef inline void clear_setup(Setup* setup) noexcept nogil:
    memset(setup.heights, 0, sizeof(setup.heights))
    memset(setup.cells, NO_CARD, sizeof(setup.cells))
    memset(setup.spares, NO_CARD, sizeof(setup.spares))
    memset(setup.home, 0, sizeof(setup.home))


cdef inline void append_card(Setup* setup, int column, int card) noexcept nogil:
    setup.columns[column][setup.heights[column]] = card
    setup.heights[column] += 1
