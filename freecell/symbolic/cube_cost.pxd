# The order of the best-first search over cubes: a weighted sum of features, where lower is nearer to a win,
# and count-based novelty, which spreads the search over many strata.

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset
from platform.bits cimport lsb_index, msb_index, popcount
from game.cards cimport rank_of
from game.hashing cimport mix64
from game.position cimport next_home
from symbolic.cube cimport Cube, CubeTables, empty_columns, settled_pairs
from symbolic.pairs cimport KING_PAIRS, Paired, both_of


cdef enum:
    VISIT_BITS = 16

cdef struct CubeWeights:
    int dealt         # For each card that has not moved.
    int over_lower    # For each of those that lies over a lower rank.
    int over_next     # For each of those that lies over a card that is next to go home.
    int home          # For each card at home.
    int parked        # For each card in a cell.
    int parked_high   # For each of those that is a nine or more.
    int empty_column
    int grounded      # For each card on the table that is not a king.
    int grounded_low  # For each of those that is under nine.
    int settled       # For each pair with only one way open.
    int nothing_new   # Each of its ways is open in some cube that has the same key.
    # For each doubling of the cubes stored that share with it:
    int same_stratum  # its dealt cards and its foundations;
    int same_dealt    # its dealt cards;
    int same_ground   # the cards on the table, and the foundations.

cdef struct CubeRanker:
    const CubeWeights* weights
    Paired over_lower
    Paired above[64]  # The cards dealt over each card.
    uint16_t visits[1 << VISIT_BITS]  # Clashes only disturb the order.


cdef inline void init_ranker(
    CubeRanker* self, const CubeWeights* weights, const CubeTables* tables
) noexcept nogil:
    cdef Paired rest
    cdef int column, height, card, lowest
    self.weights, self.over_lower = weights, 0
    memset(self.above, 0, sizeof(self.above))
    memset(self.visits, 0, sizeof(self.visits))
    for column in range(tables.rules.columns):
        rest, lowest = tables.columns[column], 13
        for height in range(tables.start.heights[column]):
            card = tables.start.columns[column][height]
            rest ^= tables.bits[card]
            self.above[card] = rest
            self.over_lower |= tables.bits[card] if rank_of(card) > lowest else 0
            lowest = min(lowest, rank_of(card))


cdef inline int visit(CubeRanker* self, uint64_t feature) noexcept nogil:
    """Count a feature as seen, and return the binary logarithm of its count."""
    cdef uint16_t* count = &self.visits[mix64(feature) * 0x9E3779B97F4A7C15ULL >> 64 - VISIT_BITS]
    count[0] += count[0] < 0xFFFF
    return msb_index(count[0])


cdef inline int cube_cost(
    CubeRanker* self, const CubeTables* tables, const Cube* cube, bint nothing_new
) noexcept nogil:
    cdef const CubeWeights* w = self.weights
    cdef Paired high = both_of(0x3FF << 16), grounded = cube.grounded & ~both_of(KING_PAIRS)
    cdef uint64_t waiting = next_home(cube.home), salt = mix64(~cube.home)
    cdef int over_next = 0
    while waiting:
        over_next += popcount(self.above[lsb_index(waiting)] & cube.dealt)
        waiting &= waiting - 1
    return (
        w.dealt * popcount(cube.dealt)
        + w.over_lower * popcount(cube.dealt & self.over_lower)
        + w.over_next * over_next
        + w.home * popcount(cube.home)
        + w.parked * popcount(cube.cells)
        + w.parked_high * popcount(cube.cells & high)
        + w.empty_column * empty_columns(tables, cube)
        + w.grounded * popcount(grounded)
        + w.grounded_low * popcount(grounded & ~high)
        + w.settled * settled_pairs(tables, cube.ways)
        + w.nothing_new * nothing_new
        + w.same_stratum * visit(self, cube.dealt ^ salt)
        + w.same_dealt * visit(self, cube.dealt)
        + w.same_ground * visit(self, cube.grounded - salt)
    )
