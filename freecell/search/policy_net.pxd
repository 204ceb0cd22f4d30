# The network that orders a greedy search's moves. As in NNUE (Nasu, 2018), its inputs are a few features
# with a row of weights for each value, so its one hidden layer is a sum of rows, in one vector register.
# Half of the hidden units raise a move's cost and half lower it, so there are no output weights.

from libc.stdint cimport int8_t
from platform.vectors cimport LANES, add_rows, rectified_balance


# The first row of each feature. features.pxd finds their values.
cdef enum:
    TRAITS = 64
    # Of a position:
    ROOM = 0                                 # The free cells and the empty columns.
    BURIED = ROOM + 36                       # How many cards are buried.
    BLOCKED = BURIED + 26                    # How many of them lie right under a higher card.
    CELLS = BLOCKED + 32                     # How many parked cards are high, and how many soon go home.
    GROUNDED = CELLS + 32                    # How many columns are short, and how many start with a low run.
    # Of a move:
    STAGE = GROUNDED + 32                    # The one feature of a deferred stage.
    KIND = STAGE + 4                         # Its destination, its origin and its parks.
    ROOM_AFTER = KIND + 100                  # The room that it will probably leave.
    RANK = ROOM_AFTER + 36                   # Its card's, by destination.
    CARD_TRAITS = RANK + 65                  # Its card's, for a move home and for any other.
    UNDER_TRAITS = CARD_TRAITS + 2 * TRAITS  # Of the card that it exposes.
    SECOND_TRAITS = UNDER_TRAITS + TRAITS    # Of the card under that.
    SOURCE = SECOND_TRAITS + TRAITS          # The cards that it leaves: all, the waiting and the lower ones.
    TARGET = SOURCE + 64                     # The run's length; the lower and waiting cards that it covers.
    STUCK_RANK = TARGET + 64                 # Of the highest card that it parks for long.
    UNDER_RANK = STUCK_RANK + 16             # Of the card that it exposes; and whether it robs a twin.
    SEQUEL = UNDER_RANK + 32                 # The cards that could move soon after it.
    ROWS = SEQUEL + 48

cdef enum:
    COST_SCALE = 16  # A move that costs this much more is less likely to win by a factor of e.

# Training keeps the sums of rows within a byte. One that wraps round only disturbs the order of moves.
cdef struct PolicyNet:
    int8_t rows[ROWS][LANES]


cdef inline int net_cost(
    const PolicyNet* net, const int8_t* position_sum, const size_t* rows, int count
) noexcept nogil:
    """The cost of a move with these rows. The rows of its position are summed once, for all of its moves."""
    cdef int8_t[LANES] hidden
    add_rows(position_sum, net.rows[0], rows, count, hidden)
    return rectified_balance(hidden)
