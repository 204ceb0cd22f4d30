# The network that orders a greedy search's moves. As in NNUE (Nasu, 2018), its inputs are a few features
# with a row of weights for each value, so its one hidden layer is a sum of rows, in one vector register.
# The rows of a position are summed once, for all of its moves.

from libc.stdint cimport int8_t, int16_t
from platform.vectors cimport LANES, add_rows, rectified_dot


# The first row of each feature. features.pxd finds their values.
cdef enum:
    TRAITS = 32
    # Of a position:
    ROOM = 0                               # The free cells and the empty columns.
    BURIED = ROOM + 36                     # How many cards are buried.
    WAITING = BURIED + 26                  # How many that are next to go home are buried, and how many near.
    CELLS = WAITING + 25                   # How many parked cards are high, and how many soon to go home.
    GROUNDED = CELLS + 32                  # How many runs stand on the table, and how many of them are low.
    PROSPECTS = GROUNDED + 32              # How many buried cards within reach have somewhere to go.
    # Of a move:
    STAGE = PROSPECTS + 16                 # The one feature of a deferred stage.
    KIND = STAGE + 4                       # Its destination, its origin and its parks.
    ROOM_AFTER = KIND + 100                # The room that it will probably leave.
    RANK = ROOM_AFTER + 36                 # Its card's, by destination.
    CARD_TRAITS = RANK + 65
    UNDER_TRAITS = CARD_TRAITS + 2 * TRAITS  # Of the card that it exposes.
    SECOND_TRAITS = UNDER_TRAITS + TRAITS  # Of the card under that.
    SOURCE = SECOND_TRAITS + TRAITS        # How many cards it leaves, and whether any is urgent or lower.
    TARGET = SOURCE + 32                   # The run's length, and the urgent and lower cards that it covers.
    STUCK_TRAITS = TARGET + 64             # Of the lowest card that it parks for long.
    STUCK_RANK = STUCK_TRAITS + TRAITS     # Of the highest.
    ROWS = STUCK_RANK + 16

cdef enum:
    NET_WEIGHTS = (ROWS + 1) * LANES
    COST_SHIFT = 7  # Leaves costs in units of COST_SCALE.
    COST_SCALE = 8  # A move that costs this much more is less likely to win by a factor of e.

cdef struct PolicyNet:
    int16_t rows[ROWS][LANES]
    int16_t output[LANES]


cdef inline void load_net(PolicyNet* net, const int8_t* weights) noexcept nogil:
    """Each weight is a byte, so no sum of rows can overflow."""
    cdef int row, lane
    for lane in range(LANES):
        net.output[lane] = weights[ROWS * LANES + lane]
    for row in range(ROWS):
        for lane in range(LANES):
            net.rows[row][lane] = weights[row * LANES + lane]


cdef inline int net_cost(
    const PolicyNet* net, const int16_t* position_sum, const size_t* rows, int count
) noexcept nogil:
    cdef int16_t[LANES] hidden
    add_rows(position_sum, net.rows[0], rows, count, hidden)
    return rectified_dot(hidden, net.output) >> COST_SHIFT
