# Beam search. Of the positions that are the same number of moves from the start, it keeps those that the
# lower bound and the value network rank best. It finds short solutions and proves nothing.
#
# A macro move of n detours lands n layers ahead, and one straight home lands one ahead.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset
from platform.bits cimport msb_index
from game.cards cimport DECK_SIZE
from game.hashing cimport position_hash
from game.position cimport BaseTable, Position, is_won
from game.rules cimport MAX_CELLS, Rules, freecell_rules, is_freecell
from game.solution cimport Solution, make_room
from game.state cimport GameState
from search.budget cimport MEMORY, NO_LIMIT, Block, Budget, count_state, release, resize
from search.geometry cimport MacroMove
from shortest.costed_moves cimport MAX_COSTED_MOVES, Reach, generate_costed, init_reach, make_costed_move
from shortest.costed_moves cimport write_macro_move
from shortest.lower_bound cimport BoundTerms, LowerBound, bound_terms, cycle_bound
from shortest.value_net cimport DETOUR, ValueNet, value_of


cdef enum:
    MAX_DETOURS = 1023  # The most that a beam looks for, and a mask for them.
    MAX_LAYERS = MAX_CELLS + 2
    POLL_STATES = 1 << 12

# How a position was reached: from which entry of the trail, and by what move. Entry 0 is the start.
cdef struct BackPointer:
    uint32_t parent
    MacroMove move

cdef struct Candidate:
    Position position
    BackPointer back
    int spent  # Detours so far.

# The best positions of one depth. While it fills, `ranks` is a heap with the worst on top.
cdef struct Layer:
    Candidate* candidates
    int64_t* ranks  # A score in the high half, and a candidate's index in the low.
    int count

cdef struct Beam:
    LowerBound* bound
    const ValueNet* net
    Budget* budget
    int width
    int threshold             # A solution must have no more detours than this.
    BackPointer finish        # Of the best win so far.
    bint won
    Block memory              # Holds the layers and `seen`.
    Block trail               # A BackPointer for each candidate that has been expanded.
    size_t trail_size
    Layer layers[MAX_LAYERS]  # The one whose turn it is, and those ahead of it.
    uint32_t* seen            # Part of a hash, above the detours spent. A clash costs a position, at no risk.
    int seen_bits


cdef inline void sift_down(int64_t* heap, int count, int64_t rank) noexcept nogil:
    """Put a rank in place of the top one."""
    cdef int at = 0, child = 1
    while child < count:
        child += child + 1 < count and heap[child + 1] > heap[child]
        if heap[child] < rank:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = rank


