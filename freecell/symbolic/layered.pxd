# Layered search over cubes: a frontier search (Korf et al., 2005) that lists, in little memory, the
# entries of a certificate. So it moves one card at a time, and tells all twins apart.
#
# Cards never return to where they were dealt, and never leave home. So cubes fall into strata, by which cards
# are dealt and which are home, and a move stays in its stratum or leads to a deeper one. The search finishes
# one stratum at a time, the shallowest first, and forgets it. It keeps no paths, so it cannot give a win.

from libc.stdint cimport uint32_t
from search.bucket_queue cimport BucketQueue, cheapest, clear_queue, is_empty, pop, push
from search.budget cimport MEMORY, SOLVED, UNKNOWN, UNSOLVABLE, Block, Budget, Verdict, count_state, resize
from search.budget cimport set_capacity, set_limit, trim
from search.closed_set cimport MAX_ENTRIES, ClosedSet, Entry, add, clear_closed, discard_closed, entry
from search.closed_set cimport packed_hash, reserve, stored
from search.packing cimport Packed
from symbolic.cube cimport Cube, CubeTables, Ways, depth_of, find_tops, home_cards, set_home, settled_pairs
from symbolic.cube_moves cimport MAX_CUBE_MOVES, list_successors
from symbolic.cube_set cimport SUBSUMED, CubeSet, Member, add_cube, clear_cubes, discard_cubes, member
from symbolic.cube_set cimport reserve_cubes, shrink_cubes
from symbolic.pairs cimport Paired


# The cubes that wait for their strata, each chained to the next of the same stratum. They count from 1.
cdef struct Seeds:
    Block members
    uint32_t count
    uint32_t unused  # The first of a chain of those that may be used again.

cdef struct LayeredSearch

# It is told of each finished stratum, and returns False after setting a limit.
ctypedef bint (*StratumListener)(void* listener, const LayeredSearch* search, Budget* budget) noexcept nogil

cdef struct LayeredSearch:
    const CubeTables* tables
    ClosedSet strata      # By (dealt, home). An entry's `parent` is its first seed.
    BucketQueue waiting   # The strata that are not begun, by depth.
    Seeds seeds
    # The stratum in hand:
    Cube common           # What its cubes share.
    Paired loose          # The cards that are neither dealt nor home.
    CubeSet cubes         # By (stacked, cells).
    BucketQueue queue     # Those to expand, the widest first, as it may subsume the others.
    Cube successors[MAX_CUBE_MOVES]
    StratumListener finished
    void* listener


cdef inline Member* seed(const Seeds* seeds, uint32_t number) noexcept nogil:
    return <Member*>seeds.members.data + number


