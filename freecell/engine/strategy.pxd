# Which searches decide a game, with which weights: all of it follows from the rules.

from game.rules cimport Rules
from search.weights cimport PortfolioConfig
from engine.schedule cimport Schedule, schedule_for
from engine.weights cimport ExhaustiveWeights, GreedySearches, tuned


cdef enum:
    PATIENCE = 30_000

cdef struct Strategy:
    PortfolioConfig config
    Schedule schedule


cdef inline const GreedySearches* greedy_searches_for(Rules rules) noexcept nogil:
    if rules.by_suit:
        return &tuned().greedy.by_suit_kings_only if rules.kings_only else &tuned().greedy.by_suit
    if rules.kings_only:
        return &tuned().greedy.kings_only
    if rules.unlimited_runs:
        return &tuned().greedy.unlimited_runs
    if rules.cells <= 2:
        return &tuned().greedy.few_cells
    return &tuned().greedy.few_columns if rules.columns <= 7 else &tuned().greedy.standard


cdef inline const ExhaustiveWeights* exhaustive_weights_for(Rules rules) noexcept nogil:
    if rules.by_suit:
        return &tuned().exhaustive.by_suit
    if rules.kings_only:
        return &tuned().exhaustive.kings_only
    if rules.cells <= 2:
        return &tuned().exhaustive.few_cells
    return &tuned().exhaustive.few_columns if rules.columns <= 7 else &tuned().exhaustive.standard


cdef inline void choose_strategy(Rules rules, Strategy* strategy) noexcept nogil:
    cdef const GreedySearches* greedy = greedy_searches_for(rules)
    cdef const ExhaustiveWeights* exhaustive = exhaustive_weights_for(rules)
    strategy.config.greedy, strategy.config.greedy_count = &greedy.searches[0], greedy.count
    # With no cells nearly every game is lost, and quickly shown to be, so greedy searches only add time.
    if rules.cells == 0 and not rules.spares:
        strategy.config.greedy_count = 0
    strategy.config.exhaustive = exhaustive.evaluation
    strategy.config.staleness, strategy.config.patience = exhaustive.staleness, PATIENCE
    schedule_for(rules, &strategy.schedule)
