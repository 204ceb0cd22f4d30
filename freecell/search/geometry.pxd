# Macro moves, and when one can be made. A macro move takes a card home, onto a card or to an empty column,
# after parking in the cells whatever lies in its way at either end.
#
# likely_moves.pxd generates them for the greedy searches, and shortest/costed_moves.pxd for those that count
# moves.

from libc.stdint cimport uint8_t
from game.cards cimport NO_CARD
from game.rules cimport MAX_COLUMNS, Rules, run_limit


cdef enum:
    OFF_TABLE = MAX_COLUMNS  # The place of a card in a cell, and of home.
    # What a macro move may go onto, beside a card.
    ONTO_CELL = NO_CARD - 1
    ONTO_HOME = NO_CARD
    ONTO_TABLE = 64          # Where the column matters, its index is added.

cdef struct MacroMove:
    uint8_t card
    uint8_t source  # A column, or OFF_TABLE for the cells.
    uint8_t target  # A column, or OFF_TABLE for home or a cell.
    uint8_t onto


cdef inline bint can_carry(Rules rules, int cards, int free_cells, int empty_columns) noexcept nogil:
    """Whether a run can change columns, with the cells that the parks leave free: negative if too few."""
    return (free_cells >= 0) & (cards <= run_limit(rules, max(free_cells, 0), empty_columns))


cdef inline bint sinks(int levels) noexcept nogil:
    """Whether a card that is parked, and comes back onto the card so many levels under it, has moved."""
    return levels > 1
