# A win in the relaxed game, as a guide for the search of the real one. That search mostly wins along the same
# cubes, once it has tried a few arrangements of twins. A route only orders it, so hashes may clash.

from libc.stdint cimport uint64_t
from libc.string cimport memset
from platform.bits cimport popcount
from game.cards cimport DECK_SIZE
from game.hashing cimport mix64
from symbolic.cube cimport Cube, CubeTables
from symbolic.pairs cimport Paired, Pairs
from symbolic.twins cimport make_canonical


cdef enum:
    ROUTE_BITS = 11
    # Costs, on the scale of cube_cost.pxd:
    ON_ROUTE = -1000
    PER_STEP = 5       # For each step that is left.
    OFF_COURSE = 200   # If other cards are still as dealt than on the route; and as much again for each.

cdef struct Route:
    Pairs forgotten              # The pairs that the relaxed game could exchange.
    Paired dealt[DECK_SIZE + 1]  # The cards that lay as dealt when last there were at least so many.
    int dealt_count              # Of the first step so far.
    int length
    uint64_t codes[1 << ROUTE_BITS]
    int steps_left[1 << ROUTE_BITS]


cdef inline uint64_t code_of(const Cube* cube) noexcept nogil:
    return mix64(mix64(mix64(mix64(cube.stacked) + cube.cells) + cube.grounded) + cube.home)


cdef inline void clear_route(Route* route, Pairs forgotten) noexcept nogil:
    route.forgotten, route.length, route.dealt_count, route.dealt[0] = forgotten, 0, 0, 0
    memset(route.codes, 0, sizeof(route.codes))


cdef inline void prepend_step(Route* route, const Cube* cube) noexcept nogil:
    cdef uint64_t code = code_of(cube), slot = code >> (64 - ROUTE_BITS)
    route.codes[slot], route.steps_left[slot] = code, route.length
    route.length += 1
    while route.dealt_count < popcount(cube.dealt):
        route.dealt_count += 1
        route.dealt[route.dealt_count] = cube.dealt


cdef inline int route_cost(const Route* route, const CubeTables* tables, const Cube* cube) noexcept nogil:
    cdef Cube canonical = cube[0]
    make_canonical(tables, &canonical, route.forgotten)
    cdef uint64_t code = code_of(&canonical), slot = code >> (64 - ROUTE_BITS)
    if route.codes[slot] == code:
        return ON_ROUTE + PER_STEP * route.steps_left[slot]
    cdef Paired expected = route.dealt[min(popcount(cube.dealt), route.dealt_count)]
    return 0 if cube.dealt == expected else OFF_COURSE * (1 + popcount(cube.dealt & ~expected))
