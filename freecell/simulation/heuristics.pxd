# Kernels that give two heuristics for each game: the evaluation and the admissible bound.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset
from platform.bits cimport popcount
from platform.threads cimport Share
from game.cards cimport DECK_SIZE
from game.rules cimport Rules
from game.state cimport GameState, spare_cards
from shortest.lower_bound cimport LowerBound, detour_bound, init_bound
from simulation.compact_state cimport unpack_compact
from simulation.episode cimport prefetch_episode
from simulation.games cimport BLOCK, Games
from simulation.static_evaluation cimport StaticWeights, static_cost


cdef enum:
    BOUND_CACHE_BITS = 9  # It is cleared for each game.


cdef inline bint evaluate_games(Share* share) noexcept nogil:
    cdef const Games* games = <Games*>share.data
    cdef const StaticWeights* weights = &games.config.weights
    cdef int64_t* costs = <int64_t*>share.arguments
    cdef Py_ssize_t row
    for row in range(share.first, share.last):
        prefetch_episode(&games.episodes[min(row + BLOCK, share.last - 1)])
        costs[row] = static_cost(games.config.rules, weights, &games.episodes[row].state)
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
