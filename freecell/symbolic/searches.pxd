# Decides a game over cubes, by abstraction and refinement.
#
# The relaxed game of twins.pxd is searched first, and a loss there is the verdict. A win there is a route,
# which a short search of the real game tries to follow. If it cannot, the relaxed game is searched again with
# the low ranks told apart. What is still open then is left to a search of the real game to its end.

from libc.stdint cimport int64_t, uint32_t
from game.setup cimport Setup
from game.solution cimport Solution
from game.state cimport GameState, to_setup
from search.budget cimport SOLVED, UNKNOWN, Budget, Verdict
from symbolic.best_first cimport BestFirstSearch, SearchPlan, discard_best_first, normalize_cube, parent_of
from symbolic.best_first cimport search_best_first, stop_best_first
from symbolic.concretize cimport write_cube_path
from symbolic.cube cimport Cube, CubeTables, init_cubes
from symbolic.cube_cost cimport CubeWeights, distance_cost, init_ranker
from symbolic.cube_key cimport unpack_cube
from symbolic.cube_moves cimport autoplay, widen
from symbolic.cube_set cimport member
from symbolic.layered cimport LayeredSearch, StratumListener, discard_layered, search_in_layers, stop_layered
from symbolic.pairs cimport pairs_from
from symbolic.route cimport Route, clear_route, prepend_step


cdef enum:
    MAX_RELAXATIONS = 2
    REFINED_RANKS = 7     # Each relaxation tells apart so many ranks more than the one before.
    LEAST_ATTEMPT = 5000  # States for following a route, beside half as many as it took to find.
    SWEEPING_TURNS = 4    # The turns by cost of a search that may have to meet every cube,
    FOLLOWING_TURNS = 14  # and of one that follows a route.

cdef struct CubeStrategy:
    const CubeWeights* weights
    int relaxations  # How many to try. A game that builds by suit has no twins, and must have none.

# Their memory, reused from deal to deal. It starts as all zeros.
cdef struct CubeSearches:
    CubeTables tables
    Cube start
    Route route
    BestFirstSearch best_first
    LayeredSearch layered


cdef extern from *:
    """
    static int run_layered(void *searches, void *budget) FC_FLATTEN;
    static int run_best_first(void *searches, void *budget) FC_FLATTEN;
    """


cdef inline int run_layered "run_layered"(void* searches, void* budget) noexcept nogil:
    cdef CubeSearches* self = <CubeSearches*>searches
    return search_in_layers(&self.layered, &self.start, <Budget*>budget)


cdef inline int run_best_first "run_best_first"(void* searches, void* budget) noexcept nogil:
    cdef CubeSearches* self = <CubeSearches*>searches
    return search_best_first(&self.best_first, &self.start, <Budget*>budget)


cdef inline void load_cubes(CubeSearches* self, const GameState* start) noexcept nogil:
    cdef Setup setup
    to_setup(start, &setup)
    init_cubes(start.rules, &setup, &self.tables, &self.start)
    self.best_first.tables = self.layered.tables = &self.tables


cdef inline int start_cost(
    CubeSearches* self, const CubeWeights* weights, const GameState* start
) noexcept nogil:
    """How far from a win a state with no spares seems."""
    load_cubes(self, start)
    normalize_cube(&self.tables, &self.start, NULL)
    init_ranker(&self.best_first.ranker, weights, &self.tables)
    return distance_cost(&self.best_first.ranker, &self.tables, &self.start)


cdef inline Verdict search_relaxed(CubeSearches* self, SearchPlan plan, Budget* budget) noexcept nogil:
    """SOLVED says only that `self.route` holds a route."""
    cdef BestFirstSearch* search = &self.best_first
    cdef Cube cube
    search.plan = plan
    cdef Verdict verdict = <Verdict>run_best_first(self, budget)
    cdef uint32_t number = search.last
    if verdict == SOLVED:
        clear_route(&self.route, plan.forgotten)
        while number:
            unpack_cube(&self.tables, member(&search.cubes, number), &cube)
            prepend_step(&self.route, &cube)
            number = parent_of(search, number)
    stop_best_first(search, budget)
    return verdict


cdef inline Verdict search_exactly(
    CubeSearches* self, SearchPlan plan, const GameState* start, Budget* budget, Solution* solution
) noexcept nogil:
    self.best_first.plan = plan
    cdef Verdict verdict = <Verdict>run_best_first(self, budget)
    if verdict == SOLVED and not write_cube_path(&self.best_first, &self.start, start, budget, solution):
        verdict = UNKNOWN
    stop_best_first(&self.best_first, budget)
    return verdict


cdef inline Verdict search_cubes(
    CubeSearches* self,
    const CubeStrategy* strategy,
    const GameState* start,
    int64_t until,
    Budget* budget,
    Solution* solution,
) noexcept nogil:
    """Give up soon after the budget's count of states is `until`. Append a win to `solution`.

    `start` has no spares left.
    """
    cdef const Route* route = NULL
    cdef SearchPlan plan
    cdef Verdict verdict
    cdef int64_t before, attempt
    cdef int level
    load_cubes(self, start)
    for level in range(strategy.relaxations):
        before = budget.states
        plan = SearchPlan(pairs_from(REFINED_RANKS * level), strategy.weights, NULL, SWEEPING_TURNS, until)
        verdict = search_relaxed(self, plan, budget)
        if verdict != SOLVED:
            return verdict
        route, attempt = &self.route, LEAST_ATTEMPT + (budget.states - before) // 2
        plan = SearchPlan(0, strategy.weights, route, FOLLOWING_TURNS, budget.states + attempt)
        verdict = search_exactly(self, plan, start, budget, solution)
        if verdict != UNKNOWN or budget.limit or budget.states >= until:
            return verdict
    # With no twins no cube holds another, so the sweep spares no work.
    cdef int turns = FOLLOWING_TURNS if start.rules.by_suit else SWEEPING_TURNS
    plan = SearchPlan(0, strategy.weights, route, turns, until)
    return search_exactly(self, plan, start, budget, solution)


cdef inline Verdict prove_in_layers(
    CubeSearches* self, const GameState* start, StratumListener finished, void* listener, Budget* budget
) noexcept nogil:
    """Run the layered search to its end, and tell a listener of each stratum. `start` has no spares left."""
    load_cubes(self, start)
    autoplay(&self.tables, &self.start, NULL)
    widen(&self.tables, &self.start)
    self.layered.finished, self.layered.listener = finished, listener
    cdef Verdict verdict = <Verdict>run_layered(self, budget)
    stop_layered(&self.layered, budget)
    return verdict


cdef inline void discard_cube_searches(CubeSearches* self) noexcept nogil:
    discard_layered(&self.layered)
    discard_best_first(&self.best_first)
