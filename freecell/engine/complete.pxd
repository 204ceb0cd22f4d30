# The complete search of one state with no spares left, and the trimming of a win that it finds.

from libc.stdint cimport INT64_MAX, int64_t
from game.solution cimport Solution, make_room
from game.state cimport GameState
from search.budget cimport SOLVED, Budget, Verdict
from shortest.trimming cimport trim
from symbolic.searches cimport CubeSearches, CubeStrategy, search_cubes


# Its memory, reused from deal to deal. It starts as all zeros.
cdef struct CompleteSearch:
    CubeSearches cubes
    Solution scratch

cdef struct Task:
    CompleteSearch* search
    const CubeStrategy* strategy
    const GameState* start
    Budget* budget
    Solution* solution


cdef inline void trim_win(Task* task, int first_move) noexcept nogil:
    """A win through cubes shuffles cards to and fro. Leave out the moves that it can do without."""
    cdef Solution win = Solution(task.solution.moves + first_move, task.solution.length - first_move, 0)
    cdef Solution* scratch = &task.search.scratch
    scratch.length = 0
    if make_room(scratch, win.length):
        trim(task.start, &win, True, scratch, task.budget)
        task.solution.length = first_move + win.length


cdef inline Verdict search_completely(Task* task, int64_t most_states) noexcept nogil:
    """Decide the task's state, or give up after about so many states. Append a win to its solution."""
    cdef Budget* budget = task.budget
    cdef int64_t until = budget.states + min(most_states, INT64_MAX - budget.states)
    cdef int first_move = task.solution.length
    cdef Verdict verdict = search_cubes(
        &task.search.cubes, task.strategy, task.start, until, budget, task.solution
    )
    if verdict == SOLVED:
        trim_win(task, first_move)
    return verdict
