# Greedy best-first search with deferred evaluation (Richter and Helmert, ICAPS 2009) and a node limit.
# Incomplete: it never proves a loss.
#
# The open list holds macro moves, ranked by `score_move`, and a position is built only when its move is
# popped. Move generation is staged (move_picker.pxd): a stage waits in the open list under an expected
# score, and its moves are generated only once nothing better is left.

from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from platform.bits cimport msb_index
from game.cards cimport NO_CARD
from game.hashing cimport position_hash
from game.notation cimport MoveCode
from game.position cimport Position, is_won
from game.rules cimport Rules
from game.solution cimport Solution, make_room
from game.state cimport GameState
from search.bucket_queue cimport BUCKETS, BucketQueue, bucket_for, cheapest, clear_queue, is_empty, pop, push
from search.budget cimport Budget, count_state
from search.deal_tables cimport DealTables
from search.evaluation cimport EvalCache, Evaluator, by_room, evaluate, init_evaluator
from search.geometry cimport MacroMove
from search.macro_moves cimport MAX_MACRO_MOVES, MoveList, init_move_list
from search.make_move cimport make_macro_move
from search.move_picker cimport FAR_STAGE, HOME_STAGE, LIKELY_PARKS, NEAR_STAGE, TABLE_STAGE, Stage
from search.move_picker cimport generate_stage
from search.move_scoring cimport score_move
from search.normalize cimport normalize
from search.position_info cimport PositionInfo, init_info
from search.recorder cimport MAX_RECORDED, MoveRecorder, assign_cells
from search.weights cimport GreedyConfig, MoveWeights


cdef enum:
    MAX_NODES = 1 << 12
    MAX_OPEN = 1 << 16
    MAX_RECORDS = 1 << 16
    COST_SHIFT = 2  # Costs this close share a bucket.

# The effort of each piece of work, in units of about 100 instructions.
cdef enum:
    INIT_EFFORT = 25
    PLAY_EFFORT = 4  # And 1 for each move.
    EXPAND_EFFORT = 12

# An entry of the open list: a macro move, or a stage yet to be generated, as MacroMove(NO_CARD, stage).
cdef struct OpenEntry:
    MacroMove move
    uint32_t node  # The position that it starts from.
    uint32_t link

cdef struct Node:
    Position position
    uint32_t parent
    uint32_t records  # Where the moves that made it begin. They end where the next node's begin.

# A greedy search's state. The memory is reused, and each greedy search touches only as much as it needs.
cdef struct GreedySearch:
    const GreedyConfig* config
    const DealTables* tables
    uint32_t open_count           # Entries count from 1.
    int seen_bits
    int64_t effort                # Of all searches so far: a repeatable measure of time, for the tuner.
    Evaluator evaluator
    BucketQueue queue
    uint16_t seen[8 * MAX_NODES]  # Parts of hashes. A clash skips or repeats a position, at no risk.
    Node nodes[MAX_NODES + 1]
    MoveCode records[MAX_RECORDS + MAX_RECORDED]
    OpenEntry open[MAX_OPEN + MAX_MACRO_MOVES]

# One node, while its moves are being queued.
cdef struct Expansion:
    uint32_t node
    Stage first_stage
    int cost
    PositionInfo info
    EvalCache cache
    MoveList moves


cdef inline bint first_visit(Rules rules, GreedySearch* self, const Position* position) noexcept nogil:
    cdef uint64_t code = position_hash(rules, position)
    cdef uint16_t* slot = &self.seen[code >> (64 - self.seen_bits)]
    cdef uint16_t tag = <uint16_t>code | 1, before = slot[0]
    slot[0] = tag
    return before != tag


cdef inline void push_open(GreedySearch* self, MacroMove move, uint32_t node, int cost) noexcept nogil:
    self.open_count += 1
    self.open[self.open_count] = OpenEntry(move, node, push(&self.queue, cost >> COST_SHIFT, self.open_count))


cdef inline bint queue_stage(
    Rules rules, GreedySearch* self, Expansion* x, Stage stage, int expected
) noexcept nogil:
    """Queue the moves of a stage, or else defer the stage. Return whether to go on to the next."""
    cdef const MoveWeights* weights = &self.config.move
    if stage < x.first_stage:
        return True
    expected += x.cost + by_room(weights.stage_room, x.cache.room)
    if stage > x.first_stage and not is_empty(&self.queue):
        if cheapest(&self.queue) < bucket_for(&self.queue, expected >> COST_SHIFT):
            push_open(self, MacroMove(NO_CARD, stage, 0, 0), x.node, expected)
            return False
    generate_stage(rules, self.tables, &self.nodes[x.node].position, &x.info, stage, &x.moves)
    cdef int i, change, count = x.moves.count
    for i in range(count):
        change = score_move(weights, &self.evaluator, self.tables, &x.info, &x.cache, &x.moves, stage, i)
        push_open(self, x.moves.items[i], x.node, x.cost + change)
    self.effort += 3 * (2 + count) if stage == FAR_STAGE else (1 + count) << (stage != HOME_STAGE)
    return True


