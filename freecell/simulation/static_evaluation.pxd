# The evaluation of a batch's game: a weighted sum of features. Lower is nearer to a win.

from platform.bits cimport popcount
from platform.lanes cimport lanes_below
from game.cards cimport CLUBS, DECK_SIZE, KING, Cards, first_card
from game.position cimport Position, free_cells, next_home
from game.rules cimport Rules, children
from simulation.compact_state cimport COLUMN_PLACES, CompactState, broken_cards, top_runs
from simulation.observation cimport Observation


cdef enum:
    ROOMS = 6

# What each feature costs. A break is a card that lies on one which is not its parent.
cdef struct StaticWeights:
    int card_out       # For each card that is not home.
    int breaks
    int break_rank     # For each rank of a break.
    int movable_break  # For each break in a top run that has a parent exposed.
    int over_next      # For each card over one that is next to go home.
    int grounded_rank  # For each rank that a top run on the table is short of starting with a king.
    int empty_column
    int cell_rank      # For each rank of a parked card.
    int cell_soon      # For each parked card that is next, or second next, to go home.
    int room[ROOMS]    # By the free cells plus the empty columns.


cdef inline int rank_sum(Cards cards) noexcept nogil:
    """The sum of the cards' ranks, one binary digit at a time."""
    return (
        popcount(cards & 0x0F0F0F0F0F0F0ULL)
        + 2 * popcount(cards & 0x0FF00FF00FF00ULL)
        + 4 * popcount(cards & 0xF0000FFFF0000ULL)
        + 8 * popcount(cards & 0xFFFFF00000000ULL)
    )


cdef inline int cards_over(const Observation* seen, Cards cards) noexcept nogil:
    """How many lie over each of some cards, of which no two have the same suit."""
    cdef int suit, total = 0
    for suit in range(4):
        total += seen.over[first_card(cards & (CLUBS << suit))]
    return total


cdef inline int static_cost(Rules rules, const StaticWeights* w, const CompactState* state) noexcept nogil:
    cdef const Position* position = &state.position
    cdef const Observation* seen = &state.seen
    cdef Cards in_runs = top_runs(rules, position), breaks = broken_cards(state)
    cdef Cards exposed = in_runs & lanes_below(seen.over, 1), grounded = in_runs & lanes_below(seen.under, 1)
    cdef Cards waiting = next_home(position.home)
    cdef int empty = popcount(state.vacant & COLUMN_PLACES)
    return (
        w.card_out * (DECK_SIZE - popcount(position.home))
        + w.breaks * popcount(breaks)
        + w.break_rank * rank_sum(breaks)
        + w.movable_break * popcount(breaks & in_runs & children(rules, exposed))
        + w.over_next * cards_over(seen, waiting)
        + w.grounded_rank * (KING * popcount(grounded) - rank_sum(grounded))
        + w.empty_column * empty
        + w.cell_rank * rank_sum(position.cells)
        + w.cell_soon * popcount(position.cells & (waiting | (waiting << 4)))
        + w.room[min(free_cells(rules, position) + empty, ROOMS - 1)]
    )
