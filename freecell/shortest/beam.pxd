# Beam search. Of the positions that are the same number of moves from the start, it keeps those that the
# value network ranks best. It finds short solutions and proves nothing.
#
# A macro move of n detours lands n layers ahead, and one straight home lands one ahead. Evaluation is
# deferred: a move waits in its layer with the policy's guess, and only those that it ranks best are made.

from libc.limits cimport INT_MAX
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset
from platform.assertions cimport check
from platform.bits cimport msb_index
from game.cards cimport DECK_SIZE
from game.hashing cimport mix64, position_hash
from game.position cimport BaseTable, Position, is_won
from game.rules cimport MAX_CELLS, Rules, freecell_rules, is_freecell
from game.solution cimport Solution, make_room
from game.state cimport GameState
from search.budget cimport MEMORY, Block, Budget, count_state, release, resize, set_limit
from search.geometry cimport ONTO_HOME, MacroMove
from shortest.costed_moves cimport MAX_COSTED_MOVES, Reach, generate_costed, init_reach, make_costed_move
from shortest.costed_moves cimport reach_move, write_macro_move
from shortest.lower_bound cimport LowerBound
from shortest.move_policy cimport MoveFeatures, PolicyWeights, describe_move, guess_change
from shortest.ranking cimport Ranked, keep_best
from shortest.value_net cimport DETOUR, Features, Landmarks, NetWeights, ValueNet, count_bound
from shortest.value_net cimport extract_features, value_of


cdef enum:
    MAX_DETOURS = 1023  # The most that a beam looks for, and a mask for them.
    MAX_LAYERS = MAX_CELLS + 2
    POLL_STATES = 1 << 12
    TRIALS = 3          # Moves made for each position kept.
    BACKLOG = 3         # A layer is cut back when it holds so many times the moves that will be made.
    CROWDING = 200      # Added to a candidate's score for each doubling of its group.
    SEEN_BITS = 6       # Of the table's index, beyond those of the width.
    GROUP_BITS = 4

# How a position was reached: from which entry of the trail, and by what move. Entry 0 is the start.
cdef struct BackPointer:
    uint32_t parent
    MacroMove move

cdef struct Node:
    Position position
    int spent  # Detours so far.

cdef struct Candidate:
    Node node
    Landmarks marks
    BackPointer back
    int score

# The moves that lead to one depth. Each has its guess, and its parent's entry of the trail as its index.
cdef struct Layer:
    Ranked* moves
    int count
    int cutoff  # A guess must be below it.

cdef struct BeamWeights:
    NetWeights value
    PolicyWeights policy

cdef struct Beam:
    LowerBound* bound
    const ValueNet* net
    const PolicyWeights* policy
    Budget* budget
    int width
    int width_bits
    int trials                # How many moves of a layer are made.
    int threshold             # A solution must have no more detours than this.
    BackPointer finish        # Of the best win so far.
    bint won
    Block trail               # A BackPointer for each candidate that has been expanded.
    size_t trail_size
    Block memory              # Holds all that follows.
    Layer layers[MAX_LAYERS]  # The one whose turn it is, and those ahead of it.
    Node* recent              # A ring of the trail's last entries, whose moves may still wait.
    uint32_t recent_size
    Candidate* candidates     # Of the layer whose turn it is.
    Ranked* ranks             # Of the candidates.
    Ranked* scratch           # For sorting.
    uint32_t* groups          # By hash, the size of each group of like candidates.
    uint32_t* seen            # Part of a hash, above the detours spent. A clash costs a position, at no risk.


cdef inline bint is_new(Rules rules, Beam* beam, const Node* node) noexcept nogil:
    """Record a position. Return False if it has been met with no more detours."""
    cdef uint64_t code = position_hash(rules, &node.position)
    cdef uint32_t* seen = beam.seen + (code >> (64 - beam.width_bits - SEEN_BITS))
    cdef uint32_t tag = <uint32_t>code & ~<uint32_t>MAX_DETOURS
    # With the same tag, the difference is the detours that were spent. With another, it is larger than any.
    cdef bint new = (seen[0] - tag) > <uint32_t>node.spent
    seen[0] = tag + node.spent if new else seen[0]
    return new