cdef inline Candidate* admit(Layer* layer, int width, int64_t score) noexcept nogil:
    """Make a place for a candidate, in a full layer by dropping the worst."""
    cdef int at = layer.count
    cdef uint32_t index = at if at < width else <uint32_t>layer.ranks[0]
    cdef int64_t rank = score * (<int64_t>1 << 32) + index
    if at == width:
        sift_down(layer.ranks, width, rank)
    else:
        while at and layer.ranks[(at - 1) // 2] < rank:
            layer.ranks[at] = layer.ranks[(at - 1) // 2]
            at = (at - 1) // 2
        layer.ranks[at] = rank
        layer.count += 1
    return &layer.candidates[index]


cdef inline void sort_layer(Layer* layer) noexcept nogil:
    """Best first, so that the next layer's cutoff falls early."""
    cdef int64_t rank
    cdef int end
    for end in range(layer.count - 1, 0, -1):
        rank, layer.ranks[end] = layer.ranks[end], layer.ranks[0]
        sift_down(layer.ranks, end, rank)


cdef inline void consider(
    Rules rules, Beam* beam, Layer* layer, const Position* position, BackPointer back, int spent
) noexcept nogil:
    """Enter a position in a layer, if it is new and good enough."""
    cdef BoundTerms terms = bound_terms(rules, beam.bound, position)
    cdef int most = beam.threshold - spent - terms.doomed, per_cycle = beam.net.weights.cycle
    if most < 0:
        return
    if is_won(position):
        beam.won, beam.finish, beam.threshold = True, back, spent - 1
        return
    cdef uint64_t code = position_hash(rules, position)
    cdef uint32_t* seen = beam.seen + (code >> (64 - beam.seen_bits))
    cdef uint32_t tag = <uint32_t>code & ~<uint32_t>MAX_DETOURS
    if tag <= seen[0] <= tag + spent:
        return
    seen[0] = tag + spent
    cdef int score = DETOUR * spent + value_of(rules, beam.net, beam.bound, position, terms.doomed), margin
    if layer.count == beam.width:
        margin = (layer.ranks[0] >> 32) - score - 1
        if margin < 0:
            return
        most = min(most, margin // per_cycle)
    cdef int cycles = cycle_bound(beam.bound, terms.suspects, most)
    if cycles > most:
        return
    admit(layer, beam.width, score + per_cycle * cycles)[0] = Candidate(position[0], back, spent)


cdef inline void branch(
    Rules rules, Beam* beam, const BaseTable* bases, const Candidate* candidate
) noexcept nogil:
    cdef Reach reach
    cdef MacroMove[MAX_COSTED_MOVES] moves
    cdef Position child
    cdef Layer* layer
    cdef int i, cost
    init_reach(rules, bases, &candidate.position, beam.bound.by_length, &reach)
    for i in range(generate_costed(rules, &candidate.position, &reach, moves)):
        child = candidate.position
        cost = make_costed_move(rules, bases, &reach, moves[i], &child)
        layer = &beam.layers[max(cost, 1)]
        consider(rules, beam, layer, &child, BackPointer(beam.trail_size, moves[i]), candidate.spent + cost)
    (<BackPointer*>beam.trail.data)[beam.trail_size] = candidate.back
    beam.trail_size += 1


cdef inline void sweep(Rules rules, Beam* beam, const BaseTable* bases) noexcept nogil:
    """Search layer by layer, until no position is left that could improve on the best win."""
    cdef Budget* budget = beam.budget
    cdef Layer layer
    cdef int i, waiting = 1
    while waiting:
        layer = beam.layers[0]
        sort_layer(&layer)
        if (beam.trail_size + layer.count) * sizeof(BackPointer) > beam.trail.size:
            if not resize(&beam.trail, 2 * (beam.trail_size + 32 * beam.width) * sizeof(BackPointer), budget):
                return
        for i in range(layer.count):
            # A state here takes far longer than one of the plain search.
            budget.next_poll = min(budget.next_poll, budget.states + POLL_STATES)
            if not count_state(budget):
                return
            branch(rules, beam, bases, &layer.candidates[<uint32_t>layer.ranks[i]])
        waiting = layer.count = 0
        for i in range(rules.cells + 1):
            beam.layers[i] = beam.layers[i + 1]
            waiting += beam.layers[i].count
        beam.layers[rules.cells + 1] = layer


cdef extern from *:
    """static void sweep_specialised(void *beam, const void *start) FC_FLATTEN;"""


cdef inline void sweep_specialised "sweep_specialised"(void* beam, const void* start) noexcept nogil:
    """Constant rules let the compiler make its own version for standard FreeCell."""
    cdef const GameState* state = <const GameState*>start
    if is_freecell(state.rules):
        sweep(freecell_rules(state.rules.cells), <Beam*>beam, &state.bases)
    else:
        sweep(state.rules, <Beam*>beam, &state.bases)


cdef inline bint init_layers(Beam* beam, const GameState* start) noexcept nogil:
    """Find memory for the layers, and put the start in the first."""
    cdef int i, layers = start.rules.cells + 2
    cdef size_t places = layers * beam.width, seen_size = sizeof(uint32_t) << beam.seen_bits
    cdef size_t size = places * (sizeof(Candidate) + sizeof(int64_t)) + seen_size
    if size > beam.memory.size and not resize(&beam.memory, size, beam.budget):
        return False
    cdef Candidate* candidates = <Candidate*>beam.memory.data
    cdef int64_t* ranks = <int64_t*>(candidates + places)
    for i in range(layers):
        beam.layers[i] = Layer(candidates + i * beam.width, ranks + i * beam.width, 0)
    beam.seen = <uint32_t*>(ranks + places)
    memset(beam.seen, 0, seen_size)
    admit(&beam.layers[0], beam.width, 0)[0] = Candidate(
        start.position, BackPointer(0, MacroMove(0, 0, 0, 0)), 0
    )
    return True


cdef inline bint write_win(Beam* beam, const GameState* start, Solution* solution) noexcept nogil:
    cdef MacroMove[MAX_DETOURS + DECK_SIZE] path  # Each macro move is a detour or takes a card home.
    cdef GameState state = start[0]
    cdef BackPointer back = beam.finish
    cdef int size = 1
    path[0] = back.move
    while back.parent:
        back = (<BackPointer*>beam.trail.data)[back.parent]
        path[size] = back.move
        size += 1
    if not make_room(solution, beam.threshold + 1 + DECK_SIZE):
        beam.budget.limit = beam.budget.limit if beam.budget.limit != NO_LIMIT else MEMORY
        return False
    while size:
        size -= 1
        write_macro_move(&state, path[size], beam.bound.by_length, solution)
    return True


cdef inline bint beam_search(
    Beam* beam, const GameState* start, int width, int threshold, Solution* solution
) noexcept nogil:
    """Look for a win with at most `threshold` detours, and append it to `solution`."""
    beam.width, beam.threshold, beam.won, beam.trail_size = width, min(threshold, MAX_DETOURS), False, 0
    beam.seen_bits = msb_index(width) + 7
    if not init_layers(beam, start):
        return False
    sweep_specialised(beam, start)
    return beam.won and write_win(beam, start, solution)


cdef inline void free_beam(Beam* beam) noexcept nogil:
    release(&beam.memory, beam.budget)
    release(&beam.trail, beam.budget)
