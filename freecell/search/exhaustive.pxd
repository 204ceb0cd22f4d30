# Exhaustive best-first search over every macro move, with an exact closed set. It ends with a win or with
# an empty open list, which proves a loss. The weights only order it, and cannot change its verdict.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from platform.inlining cimport flat_void
from platform.memory cimport prefetch
from game.notation cimport MoveCode
from game.position cimport BaseTable, Position, is_won
from game.rules cimport MAX_CELLS, Rules
from game.solution cimport Solution, make_room
from game.state cimport GameState
from search.bucket_queue cimport BUCKETS, BucketQueue, cheapest, clear_queue, is_empty, pop, push
from search.budget cimport MEMORY, SOLVED, UNKNOWN, UNSOLVABLE, Budget, Verdict, count_state, set_limit
from search.closed_set cimport ClosedSet, add, clear_closed, entry, packed_hash, prefetch_entry, prefetch_slot
from search.closed_set cimport reserve
from search.deal_tables cimport DealTables
from search.evaluation cimport Evaluator, init_evaluator, position_cost
from search.macro_moves cimport MAX_MACRO_MOVES, MoveList, init_move_list
from search.make_move cimport make_macro_move
from search.move_picker cimport generate_all
from search.normalize cimport normalize, normalize_safely, safe_auto_moves
from search.novelty cimport FEW_BITS, MANY_BITS, NoveltyTable, clear_novelty, staleness
from search.packing cimport Packed, pack, same_position, unpack
from search.position_index cimport PositionIndex, index_state, init_index
from search.position_info cimport PositionInfo, init_info
from search.recorder cimport MAX_RECORDED, MoveRecorder
from search.weights cimport PortfolioConfig


cdef enum:
    COST_SHIFT = 4  # Costs this close share a bucket.
    CACHED_ENTRIES = 100_000
    PREFETCH_GROUP = 64
    RECENT = 1 << 10

cdef struct Child:
    Position position
    Packed packed
    uint64_t code
    uint32_t parent

cdef struct ExhaustiveSearch:
    const GameState* start
    const DealTables* tables
    ClosedSet closed
    Evaluator evaluator
    MoveList moves
    int child_count
    Child children[PREFETCH_GROUP + MAX_MACRO_MOVES]  # Made, but not yet looked up in the closed set.
    Position recent[RECENT]  # Those of the newest entries, which then need no unpacking.
    PositionIndex index      # Of the position whose children are being made.
    BucketQueue queue
    NoveltyTable novelty
    int first_cost
    bint use_weights


cdef inline void pack_child(Rules rules, Child* child, uint32_t parent) noexcept nogil:
    child.packed = pack(rules, &child.position)
    child.code, child.parent = packed_hash(child.packed), parent


cdef inline flat_void make_children(
    Rules rules, ExhaustiveSearch* self, const Position* position, uint32_t parent
) noexcept nogil:
    """Add a child for each move from a position."""
    cdef Child* child = &self.children[self.child_count]
    cdef PositionInfo info
    cdef PositionIndex index
    cdef int i
    init_index(rules, position, &self.index)
    init_info(rules, self.tables, position, &info)
    init_move_list(rules, self.tables, position, &info, MAX_CELLS, &self.moves)
    generate_all(rules, self.tables, position, &info, &self.moves)
    for i in range(self.moves.count):
        child.position, index = position[0], self.index
        make_macro_move(
            rules, &self.start.bases, &child.position, &index, self.moves.items[i], safe_auto_moves(), NULL
        )
        pack_child(rules, child, parent)
        child += 1
    self.child_count += self.moves.count


cdef inline flat_void expand(Rules rules, ExhaustiveSearch* self) noexcept nogil:
    """Replace the children with those of the best position in the queue.

    Once the closed set outgrows the caches, take several positions, and wait for memory only once.
    """
    cdef ClosedSet* closed = &self.closed
    cdef Position position = self.start.position
    cdef uint32_t parent
    cdef int i, bucket, wanted = PREFETCH_GROUP if closed.count > CACHED_ENTRIES else 1
    self.child_count = 0
    while self.child_count < wanted and not is_empty(&self.queue):
        bucket = cheapest(&self.queue)
        parent = self.queue.tops[bucket]
        pop(&self.queue, bucket, entry(closed, parent).link)
        prefetch(entry(closed, entry(closed, parent).link))
        if closed.count - parent < RECENT:
            position = self.recent[parent % RECENT]
        else:
            unpack(rules, self.tables, entry(closed, parent).position, &position)
        make_children(rules, self, &position, parent)
    if wanted > 1:
        for i in range(self.child_count):
            prefetch_slot(closed, self.children[i].code)
        for i in range(self.child_count):
            prefetch_entry(closed, self.children[i].code)


