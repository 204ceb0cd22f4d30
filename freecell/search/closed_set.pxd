# The closed set of a complete search: an open-addressing hash table that compares whole positions.
#
# A position takes a 24-byte entry and 5.1 to 7.6 bytes of index. The index is rebuilt from the entries when
# it grows, so there are never two of it.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset
from platform.assertions cimport check
from platform.bits cimport msb_index
from platform.memory cimport prefetch
from game.hashing cimport mix64
from search.budget cimport MEMORY, Block, Budget, poll, release, resize, set_capacity, set_limit
from search.packing cimport Packed, same_position


cdef enum:
    FIRST_SLOTS = 1 << 11
    MAX_ENTRIES = 2000000000
    LOOKAHEAD = 16
    REBUILD_POLL = 1 << 20  # A large rebuild takes seconds, and Ctrl-C must not wait for it.

cdef struct Entry:
    Packed position
    uint32_t parent
    uint32_t link  # To the next entry in the queue.

# Entries count from 1. A slot of the index is 0, or an entry's number with some of its hash above it.
cdef struct ClosedSet:
    Block entries
    Block index
    uint32_t count
    uint32_t slots
    uint32_t number_mask


cdef inline Entry* entry(const ClosedSet* closed, uint32_t number) noexcept nogil:
    return <Entry*>closed.entries.data + number


cdef inline uint64_t packed_hash(Packed position) noexcept nogil:
    return mix64(mix64(position.low) + position.high)


cdef inline uint32_t first_slot(const ClosedSet* closed, uint64_t code) noexcept nogil:
    return ((code >> 32) * closed.slots) >> 32


cdef inline void prefetch_slot(const ClosedSet* closed, uint64_t code) noexcept nogil:
    """Start fetching the part of the index that this hash leads to."""
    prefetch(<uint32_t*>closed.index.data + first_slot(closed, code))


cdef inline uint32_t next_slot(const ClosedSet* closed, uint32_t slot) noexcept nogil:
    return slot + 1 if slot + 1 < closed.slots else 0


cdef inline uint32_t* candidate(const ClosedSet* closed, uint64_t code, uint32_t* slot) noexcept nogil:
    """Advance to the first slot that is empty or that may hold this hash, and return its address."""
    cdef uint32_t* index = <uint32_t*>closed.index.data
    while (index[slot[0]] != 0) & ((index[slot[0]] ^ <uint32_t>code) > closed.number_mask):
        slot[0] = next_slot(closed, slot[0])
    return &index[slot[0]]


cdef inline void prefetch_entry(const ClosedSet* closed, uint64_t code) noexcept nogil:
    """Start fetching the entry that this hash leads to, if any."""
    cdef uint32_t slot = first_slot(closed, code)
    prefetch(entry(closed, candidate(closed, code, &slot)[0] & closed.number_mask))


cdef inline uint32_t* find(const ClosedSet* closed, Packed position, uint64_t code) noexcept nogil:
    """The slot of the index that holds a position, or else the empty one where it belongs."""
    cdef uint32_t slot = first_slot(closed, code)
    cdef uint32_t* found = candidate(closed, code, &slot)
    while found[0] and not same_position(position, entry(closed, found[0] & closed.number_mask).position):
        slot = next_slot(closed, slot)
        found = candidate(closed, code, &slot)
    return found


cdef inline Entry* stored(const ClosedSet* closed, Packed position, uint64_t code) noexcept nogil:
    """The entry of a position that is in the closed set."""
    return entry(closed, find(closed, position, code)[0] & closed.number_mask)


cdef inline bint add(ClosedSet* closed, Packed position, uint64_t code, uint32_t parent) noexcept nogil:
    """Store a position as entry number `count`, unless it is there already. Room must be reserved."""
    cdef uint32_t* slot = find(closed, position, code)
    if slot[0]:
        check(same_position(position, entry(closed, slot[0] & closed.number_mask).position))
        return False
    closed.count += 1
    slot[0] = (<uint32_t>code & ~closed.number_mask) | closed.count
    entry(closed, closed.count)[0] = Entry(position, parent, 0)
    return True


cdef inline bint rebuild_index(ClosedSet* closed, uint64_t slots, Budget* budget) noexcept nogil:
    if not resize(&closed.index, slots * sizeof(uint32_t), budget):
        return False
    cdef uint32_t* index = <uint32_t*>closed.index.data
    cdef uint32_t number, slot
    cdef uint64_t code
    memset(index, 0, closed.index.size)
    closed.slots, closed.number_mask = slots, (<uint64_t>2 << msb_index(slots)) - 1
    for number in range(1, closed.count + 1):
        if number % REBUILD_POLL == 0 and not poll(budget):
            return False
        if number + LOOKAHEAD <= closed.count:
            prefetch_slot(closed, packed_hash(entry(closed, number + LOOKAHEAD).position))
        code = packed_hash(entry(closed, number).position)
        slot = first_slot(closed, code)
        while index[slot]:
            slot = next_slot(closed, slot)
        index[slot] = (<uint32_t>code & ~closed.number_mask) | number
    return True


cdef inline bint reserve(ClosedSet* closed, int more, Budget* budget) noexcept nogil:
    """Make room for `more` positions. If that hits a limit, the closed set may only be cleared or freed."""
    cdef uint64_t needed = closed.count + more + 1
    if needed > MAX_ENTRIES:
        return set_limit(budget, MEMORY)
    if needed * sizeof(Entry) > closed.entries.size:
        if not resize(&closed.entries, (needed + needed // 256 + 1024) * sizeof(Entry), budget):
            return False
    if 100 * needed > (50 if needed < (1 << 16) else 78) * <uint64_t>closed.slots:
        # While it is small, the index is sparse and grows fast: its size matters less than its speed.
        needed = 8 * needed if needed < (1 << 16) else needed * 19 // 10
        return rebuild_index(closed, max(needed, <uint64_t>FIRST_SLOTS), budget)
    return True


cdef inline void clear_closed(ClosedSet* closed) noexcept nogil:
    closed.count = closed.slots = 0


cdef inline void free_closed(ClosedSet* closed, Budget* budget) noexcept nogil:
    release(&closed.entries, budget)
    release(&closed.index, budget)


cdef inline void shrink_closed(ClosedSet* closed, Budget* budget) noexcept nogil:
    """Empty the closed set, and give back all but a little of its memory."""
    clear_closed(closed)
    resize(&closed.entries, 0, budget)
    resize(&closed.index, 0, budget)


cdef inline void discard_closed(ClosedSet* closed) noexcept nogil:
    """Give back the little that `shrink_closed` kept."""
    set_capacity(&closed.entries, 0)
    set_capacity(&closed.index, 0)
