# Positions that are so short of room that every win has a setback (setbacks.pxd).
#
# A win with none must get room somehow: an empty column, or two free cells. Until it does, it parks a card
# only for good, or moves one home or onto a parent. This plays a game that allows more: a card that has once
# been exposed stays so, and takes any number of children, and a card that moves gets in the way of none. No
# move spoils another there, so the only choice is which card to park.
#
# Where runs count as one, a single free cell lets a run move, so that is room enough.

from platform.bits cimport lsb, only_if
from game.cards cimport Cards
from game.position cimport BaseTable, Column, Position, column_holding, exposed_of, free_cells, next_home
from game.position cimport peeled
from game.rules cimport Rules, children
from shortest.lower_bound cimport LowerBound
from shortest.setbacks cimport set_back_from_table, set_back_on


# A position of that game.
cdef struct Jam:
    const LowerBound* bound
    const BaseTable* bases
    Position left   # Without the cards that have been lifted.
    Cards exposed
    Cards grounded  # Of the exposed cards, those that stand on the table.
    Cards lifted    # From their columns, but not to a cell.
    Cards welcome   # The cards that can land somewhere with no setback.


cdef inline bint has_room(Rules rules, const LowerBound* bound, const Position* position) noexcept nogil:
    return free_cells(rules, position) >= (1 if bound.by_length else 2)


cdef inline void expose(Rules rules, Jam* jam, Column column) noexcept nogil:
    cdef Cards card = exposed_of(column)
    jam.exposed |= card
    jam.grounded |= only_if(column == card, card)
    jam.welcome |= children(rules, card) & ~set_back_on(jam.bound, jam.bound.by_length, column)


cdef inline void take_off(Rules rules, Jam* jam, Cards card) noexcept nogil:
    cdef int i = column_holding(rules, &jam.left, card)
    jam.left.columns[i] = peeled(jam.bases, jam.left.columns[i])
    jam.exposed ^= card
    expose(rules, jam, jam.left.columns[i])


cdef inline bint lifting_makes_room(Rules rules, Jam* jam) noexcept nogil:
    """Make every move but the parks."""
    cdef Cards waiting, card, movers
    while True:
        waiting = next_home(jam.left.home)
        if waiting & (jam.lifted | jam.left.cells):
            jam.left.home |= waiting & (jam.lifted | jam.left.cells)
            jam.left.cells &= ~waiting
            if has_room(rules, jam.bound, &jam.left):
                return True
            continue
        movers = waiting | (jam.welcome & ~set_back_from_table(jam.bound.by_length, jam.grounded))
        card = lsb(jam.exposed & movers)
        if not card or jam.grounded & movers:
            return card != 0
        take_off(rules, jam, card)
        jam.lifted |= card
        jam.welcome |= children(rules, card)


cdef inline bint parking_makes_room(Rules rules, const Jam* jam) noexcept nogil:
    """Try each card in the one free cell. That cell's coming free again counts as room."""
    cdef Cards cards = jam.exposed & ~jam.grounded if free_cells(rules, &jam.left) else 0
    cdef Jam after
    while cards:
        after = jam[0]
        take_off(rules, &after, lsb(cards))
        after.left.cells |= lsb(cards)
        if lifting_makes_room(rules, &after) or free_cells(rules, &after.left):
            return True
        cards &= cards - 1
    return False


cdef inline bint is_gridlocked(
    Rules rules, const LowerBound* bound, const BaseTable* bases, const Position* position
) noexcept nogil:
    if has_room(rules, bound, position) or rules.unlimited_runs:
        return False
    cdef Jam jam
    cdef int i
    jam.bound, jam.bases = bound, bases
    jam.left = position[0]
    jam.exposed = jam.grounded = jam.lifted = jam.welcome = 0
    for i in range(rules.columns):
        if not position.columns[i]:
            return False
        expose(rules, &jam, position.columns[i])
    return not (lifting_makes_room(rules, &jam) or parking_makes_room(rules, &jam))
