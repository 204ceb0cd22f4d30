# The open list of a greedy search. It is short, and few of its entries are ever popped. So a push is two
# stores, and a pop scans all the keys with vector code.

from libc.stdint cimport INT32_MAX, int32_t, uint32_t
from platform.assertions cimport check
from platform.vectors cimport SCAN_BLOCK, least
from search.geometry cimport MacroMove


cdef enum:
    NUMBER_BITS = 13
    MAX_OPEN = 1 << NUMBER_BITS

# A macro move, or a stage yet to be generated, as MacroMove(NO_CARD, stage).
cdef struct OpenEntry:
    MacroMove move
    uint32_t node  # The position that it starts from.

cdef struct OpenList:
    size_t count
    int32_t newest                       # The least key pushed since the last pop, or INT32_MAX.
    int32_t floor                        # No other key is less.
    int32_t keys[MAX_OPEN + SCAN_BLOCK]  # A cost above the entry's number; INT32_MAX once popped.
    OpenEntry entries[MAX_OPEN]


cdef inline int number_of(int32_t key) noexcept nogil:
    return key & (MAX_OPEN - 1)


cdef inline int cost_of(int32_t key) noexcept nogil:
    return key >> NUMBER_BITS


cdef inline void push_open(OpenList* self, MacroMove move, uint32_t node, int cost) noexcept nogil:
    """A vast cost wraps round, which only disturbs the order."""
    check(self.count < MAX_OPEN)
    cdef int32_t key = (<uint32_t>cost << NUMBER_BITS) | self.count
    self.keys[self.count], self.entries[self.count] = key, OpenEntry(move, node)
    self.floor, self.newest = min(self.floor, max(self.newest, key)), min(self.newest, key)
    self.count += 1


cdef inline int32_t scan_keys(OpenList* self) noexcept nogil:
    """The least key, or INT32_MAX if the list is empty."""
    cdef int32_t* padding = &self.keys[self.count]
    cdef int i
    for i in range(SCAN_BLOCK):
        padding[i] = INT32_MAX
    self.floor = least(self.keys, self.count // SCAN_BLOCK + 1)
    return self.floor


cdef inline int32_t cheapest_key(OpenList* self) noexcept nogil:
    """The same, but with no scan while the search dives."""
    return self.newest if self.newest < self.floor else scan_keys(self)


cdef inline OpenEntry pop_open(OpenList* self, int32_t key) noexcept nogil:
    self.keys[number_of(key)] = self.newest = INT32_MAX
    return self.entries[number_of(key)]