cdef inline void expand(Rules rules, GreedySearch* self, uint32_t node, Stage first_stage) noexcept nogil:
    """Queue the moves from a node, from one stage on."""
    cdef const Position* position = &self.nodes[node].position
    cdef const MoveWeights* weights = &self.config.move
    cdef Expansion x
    x.node, x.first_stage = node, first_stage
    init_info(rules, self.tables, position, &x.info)
    init_move_list(rules, self.tables, position, &x.info, LIKELY_PARKS, &x.moves)
    x.cost = evaluate(rules, &self.evaluator, self.tables, position, &x.info, &x.cache)
    self.effort += EXPAND_EFFORT
    if not self.open_count:
        clear_queue(&self.queue, (x.cost >> COST_SHIFT) - BUCKETS * 7 // 8)
    if (
        queue_stage(rules, self, &x, HOME_STAGE, 0)
        and queue_stage(rules, self, &x, NEAR_STAGE, weights.near_stage)
        and (not x.info.empty or queue_stage(rules, self, &x, TABLE_STAGE, weights.table_stage))
    ):
        queue_stage(rules, self, &x, FAR_STAGE, weights.far_stage)


cdef inline bint write_path(
    const GreedySearch* self, const GameState* start, uint32_t last, Solution* solution
) noexcept nogil:
    """Append the moves that lead to a node."""
    cdef const Node* nodes = &self.nodes[0]
    cdef uint32_t size, node = last, count = nodes[1].records
    while node:
        count += nodes[node + 1].records - nodes[node].records
        node = nodes[node].parent
    if not make_room(solution, count):
        return False
    cdef MoveCode* moves = solution.moves + solution.length + count
    node = last
    while moves > solution.moves + solution.length:
        size = nodes[node + 1].records - nodes[node].records
        moves -= size
        memcpy(moves, &self.records[nodes[node].records], size * sizeof(MoveCode))
        node = nodes[node].parent
    assign_cells(start, moves, count)
    solution.length += count
    return True


cdef inline bint greedy_search(
    Rules rules,
    GreedySearch* self,
    const GreedyConfig* config,
    const GameState* start,
    const DealTables* tables,
    Budget* budget,
    Solution* solution,
) noexcept nogil:
    """Look for a win from a state with no spares left. If there is one, append it to `solution`."""
    cdef uint32_t stored = 0, most = min(max(config.states, 1), MAX_NODES - 1)
    cdef Node* fresh = self.nodes  # The first free node, where each new position is built.
    cdef OpenEntry next_entry = OpenEntry(MacroMove(0, 0, 0, 0), 0, 0)
    cdef MoveRecorder recorder = MoveRecorder(&self.records[0])
    cdef int bucket
    self.config, self.tables, self.open_count, self.seen_bits = config, tables, 0, msb_index(most) + 4
    self.effort += INIT_EFFORT
    memset(self.seen, 0, sizeof(uint16_t) << self.seen_bits)
    init_evaluator(rules, &self.evaluator, &config.position, tables)
    fresh.position, fresh.parent, fresh.records = start.position, 0, 0
    normalize(rules, &start.bases, &fresh.position, config.auto_moves, &recorder)
    while True:
        if next_entry.move.card != NO_CARD:
            fresh[1].records = recorder.next - self.records
            if is_won(&fresh.position):
                return write_path(self, start, stored, solution)
            if first_visit(rules, self, &fresh.position):
                if stored == most or fresh[1].records > MAX_RECORDS or not count_state(budget):
                    return False
                next_entry = OpenEntry(MacroMove(NO_CARD, HOME_STAGE, 0, 0), stored, 0)
                stored += 1
                fresh += 1
        if next_entry.move.card == NO_CARD:
            expand(rules, self, next_entry.node, <Stage>next_entry.move.source)
        if is_empty(&self.queue) or self.open_count >= MAX_OPEN:
            return False
        bucket = cheapest(&self.queue)
        next_entry = self.open[self.queue.tops[bucket]]
        pop(&self.queue, bucket, next_entry.link)
        if next_entry.move.card != NO_CARD:
            fresh.position, fresh.parent = self.nodes[next_entry.node].position, next_entry.node
            recorder.next = &self.records[fresh.records]
            make_macro_move(
                rules, &start.bases, &fresh.position, next_entry.move, config.auto_moves, &recorder
            )
            self.effort += PLAY_EFFORT + (recorder.next - &self.records[fresh.records])
