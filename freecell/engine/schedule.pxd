# How the complete searches share the work. It is measured in stored states, never in time, so that a result
# is the same on every machine.

from libc.stdint cimport int64_t
from game.rules cimport Rules
from symbolic.searches cimport MAX_RELAXATIONS, CubeStrategy
from engine.weights cimport tuned


cdef struct Schedule:
    int64_t head_start  # The states that the search over positions may store, before cubes take over.
    CubeStrategy cubes


cdef inline void schedule_for(Rules rules, Schedule* schedule) noexcept nogil:
    """Round numbers, from a flat optimum on the tuning range. Cubes gain most where cards have twins."""
    schedule.head_start = 30_000 if rules.by_suit else 500
    schedule.cubes = CubeStrategy(&tuned().cubes, 0 if rules.by_suit else MAX_RELAXATIONS)
