# The heuristic evaluation of a position: a weighted sum of features. Lower is nearer to a win.

from platform.bits cimport lsb_index, popcount
from game.autoplay cimport safe_cards
from game.cards cimport CLUBS, DECK, KING, Cards, card_bit, first_card, rank_of, suit_of
from game.position cimport BASES, Column, Position, base_of, next_home
from game.rules cimport Rules, children
from search.deal_tables cimport DealTables, Location
from search.position_info cimport PositionInfo, init_info
from search.weights cimport ROOMS, EvalWeights


cdef extern from *:
    const Cards HIGH_CARDS "UINT64_C(0xFFFFF00000000)"

# The weights, and what follows from them and from one deal's tables.
cdef struct Evaluator:
    const EvalWeights* weights
    int pile_costs[BASES]  # Of the cards under a base, and of the head on it.
    Cards higher[BASES]    # The cards that outrank one under a base.


cdef inline int when(bint condition) noexcept nogil:
    """All ones if the condition holds, and 0 if not."""
    return -<int>condition


cdef inline int rank_sum(Cards cards) noexcept nogil:
    """The sum of the cards' ranks, one binary digit at a time."""
    return (
        popcount(cards & 0x0F0F0F0F0F0F0ULL)
        + 2 * popcount(cards & 0x0FF00FF00FF00ULL)
        + 4 * popcount(cards & 0xF0000FFFF0000ULL)
        + 8 * popcount(cards & HIGH_CARDS)
    )


cdef inline void init_evaluator(
    Rules rules, Evaluator* evaluator, const EvalWeights* weights, const DealTables* tables
) noexcept nogil:
    cdef Cards pile, higher
    cdef int place, height, cost, under, card, added
    evaluator.weights = weights
    evaluator.pile_costs[0] = evaluator.higher[0] = 0
    for place in range(rules.columns):
        cost = 0
        for height in range(1, tables.dealt_count[place]):
            under, card = tables.dealt[place][height - 1], tables.dealt[place][height]
            pile = tables.piles[under + 1]
            higher = DECK << 4 * (rank_of(lsb_index(pile)) + 1) & DECK
            added = (
                weights.head
                + weights.head_rank * rank_of(card)
                + weights.head_over_lower * <int>(higher >> card & 1)
                + weights.head_over_own_suit * (pile & CLUBS << suit_of(card) & (card_bit(card) - 1) != 0)
            )
            cost += added & when(tables.children[under] & card_bit(card) == 0)
            evaluator.pile_costs[under + 1], evaluator.higher[under + 1] = cost, higher


cdef inline int position_cost(
    Rules rules, const Evaluator* evaluator, const DealTables* tables, const Position* position
) noexcept nogil:
    cdef const EvalWeights* w = evaluator.weights
    cdef Cards over_lower = 0, waiting = next_home(position.home), safe = safe_cards(rules, position.home)
    cdef Cards awaited
    cdef PositionInfo info
    cdef Column column
    cdef Location location
    cdef int i, weight, total = 0
    init_info(rules, tables, position, &info)
    for i in range(rules.columns):
        column = position.columns[i]
        total += evaluator.pile_costs[base_of(column)]
        over_lower |= column & evaluator.higher[base_of(column)]
    for i in range(4):
        awaited = waiting & info.buried & CLUBS << i
        location = tables.locations[first_card(awaited)]
        weight = (w.over_safe if awaited & safe else w.over_next) & when(awaited != 0)
        total += weight * (info.heights[location.place] - location.height)
    return (
        total
        + w.over_lower * popcount(over_lower)
        + w.grounded_rank * (KING * popcount(info.grounded) - rank_sum(info.grounded))
        + w.per_card_out * popcount(DECK ^ position.home)
        + w.room[min(info.free + info.empty, ROOMS - 1)]
        + w.empty_column * info.empty
        + w.cell_high * popcount(position.cells & HIGH_CARDS)
        + w.movable_head * popcount(info.heads & ~info.grounded & children(rules, info.exposed))
        + w.cell_soon * popcount(position.cells & (waiting | waiting << 4))
    )