cdef inline bint evaluate(Rules rules, Beam* beam, Candidate* candidate, int most) noexcept nogil:
    """Score a candidate, unless the bound shows that it needs more than `most` further detours."""
    cdef const Position* position = &candidate.node.position
    cdef Features features
    if not count_bound(rules, beam.bound, position, most, &features):
        return False
    candidate.marks = extract_features(rules, beam.net, beam.bound, position, &features)
    candidate.score = DETOUR * candidate.node.spent + value_of(&beam.net.weights, &features)
    return True


cdef inline int try_moves(Rules rules, Beam* beam, const BaseTable* bases, Layer* layer) noexcept nogil:
    """Make the best moves of a layer. Return how many new positions they give, as the candidates."""
    cdef Candidate* candidate
    cdef Node* node
    cdef Reach reach
    cdef MacroMove move
    cdef int i, count = 0
    for i in range(keep_best(layer.moves, layer.count, beam.trials, beam.scratch)):
        candidate, move = &beam.candidates[count], layer.moves[i].move
        check(beam.trail_size - layer.moves[i].index <= beam.recent_size)
        candidate.back, node = BackPointer(layer.moves[i].index, move), &candidate.node
        node[0] = beam.recent[candidate.back.parent % beam.recent_size]
        reach_move(bases, &node.position, move, beam.bound.by_length, &reach)
        node.spent += make_costed_move(rules, bases, &reach, move, &node.position)
        count += is_new(rules, beam, node)
    return count


cdef inline int rank_candidates(Rules rules, Beam* beam, int count) noexcept nogil:
    """Note any win, and list in `ranks` the candidates that may lead to a better one. Return their number."""
    cdef Candidate* candidate
    cdef int i, ranked = 0
    for i in range(count):
        candidate = &beam.candidates[i]
        if evaluate(rules, beam, candidate, beam.threshold - candidate.node.spent):
            if is_won(&candidate.node.position):
                beam.won, beam.finish, beam.threshold = True, candidate.back, candidate.node.spent - 1
            else:
                beam.ranks[ranked] = Ranked(candidate.score, i, candidate.back.move)
                ranked += 1
    return ranked


cdef inline int crowding(Beam* beam, uint64_t group) noexcept nogil:
    """Count a candidate into a group, and return its penalty for those that are there already."""
    cdef uint32_t* size = beam.groups + (mix64(group) >> (64 - beam.width_bits - GROUP_BITS))
    size[0] += 1
    return CROWDING * msb_index(size[0])


cdef inline int choose(Beam* beam, int count) noexcept nogil:
    """Put first in `ranks` the candidates that are to be expanded, and return their number.

    A beam of near copies would stand or fall as one. So a candidate is set back, and its moves with it, for
    the better ones that have the same buried cards, and again for those that have the same parked ones too.
    """
    cdef const Candidate* candidate
    cdef uint64_t group
    cdef int i
    memset(beam.groups, 0, sizeof(uint32_t) << (beam.width_bits + GROUP_BITS))
    for i in range(keep_best(beam.ranks, count, count, beam.scratch)):
        candidate = &beam.candidates[beam.ranks[i].index]
        group = mix64(candidate.marks.buried)
        beam.ranks[i].score += crowding(beam, group) + crowding(beam, ~group + candidate.node.position.cells)
    return keep_best(beam.ranks, count, beam.width, beam.scratch)


cdef inline void expand(
    Rules rules, Beam* beam, const BaseTable* bases, const Candidate* candidate, int score
) noexcept nogil:
    """Add a candidate to the trail, and its moves to their layers."""
    cdef const Position* position = &candidate.node.position
    cdef Reach reach
    cdef MacroMove[MAX_COSTED_MOVES] moves
    cdef int[MAX_COSTED_MOVES] guesses, steps
    cdef MoveFeatures features
    cdef Layer* layer
    init_reach(rules, bases, position, beam.bound.by_length, &reach)
    cdef int i, kind, count = generate_costed(rules, position, &reach, moves)
    for i in range(count):
        kind = describe_move(rules, beam.net, bases, position, &candidate.marks, &reach, moves[i], &features)
        guesses[i] = score + guess_change(&beam.policy.by_class[kind], &features)
        steps[i] = max(features.parks + (moves[i].onto != ONTO_HOME), 1)
    # This is a loop of its own, so that no guess has to wait for the layer's count to be stored.
    for i in range(count):
        check(steps[i] <= rules.cells + 1)
        layer = &beam.layers[steps[i]]
        layer.moves[layer.count] = Ranked(guesses[i], beam.trail_size, moves[i])
        layer.count += guesses[i] < layer.cutoff
        if layer.count >= BACKLOG * beam.trials:
            layer.count = keep_best(layer.moves, layer.count, beam.trials, beam.scratch)
            layer.cutoff = layer.moves[layer.count - 1].score
    beam.recent[beam.trail_size % beam.recent_size] = candidate.node
    (<BackPointer*>beam.trail.data)[beam.trail_size] = candidate.back
    beam.trail_size += 1


