# How the complete searches take turns. Turns are measured in stored states, never in time, so that a result
# is the same on every machine.

from libc.stdint cimport int64_t
from game.rules cimport Rules
from symbolic.cube_cost cimport CubeWeights
from engine.weights cimport tuned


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
    const CubeWeights* cube_weights


cdef inline void add_phase(
    Schedule* schedule, int64_t start, int exhaustive, int layered, int best_first
) noexcept nogil:
    schedule.phases[schedule.phase_count] = SchedulePhase(start, exhaustive, layered, best_first)
    schedule.phase_count += 1


cdef inline void schedule_for(Rules rules, Schedule* schedule) noexcept nogil:
    """Round numbers, from a flat optimum on the tuning range.

    Cubes gain most where cards have twins and few can be parked. The exhaustive search is the quickest to
    find all but the hardest wins.
    """
    schedule.phase_count, schedule.cube_weights = 0, &tuned().cubes
    if rules.by_suit:
        add_phase(schedule, 30_000, 1, 2, 0)
        add_phase(schedule, 1_000_000, 1, 4, 1)
    elif rules.cells <= 1:
        add_phase(schedule, 500, 1, 4, 0)
        add_phase(schedule, 20_000, 1, 4, 4)
        add_phase(schedule, 300_000, 1, 16, 12)
    else:
        add_phase(schedule, 5_000, 1, 1, 0)
        add_phase(schedule, 60_000, 1, 4, 0)
        add_phase(schedule, 200_000, 1, 8, 4)
        add_phase(schedule, 1_000_000, 1, 16, 12)


cdef inline const SchedulePhase* phase_at(const Schedule* schedule, int64_t spent) noexcept nogil:
    cdef int i = schedule.phase_count - 1
    while i and schedule.phases[i].start > spent:
        i -= 1
    return &schedule.phases[i]


cdef inline int64_t unit_at(int64_t spent) noexcept nogil:
    return max(spent // UNITS_SPENT, <int64_t>LEAST_UNIT)
