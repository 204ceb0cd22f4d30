# Best-first search over cubes, with two open lists in alternation (Röger and Helmert, ICAPS 2010). It makes
# macro moves (lazy_moves.pxd), in the real game or in the relaxed one of twins.pxd, and is complete in both.
#
# A hard win mostly lies beyond one narrow way out of a large closed region. The list by depth sweeps that
# region, with little repeated work; the list by cost runs ahead from the way out.

from libc.stdint cimport int64_t, uint32_t
from platform.bits cimport lsb
from platform.memory cimport prefetch
from game.cards cimport DECK
from search.bucket_queue cimport BUCKETS, BucketQueue, cheapest, clear_queue, is_empty, pop, push
from search.budget cimport SOLVED, UNKNOWN, UNSOLVABLE, Block, Budget, Verdict, count_state, resize
from search.budget cimport set_capacity, trim
from symbolic.cube cimport Cube, CubeTables, Ways, depth_of, settled_pairs
from symbolic.cube_cost cimport CubeRanker, CubeWeights, distance_cost, forget_visits, init_ranker
from symbolic.cube_cost cimport novelty_cost
from symbolic.cube_key cimport key_of, unpack_cube
from symbolic.cube_moves cimport TO_HOME, Trail, autoplay, drop_parked, move_card, safe_to_send, widen
from symbolic.cube_set cimport SUBSUMED, CubeSet, Member, add_cube, chain_of, discard_cubes, member
from symbolic.cube_set cimport reserve_cubes, shrink_cubes
from symbolic.lazy_moves cimport LazyMove, LazyMoves, add_lazy_move, lazy_move, list_lazy_moves
from symbolic.pairs cimport Paired, Pairs, pairs_with_any
from symbolic.route cimport Route, route_cost
from symbolic.twins cimport blind_pairs, exchange_twins, make_canonical


cdef enum:
    COST_SHIFT = 2  # Costs this close share a bucket.
    TURNS = 16
    # A relaxed search takes a cube for won if its successors split more often than this. They do so only when
    # many cards go home at once, and each split may double their number.
    MOST_SPLITS = 32

# Which game to search, in which order, and for how long.
cdef struct SearchPlan:
    Pairs forgotten     # The pairs whose twins it does not tell apart; none in the real game.
    const CubeWeights* weights
    const Route* route  # Or NULL.
    int turns_by_cost   # Of every TURNS cubes expanded, how many come from the list by cost.
    int64_t until       # The budget's count of states at which it gives up.

# What the search keeps beside each member.
cdef struct Origin:
    uint32_t parent  # Twice its number, which is 0 for the start; plus 1 once this member is expanded.
    uint32_t link    # In the list by depth.

cdef struct BestFirstSearch:
    const CubeTables* tables
    SearchPlan plan
    CubeSet cubes
    Block origins
    BucketQueue by_cost
    BucketQueue by_depth
    uint32_t expansions
    int splits     # Among the successors in hand.
    uint32_t last  # After a win, the member that ends it.
    CubeRanker ranker
    LazyMoves moves


cdef inline Origin* origin(const BestFirstSearch* self, uint32_t number) noexcept nogil:
    return <Origin*>self.origins.data + number


cdef inline uint32_t parent_of(const BestFirstSearch* self, uint32_t number) noexcept nogil:
    return origin(self, number).parent >> 1


cdef inline void normalize_cube(const CubeTables* tables, Cube* cube, Trail* trail) noexcept nogil:
    autoplay(tables, cube, trail)
    drop_parked(tables, cube, trail)
    widen(tables, cube)


cdef inline void send_home(BestFirstSearch* self, Cube* cube, Paired card) noexcept nogil:
    """If that makes a blind twin next, list the other arrangement of its pair too, with no card to move."""
    cdef Pairs sighted = blind_pairs(cube) & self.plan.forgotten
    cdef Cube other
    move_card(self.tables, cube, card, TO_HOME, NULL)
    sighted &= pairs_with_any(cube.waiting)
    if not sighted:
        return
    self.splits += 1
    if self.splits <= MOST_SPLITS:
        other = cube[0]
        exchange_twins(&other, sighted)
        add_lazy_move(&self.moves, &other, 0, TO_HOME)


cdef inline void make_moves(BestFirstSearch* self) noexcept nogil:
    """Replace the cube of each listed move with the normalized one after it. The list may grow meanwhile."""
    cdef const CubeTables* tables = self.tables
    cdef LazyMove move
    cdef int i = 0
    self.splits = 0
    while i < self.moves.count:
        move = lazy_move(&self.moves, i)[0]
        if move.destination != TO_HOME:
            move_card(tables, &move.cube, move.card, move.destination, NULL)
            move.card = 0
        while move.card or safe_to_send(&move.cube):
            send_home(self, &move.cube, move.card if move.card else lsb(safe_to_send(&move.cube)))
            move.card = 0
        drop_parked(tables, &move.cube, NULL)
        widen(tables, &move.cube)
        if self.plan.forgotten:
            make_canonical(tables, &move.cube, self.plan.forgotten)
        prefetch(chain_of(&self.cubes, key_of(&move.cube)))
        lazy_move(&self.moves, i).cube = move.cube
        i += 1


