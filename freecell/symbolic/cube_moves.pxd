# Moves on cubes. A move takes one card, or with unlimited runs a card and all that lies on it.
#
# Whether a card can move depends on the ways of one pair: its own, which must leave it uncovered. Where it
# lands depends on one other: its parents'. So a move leads from those positions of a cube that allow it to
# exactly the positions of another cube.

from platform.assertions cimport check
from platform.bits cimport lsb, lsb_index
from game.cards cimport DECK_SIZE, card_bit
from symbolic.cube cimport Cube, CubeTables, Ways, children_by_ways, empty_columns, free_cells, in_reach
from symbolic.cube cimport maybe_covered, maybe_exposed, maybe_under, open_pairs, reveal, set_home, ways_onto
from symbolic.pairs cimport Paired, Pairs, both_of, child_pairs, highest_card, pairs_with_any, pairs_with_both
from symbolic.pairs cimport pairs_with_one, parent_pairs, swap_halves


cdef enum Destination:
    TO_HOME
    TO_CELL
    TO_TABLE
    TO_PARENT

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


cdef inline bint carries_run(const CubeTables* tables, Destination destination) noexcept nogil:
    """Whether a card that moves so may be covered."""
    return tables.rules.unlimited_runs and destination >= TO_TABLE


cdef inline void move_card(
    const CubeTables* tables, Cube* cube, Paired card, Destination destination, Trail* trail
) noexcept nogil:
    cdef Paired reach = in_reach(cube)
    cdef Ways parents = both_of(parent_pairs(pairs_with_any(card))) & tables.all_ways
    check((card & (reach | cube.cells)) != 0)
    if not carries_run(tables, destination):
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
        check((card & cube.waiting) != 0)
        set_home(tables, cube, cube.home | card_bit(tables.cards[lsb_index(card)]))
    elif destination == TO_CELL:
        cube.cells |= card
    elif destination == TO_TABLE:
        cube.grounded |= card
    else:
        cube.stacked |= card
        cube.ways &= ~parents | ways_onto(card, reach)
    check(pairs_with_any(cube.ways) == pairs_with_any(tables.all_ways))  # The cube holds a position.
    check(free_cells(tables, cube) >= 0 and empty_columns(tables, cube) >= 0)
    if trail:
        trail.next[0] = CubeMove(card, before, cube.ways, destination)
        trail.next += 1


cdef inline Pairs switchable_pairs(const CubeTables* tables, const Cube* cube) noexcept nogil:
    """The pairs that have one child, and both twins in reach for it."""
    cdef Pairs pairs = parent_pairs(pairs_with_one(cube.stacked)) & pairs_with_both(in_reach(cube))
    return pairs & open_pairs(tables.all_ways)


cdef inline void widen(const CubeTables* tables, Cube* cube) noexcept nogil:
    """Open both ways of each pair whose child can change twins in every position of the cube.

    It can if the free cells are enough to carry its run, or if what covers it can change twins first. The
    positions that this adds can all be reached, so it only spares the search the finding of them.
    """
    cdef Pairs pairs = switchable_pairs(tables, cube), switching = pairs, added
    cdef Paired too_laden = maybe_covered(cube)
    if not pairs & ~open_pairs(cube.ways):
        return
    if not tables.rules.unlimited_runs:
        for _ in range(free_cells(tables, cube)):
            too_laden = maybe_under(cube, too_laden)
        added = switching = pairs & parent_pairs(pairs_with_any(cube.stacked & ~too_laden))
        while added:
            added = pairs & parent_pairs(added)
            switching |= added
    cube.ways |= both_of(switching)


cdef inline Paired safe_to_send(const Cube* cube) noexcept nogil:
    """The safe cards that are in a cell, or exposed in every position of the cube."""
    return cube.safe & ((in_reach(cube) & ~maybe_covered(cube)) | cube.cells)


cdef inline void autoplay(const CubeTables* tables, Cube* cube, Trail* trail) noexcept nogil:
    while safe_to_send(cube):
        move_card(tables, cube, lsb(safe_to_send(cube)), TO_HOME, trail)


cdef inline Paired with_free_parent(const Cube* cube) noexcept nogil:
    """The cards, not stacked, that have an exposed parent in some position of the cube.

    They then have one in every position: a stacked twin leaves a parent free only if both are in reach.
    """
    return children_by_ways(cube.ways, in_reach(cube)) & ~cube.stacked


cdef inline void drop_parked(const CubeTables* tables, Cube* cube, Trail* trail) noexcept nogil:
    """Move each card that can from its cell onto a parent."""
    while cube.cells & with_free_parent(cube):
        move_card(tables, cube, highest_card(cube.cells & with_free_parent(cube)), TO_PARENT, trail)


cdef inline Paired builders(const CubeTables* tables, const Cube* cube) noexcept nogil:
    """The cards for which a move onto a parent, were they free to move, would leave the cube."""
    cdef Pairs switching = switchable_pairs(tables, cube) & ~open_pairs(cube.ways)
    return with_free_parent(cube) | (both_of(child_pairs(switching)) & cube.stacked)


cdef inline Paired starters(const CubeTables* tables, const Cube* cube) noexcept nogil:
    """The same for a move to an empty column."""
    return tables.column_starters & ~cube.grounded if empty_columns(tables, cube) else 0


cdef inline Cube* add_successors(
    const CubeTables* tables, const Cube* cube, Paired cards, Destination destination, Cube* successor
) noexcept nogil:
    cdef Cube moved
    while cards:
        moved = cube[0]
        move_card(tables, &moved, lsb(cards), destination, NULL)
        autoplay(tables, &moved, NULL)
        widen(tables, &moved)
        successor[0] = moved
        successor += 1
        cards &= cards - 1
    return successor


cdef inline int list_successors(const CubeTables* tables, const Cube* cube, Cube* successors) noexcept nogil:
    """Write the cube after each single move and safe autoplay, and return their number."""
    cdef Paired exposed = maybe_exposed(cube)
    cdef Paired carried = (in_reach(cube) if tables.rules.unlimited_runs else exposed) | cube.cells
    cdef Cube* last = successors
    last = add_successors(tables, cube, exposed if free_cells(tables, cube) else 0, TO_CELL, last)
    last = add_successors(tables, cube, carried & starters(tables, cube), TO_TABLE, last)
    last = add_successors(tables, cube, carried & builders(tables, cube), TO_PARENT, last)
    last = add_successors(tables, cube, (exposed | cube.cells) & cube.waiting, TO_HOME, last)
    return last - successors
