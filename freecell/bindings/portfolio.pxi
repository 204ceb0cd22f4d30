# Portfolio: searches other than the tuned ones. The tests run each search alone, and the tuners try weights.

cimport cython
from search.weights cimport MAX_GREEDY, GreedyConfig, PortfolioConfig
from symbolic.cube_cost cimport CubeWeights
from symbolic.searches cimport MAX_RELAXATIONS
from engine.strategy cimport Strategy, choose_strategy


@cython.final
cdef class Portfolio:
    """The tuned searches for some rules, but for what is given. Weights are as in freecell/weights/.

    `head_start` and `relaxations` are as in engine/schedule.pxd.
    """

    cdef Strategy strategy
    cdef PortfolioConfig config
    cdef GreedyConfig[MAX_GREEDY] greedy
    cdef CubeWeights cubes

    def __cinit__(
        self,
        rules,
        *,
        list greedy=None,
        exhaustive=None,
        patience=None,
        head_start=None,
        relaxations=None,
        cubes=None,
    ):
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
        if head_start is not None:
            strategy.schedule.head_start = head_start
        if relaxations is not None:
            strategy.schedule.cubes.relaxations = checked_int(relaxations, "relaxations", 0, MAX_RELAXATIONS)
        if cubes is not None:
            self.cubes = cubes
            strategy.schedule.cubes.weights = &self.cubes
        self.config = strategy.config
