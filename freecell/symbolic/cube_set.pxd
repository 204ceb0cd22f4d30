# A set of positions, kept as cubes of which none holds another: a chained hash table from a key, which says
# where the cards are, to the ways of each cube with that key. It is exact, as it never adds a position.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset
from platform.assertions cimport check
from search.budget cimport MEMORY, Block, Budget, poll, resize, set_capacity, set_limit, trim
from search.closed_set cimport MAX_ENTRIES, REBUILD_POLL
from search.packing cimport Packed, same_position
from symbolic.cube cimport Ways
from symbolic.pairs cimport swap_halves


cdef enum:
    FIRST_CHAIN_BITS = 7
    SMALL_CHAIN_BITS = 18
    SUBSUMED = 0x7FFFFFFF

cdef struct Member:
    Packed key
    Ways ways
    uint32_t next  # In its chain; SUBSUMED once a wider cube has taken its place.
    uint32_t link  # For the search's queue.

# Members count from 1, and keep their numbers.
cdef struct CubeSet:
    Block members
    Block chains
    uint32_t count
    int chain_bits


cdef inline Member* member(const CubeSet* cubes, uint32_t number) noexcept nogil:
    return <Member*>cubes.members.data + number


cdef inline uint32_t* chain_of(const CubeSet* cubes, Packed key) noexcept nogil:
    cdef uint64_t code = key.low * 0x9E3779B97F4A7C15ULL + key.high * 0xD6E8FEB86659FD93ULL
    code = (code ^ (code >> 32)) * 0x9E3779B97F4A7C15ULL
    return <uint32_t*>cubes.chains.data + (code >> (64 - cubes.chain_bits))


cdef inline void enchain(CubeSet* cubes, uint32_t number) noexcept nogil:
    cdef uint32_t* chain = chain_of(cubes, member(cubes, number).key)
    member(cubes, number).next, chain[0] = chain[0], number


cdef inline bint rebuild_chains(CubeSet* cubes, int bits, Budget* budget) noexcept nogil:
    cdef size_t size = sizeof(uint32_t) << bits
    cdef uint32_t number
    if size > cubes.chains.size and not resize(&cubes.chains, size, budget):
        return False
    memset(cubes.chains.data, 0, size)
    cubes.chain_bits = bits
    for number in range(1, cubes.count + 1):
        if number % REBUILD_POLL == 0 and not poll(budget):
            return False
        if member(cubes, number).next != SUBSUMED:
            enchain(cubes, number)
    return True


cdef inline bint reserve_cubes(CubeSet* cubes, int more, Budget* budget) noexcept nogil:
    """Make room for `more` cubes. If that hits a limit, the set may only be cleared or freed."""
    cdef uint64_t needed = cubes.count + more + 1
    if needed * sizeof(Member) > cubes.members.size:
        if needed > MAX_ENTRIES:
            return set_limit(budget, MEMORY)
        if not resize(&cubes.members, (needed + needed // 64 + 256) * sizeof(Member), budget):
            return False
    if not cubes.chain_bits:
        return rebuild_chains(cubes, FIRST_CHAIN_BITS, budget)
    # While it is small, the table is sparse and grows fast: its size matters less than its speed.
    cdef uint64_t chains = <uint64_t>1 << cubes.chain_bits
    if cubes.chain_bits < SMALL_CHAIN_BITS and 2 * needed >= chains:
        return rebuild_chains(cubes, cubes.chain_bits + 2, budget)
    if needed >= chains:
        return rebuild_chains(cubes, cubes.chain_bits + 1, budget)
    return True


cdef inline bint is_single(Ways ways) noexcept nogil:
    return not ways & (ways - 1)


cdef inline bint add_cube(CubeSet* cubes, Packed key, Ways ways, Ways* known) noexcept nogil:
    """Store a cube as member number `count`, unless a member holds it, and drop the members that it holds.

    First open the other way of any pair for which one member holds all that this adds.
    `known` gains every way that was open in a member with this key. Room must be reserved.
    """
    cdef uint32_t* chain = chain_of(cubes, key)
    cdef uint32_t* place = chain
    cdef Member* other
    cdef Ways extra
    while place[0]:
        other = member(cubes, place[0])
        if same_position(other.key, key):
            extra = ways & ~other.ways
            known[0] |= other.ways
            if not extra:
                return False
            if is_single(extra) and not ways & swap_halves(extra):
                ways |= swap_halves(extra)
                place = chain
                continue
            if not other.ways & ~ways:
                place[0], other.next = other.next, SUBSUMED
                continue
        place = &other.next
    cubes.count += 1
    check((cubes.count + 1) * sizeof(Member) <= cubes.members.size)
    member(cubes, cubes.count)[0] = Member(key, ways, chain[0], 0)
    chain[0] = cubes.count
    return True


cdef inline void restore_subsumed(CubeSet* cubes) noexcept nogil:
    """Put the members that were dropped back in their chains, for `first_holder`."""
    cdef uint32_t number
    for number in range(1, cubes.count + 1):
        if member(cubes, number).next == SUBSUMED:
            enchain(cubes, number)


cdef inline uint32_t first_holder(const CubeSet* cubes, Packed key, Ways ways) noexcept nogil:
    """The earliest member that holds a cube. There must be one."""
    cdef uint32_t number = chain_of(cubes, key)[0], first = cubes.count
    while number:
        if same_position(member(cubes, number).key, key) and not ways & ~member(cubes, number).ways:
            first = min(first, number)
        number = member(cubes, number).next
    return first


cdef inline void clear_cubes(CubeSet* cubes) noexcept nogil:
    cubes.count = cubes.chain_bits = 0


cdef inline void shrink_cubes(CubeSet* cubes, Budget* budget) noexcept nogil:
    """Empty the set, and give back all but a little of its memory."""
    clear_cubes(cubes)
    trim(&cubes.members, budget)
    trim(&cubes.chains, budget)


cdef inline void discard_cubes(CubeSet* cubes) noexcept nogil:
    set_capacity(&cubes.members, 0)
    set_capacity(&cubes.chains, 0)
