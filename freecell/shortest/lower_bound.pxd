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
# - full_bound.pxd adds the suspects that have been built on other cards.
#
# Where a run moves as one, it is runs that are doomed or counted. The first detour by any card of a run is
# headed by a card of that run, so no two runs share a move. Leaving out a wait can only lower the bound,
# and those within a run are left out, except by the full bound for the top runs.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset
from platform.assertions cimport check
from platform.bits cimport lsb_index, only_if, popcount
from game.cards cimport DECK_SIZE, Cards, card_bit
from game.position cimport BASES, BaseTable, Column, Position, base_of, head_of, run_of
from game.rules cimport Rules
from shortest.card_sets cimport higher_in_suit, lowest_card, of_suit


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
            as_dealt |= pile.cards | only_if(doomed == 0, position.columns[i] & pile.dealt_run)
        else:
            count += pile.doomed + popcount(doomed)
            as_dealt |= pile.cards | (position.columns[i] & pile.dealt_run)
    return BoundTerms(count, as_dealt & bound.suspects)


cdef inline int lowest_of(Cards cards, int suit) noexcept nogil:
    """The lowest of the cards in a suit, or DECK_SIZE."""
    return lowest_card(of_suit(cards, suit))


cdef inline Cards drained(const Cards* above, Cards cards, Cards* covers) noexcept nogil:
    """The cards that are left when all that wait for nothing have gone home.

    `covers` gets the cover of each suit: the cards that must move before its lowest can go home.
    """
    cdef Cards ready = 1
    cdef int suit, lowest
    while ready:
        ready = 0
        for suit in range(4):
            lowest = lowest_of(cards, suit)
            covers[suit] = above[lowest] & cards
            ready |= <Cards>(covers[suit] == 0) << lowest
        ready &= cards
        cards ^= ready
    return cards


cdef inline uint64_t* cache_slot(const LowerBound* bound, Cards suspects) noexcept nogil:
    return bound.cache + ((suspects * 0x9E3779B97F4A7C15ULL) >> (64 - bound.cache_bits))


cdef inline int cached_count(const LowerBound* bound, Cards suspects, int most) noexcept nogil:
    """The answer of `cycle_bound` if the cache has it, or else -1."""
    cdef uint64_t known = cache_slot(bound, suspects)[0]
    cdef int count = known & (EXACT - 1)
    cdef bint answers = (known & EXACT) != 0 or count > most
    return count if (known >> 8) == suspects and answers else -1


cdef inline int break_cycles(LowerBound* bound, Cards suspects, int most) noexcept nogil:
    """The search behind `cycle_bound`, which is kept apart so that its look at the cache is inlined."""
    cdef int suit, count, best = cached_count(bound, suspects, most)
    if best >= 0:
        return best
    cdef Cards[4] covers
    cdef Cards left = drained(bound.above, suspects, covers)
    if left != suspects:
        best = break_cycles(bound, left, most)
    else:
        best = DECK_SIZE if suspects else 0
        for suit in range(4):
            if covers[suit]:
                count = popcount(covers[suit] & bound.counted)
                if count <= min(most, best - 1):
                    left = suspects ^ covers[suit] ^ card_bit(lowest_of(suspects, suit))
                    count += break_cycles(bound, left, min(most, best - 1) - count)
                best = min(best, count)
    check(0 <= best < EXACT)
    cache_slot(bound, suspects)[0] = (suspects << 8) | best | (EXACT if best <= most else 0)
    return best


cdef inline int cycle_bound(LowerBound* bound, Cards suspects, int most) noexcept nogil:
    """How many suspects must make a detour. An answer above `most` is only a lower bound."""
    cdef int count = cached_count(bound, suspects, most)
    return count if count >= 0 else break_cycles(bound, suspects, most)


cdef inline int detour_bound(
    Rules rules, LowerBound* bound, const Position* position, int most
) noexcept nogil:
    """The bound of `cycle_bound`. It may be understated if it is above `most`, but then stays above it."""
    cdef BoundTerms terms = bound_terms(rules, bound, position)
    if terms.doomed > most:
        return terms.doomed
    return terms.doomed + cycle_bound(bound, terms.suspects, most - terms.doomed)
