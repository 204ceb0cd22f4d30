# The macro moves of a cube: moves home, onto a parent or to an empty column, each after just the parks that
# clear its source and its target.
#
# Why they lose no win. Call a move into a cell a park, and any other move real. Take a winning line with the
# fewest real moves. A park can wait until the next real move that touches its column, as waiting only leaves
# more cells free; and a parked card that moves on before then could have gone there directly. So the line can
# begin with a real move and just the parks that it needs. That is a macro move, and it leaves a position that
# needs one real move fewer. After it the search drops each parked card that has a free parent. A drop frees
# the very cell that would undo it, so it adds no real move to a win; and neither does safe autoplay.
#
# Digging splits a cube exactly. So each macro move of each of its positions is listed, but for three kinds:
#
# - A card goes back onto the one that it lay on. That is only parks.
# - A column is cleared while another is empty. The move could take that one, and the parks wait.
# - A card goes onto a twin of a pair with both ways open, after its own twin is parked from there. The parked
#   cards can all drop again, onto the other twin, and the cube holds that arrangement as well. So if the card
#   was stacked, the result is in this cube; and if not, it is among those of the move onto the free twin.

from platform.bits cimport lsb, lsb_index
from game.rules cimport MAX_CELLS
from search.budget cimport Block, Budget, resize
from symbolic.cube cimport Cube, CubeTables, children_by_ways, empty_columns, free_cells, in_reach
from symbolic.cube cimport maybe_exposed, maybe_under, open_pairs
from symbolic.cube_moves cimport TO_CELL, TO_HOME, TO_PARENT, TO_TABLE, Destination, builders, carries_run
from symbolic.cube_moves cimport move_card, starters
from symbolic.digging cimport Digger, next_dug, start_digging
from symbolic.pairs cimport Paired, both_of, child_pairs, pairs_with_any, parent_pairs


# A move whose parks have been made.
cdef struct LazyMove:
    Cube cube
    Paired card
    Destination destination

cdef struct LazyMoves:
    const CubeTables* tables
    Budget* budget
    Block items
    int count
    Paired near[MAX_CELLS + 1]  # The cards that so many parks may expose, and those in cells.
    Digger source
    Digger target


cdef inline LazyMove* lazy_move(const LazyMoves* self, int index) noexcept nogil:
    return <LazyMove*>self.items.data + index


cdef inline void add_lazy_move(
    LazyMoves* self, const Cube* cube, Paired card, Destination destination
) noexcept nogil:
    """With no memory for it, this hits the budget's limit, which the search must heed."""
    cdef size_t size = (self.count + 1) * sizeof(LazyMove)
    if size <= self.items.size or resize(&self.items, 2 * size, self.budget):
        lazy_move(self, self.count)[0] = LazyMove(cube[0], card, destination)
        self.count += 1


cdef inline void find_near(LazyMoves* self, const Cube* cube, int parks) noexcept nogil:
    cdef Paired cards = maybe_exposed(cube), dealt
    cdef int depth
    self.near[0] = cards | cube.cells
    for depth in range(parks):
        dealt, cards = cards & cube.dealt, maybe_under(cube, cards)
        while dealt:
            cards |= self.tables.dealt_on[lsb_index(dealt)]
            dealt &= dealt - 1
        self.near[depth + 1] = self.near[depth] | cards


cdef inline Paired able_to_go(const CubeTables* tables, const Cube* cube, Destination to) noexcept nogil:
    if to == TO_HOME:
        return cube.waiting
    return starters(tables, cube) if to == TO_TABLE else builders(tables, cube)


cdef inline void dig_sources(
    LazyMoves* self, const Cube* cube, Paired cards, Destination destination
) noexcept nogil:
    """Add the moves of some cards to a destination that is ready for them."""
    cdef const CubeTables* tables = self.tables
    cdef int free = free_cells(tables, cube)
    cdef bint whole_run = carries_run(tables, destination)
    cdef Paired ready = cube.cells, buried = self.near[free]
    cdef Cube dug
    if whole_run:
        ready |= in_reach(cube)
        buried |= tables.dealt_parents & cube.dealt
    elif not free:
        ready |= maybe_exposed(cube)
    cards &= able_to_go(tables, cube, destination)
    ready &= cards
    buried = buried & cards & ~ready if free else 0
    while ready:
        add_lazy_move(self, cube, lsb(ready), destination)
        ready &= ready - 1
    while buried:
        start_digging(&self.source, cube, lsb(buried), whole_run)
        while next_dug(tables, &self.source, &dug):
            if lsb(buried) & able_to_go(tables, &dug, destination):
                add_lazy_move(self, &dug, lsb(buried), destination)
        buried &= buried - 1


cdef inline void dig_parents(LazyMoves* self, const Cube* cube, int free) noexcept nogil:
    """Add the moves onto parents that must be uncovered first."""
    cdef const CubeTables* tables = self.tables
    cdef Paired movers = tables.deck if tables.rules.unlimited_runs else self.near[free]
    cdef Paired covered = self.near[free] & ~self.near[0] & ~(in_reach(cube) & both_of(open_pairs(cube.ways)))
    cdef Paired parent, children, parents = covered & both_of(parent_pairs(pairs_with_any(movers)))
    cdef Cube dug
    while parents:
        parent = lsb(parents)
        parents ^= parent
        children = children_by_ways(tables.all_ways, parent) & movers
        if parent & in_reach(cube):
            children &= ~children_by_ways(cube.ways, parent)
        elif parent & tables.dealt_parents:
            children &= ~tables.dealt_under[lsb_index(parent)]
        if children:
            start_digging(&self.target, cube, parent, False)
            while next_dug(tables, &self.target, &dug):
                dig_sources(self, &dug, children, TO_PARENT)


cdef inline void dig_columns(LazyMoves* self, const Cube* cube, int free) noexcept nogil:
    """Add the moves to columns that must be emptied first."""
    cdef const CubeTables* tables = self.tables
    cdef Paired bottoms = self.near[free - 1] & (cube.grounded | (tables.bottoms & cube.dealt))
    cdef Cube dug
    while bottoms:
        start_digging(&self.target, cube, lsb(bottoms), False)
        while next_dug(tables, &self.target, &dug):
            if free_cells(tables, &dug):
                move_card(tables, &dug, lsb(bottoms), TO_CELL, NULL)
                dig_sources(self, &dug, ~lsb(bottoms), TO_TABLE)
        bottoms &= bottoms - 1


cdef inline void list_lazy_moves(LazyMoves* self, const Cube* cube) noexcept nogil:
    cdef int free = free_cells(self.tables, cube)
    self.count = 0
    find_near(self, cube, free)
    if free and not empty_columns(self.tables, cube):
        dig_columns(self, cube, free)
    dig_sources(self, cube, self.tables.deck, TO_TABLE)
    if free:
        dig_parents(self, cube, free)
    dig_sources(self, cube, self.tables.deck, TO_PARENT)
    dig_sources(self, cube, self.tables.deck, TO_HOME)
