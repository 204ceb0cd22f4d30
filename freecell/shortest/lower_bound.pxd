# A lower bound on the detours that a position needs: the moves that take no card home.
#
# A card that makes no detour goes home before every card under it, and every card goes home before the
# higher ones of its suit. Each cycle of such waits needs a detour by one of the cards that lie in the way,
# so the fewest cards that break all cycles are a bound (Paul and Helmert, SoCS 2016). It has two parts.
#
# A card above a lower one of its own suit is doomed: it is a cycle by itself. The other cards are suspects.
# The fewest suspects that must move is the cost of the same game with unlimited cells, in which the only
# choice is which suit to dig for next. Playing that game covers the cycles through any number of suits.
#
# - `cycle_bound` plays it with the suspects that still lie as dealt. A set of cards is then its whole
#   state, so its answers can be cached.
# - `within_full_bound` adds the suspects that have been built on other cards. It is sharper and much slower.
#
# Where a run moves as one, it is runs that are doomed or counted. The first detour by any card of a run is
# headed by a card of that run, so no two runs share a move. Leaving out a wait can only lower the bound,
# and those within a run are left out, except by `within_full_bound` for the top runs.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset
from platform.bits cimport lsb, lsb_index, popcount
from game.cards cimport CLUBS, DECK, DECK_SIZE, Cards, card_bit
from game.position cimport BASES, BaseTable, Column, Position, base_of, column_holding, head_card, head_of
from game.position cimport run_of
from game.rules cimport MAX_COLUMNS, Rules


cdef enum:
    EXACT = 128  # In the cache, marks a count that is more than a lower bound.

# What lies under a run, by the run's base.
cdef struct Pile:
    Cards cards
    Cards dooms      # The cards that are doomed if they lie on it.
    Cards dealt_run  # The run that lay on it at the start.
    int doomed       # How many of its own cards, or runs, are doomed.

cdef struct LowerBound:
    Pile piles[BASES]
    Cards above[64]  # For each card, those that it waited for at the start.
    uint8_t column_of[64]
    Cards suspects   # Those that were suspects at the start.
    Cards counted    # The cards that cost a move: all of them, or the head of each run.
    bint by_length
    # Each word is a set of suspects above a byte with its count. The whole set is compared.
    uint64_t* cache
    int cache_bits

# A position, as far as the bound sees it.
cdef struct BoundTerms:
    int doomed
    Cards suspects

# The top runs of one position, which hold the suspects that have moved.
cdef struct TopRuns:
    Cards runs[MAX_COLUMNS]  # Without what is doomed.
    uint8_t column_of[64]
    Cards moved
    Cards counted
    Cards carried            # All the cards if runs move as one, and otherwise none.


cdef inline Cards higher_in_suit(Cards cards) noexcept nogil:
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) << 4


cdef inline void init_bound_column(
    LowerBound* bound, const BaseTable* bases, int index, Column column, Cards above
) noexcept nogil:
    """Fill in the tables for a column, over which lay the cards `above`."""
    cdef Cards run = run_of(column), cards = run, doomed
    cdef Column below = bases.uncovered[base_of(column)]
    cdef Pile* pile = &bound.piles[base_of(column)]
    cdef const Pile* deeper = &bound.piles[base_of(below)]
    if below:
        init_bound_column(bound, bases, index, below, above | run)
        pile.cards = deeper.cards | run_of(below)
        pile.dooms = higher_in_suit(pile.cards)
        pile.dealt_run = run
        doomed = run_of(below) & deeper.dooms
        pile.doomed = deeper.doomed + (<int>(doomed != 0) if bound.by_length else popcount(doomed))
    doomed = run & pile.dooms
    bound.suspects |= 0 if bound.by_length and doomed else run ^ doomed
    bound.counted |= card_bit(head_of(column)) if bound.by_length else run
    while cards:
        bound.above[lsb_index(cards)] = above if bound.by_length else above | (run ^ cards)
        bound.column_of[lsb_index(cards)] = index
        cards &= cards - 1


cdef inline void init_bound(
    Rules rules, LowerBound* bound, const BaseTable* bases, const Position* start
) noexcept nogil:
    """Prepare for the positions that can follow `start`. The caller has set the cache and `by_length`."""
    cdef int i
    memset(bound.cache, 0, sizeof(uint64_t) << bound.cache_bits)
    memset(bound.above, 0, sizeof(bound.above))
    memset(bound.column_of, 0, sizeof(bound.column_of))
    bound.piles[0] = Pile(0, 0, 0, 0)
    bound.suspects = bound.counted = 0
    for i in range(rules.columns):
        if start.columns[i]:
            init_bound_column(bound, bases, i, start.columns[i], 0)


cdef inline BoundTerms bound_terms(
    Rules rules, const LowerBound* bound, const Position* position
) noexcept nogil:
    cdef const Pile* pile
    cdef Cards as_dealt = 0, doomed
    cdef int i, count = 0
    for i in range(rules.columns):
        pile = &bound.piles[base_of(position.columns[i])]
        doomed = run_of(position.columns[i]) & pile.dooms
        if bound.by_length:
            count += pile.doomed + (doomed != 0)
            as_dealt |= pile.cards | position.columns[i] & pile.dealt_run & -<Cards>(doomed == 0)
        else:
            count += pile.doomed + popcount(doomed)
            as_dealt |= pile.cards | position.columns[i] & pile.dealt_run
    return BoundTerms(count, as_dealt & bound.suspects)


