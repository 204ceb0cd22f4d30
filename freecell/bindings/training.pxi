# training_samples: the positions that one beam kept, and which of them led to the win. tools/ trains the
# value network on them.

from libc.stdint cimport int16_t, uint32_t, uint64_t
from libc.string cimport memset
from game.cards cimport DECK_SIZE
from game.position cimport Position
from game.state cimport GameState, spare_cards
from search.budget cimport SOLVED
from shortest.beam cimport BackPointer, Beam, beam_search, free_beam
from shortest.costed_moves cimport Reach, init_reach, make_costed_move
from shortest.lower_bound cimport BoundTerms, LowerBound, bound_terms, cycle_bound, init_bound
from shortest.value_net cimport Features, ValueNet, extract_features, init_value_net


cdef enum:
    TRAINING_CACHE_BITS = 14

cdef struct Sample:
    int16_t layer
    int16_t on_path
    int16_t spent
    int16_t cycles
    Features features


cdef bytes samples_of(Beam* beam, const GameState* start):
    """Rebuild each position of the trail from its parent, and describe it."""
    cdef bytearray position_bytes = bytearray(beam.trail_size * sizeof(Position))
    cdef bytearray sample_bytes = bytearray(beam.trail_size * sizeof(Sample))
    cdef Position* positions = <Position*><char*>position_bytes
    cdef Sample* samples = <Sample*><char*>sample_bytes
    cdef const BackPointer* trail = <const BackPointer*>beam.trail.data
    cdef Reach reach
    cdef BoundTerms terms
    cdef uint32_t i, parent
    cdef int cost
    positions[0] = start.position
    for i in range(1, beam.trail_size):
        parent = trail[i].parent
        positions[i] = positions[parent]
        init_reach(start.rules, &start.bases, &positions[i], beam.bound.by_length, &reach)
        cost = make_costed_move(start.rules, &start.bases, &reach, trail[i].move, &positions[i])
        terms = bound_terms(start.rules, beam.bound, &positions[i])
        samples[i].layer = samples[parent].layer + max(cost, 1)
        samples[i].spent = samples[parent].spent + cost
        samples[i].cycles = cycle_bound(beam.bound, terms.suspects, DECK_SIZE)
        extract_features(start.rules, beam.net, beam.bound, &positions[i], terms.doomed, &samples[i].features)
    i = beam.finish.parent
    while i:
        samples[i].on_path, i = True, trail[i].parent
    return bytes(sample_bytes)


def training_samples(
    Solver solver not None, Board board not None, Network network not None, *, bint by_length, int width
):
    """Run one beam, and return a Sample for each position that it kept, in order; none if it found no win."""
    cdef GameState start = board.snapshot()
    cdef bytearray cache = bytearray(sizeof(uint64_t) << TRAINING_CACHE_BITS)
    cdef LowerBound bound
    cdef ValueNet net
    cdef Beam beam
    check_width(width)
    if spare_cards(&start):
        raise ValueError("lay the spares first")
    solver.check_ready()
    solver.budget, solver.solution.length = solver.limits, 0
    bound.cache, bound.cache_bits, bound.by_length = <uint64_t*><char*>cache, TRAINING_CACHE_BITS, by_length
    init_bound(start.rules, &bound, &start.bases, &start.position)
    net.weights = network.weights
    init_value_net(start.rules, &net, &bound, &start.bases, &start.position)
    memset(&beam, 0, sizeof(Beam))
    beam.bound, beam.net, beam.budget = &bound, &net, &solver.budget
    try:
        won = beam_search(&beam, &start, width, DECK_SIZE, &solver.solution)
        solver.check(Decision(SOLVED, 0))
        return samples_of(&beam, &start) if won else b""
    finally:
        free_beam(&beam)
