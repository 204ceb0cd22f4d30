# How the complete searches take turns. Turns are measured in stored states, never in time, so that a result
# is the same on every machine.

from libc.stdint cimport int64_t
from symbolic.cube_cost cimport CubeWeights


cdef enum:
    MAX_PHASES = 4
    LEAST_UNIT = 64
    UNITS_SPENT = 128  # Turns grow with the states spent, so that a search seldom has to refill the caches.

# The units in each search's turn, once so many states are spent.
cdef struct SchedulePhase:
    int64_t start
    int exhaustive  # At least 1.
    int layered
    int best_first

# The exhaustive search runs alone until the first phase, if there is one.
cdef struct Schedule:
    SchedulePhase phases[MAX_PHASES]
    int phase_count
    CubeWeights cube_weights


cdef inline const SchedulePhase* phase_at(const Schedule* schedule, int64_t spent) noexcept nogil:
    cdef int i = schedule.phase_count - 1
    while i and schedule.phases[i].start > spent:
        i -= 1
    return &schedule.phases[i]


cdef inline int64_t unit_at(int64_t spent) noexcept nogil:
    return max(spent // UNITS_SPENT, <int64_t>LEAST_UNIT)
