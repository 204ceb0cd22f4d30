# Best-first search under a learned policy, as in Levin tree search (Orseau and others, NeurIPS 2018), with
# a node limit. Incomplete: it never proves a loss.
#
# The open list holds macro moves, and a position is built only when its move is popped. A move costs what
# the network says, plus the cost of the move before it. A good move costs less than nothing, so the search
# dives until its line looks worse than a move that it passed over.

from libc.stdint cimport INT32_MAX, int32_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from platform.assertions cimport check
from platform.bits cimport msb_index
from platform.inlining cimport flat_void
from game.cards cimport NO_CARD
from game.hashing cimport mix64
from game.notation cimport MoveCode
from game.rules cimport Rules
from game.solution cimport Solution, make_room
from game.state cimport GameState
from search.bold_moves cimport finish_sorted, is_sorted, play_bold_moves
from search.budget cimport Budget, count_state
from search.burials cimport Burials, init_burials
from search.geometry cimport MacroMove
from search.likely_moves cimport MAX_LIKELY, NEAR_STAGE, Expansion, Stage, queue_stage
from search.make_move cimport play_macro_move
from search.open_list cimport MAX_OPEN, NUMBER_BITS, OpenEntry, OpenList, cheapest_key, cost_of, pop_open
from search.open_list cimport scan_keys
from search.position_index cimport top_heads
from search.recorder cimport MAX_RECORDED, MoveRecorder
from search.survey cimport Survey, complete_survey
from search.weights cimport GreedyConfig


cdef enum:
    MAX_NODES = 1 << 10
    MAX_RECORDS = 1 << 15
    COPIED_MOVES = 32  # To copy moves in blocks of one size is quicker than to copy the exact number.
    COPIED_BYTES = 2 * COPIED_MOVES

cdef enum Progress:
    SEARCHING
    WON
    GIVEN_UP
    EXHAUSTED  # No likely move is left.

cdef struct Node:
    Survey survey
    uint32_t parent
    uint32_t child    # The next node on the way to a win, once there is one.
    uint32_t records  # Where the moves that made it begin. They end where the next node's begin.

# A greedy search's state. The memory is reused, and each search touches only as much as it needs.
# It starts as all zeros.
cdef struct GreedySearch:
    const GreedyConfig* config
    const GameState* start
    Budget* budget
    Node* fresh                   # The first free node, where each new position is built.
    uint32_t stored
    uint32_t most
    int seen_bits
    Progress progress
    Burials burials
    OpenList open
    uint16_t seen[8 * MAX_NODES]  # Parts of hashes. A clash skips or repeats a position, at no risk.
    Node nodes[MAX_NODES + 1]
    MoveCode records[MAX_RECORDS + MAX_RECORDED + COPIED_MOVES]


cdef inline uint32_t moves_into(const Node* node) noexcept nogil:
    return node[1].records - node.records


cdef inline bint first_visit(GreedySearch* self, const Survey* s) noexcept nogil:
    """Positions count as one if their cells, and both ends of their top runs, hold the same cards."""
    cdef uint64_t exposed = s.index.exposed * 0xD6E8FEB86659FD93ULL  # Any two large odd numbers would do.
    cdef uint64_t heads = top_heads(&s.position, &s.index) * 0xA0761D6478BD642FULL
    cdef uint64_t code = mix64(exposed + heads + s.position.cells)
    cdef uint16_t* slot = &self.seen[code >> (64 - self.seen_bits)]
    cdef uint16_t tag = <uint16_t>code | 1, before = slot[0]
    slot[0] = tag
    return before != tag


cdef inline void aim_search(GreedySearch* self, const GameState* start, Budget* budget) noexcept nogil:
    """Set the start of the searches to come. It has no spares left."""
    self.start, self.budget = start, budget
    init_burials(start.rules, &self.burials, start)


cdef inline void begin_search(GreedySearch* self, const GreedyConfig* config) noexcept nogil:
    """Leave in the open list just the start, as a move that does nothing."""
    self.config, self.fresh, self.progress = config, self.nodes, SEARCHING
    self.stored, self.most = 0, min(max(config.states, 1), MAX_NODES - 1)
    self.seen_bits = msb_index(self.most) + 4
    memset(self.seen, 0, sizeof(uint16_t) << self.seen_bits)
    self.nodes[0].survey.position, self.nodes[0].survey.index = self.start.position, self.burials.index
    self.nodes[0].records = 0
    self.open.count, self.open.keys[0], self.open.floor = 1, 0, INT32_MAX
    self.open.entries[0] = OpenEntry(MacroMove(0, 0, 0, 0), 0)


