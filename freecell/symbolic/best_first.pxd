# Best-first search over cubes, with two open lists in alternation (Röger and Helmert, ICAPS 2010). It finds
# the wins that the search over single positions is too slow for. It is complete too, so it may prove a loss.
#
# A hard win mostly lies beyond one narrow way out of a large closed region. The list by depth sweeps that
# region as the layered search would, with little repeated work; the list by cost runs ahead from the way out.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from platform.bits cimport popcount
from platform.memory cimport prefetch
from game.cards cimport CLUBS, DECK, Cards, suit_up_to
from search.bucket_queue cimport BUCKETS, BucketQueue, cheapest, clear_queue, is_empty, pop, push
from search.budget cimport SOLVED, UNKNOWN, UNSOLVABLE, Block, Budget, Verdict, count_state, resize
from search.budget cimport set_capacity, trim
from search.packing cimport Packed
from symbolic.cube cimport Cube, CubeTables, Ways, depth_of, find_tops, set_home, settled_pairs, to_paired
from symbolic.cube cimport waiting_cards
from symbolic.cube_cost cimport CubeRanker, CubeWeights, cube_cost, init_ranker
from symbolic.cube_moves cimport MAX_CUBE_MOVES, list_successors
from symbolic.cube_set cimport SUBSUMED, CubeSet, Member, add_cube, chain_of, discard_cubes, member
from symbolic.cube_set cimport reserve_cubes, shrink_cubes


cdef enum:
    COST_SHIFT = 2    # Costs this close share a bucket.
    COST_TURN = 4     # The list by cost gives one in so many of the cubes expanded.

# What the search keeps beside each member.
cdef struct Origin:
    uint32_t parent  # Twice its number, which is 0 for the start; plus 1 once this member is expanded.
    uint32_t link    # In the list by depth.

cdef struct BestFirstSearch:
    const CubeTables* tables
    CubeSet cubes  # After a win, the last member is the won cube.
    Block origins
    BucketQueue by_cost
    BucketQueue by_depth
    uint32_t expansions
    CubeRanker ranker
    Cube successors[MAX_CUBE_MOVES]
    Packed keys[MAX_CUBE_MOVES]


cdef inline uint64_t height_bits(Cards home, int suit) noexcept nogil:
    """The heights of two foundations, in bits that belong to no card."""
    return <uint64_t>popcount(home & CLUBS << suit) << 28 | <uint64_t>popcount(home & CLUBS << suit + 1) << 60


cdef inline Cards home_from_bits(uint64_t word, int suit) noexcept nogil:
    return suit_up_to(suit, word >> 28 & 15) | suit_up_to(suit + 1, word >> 60)


cdef inline Packed key_of(const Cube* cube) noexcept nogil:
    return Packed(
        cube.stacked | cube.cells | height_bits(cube.home, 0),
        cube.grounded | cube.cells | height_bits(cube.home, 2),
    )


cdef inline void unpack_cube(const CubeTables* tables, const Member* packed, Cube* cube) noexcept nogil:
    cdef uint64_t low = packed.key.low & tables.deck, high = packed.key.high & tables.deck
    set_home(tables, cube, home_from_bits(packed.key.low, 0) | home_from_bits(packed.key.high, 2))
    cube.stacked, cube.grounded, cube.cells, cube.ways = low & ~high, high & ~low, low & high, packed.ways
    cube.dealt = tables.deck ^ (low | high) ^ to_paired(tables, cube.home)
    find_tops(tables, cube)


cdef inline Origin* origin(const BestFirstSearch* self, uint32_t number) noexcept nogil:
    return <Origin*>self.origins.data + number


cdef inline uint32_t parent_of(const BestFirstSearch* self, uint32_t number) noexcept nogil:
    return origin(self, number).parent >> 1


