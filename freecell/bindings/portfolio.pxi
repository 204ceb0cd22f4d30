# Portfolio: searches other than the tuned ones. The tests run each search alone, and the tuners try weights.

cimport cython
from search.weights cimport MAX_GREEDY, GreedyConfig, PortfolioConfig
from symbolic.cube_cost cimport CubeWeights
from engine.schedule cimport MAX_PHASES, add_phase
from engine.strategy cimport Strategy, choose_strategy


@cython.final
cdef class Portfolio:
    """The tuned searches for some rules, but for what is given. Weights are as in freecell/weights/.

    A phase is a count of states, and the shares of the three complete searches from there on. With no phases,
    the exhaustive search runs alone.
    """

    cdef Strategy strategy
    cdef PortfolioConfig config
    cdef GreedyConfig[MAX_GREEDY] greedy
    cdef CubeWeights cubes

    def __cinit__(self, rules, *, list greedy=None, exhaustive=None, patience=None, phases=None, cubes=None):
        cdef Strategy* strategy = &self.strategy
        choose_strategy(make_rules(rules.game, rules.cells, rules.columns), strategy)
        if greedy is not None:
            strategy.config.greedy = self.greedy
            strategy.config.greedy_count = checked_int(len(greedy), "the greedy searches", 0, MAX_GREEDY)
            for i, search in enumerate(greedy):
                self.greedy[i] = search
        if exhaustive is not None:
            strategy.config.exhaustive = exhaustive["evaluation"]
            strategy.config.staleness = exhaustive["staleness"]
        if patience is not None:
            strategy.config.patience = patience
        if phases is not None:
            strategy.schedule.phase_count = 0
            for start, share, layered, best_first in phases[:MAX_PHASES]:
                add_phase(&strategy.schedule, start, max(share, 1), layered, best_first)
        if cubes is not None:
            self.cubes = cubes
            strategy.schedule.cube_weights = &self.cubes
        self.config = strategy.config
