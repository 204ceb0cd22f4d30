# The order of the best-first search over cubes: a weighted sum of features, where lower is nearer to a win,
# and count-based novelty (after Lipovetzky and Geffner), which spreads the search over many strata.

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset
from platform.bits cimport lsb_index, msb_index, popcount
from game.cards cimport CLUBS, KING, Cards, card_bit, first_card, rank_of, suit_of
from game.position cimport next_home
from symbolic.cube cimport Cube, CubeTables, empty_columns, free_cells, maybe_covered, settled_pairs
from symbolic.cube_moves cimport with_free_parent
from symbolic.pairs cimport Paired, both_of, pairs_with_any, parent_pairs


cdef enum:
    VISIT_BITS = 14
    ROOMS = 5

# Their values are in freecell/weights/cubes/. A *head* is a dealt card that does not lie on a parent.
cdef struct CubeWeights:
    int head                # For each head,
    int head_rank           # and for each rank of it.
    int head_over_lower     # For each head that lies over a lower rank,
    int head_over_own_suit  # or over a lower card of its suit.
    int over_next           # For each dealt card over one that is next to go home,
    int over_safe           # and more if that one is safe.
    int next_covered        # For each card that is next to go home, and may have one stacked on it.
    int top_covered         # For each topmost dealt card that may have one stacked on it,
    int top_movable         # or that has a free parent.
    int home                # For each card at home.
    int room[ROOMS]         # By the count of free cells and empty columns.
    int empty_column
    int parked_rank         # For each rank of the cards in cells.
    int parked_soon         # For each of those that is a parent of one that is next to go home.
    int grounded_rank       # For each rank that a card on the table is short of a king.
    int settled             # For each pair with only one way open.
    int nothing_new         # Each of its ways is open in some cube that has the same key.
    # For each doubling of the cubes stored that share with it:
    int same_stratum        # its dealt cards and its foundations;
    int same_dealt          # its dealt cards;
    int same_ground         # the cards on the table, and the foundations.

cdef struct CubeRanker:
    const CubeWeights* weights
    Paired heads
    Paired over_lower
    Paired over_own_suit
    Paired above[64]  # The cards dealt over each card; none for NO_CARD.
    uint16_t visits[1 << VISIT_BITS]  # Clashes only disturb the order.


cdef inline void init_ranker(
    CubeRanker* self, const CubeWeights* weights, const CubeTables* tables
) noexcept nogil:
    cdef Paired rest, bit
    cdef Cards under
    cdef int column, height, card
    self.weights, self.heads, self.over_lower, self.over_own_suit = weights, 0, 0, 0
    memset(self.above, 0, sizeof(self.above))
    for column in range(tables.rules.columns):
        rest, under = tables.columns[column], 0
        for height in range(tables.start.heights[column]):
            card = tables.start.columns[column][height]
            bit = tables.bits[card]
            rest ^= bit
            self.above[card] = rest
            if tables.dealt_on[lsb_index(bit)] & ~tables.dealt_parents:
                self.heads |= bit
                self.over_lower |= bit if rank_of(first_card(under)) < rank_of(card) else 0
                self.over_own_suit |= bit if first_card(under & (CLUBS << suit_of(card))) < card else 0
            under |= card_bit(card)


cdef inline int rank_sum(Paired cards) noexcept nogil:
    """The sum of the cards' ranks, one binary digit at a time."""
    return (
        popcount(cards & both_of(0x0CCCCCC))
        + 2 * popcount(cards & both_of(0x0F0F0F0))
        + 4 * popcount(cards & both_of(0x300FF00))
        + 8 * popcount(cards & both_of(0x3FF0000))
    )


cdef inline void forget_visits(CubeRanker* self) noexcept nogil:
    memset(self.visits, 0, sizeof(self.visits))


cdef inline int visit(CubeRanker* self, uint64_t feature) noexcept nogil:
    """Count a feature as seen, and return the binary logarithm of its count."""
    cdef uint16_t* count = &self.visits[(feature * 0x9E3779B97F4A7C15ULL) >> (64 - VISIT_BITS)]
    count[0] += count[0] < 0xFFFF
    return msb_index(count[0])


cdef inline int distance_cost(
    const CubeRanker* self, const CubeTables* tables, const Cube* cube
) noexcept nogil:
    """The part of a cube's cost that does not depend on what the search has seen."""
    cdef const CubeWeights* w = self.weights
    cdef Paired heads = cube.dealt & self.heads, covered = maybe_covered(cube)
    cdef Cards waiting = next_home(cube.home)
    cdef int suit, card, weight, over_waiting = 0, empty = empty_columns(tables, cube)
    for suit in range(4):
        card = first_card(waiting & (CLUBS << suit))
        weight = w.over_next + (w.over_safe if tables.bits[card] & cube.safe else 0)
        over_waiting += weight * popcount(self.above[card] & cube.dealt)
    return (
        w.head * popcount(heads)
        + w.head_rank * rank_sum(heads)
        + w.head_over_lower * popcount(heads & self.over_lower)
        + w.head_over_own_suit * popcount(heads & self.over_own_suit)
        + over_waiting
        + w.next_covered * popcount(cube.waiting & covered)
        + w.top_covered * popcount(cube.tops & covered)
        + w.top_movable * popcount(cube.tops & with_free_parent(cube))
        + w.home * popcount(cube.home)
        + w.room[min(free_cells(tables, cube) + empty, ROOMS - 1)]
        + w.empty_column * empty
        + w.parked_rank * rank_sum(cube.cells)
        + w.parked_soon * popcount(cube.cells & both_of(parent_pairs(pairs_with_any(cube.waiting))))
        + w.grounded_rank * (KING * popcount(cube.grounded) - rank_sum(cube.grounded))
        + w.settled * settled_pairs(tables, cube.ways)
    )


cdef inline int novelty_cost(CubeRanker* self, const Cube* cube, bint nothing_new) noexcept nogil:
    """Count a cube as seen, and return what it costs for being like those before it."""
    cdef const CubeWeights* w = self.weights
    cdef uint64_t salt = (~cube.home * 0xD6E8FEB86659FD93ULL) >> 7
    return (
        w.nothing_new * nothing_new
        + w.same_stratum * visit(self, cube.dealt ^ salt)
        + w.same_dealt * visit(self, cube.dealt)
        + w.same_ground * visit(self, cube.grounded - salt)
    )
