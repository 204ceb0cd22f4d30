# training_samples: the positions that one beam kept, or their moves. tools/ trains the value network on the
# first, and the policy on the second.

from libc.stdint cimport int16_t, uint32_t, uint64_t
from libc.string cimport memset
from game.cards cimport DECK_SIZE
from game.position cimport BaseTable, is_won
from game.rules cimport Rules
from game.state cimport GameState, spare_cards
from search.budget cimport Budget
from search.geometry cimport MacroMove
from shortest.beam cimport BackPointer, Beam, BeamWeights, Candidate, Node, beam_search, evaluate, free_beam
from shortest.costed_moves cimport MAX_COSTED_MOVES, Reach, generate_costed, init_reach, make_costed_move
from shortest.costed_moves cimport reach_move
from shortest.lower_bound cimport LowerBound, init_bound
from shortest.move_policy cimport MoveFeatures, describe_move
from shortest.value_net cimport Features, ValueNet, count_bound, extract_features, init_value_net
from engine.problem cimport start_budget


cdef enum:
    TRAINING_CACHE_BITS = 14
    UNBOUNDED = 2 * DECK_SIZE  # More than any bound.

cdef struct PositionSample:
    int16_t layer
    int16_t on_path
    int16_t spent
    Features features

cdef struct MoveSample:
    int move_class
    int change  # In the score.
    MoveFeatures features


cdef tuple feature_names():
    cdef Features features
    cdef MoveFeatures move_features
    memset(&features, 0, sizeof(Features))
    memset(&move_features, 0, sizeof(MoveFeatures))
    return tuple(<dict>features), tuple(<dict>move_features)


BEAM_FEATURES, MOVE_FEATURES = feature_names()


cdef bytearray trail_nodes(Beam* beam, const GameState* start):
    """Rebuild each position of the trail from its parent."""
    cdef bytearray data = bytearray(beam.trail_size * sizeof(Node))
    cdef Node* nodes = <Node*><char*>data
    cdef const BackPointer* trail = <const BackPointer*>beam.trail.data
    cdef Reach reach
    cdef uint32_t i
    nodes[0].position, nodes[0].spent = start.position, 0
    for i in range(1, beam.trail_size):
        nodes[i] = nodes[trail[i].parent]
        reach_move(&start.bases, &nodes[i].position, trail[i].move, beam.bound.by_length, &reach)
        nodes[i].spent += make_costed_move(
            start.rules, &start.bases, &reach, trail[i].move, &nodes[i].position
        )
    return data


cdef bytes position_samples(Beam* beam, const GameState* start, const Node* nodes):
    cdef bytearray data = bytearray(beam.trail_size * sizeof(PositionSample))
    cdef PositionSample* samples = <PositionSample*><char*>data
    cdef const BackPointer* trail = <const BackPointer*>beam.trail.data
    cdef uint32_t i, parent
    for i in range(1, beam.trail_size):
        parent = trail[i].parent
        samples[i].layer = samples[parent].layer + max(nodes[i].spent - nodes[parent].spent, 1)
        samples[i].spent = nodes[i].spent
        count_bound(start.rules, beam.bound, &nodes[i].position, UNBOUNDED, &samples[i].features)
        extract_features(start.rules, beam.net, beam.bound, &nodes[i].position, &samples[i].features)
    i = beam.finish.parent
    while i:
        samples[i].on_path, i = True, trail[i].parent
    return bytes(data)


cdef bytes move_samples(Beam* beam, const GameState* start, const Node* node):
    cdef MoveSample[MAX_COSTED_MOVES] samples
    cdef MacroMove[MAX_COSTED_MOVES] moves
    cdef const BaseTable* bases = &start.bases
    cdef Rules rules = start.rules
    cdef Candidate parent, child
    cdef Reach reach
    parent.node = node[0]
    evaluate(rules, beam, &parent, UNBOUNDED)
    init_reach(rules, bases, &node.position, beam.bound.by_length, &reach)
    cdef int i, count = generate_costed(rules, &node.position, &reach, moves)
    for i in range(count):
        samples[i].move_class = describe_move(
            rules, beam.net, bases, &node.position, &parent.marks, &reach, moves[i], &samples[i].features
        )
        child.node = node[0]
        child.node.spent += make_costed_move(rules, bases, &reach, moves[i], &child.node.position)
        evaluate(rules, beam, &child, UNBOUNDED)
        samples[i].change = child.score - parent.score
    return (<char*>samples)[:count * sizeof(MoveSample)]


def training_samples(
    Solver solver not None,
    Board board not None,
    BeamWeights weights,
    *,
    bint by_length,
    int width,
    bint of_moves,
):
    """Run one beam, and return a PositionSample for each position that it kept, in order, if it found a win.

    With `of_moves`, return a MoveSample for each move from those positions, win or lose.
    """
    cdef GameState start = board.state
    cdef bytearray cache = bytearray(sizeof(uint64_t) << TRAINING_CACHE_BITS), rebuilt
    cdef const Node* nodes
    cdef LowerBound bound
    cdef ValueNet net
    cdef Beam beam
    cdef Budget budget = start_budget(&solver.limits)
    checked_int(width, "the width", 1, 1 << 20)
    if spare_cards(&start) or is_won(&start.position):
        raise ValueError("the board must have its spares laid, and cards left to play")
    solver.engine.solution.length = 0
    bound.cache, bound.cache_bits, bound.by_length = <uint64_t*><char*>cache, TRAINING_CACHE_BITS, by_length
    init_bound(start.rules, &bound, &start.bases, &start.position)
    net.weights = weights.value
    init_value_net(start.rules, &net, &bound, &start.bases, &start.position)
    memset(&beam, 0, sizeof(Beam))
    beam.bound, beam.net, beam.policy, beam.budget = &bound, &net, &weights.policy, &budget
    try:
        won = beam_search(&beam, &start, width, DECK_SIZE, &solver.engine.solution)
        if solver.error is not None:
            raise solver.error
        if not beam.trail_size or not (won or of_moves):
            return b""
        rebuilt = trail_nodes(&beam, &start)
        nodes = <const Node*><char*>rebuilt
        if of_moves:
            return b"".join([move_samples(&beam, &start, nodes + i) for i in range(beam.trail_size)])
        return position_samples(&beam, &start, nodes)
    finally:
        free_beam(&beam)
