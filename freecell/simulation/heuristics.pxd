# Kernels that give the searches' two heuristics for each game: the evaluation and the admissible bound.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset
from platform.bits cimport popcount
from platform.threads cimport Share
from game.cards cimport DECK_SIZE
from game.rules cimport Rules
from game.state cimport GameState, spare_cards
from search.deal_tables cimport DealTables, init_tables
from search.evaluation cimport Evaluator, init_evaluator, position_cost
from search.weights cimport EvalWeights
from shortest.lower_bound cimport LowerBound, detour_bound, init_bound
from simulation.compact_state cimport unpack_compact
from simulation.games cimport Games


cdef enum:
    BOUND_CACHE_BITS = 9  # It is cleared for each game.

cdef struct EvaluateArguments:
    const EvalWeights* weights
    int64_t* costs


cdef inline bint evaluate_games(Share* share) noexcept nogil:
    cdef const Games* games = <Games*>share.data
    cdef const EvaluateArguments* given = <EvaluateArguments*>share.arguments
    cdef Rules rules = games.config.rules
    cdef GameState state
    cdef DealTables tables
    cdef Evaluator evaluator
    cdef Py_ssize_t row
    memset(&tables, 0, sizeof(DealTables))
    for row in range(share.first, share.last):
        unpack_compact(rules, &games.episodes[row].state, &state)
        init_tables(rules, &tables, &state.bases, &state.position)
        init_evaluator(rules, &evaluator, given.weights, &tables)
        given.costs[row] = position_cost(rules, &evaluator, &tables, &state.position)
    return True


cdef inline bint bound_games(Share* share) noexcept nogil:
    """Each card goes home once, each spare is laid once, and laying them spares no other card a detour."""
    cdef const Games* games = <Games*>share.data
    cdef Rules rules = games.config.rules
    cdef uint64_t[1 << BOUND_CACHE_BITS] cache
    cdef GameState state
    cdef LowerBound bound
    cdef Py_ssize_t row
    cdef int certain
    memset(&bound, 0, sizeof(LowerBound))
    bound.cache, bound.cache_bits, bound.by_length = cache, BOUND_CACHE_BITS, rules.unlimited_runs
    for row in range(share.first, share.last):
        unpack_compact(rules, &games.episodes[row].state, &state)
        init_bound(rules, &bound, &state.bases, &state.position)
        certain = DECK_SIZE - popcount(state.position.home) + popcount(spare_cards(&state))
        (<int64_t*>share.arguments)[row] = certain + detour_bound(rules, &bound, &state.position, DECK_SIZE)
    return True
