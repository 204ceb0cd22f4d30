# Dealing. Numbered deals are Microsoft's below 2**31 and FreeCell Pro's above; shuffles are our own.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from platform.bits cimport lsb_index, popcount
from platform.multiply cimport multiply_high
from game.cards cimport DECK_SIZE
from game.philox cimport philox
from game.rules cimport Rules
from game.setup cimport Setup, clear_setup
from game.short_deck cimport to_inner_cards


cdef extern from *:
    const uint64_t LAST_DEAL "UINT64_C(8589934591)"


cdef inline uint32_t next_state(uint32_t state) noexcept nogil:
    return state * 214013U + 2531011U


cdef inline uint32_t draw(uint64_t number, uint32_t state) noexcept nogil:
    """The random number that a state gives. It depends on which of three ranges holds the deal."""
    cdef uint32_t mask = 0xFFFF if number >> 32 else 0x7FFF
    cdef uint32_t offset = 1 if number >> 32 else 0x8000 if number >> 31 else 0
    return ((state >> 16) & mask) + offset


cdef inline void shuffle(uint64_t number, uint8_t* dealt) noexcept nogil:
    """Write the 52 cards of a deal in the order dealt."""
    cdef uint32_t[DECK_SIZE] deck  # Whole words are read back sooner after a store than bytes are.
    cdef uint32_t state = <uint32_t>number, left, pick
    cdef int i
    for i in range(DECK_SIZE):
        deck[i] = i
    for i in range(DECK_SIZE):
        state, left = next_state(state), DECK_SIZE - i
        pick = draw(number, state) % left
        dealt[i] = deck[pick]
        deck[pick] = deck[left - 1]


cdef inline void uniform_shuffle(uint64_t number, uint8_t* dealt) noexcept nogil:
    """The same for `shuffle:N`. Users rely on these orders for ever: docs/analysis.md defines them."""
    cdef uint64_t[DECK_SIZE] words
    cdef uint32_t[DECK_SIZE] deck
    cdef uint32_t left, pick
    cdef int i
    for i in range(DECK_SIZE // 4):
        philox(number, i + 1, &words[4 * i])
    for i in range(DECK_SIZE):
        deck[i] = i
    for i in range(DECK_SIZE):
        left = DECK_SIZE - i
        pick = multiply_high(words[i], left)
        dealt[i] = deck[pick]
        deck[pick] = deck[left - 1]


cdef inline uint32_t cells_to_fill(Rules rules) noexcept nogil:
    """The game's own cells where they all exist; otherwise the first ones, as many as there are."""
    if (rules.dealt_cells >> rules.cells) == 0:
        return rules.dealt_cells
    return (1U << min(popcount(rules.dealt_cells), <int>rules.cells)) - 1


cdef inline void distribute(Rules rules, const uint8_t* dealt, Setup* setup) noexcept nogil:
    """Hand out 52 cards: to the columns in turn, and the last few to cells or spares."""
    cdef uint32_t cells = cells_to_fill(rules)
    cdef int in_columns = DECK_SIZE - popcount(cells) - rules.spares
    cdef int column, height, i
    clear_setup(setup)
    for column in range(rules.columns):
        height, i = 0, column
        while i < in_columns:
            setup.columns[column][height] = dealt[i]
            height += 1
            i += rules.columns
        setup.heights[column] = height
    dealt += in_columns
    while cells:
        setup.cells[lsb_index(cells)] = dealt[0]
        cells &= cells - 1
        dealt += 1
    for i in range(rules.spares):
        setup.spares[i] = dealt[i]


cdef inline void deal(Rules rules, uint64_t number, Setup* setup) noexcept nogil:
    cdef uint8_t[DECK_SIZE] dealt
    shuffle(number, dealt)
    distribute(rules, dealt, setup)
    to_inner_cards(rules, setup)


cdef inline void deal_shuffle(Rules rules, uint64_t number, Setup* setup) noexcept nogil:
    cdef uint8_t[DECK_SIZE] dealt
    uniform_shuffle(number, dealt)
    distribute(rules, dealt, setup)
    to_inner_cards(rules, setup)
