# Detours that the bounds have not counted, and which therefore add to them.
#
# Every bound here counts cards, or runs, that must leave their columns by a detour, and each just once. So
# it has counted neither a drop, which is any detour out of a cell, nor the next detour of a card that is
# doomed where it lands. Call each a setback. A run that such a card dooms may have been counted, so where
# runs count as one, only drops are setbacks.

from platform.bits cimport lsb
from game.cards cimport Cards, card_bit
from game.position cimport BaseTable, Column, Position, base_of, column_holding, exposed_of, free_cells
from game.position cimport next_home, peeled
from game.rules cimport Rules, children
from search.geometry cimport OFF_TABLE, MacroMove
from shortest.costed_moves cimport Reach
from shortest.lower_bound cimport LowerBound


cdef enum:
    MAX_SETBACKS = 2  # Of one macro move.


cdef inline Cards set_back_on(const LowerBound* bound, bint by_length, Column column) noexcept nogil:
    """The cards for which landing on a column is a setback."""
    return 0 if by_length else bound.piles[base_of(column)].dooms


cdef inline int setbacks_of(const LowerBound* bound, const Reach* reach, MacroMove move) noexcept nogil:
    if move.target == OFF_TABLE:
        return 0
    cdef bint is_drop = (move.source == OFF_TABLE) | (move.source == move.target)
    cdef Cards set_back = set_back_on(bound, reach.by_length, reach.sites[move.onto].column)
    cdef bint is_doomed = (set_back & card_bit(move.card)) != 0
    return <int>is_drop + <int>is_doomed


cdef inline Cards welcome_on(Rules rules, const LowerBound* bound, Column column) noexcept nogil:
    """The cards that can land on a column with no setback."""
    return children(rules, exposed_of(column)) & ~set_back_on(bound, bound.by_length, column)


cdef inline bint is_gridlocked(
    Rules rules, const LowerBound* bound, const BaseTable* bases, const Position* position
) noexcept nogil:
    """Whether no cell or column is empty, and none can become so without a setback. Then every win has one.

    Until one is empty, cards move singly, home or onto a parent. This plays a game that allows more: a card
    that has once been exposed stays so, and takes any number of children, and a card that moves gets in the
    way of none. No move spoils another there, so their order does not matter.
    """
    if free_cells(rules, position) or rules.unlimited_runs:
        return False
    cdef Position left = position[0]
    cdef Cards card, wanted, exposed = 0, welcome = 0, lifted = 0
    cdef int i
    for i in range(rules.columns):
        if not left.columns[i]:
            return False
        exposed |= exposed_of(left.columns[i])
        welcome |= welcome_on(rules, bound, left.columns[i])
    while True:
        wanted = next_home(left.home)
        if wanted & left.cells:
            return False
        if wanted & lifted:
            left.home |= wanted & lifted
            continue
        card = lsb(exposed & (wanted | welcome))
        if not card:
            return True
        i = column_holding(rules, &left, card)
        left.columns[i] = peeled(bases, left.columns[i])
        if not left.columns[i]:
            return False
        lifted |= card
        exposed ^= card | exposed_of(left.columns[i])
        welcome |= children(rules, card) | welcome_on(rules, bound, left.columns[i])
