# Detours that the bounds have not counted, and which therefore add to them.
#
# Every bound here counts cards, or runs, that lie in another's way and must leave by a detour, and each just
# once. So it has counted none of these, which we call setbacks:
#
# - a drop, which is any detour out of a cell;
# - the next detour of a card that is doomed where it lands;
# - a detour of a card that stands on the table.
#
# Where runs count as one, only drops are setbacks: the run of either other card may have been counted.

from game.cards cimport Cards, card_bit
from game.position cimport Column, base_of
from search.geometry cimport OFF_TABLE, ONTO_HOME, MacroMove
from shortest.costed_moves cimport Reach
from shortest.lower_bound cimport LowerBound


cdef enum:
    MAX_SETBACKS = 2  # Of one macro move.


cdef inline Cards set_back_on(const LowerBound* bound, bint by_length, Column column) noexcept nogil:
    """The cards for which landing on a column is a setback."""
    return 0 if by_length else bound.piles[base_of(column)].dooms


cdef inline Cards set_back_from_table(bint by_length, Cards grounded) noexcept nogil:
    """Of the cards that stand on the table, those for which a detour is a setback."""
    return 0 if by_length else grounded


cdef inline int setbacks_of(const LowerBound* bound, const Reach* reach, MacroMove move) noexcept nogil:
    cdef Cards card = card_bit(move.card)
    cdef bint leaves_table = (set_back_from_table(reach.by_length, reach.grounded) & card) != 0
    if move.target == OFF_TABLE:
        return leaves_table & (move.onto != ONTO_HOME)
    cdef bint is_drop = (move.source == OFF_TABLE) | (move.source == move.target)
    cdef bint is_doomed = (set_back_on(bound, reach.by_length, reach.sites[move.onto].column) & card) != 0
    return <int>is_drop + <int>is_doomed + <int>leaves_table