cdef inline flat_void play_entry(Rules rules, GreedySearch* self, OpenEntry entry) noexcept nogil:
    """Build the position that an entry leads to, in the first free node."""
    cdef Node* fresh = self.fresh
    cdef Survey* s = &fresh.survey
    cdef const Survey* parent = &self.nodes[entry.node].survey
    cdef MoveRecorder recorder = MoveRecorder(&self.records[fresh.records])
    fresh.parent = entry.node
    if self.stored:
        s.position = parent.position
        s.index = parent.index
        play_macro_move(&self.start.bases, &s.position, &s.index, entry.move, &recorder)
    play_bold_moves(
        rules, &self.start.bases, &self.burials, &s.position, &s.index, self.config.bold, &recorder
    )
    if is_sorted(&self.burials, &s.index):
        finish_sorted(rules, &self.burials, &s.position, &s.index, &recorder)
        self.progress = WON
    fresh[1].records = recorder.next - self.records
    check(moves_into(fresh) <= MAX_RECORDED)


cdef inline flat_void follow(Rules rules, GreedySearch* self, int32_t key) noexcept nogil:
    """Pop an entry, and queue the moves that come of it; or else end the search."""
    cdef OpenEntry entry = pop_open(&self.open, key)
    cdef Stage stage = <Stage>entry.move.source
    cdef Node* fresh = self.fresh
    cdef Expansion x
    if entry.move.card != NO_CARD:
        play_entry(rules, self, entry)
        if self.progress == WON or not first_visit(self, &fresh.survey):
            return
        if self.stored == self.most or fresh[1].records > MAX_RECORDS or not count_state(self.budget):
            self.progress = GIVEN_UP
            return
        complete_survey(rules, &self.burials, self.config.bold.home_margin, &fresh.survey)
        entry.node, stage = self.stored, NEAR_STAGE
        self.stored, self.fresh = self.stored + 1, fresh + 1
    x.net, x.burials, x.open = &self.config.net, &self.burials, &self.open
    x.node, x.survey, x.cost = entry.node, &self.nodes[entry.node].survey, cost_of(key)
    queue_stage(rules, &x, stage)
    if self.open.count + MAX_LIKELY > MAX_OPEN:
        self.progress = GIVEN_UP


cdef inline int trace_path(GreedySearch* self) noexcept nogil:
    """Link the nodes from the start to the first free one, and return how many moves lead there."""
    cdef Node* nodes = &self.nodes[0]
    cdef uint32_t node = self.stored, count = moves_into(nodes)
    nodes[node].child = 0
    while node:
        count += moves_into(&nodes[node])
        nodes[nodes[node].parent].child = node
        node = nodes[node].parent
    return count


cdef inline bint write_path(GreedySearch* self, Solution* solution) noexcept nogil:
    """Append those moves. Return False if there is no memory for them."""
    cdef const Node* node = &self.nodes[0]
    cdef uint32_t i
    if not make_room(solution, trace_path(self) + COPIED_MOVES):
        return False
    while True:
        i = 0
        while i < moves_into(node):
            memcpy(&solution.moves[solution.length + i], &self.records[node.records + i], COPIED_BYTES)
            i += COPIED_MOVES
        solution.length += moves_into(node)
        if not node.child:
            return True
        node = &self.nodes[node.child]


cdef inline void add_noise(GreedySearch* self, size_t first, uint64_t salt) noexcept nogil:
    """Raise or lower the cost of each entry from `first` on, by an amount that the salt decides."""
    cdef uint32_t fraction, extra, noise = self.config.noise
    cdef size_t i
    for i in range(first, self.open.count):
        fraction = mix64(mix64((salt << 32) | i)) >> 48  # In 65,536ths.
        extra = (fraction * noise) // 65536 - noise // 2
        self.open.keys[i] += extra << NUMBER_BITS


cdef inline Progress greedy_search(
    Rules rules, GreedySearch* self, const GreedyConfig* config, uint64_t salt
) noexcept nogil:
    """Look for a win. If there is one, it is in the first free node.

    Each salt but 0 shakes the costs in its own way, so that another try takes another course.
    """
    cdef int32_t key = 0
    cdef size_t known
    begin_search(self, config)
    while key != INT32_MAX:
        known = self.open.count
        follow(rules, self, key)
        if self.progress != SEARCHING:
            return self.progress
        if salt:
            add_noise(self, known, salt)
        key = scan_keys(&self.open) if salt else cheapest_key(&self.open)
    return EXHAUSTED