cdef inline uint32_t new_seed(Seeds* seeds, Budget* budget) noexcept nogil:
    """The number of an unused seed, or 0 at a limit."""
    cdef uint32_t number = seeds.unused
    cdef size_t needed = seeds.count + 2
    if number:
        seeds.unused = seed(seeds, number).next
        return number
    if needed * sizeof(Member) > seeds.members.size:
        if needed > MAX_ENTRIES:
            return set_limit(budget, MEMORY)
        if not resize(&seeds.members, (needed + needed // 64 + 256) * sizeof(Member), budget):
            return 0
    seeds.count += 1
    return seeds.count


cdef inline bint defer(LayeredSearch* self, const Cube* cube, Budget* budget) noexcept nogil:
    """Keep a cube as a seed of its stratum. Return False at a limit."""
    cdef Packed key = Packed(cube.dealt, cube.home)
    cdef uint32_t number = new_seed(&self.seeds, budget)
    if not (number and reserve(&self.strata, 1, budget)):
        return False
    if add(&self.strata, key, packed_hash(key), 0):
        entry(&self.strata, self.strata.count).link = push(&self.waiting, depth_of(cube), self.strata.count)
    cdef Entry* stratum = stored(&self.strata, key, packed_hash(key))
    seed(&self.seeds, number)[0] = Member(Packed(cube.stacked, cube.cells), cube.ways, stratum.parent, 0)
    stratum.parent = number
    return True


cdef inline bint admit(LayeredSearch* self, Packed key, Ways ways, Budget* budget) noexcept nogil:
    """Add a cube to the stratum in hand, which must have room. Return False at a limit."""
    cdef Ways known = 0
    if not add_cube(&self.cubes, key, ways, &known):
        return True
    cdef Member* added = member(&self.cubes, self.cubes.count)
    added.link = push(&self.queue, settled_pairs(self.tables, added.ways), self.cubes.count)
    return count_state(budget)


cdef inline bint begin_stratum(LayeredSearch* self, Budget* budget) noexcept nogil:
    cdef int depth = cheapest(&self.waiting)
    cdef Entry stratum = entry(&self.strata, self.waiting.tops[depth])[0]
    cdef uint32_t following, number = stratum.parent
    cdef Member* sown
    pop(&self.waiting, depth, stratum.link)
    self.common.dealt = stratum.position.low
    set_home(self.tables, &self.common, stratum.position.high)
    find_tops(self.tables, &self.common)
    self.loose = self.tables.deck ^ self.common.dealt ^ home_cards(self.tables, self.common.home)
    clear_cubes(&self.cubes)
    while number:
        sown = seed(&self.seeds, number)
        if not (reserve_cubes(&self.cubes, 1, budget) and admit(self, sown.key, sown.ways, budget)):
            return False
        following, sown.next, self.seeds.unused = sown.next, self.seeds.unused, number
        number = following
    return True


cdef inline Cube cube_of(const LayeredSearch* self, const Member* stored_cube) noexcept nogil:
    """A member of the stratum in hand, in full."""
    cdef Cube cube = self.common
    cube.stacked, cube.cells, cube.ways = stored_cube.key.low, stored_cube.key.high, stored_cube.ways
    cube.grounded = self.loose ^ cube.stacked ^ cube.cells
    return cube


cdef inline bint expand_widest(LayeredSearch* self, Budget* budget) noexcept nogil:
    """Return False at a limit."""
    cdef int i, bucket = cheapest(&self.queue)
    cdef const Member* widest = member(&self.cubes, self.queue.tops[bucket])
    pop(&self.queue, bucket, widest.link)
    if widest.next == SUBSUMED:
        return True
    cdef Cube cube = cube_of(self, widest)
    cdef const Cube* successor
    cdef int count = list_successors(self.tables, &cube, self.successors)
    if not reserve_cubes(&self.cubes, count, budget):
        return False
    for i in range(count):
        successor = &self.successors[i]
        if successor.dealt != cube.dealt or successor.home != cube.home:
            if not defer(self, successor, budget):
                return False
        elif not admit(self, Packed(successor.stacked, successor.cells), successor.ways, budget):
            return False
    return True


cdef inline Verdict search_in_layers(LayeredSearch* self, const Cube* start, Budget* budget) noexcept nogil:
    """`start` is settled, and the search new or stopped. SOLVED says only that a win exists."""
    clear_queue(&self.waiting, 0)
    clear_queue(&self.queue, 0)
    defer(self, start, budget)
    while not budget.limit:
        if not is_empty(&self.queue):
            expand_widest(self, budget)
        elif self.cubes.count and not self.finished(self.listener, self, budget):
            break
        elif is_empty(&self.waiting):
            return UNSOLVABLE
        elif begin_stratum(self, budget) and not self.common.dealt:
            return SOLVED  # Every column is in order.
    return UNKNOWN


cdef inline void stop_layered(LayeredSearch* self, Budget* budget) noexcept nogil:
    """Give back all but a little of the search's memory."""
    clear_closed(&self.strata)
    trim(&self.strata.entries, budget)
    trim(&self.strata.index, budget)
    shrink_cubes(&self.cubes, budget)
    trim(&self.seeds.members, budget)
    self.seeds.count = self.seeds.unused = 0


cdef inline void discard_layered(LayeredSearch* self) noexcept nogil:
    discard_closed(&self.strata)
    discard_cubes(&self.cubes)
    set_capacity(&self.seeds.members, 0)
