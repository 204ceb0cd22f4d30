# The evaluation of a batch's game: a weighted sum of features. Lower is nearer to a win.
#
# The searches evaluate many positions of one deal, and first tabulate its buried cards. Here each game is
# evaluated once, so all comes from the bytes of its state, a vector at a time.

from libc.stdint cimport int8_t
from libc.string cimport memcpy, memset
from platform.bits cimport popcount
from platform.lanes cimport lanes_below
from game.autoplay cimport safe_cards
from game.cards cimport CLUBS, DECK, DECK_SIZE, KING, Cards, first_card, up_to
from game.position cimport Position, free_cells, next_home
from game.rules cimport Rules, children
from simulation.compact_state cimport COLUMN_PLACES, CompactState, broken_cards, top_runs
from simulation.observation cimport PADDED_DECK, Observation


cdef enum:
    ROOMS = 6

# What each feature costs. A break is a card that lies on one which is not its parent.
cdef struct StaticWeights:
    int card_out             # For each card that is not home.
    int breaks
    int break_rank           # For each rank of a break.
    int break_over_own_suit  # For each break that lies over a lower card of its suit.
    int run_over_lower       # For each card of a top run that has a lower rank buried under it.
    int over_lowest          # For each card over the lowest one that is buried in its column.
    int over_safe            # For each card over one that safe autoplay waits for,
    int over_next            # over another that is next to go home,
    int over_second          # or over one that is second next.
    int grounded_rank        # For each rank that a top run on the table is short of starting with a king.
    int movable_break        # For each break in a top run that has a parent exposed.
    int empty_column
    int cell_rank            # For each rank of a parked card.
    int cell_soon            # For each parked card that is next, or second next, to go home.
    int room[ROOMS]          # By the free cells plus the empty columns.


cdef inline int rank_sum(Cards cards) noexcept nogil:
    """The sum of the cards' ranks, one binary digit at a time."""
    return (
        popcount(cards & 0x0F0F0F0F0F0F0ULL)
        + 2 * popcount(cards & 0x0FF00FF00FF00ULL)
        + 4 * popcount(cards & 0xF0000FFFF0000ULL)
        + 8 * popcount(cards & 0xFFFFF00000000ULL)
    )


cdef inline Cards cards_over_own_suit(const Observation* seen) noexcept nogil:
    """Compare each card with those 1 to 12 ranks lower. The margin stands for ranks below the ace."""
    cdef int8_t[2 * PADDED_DECK] place, under
    cdef int8_t[PADDED_DECK] is_clear
    cdef int ranks, card, lower
    memset(place, -1, PADDED_DECK)
    memset(under, 0, PADDED_DECK)
    memcpy(&place[PADDED_DECK], seen.place, PADDED_DECK)
    memcpy(&under[PADDED_DECK], seen.under, PADDED_DECK)
    memset(is_clear, 1, PADDED_DECK)
    for ranks in range(1, KING + 1):
        for card in range(PADDED_DECK):
            lower = PADDED_DECK + card - 4 * ranks
            is_clear[card] &= ~((seen.place[card] == place[lower]) & (seen.under[card] > under[lower]))
    return lanes_below(is_clear, 1)


cdef inline Cards higher_ranks(int card) noexcept nogil:
    """The cards that outrank one; none for NO_CARD."""
    return ~up_to(card | 3)


cdef inline int cards_over(const Observation* seen, Cards cards) noexcept nogil:
    """How many lie over each of some cards, of which no two have the same suit."""
    cdef int suit, total = 0
    for suit in range(4):
        total += seen.over[first_card(cards & (CLUBS << suit))]
    return total


cdef inline int static_cost(
    Rules rules, const StaticWeights* w, const CompactState* state, Cards over_own_suit
) noexcept nogil:
    """`over_own_suit` may be that of an earlier position, since only breaks count and they have not moved."""
    cdef const Position* position = &state.position
    cdef const Observation* seen = &state.seen
    cdef Cards over_lower = 0, to_the_left = 0, so_far, buried
    cdef int i, over_lowest = 0
    for i in range(rules.columns):
        so_far = lanes_below(seen.place, i + 1)
        buried = so_far & ~to_the_left & ~position.columns[i]
        over_lower |= position.columns[i] & higher_ranks(first_card(buried))
        over_lowest += seen.over[first_card(buried)]
        to_the_left = so_far
    cdef Cards in_runs = top_runs(rules, position), breaks = broken_cards(state)
    cdef Cards exposed = in_runs & lanes_below(seen.over, 1), grounded = in_runs & lanes_below(seen.under, 1)
    cdef Cards waiting = next_home(position.home), second = (waiting << 4) & DECK
    cdef Cards safe = safe_cards(rules, position.home)
    cdef int empty = popcount(state.vacant & COLUMN_PLACES)
    return (
        w.card_out * (DECK_SIZE - popcount(position.home))
        + w.breaks * popcount(breaks)
        + w.break_rank * rank_sum(breaks)
        + w.break_over_own_suit * popcount(over_own_suit & breaks)
        + w.run_over_lower * popcount(over_lower & DECK)
        + w.over_lowest * over_lowest
        + w.over_safe * cards_over(seen, safe)
        + w.over_next * cards_over(seen, waiting & ~safe)
        + w.over_second * cards_over(seen, second)
        + w.grounded_rank * (KING * popcount(grounded) - rank_sum(grounded))
        + w.movable_break * popcount(breaks & in_runs & children(rules, exposed))
        + w.empty_column * empty
        + w.cell_rank * rank_sum(position.cells)
        + w.cell_soon * popcount(position.cells & (waiting | second))
        + w.room[min(free_cells(rules, position) + empty, ROOMS - 1)]
    )
