# Count-based novelty, to diversify best-first search (after Lipovetzky and Geffner's width-based search).
#
# Best-first search stalls on plateaus where a few columns can each be arranged in a few ways, since it
# meets every combination. Such positions hold no column that it has not seen often, so it defers them.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset
from platform.bits cimport msb_index
from game.hashing cimport mix64
from game.position cimport Position
from game.rules cimport Rules


cdef enum:
    FEW_BITS = 14   # For a table that is quick to clear.
    MANY_BITS = 18  # For one that a long search does not fill.

# How often each column has been seen with the same cards home. Clashes only disturb the order of the search.
cdef struct NoveltyTable:
    int bits
    uint32_t counts[1 << MANY_BITS]


cdef inline void clear_novelty(NoveltyTable* novelty, int bits) noexcept nogil:
    novelty.bits = bits
    memset(novelty.counts, 0, sizeof(uint32_t) << bits)


cdef inline int staleness(Rules rules, NoveltyTable* novelty, const Position* position) noexcept nogil:
    """Count the position's columns as seen, and return the binary logarithm of the smallest count."""
    cdef uint64_t salt = mix64(position.home), slot
    cdef uint32_t fewest = ~0U
    cdef int i, shift = 64 - novelty.bits
    for i in range(rules.columns):
        slot = (position.columns[i] ^ salt) * 0x9E3779B97F4A7C15ULL >> shift
        novelty.counts[slot] += 1
        fewest = min(fewest, novelty.counts[slot])
    return msb_index(fewest | 1)
