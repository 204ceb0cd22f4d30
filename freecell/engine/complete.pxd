# The complete searches of one state with no spares left. The search over positions has a head start, as it
# is the quicker for each state; whatever it leaves is decided over cubes.

from libc.stdint cimport INT64_MAX, int64_t
from game.rules cimport Rules, built_by, freecell_rules, is_freecell
from game.solution cimport Solution, make_room
from game.state cimport GameState
from search.budget cimport SOLVED, UNKNOWN, Budget, Verdict
from search.closed_set cimport shrink_closed
from search.deal_tables cimport DealTables, init_tables
from search.exhaustive cimport ExhaustiveSearch, resume_exhaustive, start_exhaustive
from search.weights cimport PortfolioConfig
from symbolic.best_first cimport KN
from shortest.trimming cimport trim
from symbolic.searches cimport CubeSearches, search_cubes
from engine.schedule cimport Schedule
from engine.strategy cimport Strategy


# Their memory, reused from deal to deal. It starts as all zeros.
cdef struct CompleteSearches:
    DealTables tables
    ExhaustiveSearch exhaustive
    CubeSearches cubes
    Solution scratch

cdef struct Task:
    CompleteSearches* searches
    const Strategy* strategy
    const GameState* start
    Budget* budget
    Solution* solution


cdef inline int64_t states_after(const Budget* budget, int64_t more) noexcept nogil:
    return budget.states + min(more, INT64_MAX - budget.states)


cdef inline void trim_win(Task* task, int first_move) noexcept nogil:
    """A win through cubes shuffles cards to and fro. Leave out the moves that it can do without."""
    cdef Solution win = Solution(task.solution.moves + first_move, task.solution.length - first_move, 0)
    cdef Solution* scratch = &task.searches.scratch
    scratch.length = 0
    if make_room(scratch, win.length):
        trim(task.start, &win, True, scratch, task.budget)
        task.solution.length = first_move + win.length


cdef inline Verdict search_completely(Task* task, int64_t most_states) noexcept nogil:
    """Decide the task's state, or give up after about so many states. Append a win to its solution."""
    cdef CompleteSearches* searches = task.searches
    cdef const GameState* start = task.start
    cdef const Schedule* schedule = &task.strategy.schedule
    cdef Budget* budget = task.budget
    cdef int64_t until = states_after(budget, most_states)
    cdef int first_move = task.solution.length
    cdef Verdict verdict
    verdict = search_cubes(&searches.cubes, &schedule.cubes, start, until, budget, task.solution)
    if verdict == SOLVED and KN[4]:
        trim_win(task, first_move)
    return verdict
