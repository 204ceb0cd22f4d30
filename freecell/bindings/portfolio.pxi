# Portfolio: searches other than the tuned ones. The tests run each search alone, and the tuners try weights.

cimport cython
from search.weights cimport MAX_GREEDY, GreedyConfig
from symbolic.cube_cost cimport CubeWeights
from engine.strategy cimport Strategy, choose_strategy


@cython.final
cdef class Portfolio:
    """The tuned searches for some rules, but for what is given. Weights are as in freecell/weights/.

    `relaxations` is the most relaxed games to search before the real one. `first_share` is as in
    engine/strategy.pxd.
    """

    cdef Strategy strategy
    cdef GreedyConfig[MAX_GREEDY] greedy
    cdef CubeWeights cubes

    def __cinit__(self, rules, *, list greedy=None, cubes=None, relaxations=None, first_share=None):
        cdef Strategy* strategy = &self.strategy
        choose_strategy(make_rules(rules.game, rules.cells, rules.columns), strategy)
        if greedy is not None:
            strategy.greedy = self.greedy
            strategy.greedy_count = checked_int(len(greedy), "the greedy searches", 0, MAX_GREEDY)
            for i, search in enumerate(greedy):
                self.greedy[i] = search
        if cubes is not None:
            self.cubes = cubes
            strategy.cubes.weights = &self.cubes
        if first_share is not None:
            strategy.first_share = max(first_share, 1)
        if relaxations is not None:
            strategy.cubes.relaxations = min(relaxations, strategy.cubes.relaxations)
