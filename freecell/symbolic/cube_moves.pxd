# Moves on cubes. A move takes one card, or with unlimited runs a card and all that lies on it. It leads
# from those positions of a cube that allow it to exactly the positions of another cube.

from platform.bits cimport lsb, lsb_index, popcount
from game.cards cimport DECK_SIZE, card_bit
from symbolic.cube cimport Cube, CubeTables, Ways, empty_columns, if_crossed, if_straight, in_reach
from symbolic.cube cimport maybe_covered, maybe_exposed, reveal, set_home, ways_onto
from symbolic.pairs cimport Paired, Pairs, both_of, pairs_with_any, pairs_with_both, pairs_with_one
from symbolic.pairs cimport parent_pairs, swap_halves


cdef enum Destination:
    TO_HOME
    TO_CELL
    TO_TABLE
    TO_PARENT
    DESTINATIONS

cdef enum:
    MAX_CUBE_MOVES = 3 * DECK_SIZE + 4

# A move as it was made, with the ways that were open just before and just after it.
cdef struct CubeMove:
    Paired card
    Ways before
    Ways after
    Destination destination

# Where to record moves. A search that needs no record passes NULL.
cdef struct Trail:
    CubeMove* next


cdef inline void move_card(
    const CubeTables* tables, Cube* cube, Paired card, Destination destination, Trail* trail
) noexcept nogil:
    cdef Paired reach = in_reach(cube)
    cdef Ways parents = both_of(parent_pairs(pairs_with_any(card))) & tables.all_ways
    if not (tables.rules.unlimited_runs and destination >= TO_TABLE):
        cube.ways &= ~ways_onto(cube.stacked, card)
    cdef Ways before = cube.ways
    cube.stacked &= ~card
    cube.grounded &= ~card
    cube.cells &= ~card
    cube.ways |= 0 if cube.stacked & swap_halves(card) else parents
    if cube.tops & card:
        cube.tops ^= card
        cube.dealt ^= card
        reveal(cube, &tables.beneath[lsb_index(card)])
    if destination == TO_HOME:
        set_home(tables, cube, cube.home | card_bit(tables.cards[lsb_index(card)]))
    elif destination == TO_CELL:
        cube.cells |= card
    elif destination == TO_TABLE:
        cube.grounded |= card
    else:
        cube.stacked |= card
        cube.ways &= ~parents | ways_onto(card, reach)
    if trail:
        trail.next[0] = CubeMove(card, before, cube.ways, destination)
        trail.next += 1


cdef inline Pairs switchable_pairs(const CubeTables* tables, const Cube* cube) noexcept nogil:
    """The pairs that have one child, and both twins in reach for it."""
    cdef Pairs pairs = parent_pairs(pairs_with_one(cube.stacked)) & pairs_with_both(in_reach(cube))
    return pairs & pairs_with_both(tables.all_ways)


cdef inline void widen(const CubeTables* tables, Cube* cube) noexcept nogil:
    """Open both ways of each pair whose child can change twins in every position of the cube.

    It can if it is exposed, or if what covers it can change twins first. The positions that this adds can
    all be reached, so it only spares the search the finding of them.
    """
    cdef Pairs pairs = switchable_pairs(tables, cube), switching = pairs, added
    if not pairs & ~pairs_with_both(cube.ways):
        return
    if not tables.rules.unlimited_runs:
        added = switching = pairs & parent_pairs(pairs_with_any(cube.stacked & ~maybe_covered(cube)))
        while added:
            added = pairs & parent_pairs(added)
            switching |= added
    cube.ways |= both_of(switching)


cdef inline void settle(const CubeTables* tables, Cube* cube, Trail* trail) noexcept nogil:
    """Safe autoplay, of the cards that are exposed in every position of the cube; and then `widen`."""
    cdef Paired cards
    while cube.safe & (in_reach(cube) | cube.cells):
        cards = cube.safe & (in_reach(cube) & ~maybe_covered(cube) | cube.cells)
        if not cards:
            break
        move_card(tables, cube, lsb(cards), TO_HOME, trail)
    widen(tables, cube)


cdef inline void find_movers(
    const CubeTables* tables, const Cube* cube, Paired waiting, Paired* movers
) noexcept nogil:
    """For each destination, find the cards that can go there in some position of the cube."""
    cdef Paired reach = in_reach(cube), exposed = maybe_exposed(cube)
    cdef Paired carried = (reach if tables.rules.unlimited_runs else exposed) | cube.cells
    cdef Paired with_parent = (if_straight(cube.ways, reach) | swap_halves(if_crossed(cube.ways, reach))) >> 2
    cdef Paired switching = both_of(switchable_pairs(tables, cube) & ~pairs_with_both(cube.ways)) >> 2
    cdef Paired starters = tables.column_starters if empty_columns(tables, cube) else 0
    movers[<int>TO_HOME] = (exposed | cube.cells) & waiting
    movers[<int>TO_CELL] = exposed if popcount(cube.cells) < tables.rules.cells else 0
    movers[<int>TO_TABLE] = carried & starters & ~cube.grounded
    movers[<int>TO_PARENT] = carried & (with_parent & ~cube.stacked | switching & cube.stacked)


cdef inline Cube* add_successors(
    const CubeTables* tables, const Cube* cube, const Paired* movers, Destination destination, Cube* successor
) noexcept nogil:
    cdef Paired cards = movers[<int>destination]
    cdef Cube moved
    while cards:
        moved = cube[0]
        move_card(tables, &moved, lsb(cards), destination, NULL)
        settle(tables, &moved, NULL)
        successor[0] = moved
        successor += 1
        cards &= cards - 1
    return successor


cdef inline int list_successors(
    const CubeTables* tables, const Cube* cube, Paired waiting, Cube* successors
) noexcept nogil:
    """Write the settled cube after each move, and return their number. `waiting` is next to go home."""
    cdef Paired[<int>DESTINATIONS] movers
    find_movers(tables, cube, waiting, movers)
    cdef Cube* last = add_successors(tables, cube, movers, TO_CELL, successors)
    last = add_successors(tables, cube, movers, TO_TABLE, last)
    last = add_successors(tables, cube, movers, TO_PARENT, last)
    return add_successors(tables, cube, movers, TO_HOME, last) - successors