cdef inline void open_last(BestFirstSearch* self, Cube* cube, Ways known) noexcept nogil:
    """Put the newest member on both lists."""
    cdef uint32_t number = self.cubes.count
    cdef Member* added = member(&self.cubes, number)
    cube.ways = added.ways
    cdef int cost = cube_cost(&self.ranker, self.tables, cube, not cube.ways & ~known)
    added.link = push(&self.by_cost, cost >> COST_SHIFT, number)
    cost = 32 * depth_of(cube) + settled_pairs(self.tables, cube.ways)
    origin(self, number).link = push(&self.by_depth, cost, number)


cdef inline bint store_successors(
    BestFirstSearch* self, int count, uint32_t parent, Budget* budget
) noexcept nogil:
    """Return whether one is won."""
    cdef CubeSet* cubes = &self.cubes
    cdef Ways known
    cdef int i
    if not reserve_cubes(cubes, count, budget):
        return False
    cdef size_t size = cubes.members.size // sizeof(Member) * sizeof(Origin)
    if size > self.origins.size and not resize(&self.origins, size, budget):
        return False
    for i in range(count):
        self.keys[i] = key_of(&self.successors[i])
        prefetch(chain_of(cubes, self.keys[i]))
    for i in range(count):
        prefetch(member(cubes, chain_of(cubes, self.keys[i])[0]))
    for i in range(count):
        known = 0
        if add_cube(cubes, self.keys[i], self.successors[i].ways, &known):
            origin(self, cubes.count).parent = 2 * parent
            if self.successors[i].home == DECK:
                return True
            if not count_state(budget):
                return False
            open_last(self, &self.successors[i], known)
    return False


cdef inline uint32_t next_to_expand(BestFirstSearch* self) noexcept nogil:
    """Take the best member from the list whose turn it is. Return 0 once all have been expanded."""
    cdef bint by_cost = self.expansions % COST_TURN == 0
    cdef BucketQueue* queue = &self.by_cost if by_cost else &self.by_depth
    cdef uint32_t best
    cdef int bucket
    while not is_empty(queue):
        bucket = cheapest(queue)
        best = queue.tops[bucket]
        pop(queue, bucket, member(&self.cubes, best).link if by_cost else origin(self, best).link)
        if not origin(self, best).parent & 1 and member(&self.cubes, best).next != SUBSUMED:
            origin(self, best).parent |= 1
            self.expansions += 1
            return best
    return 0


cdef inline Verdict start_best_first(
    BestFirstSearch* self,
    const CubeWeights* weights,
    const CubeTables* tables,
    const Cube* start,
    Budget* budget,
) noexcept nogil:
    """`start` is settled. The search must be new, or have been stopped."""
    self.tables, self.successors[0], self.expansions = tables, start[0], 0
    init_ranker(&self.ranker, weights, tables)
    clear_queue(&self.by_cost, (cube_cost(&self.ranker, tables, start, False) >> COST_SHIFT) - BUCKETS // 4)
    clear_queue(&self.by_depth, 0)
    return SOLVED if store_successors(self, 1, 0, budget) else UNKNOWN


cdef inline Verdict resume_best_first(BestFirstSearch* self, int64_t until, Budget* budget) noexcept nogil:
    """Go on until the budget's count of states is `until`."""
    cdef Cube cube
    cdef uint32_t best
    cdef int count
    while budget.states < until and not budget.limit:
        best = next_to_expand(self)
        if not best:
            return UNSOLVABLE
        unpack_cube(self.tables, member(&self.cubes, best), &cube)
        count = list_successors(self.tables, &cube, waiting_cards(self.tables, &cube), self.successors)
        if store_successors(self, count, best, budget):
            return SOLVED
    return UNKNOWN


cdef inline void stop_best_first(BestFirstSearch* self, Budget* budget) noexcept nogil:
    """Give back all but a little of the search's memory."""
    shrink_cubes(&self.cubes, budget)
    trim(&self.origins, budget)


cdef inline void discard_best_first(BestFirstSearch* self) noexcept nogil:
    discard_cubes(&self.cubes)
    set_capacity(&self.origins, 0)
