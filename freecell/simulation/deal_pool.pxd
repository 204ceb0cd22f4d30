# The deals that a batch draws from: spans of numbered deals, of shuffles and of the caller's own boards.

from libc.stdint cimport int64_t, uint64_t
from game.dealing cimport deal, deal_shuffle
from game.rules cimport Rules
from game.setup cimport Setup
from game.state cimport GameState, to_setup
from simulation.splitmix cimport next_random


cdef enum:
    NUMBERED_SPAN = 0
    SHUFFLE_SPAN = 1
    BOARD_SPAN = 2

# An arithmetic series: of deal numbers, of shuffles' numbers, or of indices among the pool's boards.
cdef struct Span:
    int64_t start  # How many deals the spans before it hold.
    int64_t kind
    int64_t first
    int64_t stride

cdef struct DealPool:
    const Span* spans
    const GameState** boards
    int64_t span_count
    int64_t count


cdef inline int64_t draw_index(const DealPool* pool, uint64_t* stream) noexcept nogil:
    return next_random(stream) % <uint64_t>pool.count


cdef inline const Span* span_holding(const DealPool* pool, int64_t index) noexcept nogil:
    if pool.span_count == pool.count:
        return &pool.spans[index]
    cdef int64_t middle, low = 0, high = pool.span_count
    while high - low > 1:
        middle = (low + high) // 2
        if pool.spans[middle].start <= index:
            low = middle
        else:
            high = middle
    return &pool.spans[low]


cdef inline uint64_t deal_at(Rules rules, const DealPool* pool, int64_t index, Setup* setup) noexcept nogil:
    """Deal one of the pool. Return its deal number, or 0 if it has none."""
    cdef const Span* span = span_holding(pool, index)
    cdef uint64_t number = span.first + (index - span.start) * span.stride
    if span.kind == NUMBERED_SPAN:
        deal(rules, number, setup)
        return number
    if span.kind == SHUFFLE_SPAN:
        deal_shuffle(rules, number, setup)
    else:
        to_setup(pool.boards[number], setup)
    return 0