cdef inline bint advance(Rules rules, Beam* beam) noexcept nogil:
    """Give the next layer its turn. Return whether any move still waits."""
    cdef Layer spare = Layer(beam.layers[0].moves, 0, INT_MAX)
    cdef int i, waiting = 0
    for i in range(rules.cells + 1):
        beam.layers[i] = beam.layers[i + 1]
        waiting += beam.layers[i].count
    beam.layers[rules.cells + 1] = spare
    return waiting > 0


cdef inline bint reserve_trail(Beam* beam, int more) noexcept nogil:
    if (beam.trail_size + more) * sizeof(BackPointer) <= beam.trail.size:
        return True
    return resize(&beam.trail, 2 * (beam.trail_size + 32 * beam.width) * sizeof(BackPointer), beam.budget)


cdef inline void sweep(Rules rules, Beam* beam, const BaseTable* bases) noexcept nogil:
    """Search layer by layer, until no position is left that could improve on the best win."""
    cdef Budget* budget = beam.budget
    cdef int i, count = 1
    while True:
        count = choose(beam, rank_candidates(rules, beam, count))
        if not reserve_trail(beam, count):
            return
        for i in range(count):
            # A state here takes far longer than one of the plain search.
            budget.next_poll = min(budget.next_poll, budget.states + POLL_STATES)
            if not count_state(budget):
                return
            expand(rules, beam, bases, &beam.candidates[beam.ranks[i].index], beam.ranks[i].score)
        if not advance(rules, beam):
            return
        count = try_moves(rules, beam, bases, &beam.layers[0])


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
    """Find memory for the layers, and make the start the one candidate."""
    cdef int i, layers = start.rules.cells + 2
    beam.recent_size = layers * beam.width
    cdef size_t backlog = BACKLOG * beam.trials, seen = <size_t>1 << (beam.width_bits + SEEN_BITS)
    cdef size_t size = beam.recent_size * sizeof(Node) + beam.trials * sizeof(Candidate)
    size += (beam.trials + (layers + 1) * backlog) * sizeof(Ranked)
    size += (seen + (<size_t>1 << (beam.width_bits + GROUP_BITS))) * sizeof(uint32_t)
    if size > beam.memory.size and not resize(&beam.memory, size, beam.budget):
        return False
    beam.recent = <Node*>beam.memory.data
    beam.candidates = <Candidate*>(beam.recent + beam.recent_size)
    beam.ranks = <Ranked*>(beam.candidates + beam.trials)
    for i in range(layers):
        beam.layers[i] = Layer(beam.ranks + beam.trials + i * backlog, 0, INT_MAX)
    beam.scratch = beam.ranks + beam.trials + layers * backlog
    beam.seen = <uint32_t*>(beam.scratch + backlog)
    beam.groups = beam.seen + seen
    memset(beam.seen, 0, seen * sizeof(uint32_t))
    beam.candidates[0].node.position, beam.candidates[0].node.spent = start.position, 0
    beam.candidates[0].back = BackPointer(0, MacroMove(0, 0, 0, 0))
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
        return set_limit(beam.budget, MEMORY)
    while size:
        size -= 1
        write_macro_move(&state, path[size], beam.bound.by_length, solution)
    return True


cdef inline bint beam_search(
    Beam* beam, const GameState* start, int width, int threshold, Solution* solution
) noexcept nogil:
    """Look for a win with at most `threshold` detours, and append it to `solution`."""
    beam.width, beam.threshold, beam.won, beam.trail_size = width, min(threshold, MAX_DETOURS), False, 0
    beam.width_bits, beam.trials = msb_index(width), TRIALS * width
    if not init_layers(beam, start):
        return False
    sweep_specialised(beam, start)
    if not beam.won:
        return False
    return write_win(beam, start, solution)


cdef inline void free_beam(Beam* beam) noexcept nogil:
    release(&beam.memory, beam.budget)
    release(&beam.trail, beam.budget)
