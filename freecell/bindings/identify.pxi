# identify: the number of the deal that a board is.

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from game.cards cimport DECK_SIZE, KING
from game.seed_recovery cimport number_of_deal, order_dealt
from game.setup cimport Setup
from game.state cimport to_setup


@cython.critical_section
cdef int cards_as_dealt(Board board, uint8_t* dealt) noexcept:
    cdef Setup setup
    to_setup(&board.state, &setup)
    return order_dealt(board.state.rules, &setup, dealt)


def is_opening(Board board not None):
    """Whether nothing is home, and each column is as high as a deal makes it."""
    cdef uint8_t[DECK_SIZE] dealt
    return cards_as_dealt(board, dealt) > 0


def identify(Board board not None):
    """The number of the deal that the board is, under its rules and before any move, or None."""
    cdef uint8_t[DECK_SIZE] dealt
    if board.ranks <= KING:
        raise InputError("a short deck leaves out the cards that would tell the number of its deal")
    cdef int count = cards_as_dealt(board, dealt)
    cdef uint64_t number = 0
    if count:
        with nogil:
            number = number_of_deal(dealt, count)
    return number or None


include "solution_text.pxi"
