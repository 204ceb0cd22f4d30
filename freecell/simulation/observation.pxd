# What a learner sees: for each card, where it is. It is kept up to date move by move.

from libc.stdint cimport int8_t
from libc.string cimport memcpy, memset
from platform.bits cimport lsb_index, popcount
from game.cards cimport DECK_SIZE, Cards
from game.notation cimport FIRST_CELL, FIRST_SPARE, HOME, is_column, source_of, target_of
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MAX_SPARES
from game.setup cimport Setup
from game.state cimport Undo


cdef enum:
    OBSERVATION_ROWS = 3
    PADDED_DECK = 64  # Whole vectors, with a harmless slot for NO_CARD.
    NOWHERE = -1

cdef struct Observation:
    int8_t place[PADDED_DECK]  # As notation.pxd numbers them.
    int8_t under[PADDED_DECK]  # How many cards are under it in its column; 0 outside the columns.
    int8_t over[PADDED_DECK]   # How many are on it.
    int8_t heights[MAX_COLUMNS]


cdef inline void observe(Observation* seen, const Setup* setup) noexcept nogil:
    cdef int i, height, card
    memset(seen, 0, sizeof(Observation))
    memset(seen.place, HOME, PADDED_DECK)
    for i in range(MAX_COLUMNS):
        seen.heights[i] = setup.heights[i]
        for height in range(setup.heights[i]):
            card = setup.columns[i][height]
            seen.place[card], seen.under[card], seen.over[card] = i, height, setup.heights[i] - 1 - height
    for i in range(MAX_CELLS):
        seen.place[setup.cells[i]] = FIRST_CELL + i
    for i in range(MAX_SPARES):
        seen.place[setup.spares[i]] = FIRST_SPARE + i


cdef inline void observe_move(Observation* seen, const Undo* undo) noexcept nogil:
    cdef int source = source_of(undo.move), target = target_of(undo.move), card, over
    cdef int8_t count = popcount(undo.cards), height = 1
    cdef int8_t left = source if is_column(source) else NOWHERE
    cdef int8_t joined = target if is_column(target) else NOWHERE
    cdef Cards cards = undo.cards
    for card in range(PADDED_DECK):
        seen.over[card] += count if seen.place[card] == joined else 0
        seen.over[card] -= count if seen.place[card] == left else 0
    if is_column(source):
        seen.heights[source] -= count
    if is_column(target):
        seen.heights[target] += count
        height = seen.heights[target]
    for over in range(count):
        card = lsb_index(cards)
        cards &= cards - 1
        seen.place[card], seen.under[card], seen.over[card] = target, height - 1 - over, over


cdef inline void write_observation(const Observation* seen, int8_t* rows) noexcept nogil:
    memcpy(rows, seen.place, DECK_SIZE)
    memcpy(rows + DECK_SIZE, seen.under, DECK_SIZE)
    memcpy(rows + 2 * DECK_SIZE, seen.over, DECK_SIZE)
