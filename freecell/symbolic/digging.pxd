# Parks what lies on a card, in every position of a cube that has the cells for it. Which cards those are
# depends on the ways, so the results may be several cubes.

from platform.assertions cimport check
from platform.bits cimport lsb_index
from symbolic.cube cimport Cube, CubeTables, Ways, children_by_ways, free_cells, in_reach, open_pairs
from symbolic.cube_moves cimport TO_CELL, move_card
from symbolic.pairs cimport Paired, Pairs, both_of, child_pairs, join_halves, pairs_with_any


cdef enum:
    MAX_PENDING = 25  # Each split settles the way of another pair.

# An iterator over the results.
cdef struct Digger:
    Paired card
    bint whole_run  # The card need only come in reach, as it will carry its run.
    int count
    Cube pending[MAX_PENDING]


cdef inline void start_digging(Digger* self, const Cube* cube, Paired card, bint whole_run) noexcept nogil:
    self.card, self.whole_run, self.count, self.pending[0] = card, whole_run, 1, cube[0]


cdef inline Paired card_on(Digger* self, Cube* cube, Paired card) noexcept nogil:
    """The card stacked on one in reach, if any. Where the ways differ on that, the crossed one waits."""
    cdef Pairs pair = pairs_with_any(card)
    if pair & open_pairs(cube.ways) and cube.stacked & both_of(child_pairs(pair)):
        check(self.count < MAX_PENDING)
        self.pending[self.count] = cube[0]
        self.pending[self.count].ways ^= join_halves(pair, 0)
        self.count += 1
        cube.ways ^= join_halves(0, pair)
    return children_by_ways(cube.ways, card) & cube.stacked


cdef inline bint dig(const CubeTables* tables, Digger* self, Cube* cube) noexcept nogil:
    """Park the end of the card's column, again and again. Return False if the cells are too few."""
    cdef Paired end, above
    cdef int spare_cells
    while not self.card & cube.cells:
        end, spare_cells = self.card, free_cells(tables, cube)
        if not self.card & in_reach(cube):
            end = cube.tops & tables.column_of[lsb_index(self.card)]
            spare_cells -= 1
        elif self.whole_run:
            break
        while spare_cells >= 0:
            above = card_on(self, cube, end)
            if not above:
                break
            end = above
            spare_cells -= 1
        if spare_cells < 0:
            return False
        if end == self.card:
            break
        move_card(tables, cube, end, TO_CELL, NULL)
    return True


cdef inline bint next_dug(const CubeTables* tables, Digger* self, Cube* cube) noexcept nogil:
    """Write the next result, or return False."""
    while self.count:
        self.count -= 1
        cube[0] = self.pending[self.count]
        if dig(tables, self, cube):
            return True
    return False
