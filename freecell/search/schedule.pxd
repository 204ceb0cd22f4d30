# How the complete searches take turns. Turns are measured in stored states, never in time, so that a result
# is the same on every machine.

from libc.stdint cimport INT64_MAX, int64_t
from symbolic.cube_cost cimport CubeWeights


cdef enum:
    LEAST_UNIT = 64
    UNITS_SPENT = 128  # Turns grow with the states spent, so that a search seldom has to refill the caches.

cdef struct Turn:
    int64_t joins  # The states that the others spend before its first turn.
    int share      # The units in each of its turns; 0 to leave it out.

cdef struct Schedule:
    int exhaustive_share  # It has a head start, and at least 1.
    Turn layered
    Turn best_first
    CubeWeights cube_weights


cdef inline int64_t turn_length(Turn turn, int64_t spent) noexcept nogil:
    return turn.share * max(spent // UNITS_SPENT, <int64_t>LEAST_UNIT) if spent >= turn.joins else 0


cdef inline int64_t head_start(const Schedule* schedule) noexcept nogil:
    """The states that the exhaustive search spends alone."""
    return min(
        schedule.layered.joins if schedule.layered.share else INT64_MAX,
        schedule.best_first.joins if schedule.best_first.share else INT64_MAX,
    )
