# The limits of one solve, and the memory that counts against them.

from libc.stdint cimport int64_t
from platform.clock cimport now
from platform.memory cimport remap


cdef enum Verdict:
    SOLVED
    UNSOLVABLE
    UNKNOWN

cdef enum Limit:
    NO_LIMIT
    STATES
    MEMORY
    TIME
    STOPPED

cdef enum:
    POLL_INTERVAL = 1 << 15  # States between looks at the clock and at the caller: a few milliseconds.
    KEPT_BYTES = 3 << 20     # Of a block that shrinks, to spare the next deal its page faults.
    TRIMMED_BYTES = 3 << 17

cdef struct Budget:
    int64_t states   # Positions stored so far, by all the searches of this solve.
    int64_t max_states
    int64_t next_poll
    size_t memory    # Bytes now held in Blocks.
    size_t max_memory
    double deadline  # On the clock of now(); infinite for none.
    Limit limit      # The first limit that was hit. Once it is set, every search must end.
    bint (*interrupted)(void* caller) noexcept nogil
    void* caller

# Memory that can grow. It starts as all zeros, and new bytes are not cleared.
cdef struct Block:
    void* data
    size_t size      # What is in use, and counts against the budget.
    size_t capacity  # What is mapped. Pages that were never touched cost the system nothing.


cdef inline bint set_limit(Budget* budget, Limit limit) noexcept nogil:
    """End the solve, unless another limit has. Return False, for a caller to pass on."""
    if budget.limit == NO_LIMIT:
        budget.limit = limit
    budget.next_poll = 0
    return False


cdef inline bint poll(Budget* budget) noexcept nogil:
    """Look at the clock and at the caller now. Return whether the search may go on."""
    if budget.limit:
        return False
    if budget.interrupted(budget.caller):
        return set_limit(budget, STOPPED)
    if now() >= budget.deadline:
        return set_limit(budget, TIME)
    budget.next_poll = min(budget.states + POLL_INTERVAL, budget.max_states)
    return True


cdef inline bint count_state(Budget* budget) noexcept nogil:
    """Ask to store one more position. Return whether that is allowed."""
    if budget.states >= budget.next_poll:
        if budget.states >= budget.max_states:
            return set_limit(budget, STATES)
        if not poll(budget):
            return False
    budget.states += 1
    return True


cdef inline bint set_capacity(Block* block, size_t capacity) noexcept nogil:
    cdef void* data = remap(block.data, block.capacity, capacity)
    if data == NULL and capacity:
        return False
    block.data, block.capacity = data, capacity
    return True


cdef inline bint resize(Block* block, size_t size, Budget* budget) noexcept nogil:
    """Give a block a new size and keep its contents. Failure leaves it alone and hits the memory limit."""
    if size > block.size and budget.memory - block.size + size > budget.max_memory:
        return set_limit(budget, MEMORY)
    if size > block.capacity:
        if not (set_capacity(block, max(size, 2 * block.capacity)) or set_capacity(block, size)):
            return set_limit(budget, MEMORY)
    elif size < block.size and block.capacity > KEPT_BYTES:
        set_capacity(block, max(size, <size_t>KEPT_BYTES))
    budget.memory += size - block.size
    block.size = size
    return True


cdef inline void trim(Block* block, Budget* budget) noexcept nogil:
    """Empty a block that few deals need, and keep less of it than `resize` would."""
    resize(block, 0, budget)
    if block.capacity > TRIMMED_BYTES:
        set_capacity(block, TRIMMED_BYTES)


cdef inline void release(Block* block, Budget* budget) noexcept nogil:
    """Give all of a block back to the system. `resize` to 0 would keep a little for next time."""
    budget.memory -= block.size
    block.size = 0
    set_capacity(block, 0)
