# What a learner sees: for each card, where it is. It is kept up to date move by move.

from libc.stdint cimport int8_t, uint8_t
from libc.string cimport memcpy, memset
from game.cards cimport DECK_SIZE, NO_CARD, rank_of, suit_of
from game.moves cimport place_exists
from game.notation cimport FIRST_CELL, FIRST_SPARE, HOME, PLACES, is_cell, is_column
from game.rules cimport Rules
from game.setup cimport Setup, clear_setup
from game.short_deck cimport inner_card, to_inner_cards


cdef enum:
    OBSERVATION_ROWS = 3
    OBSERVATION_BYTES = OBSERVATION_ROWS * DECK_SIZE
    PADDED_DECK = 64  # Whole vectors, with a harmless slot for NO_CARD.
    TALLEST = 29      # No column of a dealt game grows taller.
    ONE_HOT_WIDTH = PLACES + 2 * TALLEST
    ONE_HOT_FLOATS = DECK_SIZE * ONE_HOT_WIDTH

cdef struct Observation:
    int8_t place[PADDED_DECK]  # As notation.pxd numbers them.
    int8_t under[PADDED_DECK]  # How many cards are under it in its column; 0 outside the columns.
    int8_t over[PADDED_DECK]   # How many are on it.


cdef inline int8_t ones_if(bint condition) noexcept nogil:
    return -1 if condition else 0


cdef inline void observe_move(Observation* seen, int head, int8_t target, int8_t height) noexcept nogil:
    """Move a card, with those on it, onto `height` others. With no branch, the loop is vector code."""
    cdef int8_t source = seen.place[head], count = seen.over[head] + 1, rise = height - seen.under[head]
    cdef int8_t covering = count & ones_if(height != 0), at_source, at_target, moves
    cdef int card
    for card in range(PADDED_DECK):
        at_source = ones_if(seen.place[card] == source)
        at_target = ones_if(seen.place[card] == target)
        moves = at_source & ones_if(seen.over[card] < count)
        seen.place[card] ^= (source ^ target) & moves
        seen.under[card] += rise & moves
        seen.over[card] += (covering & at_target) - (count & (at_source ^ moves))


cdef inline void write_observation(const Observation* seen, int8_t* rows) noexcept nogil:
    memcpy(rows, seen.place, DECK_SIZE)
    memcpy(rows + DECK_SIZE, seen.under, DECK_SIZE)
    memcpy(rows + 2 * DECK_SIZE, seen.over, DECK_SIZE)


cdef inline void write_one_hot(const Observation* seen, float* rows) noexcept nogil:
    cdef int card
    memset(rows, 0, ONE_HOT_FLOATS * sizeof(float))
    for card in range(DECK_SIZE):
        rows[seen.place[card]] = 1
        rows[PLACES + min(seen.under[card], TALLEST - 1)] = 1
        rows[PLACES + TALLEST + min(seen.over[card], TALLEST - 1)] = 1
        rows += ONE_HOT_WIDTH


cdef inline int read_observation(Rules rules, const int8_t* rows, Setup* setup) noexcept nogil:
    """The position that an observation shows. Return a card that cannot lie so, or NO_CARD."""
    cdef int card, place, under, over
    cdef bint fits
    clear_setup(setup)
    for card in range(DECK_SIZE):
        place, under = rows[card], rows[DECK_SIZE + card]
        if not (0 <= place < PLACES and 0 <= under < DECK_SIZE and place_exists(rules, place)):
            return card
        if inner_card(rules, card) == NO_CARD:
            if place != HOME:
                return card
        elif place == HOME:
            setup.home[suit_of(card)] += 1
        else:
            slot_of(setup, place, under)[0] = card
        if is_column(place):
            setup.heights[place] += 1
    for card in range(DECK_SIZE):
        place, under, over = rows[card], rows[DECK_SIZE + card], rows[2 * DECK_SIZE + card]
        if place == HOME:
            fits = rank_of(card) < setup.home[suit_of(card)] or inner_card(rules, card) == NO_CARD
        else:
            fits = slot_of(setup, place, under)[0] == card
        if not fits or over < 0 or under + over != (setup.heights[place] - 1 if is_column(place) else 0):
            return card
    to_inner_cards(rules, setup)
    return NO_CARD


cdef inline uint8_t* slot_of(Setup* setup, int place, int under) noexcept nogil:
    if is_column(place):
        return &setup.columns[place][under]
    return &setup.cells[place - FIRST_CELL] if is_cell(place) else &setup.spares[place - FIRST_SPARE]