cdef inline void open_last(BestFirstSearch* self, Cube* cube, Ways known) noexcept nogil:
    """Put the newest member on both lists."""
    cdef uint32_t number = self.cubes.count
    cdef Member* added = member(&self.cubes, number)
    cube.ways = added.ways
    cdef int cost = distance_cost(&self.ranker, self.tables, cube)
    cost += novelty_cost(&self.ranker, cube, not cube.ways & ~known)
    if self.plan.route:
        cost += route_cost(self.plan.route, self.tables, cube)
    added.link = push(&self.by_cost, cost >> COST_SHIFT, number)
    cost = 32 * depth_of(cube) + settled_pairs(self.tables, cube.ways)
    origin(self, number).link = push(&self.by_depth, cost, number)


cdef inline bint make_room_for(BestFirstSearch* self, int count, Budget* budget) noexcept nogil:
    if not reserve_cubes(&self.cubes, count, budget):
        return False
    cdef size_t size = self.cubes.members.size // sizeof(Member) * sizeof(Origin)
    return size <= self.origins.size or resize(&self.origins, size, budget)


cdef inline bint store_successors(BestFirstSearch* self, uint32_t parent, Budget* budget) noexcept nogil:
    """Make the listed moves, and store their cubes. Return whether one is won."""
    cdef Cube* cube
    cdef Ways known
    cdef int i
    make_moves(self)
    if self.splits > MOST_SPLITS:
        self.last = parent
        return True
    if budget.limit or not make_room_for(self, self.moves.count, budget):
        return False
    for i in range(self.moves.count):
        prefetch(member(&self.cubes, chain_of(&self.cubes, key_of(&lazy_move(&self.moves, i).cube))[0]))
    for i in range(self.moves.count):
        cube, known = &lazy_move(&self.moves, i).cube, 0
        if add_cube(&self.cubes, key_of(cube), cube.ways, &known):
            origin(self, self.cubes.count).parent = 2 * parent
            if cube.home == DECK:
                self.last = self.cubes.count
                return True
            if not count_state(budget):
                return False
            open_last(self, cube, known)
    return False


cdef inline uint32_t next_to_expand(BestFirstSearch* self) noexcept nogil:
    """Take the best member from the list whose turn it is. Return 0 once all have been expanded."""
    cdef bint by_cost = self.expansions % TURNS < self.plan.turns_by_cost
    cdef BucketQueue* queue = &self.by_cost if by_cost else &self.by_depth
    cdef uint32_t best
    cdef int bucket
    while not is_empty(queue):
        bucket = cheapest(queue)
        best = queue.tops[bucket]
        pop(queue, bucket, member(&self.cubes, best).link if by_cost else origin(self, best).link)
        prefetch(member(&self.cubes, queue.tops[bucket]))
        prefetch(origin(self, queue.tops[bucket]))
        if not origin(self, best).parent & 1 and member(&self.cubes, best).next != SUBSUMED:
            origin(self, best).parent |= 1
            self.expansions += 1
            return best
    return 0


cdef inline Verdict search_best_first(
    BestFirstSearch* self, const Cube* start, Budget* budget
) noexcept nogil:
    """Search by `self.plan`. The search must be new, or have been stopped."""
    cdef Cube cube
    cdef uint32_t best = 0
    init_ranker(&self.ranker, self.plan.weights, self.tables)
    forget_visits(&self.ranker)
    cdef int first_cost = distance_cost(&self.ranker, self.tables, start)
    clear_queue(&self.by_cost, (first_cost >> COST_SHIFT) - BUCKETS // 2)
    clear_queue(&self.by_depth, 0)
    self.moves.tables, self.moves.budget, self.moves.count, self.expansions = self.tables, budget, 0, 0
    add_lazy_move(&self.moves, start, 0, TO_HOME)
    if not make_room_for(self, 1, budget):
        return UNKNOWN
    while not store_successors(self, best, budget):
        if budget.limit or budget.states >= self.plan.until:
            return UNKNOWN
        best = next_to_expand(self)
        if not best:
            return UNSOLVABLE
        unpack_cube(self.tables, member(&self.cubes, best), &cube)
        list_lazy_moves(&self.moves, &cube)
    return SOLVED


cdef inline void stop_best_first(BestFirstSearch* self, Budget* budget) noexcept nogil:
    """Give back all but a little of the search's memory."""
    shrink_cubes(&self.cubes, budget)
    trim(&self.origins, budget)
    trim(&self.moves.items, budget)


cdef inline void discard_best_first(BestFirstSearch* self) noexcept nogil:
    discard_cubes(&self.cubes)
    set_capacity(&self.origins, 0)
    set_capacity(&self.moves.items, 0)
