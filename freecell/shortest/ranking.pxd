# Sorts the beam's moves and positions by score, nearly: it is a counting sort on bins of scores.

from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memset
from search.geometry cimport MacroMove


cdef enum:
    BINS = 256      # The last takes all that lie beyond.
    BIN_WIDTH = 16  # A fiftieth of a detour. Within a bin, the order stays as it was.

cdef struct Ranked:
    int score  # Less is better.
    uint32_t index
    MacroMove move


cdef inline uint32_t bin_of(int score, int least) noexcept nogil:
    return min(<uint32_t>(score - least) // BIN_WIDTH, <uint32_t>BINS - 1)


cdef inline int keep_best(Ranked* items, int count, int most, Ranked* scratch) noexcept nogil:
    """Put the best items in order at the front, and return how many: at most `most`."""
    cdef int[BINS] places
    cdef int i, own, least = items[0].score if count else 0, total = 0
    for i in range(count):
        least = min(least, items[i].score)
    memset(places, 0, sizeof(places))
    for i in range(count):
        places[bin_of(items[i].score, least)] += 1
    for i in range(BINS):
        places[i], total = total, total + places[i]
    for i in range(count):
        own = bin_of(items[i].score, least)
        scratch[places[own]] = items[i]
        places[own] += 1
    count = min(count, most)
    memcpy(items, scratch, count * sizeof(Ranked))
    return count
