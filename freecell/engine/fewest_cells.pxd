# The fewest free cells that win a game. Each count is a search of its own; they share only the timeout.

from libc.math cimport INFINITY
from platform.clock cimport now
from game.rules cimport MAX_CELLS
from game.solution cimport Solution, free_solution
from search.budget cimport NO_LIMIT, SOLVED, STOPPED, UNSOLVABLE
from engine.decision cimport Engine, decide
from engine.problem cimport UNSET, Limits, Problem, Result, clear_result, parked_cards, set_cells


cdef struct Trials:
    Engine* engine
    const Problem* problem
    const Limits* limits
    bint certify
    double deadline
    Result results[MAX_CELLS + 1]  # By the count of cells. One that was not tried is unknown, with no limit.


cdef inline const Result* try_cells(Trials* trials, int cells) noexcept nogil:
    """It may take four fifths of the time that is left, so that the rest can still find an upper bound."""
    cdef Problem problem = trials.problem[0]
    cdef Limits limits = trials.limits[0]
    if limits.timeout != INFINITY:
        limits.timeout = 0.8 * (trials.deadline - now())
    set_cells(&problem, cells)
    decide(trials.engine, &problem, trials.certify, &limits, &trials.results[cells])
    return &trials.results[cells]


cdef inline bint wins_with(Trials* trials, int cells) noexcept nogil:
    """Try one more count. Unless it wins, the engine keeps the solution that it has."""
    cdef Solution* solution = &trials.engine.solution
    cdef Solution other = solution[0]
    solution[0] = Solution(NULL, 0, 0)
    cdef bint wins = try_cells(trials, cells).verdict == SOLVED
    if not wins:
        solution[0], other = other, solution[0]
    free_solution(&other)
    return wins


cdef inline int lower_bound(const Trials* trials, int least, bint nested) noexcept nogil:
    """The fewest cells that are not known to lose."""
    cdef int cells, lower = least
    for cells in range(least, MAX_CELLS + 1):
        if trials.results[cells].verdict == UNSOLVABLE and (nested or cells == lower):
            lower = cells + 1
    return lower


cdef inline void sum_up(const Trials* trials, Result* result) noexcept nogil:
    """Total the states and the certificates, and name a limit that left the answer or its proof open."""
    cdef const Result* tried
    cdef bint matters
    cdef int cells
    result.states, result.limit, result.certified = 0, NO_LIMIT, UNSET
    for cells in range(MAX_CELLS + 1):
        tried = &trials.results[cells]
        result.states += tried.states
        if tried.bug:
            result.bug = tried.bug
        if tried.certified != UNSET and result.certified != 0:
            result.certified = tried.certified
        matters = tried.certified == 0 or (result.min_cells == UNSET and cells >= result.min_cells_lower)
        if matters and (tried.limit == STOPPED or not result.limit):
            result.limit = tried.limit


cdef inline void fewest_cells(
    Engine* engine, const Problem* problem, bint certify, const Limits* limits, Result* result
) noexcept nogil:
    """Try each count from the least. The solution is that of the least that won."""
    cdef Trials trials
    cdef const Result* tried
    cdef int cells, least = 0 if problem.number else parked_cards(problem)
    # A loss is also a loss with fewer cells; but not where the deal fills cells, as fewer change the columns.
    cdef bint nested = not (problem.number and problem.rules.dealt_cells)
    trials.engine, trials.problem, trials.limits, trials.certify = engine, problem, limits, certify
    trials.deadline = now() + limits.timeout
    for cells in range(MAX_CELLS + 1):
        clear_result(&trials.results[cells], problem.rules)

    # Most games are lost with one cell, which saves asking about none.
    cdef bint skips_none = nested and least == 0
    for cells in range(1 if skips_none else least, MAX_CELLS + 1):
        tried = try_cells(&trials, cells)
        if tried.verdict == SOLVED or tried.limit == STOPPED:
            break
    if skips_none and tried.limit != STOPPED and lower_bound(&trials, least, nested) == 0:
        if wins_with(&trials, 0):
            tried = &trials.results[0]

    result[0] = tried[0]
    result.min_cells_lower = lower_bound(&trials, least, nested)
    if tried.verdict == SOLVED:
        result.min_cells_upper = tried.cells
    if result.min_cells_upper == result.min_cells_lower:
        result.min_cells = tried.cells
    sum_up(&trials, result)