cdef inline Cards in_the_way(
    const LowerBound* bound, const TopRuns* tops, Cards cards, int suit
) noexcept nogil:
    """Those of the cards that must move before their lowest of a suit can go home. `tops` may be NULL."""
    cdef int card = lsb_index(cards & CLUBS << suit | card_bit(DECK_SIZE))
    if tops == NULL:
        return bound.above[card] & cards
    cdef Cards run = tops.runs[tops.column_of[card]] & cards
    cdef Cards buried = bound.above[card] & cards & ~tops.moved | run, within = run & (card_bit(card) - 1)
    # Where runs move as one, freeing a card from its own run costs that run's move, and frees all of it.
    within |= run & tops.carried & -<Cards>(within != 0)
    return within if run >> card & 1 else buried if card < DECK_SIZE else 0


cdef inline Cards drained(const LowerBound* bound, const TopRuns* tops, Cards cards) noexcept nogil:
    """The cards that are left when all that wait for nothing have gone home."""
    cdef Cards ready = 1
    cdef int suit
    while ready:
        ready = 0
        for suit in range(4):
            ready |= lsb(cards & CLUBS << suit) & -<Cards>(in_the_way(bound, tops, cards, suit) == 0)
        cards ^= ready
    return cards


cdef inline int cycle_bound(LowerBound* bound, Cards suspects, int most) noexcept nogil:
    """How many suspects must make a detour. An answer above `most` is only a lower bound."""
    cdef uint64_t* slot = bound.cache + (suspects * 0x9E3779B97F4A7C15ULL >> (64 - bound.cache_bits))
    cdef int count = slot[0] & (EXACT - 1)
    if slot[0] >> 8 == suspects and (slot[0] & EXACT or count > most):
        return count
    count = break_cycles(bound, suspects, most)
    slot[0] = suspects << 8 | count | (EXACT if count <= most else 0)
    return count


cdef inline int break_cycles(LowerBound* bound, Cards suspects, int most) noexcept nogil:
    cdef Cards left = drained(bound, NULL, suspects), cover
    if left != suspects:
        return cycle_bound(bound, left, most)
    cdef int suit, count, best = DECK_SIZE if suspects else 0
    for suit in range(4):
        cover = in_the_way(bound, NULL, suspects, suit)
        if cover:
            count = popcount(cover & bound.counted)
            if count <= min(most, best - 1):
                count += cycle_bound(bound, suspects ^ cover, min(most, best - 1) - count)
            best = min(best, count)
    return best


cdef inline int detour_bound(
    Rules rules, LowerBound* bound, const Position* position, int most
) noexcept nogil:
    """The bound of `cycle_bound`. It may be understated if it is above `most`, but then stays above it."""
    cdef BoundTerms terms = bound_terms(rules, bound, position)
    if terms.doomed > most:
        return terms.doomed
    return terms.doomed + cycle_bound(bound, terms.suspects, most - terms.doomed)


cdef inline bint clears(LowerBound* bound, const TopRuns* tops, Cards cards, int most) noexcept nogil:
    """Whether `most` detours can clear these suspects. `cycle_bound` prunes the search and ends it."""
    cdef int count = cycle_bound(bound, cards & ~tops.moved, most), suit
    if count > most or count + popcount(cards & tops.moved) <= most:
        return count <= most
    cdef Cards left = drained(bound, tops, cards), cover
    if not left & tops.moved:
        return True
    for suit in range(4):
        cover = in_the_way(bound, tops, left, suit)
        count = popcount(cover & tops.counted)
        if cover and count <= most and clears(bound, tops, left ^ cover, most - count):
            return True
    return False


cdef inline bint within_full_bound(
    Rules rules, LowerBound* bound, const Position* position, int most
) noexcept nogil:
    """Whether the bound allows a win within `most` detours, with the cycles through moved cards too."""
    cdef BoundTerms terms = bound_terms(rules, bound, position)
    cdef TopRuns tops
    cdef Cards run, doomed, cards
    cdef int i
    tops.moved, tops.counted = 0, bound.counted & terms.suspects
    tops.carried = DECK if bound.by_length else 0
    memcpy(tops.column_of, bound.column_of, sizeof(tops.column_of))
    for i in range(rules.columns):
        run = run_of(position.columns[i])
        doomed = run & bound.piles[base_of(position.columns[i])].dooms
        run &= ~doomed & ~(tops.carried & -<Cards>(doomed != 0))
        tops.runs[i] = run
        tops.moved |= run & ~terms.suspects
        tops.counted |= head_card(run) | run & ~tops.carried
    cards = tops.moved
    while cards:
        tops.column_of[lsb_index(cards)] = column_holding(rules, position, lsb(cards))
        cards &= cards - 1
    return clears(bound, &tops, terms.suspects | tops.moved, most - terms.doomed)
