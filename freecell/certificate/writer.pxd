# Writes the strata of a layered search as a certificate holds them. docs/certificates.md defines the format.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from platform.bits cimport popcount
from game.cards cimport CLUBS, DECK_SIZE
from search.budget cimport Block, Budget, resize
from symbolic.cube cimport Cube, CubeTables, if_crossed, if_straight
from symbolic.cube_set cimport SUBSUMED, member
from symbolic.layered cimport LayeredSearch, cube_of
from symbolic.pairs cimport Paired, Pairs, crossed_children, join_halves, straight_children


cdef enum:
    MAX_STRATUM_HEAD = 18
    MAX_ENTRY_BYTES = 16

cdef struct StratumWriter:
    Block buffer
    size_t size  # Of the whole strata in the buffer.

cdef struct BitWriter:
    uint8_t* next
    uint64_t pending
    int count


cdef inline void put_bits(BitWriter* out, uint64_t bits, int count) noexcept nogil:
    out.pending |= bits << out.count
    out.count += count
    while out.count >= 8:
        out.next[0] = <uint8_t>out.pending
        out.next += 1
        out.pending >>= 8
        out.count -= 8


cdef inline void put_entry(
    BitWriter* out, const CubeTables* tables, const Cube* cube, const Paired* loose, int count
) noexcept nogil:
    cdef Paired straight = cube.stacked & straight_children(if_straight(cube.ways, tables.deck))
    cdef Paired crossed = cube.stacked & crossed_children(if_crossed(cube.ways, tables.deck))
    # The straight parent of a club or a diamond is the first of its two; of a heart or a spade, the second.
    cdef Paired on_first = straight if tables.rules.by_suit else join_halves(<Pairs>straight, crossed >> 32)
    cdef Paired on_second = 0 if tables.rules.by_suit else join_halves(<Pairs>crossed, straight >> 32)
    cdef uint64_t first = 0, second = 0, cells = 0
    cdef int i
    for i in range(count - 1, -1, -1):
        first = 2 * first + ((on_first & loose[i]) != 0)
        second = 2 * second + ((on_second & loose[i]) != 0)
        if not cube.stacked & loose[i]:
            cells = 2 * cells + ((cube.cells & loose[i]) != 0)
    put_bits(out, first, count)
    put_bits(out, second, count)
    put_bits(out, cells, tables.rules.cells + tables.rules.columns)
    put_bits(out, 0, -out.count & 7)  # Up to a whole byte.


cdef inline bint write_stratum(
    StratumWriter* self, const LayeredSearch* search, Budget* budget
) noexcept nogil:
    """Append the stratum that a search has in hand. Return False at a limit."""
    cdef const CubeTables* tables = search.tables
    cdef size_t most = self.size + MAX_STRATUM_HEAD + <size_t>MAX_ENTRY_BYTES * search.cubes.count
    if most > self.buffer.size and not resize(&self.buffer, most, budget):
        return False
    cdef BitWriter head = BitWriter(<uint8_t*>self.buffer.data + self.size, 0, 0)
    cdef Paired[DECK_SIZE] loose
    cdef int i, count = 0
    for i in range(tables.rules.columns):
        put_bits(&head, popcount(tables.columns[i] & search.common.dealt), 8)
    for i in range(4):
        put_bits(&head, popcount(search.common.home & (CLUBS << i)), 8)
    for i in range(DECK_SIZE):
        if tables.bits[i] & search.loose:
            loose[count] = tables.bits[i]
            count += 1
    cdef BitWriter out = BitWriter(head.next + 4, 0, 0)
    cdef uint32_t number, entries = 0
    cdef Cube cube
    for number in range(1, search.cubes.count + 1):
        if member(&search.cubes, number).next != SUBSUMED:
            cube = cube_of(search, member(&search.cubes, number))
            put_entry(&out, tables, &cube, loose, count)
            entries += 1
    put_bits(&head, entries, 32)
    self.size = out.next - <uint8_t*>self.buffer.data
    return True