cdef inline bint write_path(Rules rules, ExhaustiveSearch* self, Solution* solution) noexcept nogil:
    """Append the moves that lead to the newest entry. Entries hold no moves, so each is found again."""
    cdef ClosedSet* closed = &self.closed
    cdef Position position = self.start.position
    cdef uint32_t number = closed.count
    cdef int i, depth = 0
    while entry(closed, number).parent:
        entry(closed, entry(closed, number).parent).link = number
        number = entry(closed, number).parent
        depth += 1
    if not make_room(solution, MAX_RECORDED * (depth + 1)):
        return False
    cdef MoveCode* moves = solution.moves + solution.length
    cdef MoveRecorder recorder = MoveRecorder(moves)
    cdef const BaseTable* bases = &self.start.bases
    cdef PositionIndex index
    index_state(rules, self.start, &index)
    normalize(rules, bases, &position, &index, safe_auto_moves(), &recorder)
    for _ in range(depth):
        number = entry(closed, number).link
        self.child_count = 0
        make_children(rules, self, &position, 0)
        for i in range(self.child_count):
            if same_position(self.children[i].packed, entry(closed, number).position):
                make_macro_move(
                    rules, bases, &position, &index, self.moves.items[i], safe_auto_moves(), &recorder
                )
                break
    solution.length += recorder.next - moves
    return True


cdef inline void start_exhaustive(
    Rules rules,
    ExhaustiveSearch* self,
    const PortfolioConfig* portfolio,
    const GameState* start,
    const DealTables* tables,
) noexcept nogil:
    """`start` has no spares left."""
    cdef Child* child = self.children
    self.start, self.tables, self.use_weights = start, tables, True
    init_evaluator(rules, &self.evaluator, &portfolio.exhaustive, tables)
    child.position, self.child_count = start.position, 1
    normalize_safely(rules, &start.bases, &child.position)
    pack_child(rules, child, 0)
    self.first_cost = position_cost(rules, &self.evaluator, tables, &child.position)
    clear_queue(&self.queue, (self.first_cost >> COST_SHIFT) - BUCKETS // 4)
    clear_closed(&self.closed)
    clear_novelty(&self.novelty, FEW_BITS)


cdef inline Verdict resume_exhaustive(
    Rules rules,
    ExhaustiveSearch* self,
    const PortfolioConfig* portfolio,
    int64_t until,
    Budget* budget,
    Solution* solution,
) noexcept nogil:
    """Go on until the budget's count of states is `until`. After a win, append the moves to `solution`.

    A search that outlasts the portfolio's patience is lost, or misled by its weights; so it then goes by
    novelty alone.
    """
    cdef ClosedSet* closed = &self.closed
    cdef Child* child
    cdef int i, cost
    while budget.states < until and not budget.limit and reserve(closed, self.child_count, budget):
        for i in range(self.child_count):
            child = &self.children[i]
            if not add(closed, child.packed, child.code, child.parent):
                continue
            if is_won(&child.position):
                return SOLVED if write_path(rules, self, solution) or set_limit(budget, MEMORY) else UNKNOWN
            if not count_state(budget):
                return UNKNOWN
            self.recent[closed.count % RECENT], cost = child.position, self.first_cost
            if self.use_weights:
                cost = position_cost(rules, &self.evaluator, self.tables, &child.position)
            cost += portfolio.staleness * staleness(rules, &self.novelty, &child.position)
            entry(closed, closed.count).link = push(&self.queue, cost >> COST_SHIFT, closed.count)
        if is_empty(&self.queue):
            return UNSOLVABLE
        if self.use_weights and closed.count > portfolio.patience:
            self.use_weights = False
            clear_novelty(&self.novelty, MANY_BITS)
        expand(rules, self)
    return UNKNOWN
