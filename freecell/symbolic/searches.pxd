# The two searches over cubes, on one game: starting them, giving each a turn, and stopping them.

from libc.stdint cimport INT64_MAX, int64_t
from game.setup cimport Setup
from game.solution cimport Solution
from game.state cimport GameState, to_setup
from search.budget cimport SOLVED, UNKNOWN, Budget, Verdict
from symbolic.best_first cimport BestFirstSearch, discard_best_first, resume_best_first, start_best_first
from symbolic.best_first cimport stop_best_first
from symbolic.concretize cimport write_cube_path
from symbolic.cube cimport Cube, CubeTables, init_cubes
from symbolic.cube_cost cimport CubeWeights
from symbolic.cube_moves cimport settle
from symbolic.layered cimport LayeredSearch, StratumListener, discard_layered, resume_layered, start_layered
from symbolic.layered cimport stop_layered


# It starts as all zeros.
cdef struct CubeSearches:
    CubeTables tables
    Cube start
    Cube settled_start
    bint is_winnable  # The layered search has found so, and can do no more.
    LayeredSearch layered
    BestFirstSearch best_first


cdef extern from *:
    """
    static int layered_turn(void *searches, int64_t until, void *budget) FC_FLATTEN;
    static int best_first_turn(void *searches, int64_t until, void *budget) FC_FLATTEN;
    """


cdef inline int layered_turn "layered_turn"(void* searches, int64_t until, void* budget) noexcept nogil:
    return resume_layered(&(<CubeSearches*>searches).layered, until, <Budget*>budget)


cdef inline int best_first_turn "best_first_turn"(void* searches, int64_t until, void* budget) noexcept nogil:
    return resume_best_first(&(<CubeSearches*>searches).best_first, until, <Budget*>budget)


cdef inline void start_cube_searches(
    CubeSearches* self, const GameState* start, Budget* budget
) noexcept nogil:
    """`start` has no spares left."""
    cdef Setup setup
    to_setup(start, &setup)
    init_cubes(start.rules, &setup, &self.tables, &self.start)
    self.settled_start, self.is_winnable, self.layered.finished = self.start, False, NULL
    settle(&self.tables, &self.settled_start, NULL)
    start_layered(&self.layered, &self.tables, &self.settled_start, budget)


cdef inline Verdict seek_loss(CubeSearches* self, int64_t until, Budget* budget) noexcept nogil:
    """Give the layered search a turn, until the budget's count of states is `until`."""
    cdef Verdict verdict = UNKNOWN if self.is_winnable else <Verdict>layered_turn(self, until, budget)
    if verdict != SOLVED:
        return verdict
    self.is_winnable = True
    stop_layered(&self.layered, budget)
    return UNKNOWN


cdef inline Verdict seek_win(
    CubeSearches* self,
    const CubeWeights* weights,
    const GameState* start,
    int64_t until,
    Budget* budget,
    Solution* solution,
) noexcept nogil:
    """The same for the best-first search. If it wins, append the moves to `solution`."""
    cdef Verdict verdict = UNKNOWN
    if not self.best_first.cubes.count:
        verdict = start_best_first(&self.best_first, weights, &self.tables, &self.settled_start, budget)
    if verdict == UNKNOWN:
        verdict = <Verdict>best_first_turn(self, until, budget)
    if verdict == SOLVED and not write_cube_path(&self.best_first, &self.start, start, budget, solution):
        return UNKNOWN
    return verdict


cdef inline void stop_cube_searches(CubeSearches* self, Budget* budget) noexcept nogil:
    stop_layered(&self.layered, budget)
    stop_best_first(&self.best_first, budget)


cdef inline Verdict prove_in_layers(
    CubeSearches* self, const GameState* start, StratumListener finished, void* listener, Budget* budget
) noexcept nogil:
    """Run the layered search alone, to its end, and tell a listener of each stratum."""
    start_cube_searches(self, start, budget)
    self.layered.finished, self.layered.listener = finished, listener
    cdef Verdict verdict = <Verdict>layered_turn(self, INT64_MAX, budget)
    stop_cube_searches(self, budget)
    return verdict


cdef inline void discard_cube_searches(CubeSearches* self) noexcept nogil:
    discard_layered(&self.layered)
    discard_best_first(&self.best_first)
