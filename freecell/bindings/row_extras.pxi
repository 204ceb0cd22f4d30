# The fields of a row that describe its board, and not its solve.

from libc.math cimport NAN
from search.budget cimport MEMORY, STOPPED
from engine.difficulty cimport difficulty_of
from engine.problem cimport UNSET, Problem, Result, set_cells


# Each is NULL if it was not asked for.
cdef struct RowExtras:
    double* difficulty


cdef RowExtras borrow_extras(Buffers buffers, dict arrays, Py_ssize_t count) except *:
    cdef RowExtras extras = RowExtras(NULL)
    if "difficulty" in arrays:
        extras.difficulty = <double*>buffers.borrow(arrays["difficulty"], count, 8)
    return extras


cdef inline void write_extras(
    const RowExtras* extras, Py_ssize_t i, Solver solver, const Problem* problem, Result* result
) noexcept nogil:
    cdef Problem played
    cdef int tenths
    if extras.difficulty:
        played = problem[0]
        set_cells(&played, result.cells)  # They differ after a search for the fewest.
        tenths = difficulty_of(solver.engine, &solver.scales, &played, result.verdict, &solver.limits)
        extras.difficulty[i] = NAN if tenths == UNSET else tenths / 10.0
        if tenths == UNSET and not result.limit:
            result.limit = STOPPED if solver.limits.interrupted(solver.limits.caller) else MEMORY
