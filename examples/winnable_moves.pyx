"""A Cython module that calls the package's core. Build it with `include_dirs=[freecell.get_include()]`."""

from libc.stdint cimport int16_t, uint64_t
from freecell.capi cimport FREECELL_ACTIONS, FREECELL_OK, FREECELL_SOLVED, freecell, freecell_deal
from freecell.capi cimport freecell_error, freecell_free, freecell_legal_actions, freecell_new, freecell_play
from freecell.capi cimport freecell_position, freecell_solve_position, import_freecell

import_freecell()


cdef bint wins_after(freecell* solver, freecell_position position, int action) noexcept nogil:
    freecell_play(&position, action)
    return freecell_solve_position(solver, &position) == FREECELL_SOLVED


def winning_actions(uint64_t deal):
    """The first actions of a deal after which the solver finds a win."""
    cdef freecell* solver = freecell_new("freecell", -1, -1)
    cdef freecell_position position
    cdef int16_t[FREECELL_ACTIONS] actions
    try:
        if freecell_deal(solver, deal, &position) != FREECELL_OK:
            raise ValueError(freecell_error(solver).decode())
        count = freecell_legal_actions(&position, actions)
        return [actions[i] for i in range(count) if wins_after(solver, position, actions[i])]
    finally:
        freecell_free(solver)
