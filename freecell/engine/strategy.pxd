# Which searches decide a game, with which weights: all of it follows from the rules.

from libc.limits cimport INT_MAX
from game.rules cimport Rules
from search.weights cimport GreedyConfig
from symbolic.cube_cost cimport CubeWeights
from symbolic.searches cimport MAX_RELAXATIONS, CubeStrategy
from engine.weights cimport GreedySearches, tuned


cdef enum:
    FIRST_SHARE = 2048

# The greedy searches to run, in order, and then the complete one.
cdef struct Strategy:
    const GreedyConfig* greedy
    int greedy_count
    int most_tries  # Of all the greedy searches together.
    CubeStrategy cubes
    int first_share  # The states that each placement of the spares may store in its first turn.


cdef inline const GreedySearches* greedy_searches_for(Rules rules) noexcept nogil:
    if rules.by_suit:
        return &tuned().greedy.by_suit_kings_only if rules.kings_only else &tuned().greedy.by_suit
    if rules.kings_only:
        return &tuned().greedy.kings_only
    if rules.unlimited_runs:
        return &tuned().greedy.unlimited_runs
    if rules.cells <= 2:
        return &tuned().greedy.few_cells
    if rules.columns <= 7:
        return &tuned().greedy.few_columns
    if rules.columns == 8 and rules.cells == 3:
        return &tuned().greedy.three_cells
    return &tuned().greedy.standard


cdef inline int most_tries_for(Rules rules) noexcept nogil:
    """Where many games are lost, and quickly shown to be, more tries only add time."""
    if rules.cells == 0 and not rules.spares:
        return 0
    if rules.by_suit and rules.kings_only and rules.columns + rules.cells < 14:
        return 1
    return INT_MAX


cdef inline const CubeWeights* cube_weights_for(Rules rules) noexcept nogil:
    if rules.by_suit:
        return &tuned().cubes.by_suit
    return &tuned().cubes.few_cells if rules.cells <= 1 else &tuned().cubes.by_colour


cdef inline void choose_strategy(Rules rules, Strategy* strategy) noexcept nogil:
    cdef const GreedySearches* greedy = greedy_searches_for(rules)
    strategy.greedy, strategy.greedy_count = <const GreedyConfig*>greedy.searches, greedy.count
    strategy.most_tries = most_tries_for(rules)
    strategy.first_share = FIRST_SHARE
    strategy.cubes = CubeStrategy(cube_weights_for(rules), 0 if rules.by_suit else MAX_RELAXATIONS)
