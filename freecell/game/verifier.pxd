# The verifier replays a solution under the plain rules, card by card. It shares neither the position nor
# the move code with the searches, so that a fault of theirs cannot hide here too.
#
# Every place is a pile of cards, and knows which cards it would take. So one test serves every move of a
# single card, which is as well, since no processor can predict the kind of the next move.

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset
from platform.bits cimport popcount
from game.cards cimport ACES, DECK, DECK_SIZE, KINGS, NO_CARD, Cards, card_bit, rank_of, suit_of
from game.notation cimport FIRST_CELL, FIRST_SPARE, HOME, MoveCode, source_of, stated_count
from game.notation cimport target_of
from game.rules cimport Rules
from game.setup cimport Setup
from game.supermoves cimport single_moves


cdef enum:
    PILES = 32  # One for each place that a move could name. Those that do not exist take nothing.

cdef struct Piles:
    Cards takes[PILES]
    Cards took[64]      # For each card, what its pile took before it came.
    uint8_t top[PILES]  # NO_CARD if the pile is empty, and for home, which no card leaves.
    uint8_t under[64]
    uint32_t filled     # A bit for each column and cell that has a card.


cdef inline Cards builders_on(Rules rules, size_t card) noexcept nogil:
    """The cards one rank lower, in the same suit or else in the other colour."""
    cdef Cards suits = 0x8421 if rules.by_suit else 0x6996  # A digit for each suit of the card.
    return (suits >> 4 * suit_of(card) & 15) << 4 * rank_of(card) >> 4


cdef inline void put(Piles* piles, size_t place, size_t first, size_t last, Cards takes) noexcept nogil:
    """Put the cards from `first` to `last` on a pile, which then takes `takes`."""
    piles.took[first], piles.under[first] = piles.takes[place], piles.top[place]
    piles.takes[place], piles.top[place] = takes, last
    piles.filled |= 1U << place


cdef inline void take(Piles* piles, size_t place, size_t first) noexcept nogil:
    """Take a card off its pile, with all that lie on it."""
    piles.filled ^= <uint32_t>(piles.under[first] == NO_CARD) << place
    piles.takes[place], piles.top[place] = piles.took[first], piles.under[first]


cdef inline void pile_up(Rules rules, const Setup* setup, Piles* piles) noexcept nogil:
    cdef size_t i, height, card
    memset(piles.takes, 0, sizeof(piles.takes))
    memset(piles.top, NO_CARD, sizeof(piles.top))
    piles.took[NO_CARD], piles.under[NO_CARD], piles.filled = 0, NO_CARD, 0
    for i in range(rules.columns):
        piles.takes[i] = KINGS if rules.kings_only else DECK
        for height in range(setup.heights[i]):
            card = setup.columns[i][height]
            put(piles, i, card, card, builders_on(rules, card))
    for i in range(rules.cells):
        piles.takes[FIRST_CELL + i] = DECK
        if setup.cells[i] != NO_CARD:
            put(piles, FIRST_CELL + i, setup.cells[i], setup.cells[i], 0)
    for i in range(4):
        piles.takes[<int>HOME] |= card_bit(4 * setup.home[i] + i)


cdef inline int lay_spares(
    Rules rules, const Setup* setup, Piles* piles, const MoveCode* moves, int count
) noexcept nogil:
    """Make the first moves, which must lay all the spares. Return how many there are, or -1."""
    cdef int i, source, card, laid = 0, left = 0
    for i in range(rules.spares):
        left |= (setup.spares[i] != NO_CARD) << FIRST_SPARE + i
    while left:
        if laid == count or stated_count(moves[laid]) or target_of(moves[laid]) >= rules.columns:
            return -1
        source = source_of(moves[laid])
        if not left >> source & 1:
            return -1
        card = setup.spares[source - FIRST_SPARE]
        put(piles, target_of(moves[laid]), card, card, builders_on(rules, card))
        left, laid = left ^ 1 << source, laid + 1
    return laid


cdef inline void replay_card(Rules rules, Piles* piles, size_t source, size_t target) noexcept nogil:
    """Move one card to a pile that takes it."""
    cdef size_t card = piles.top[source]
    cdef Cards in_column = builders_on(rules, card) & -<Cards>(target < FIRST_CELL)
    cdef Cards at_home = (piles.takes[<int>HOME] ^ <Cards>0x11 << card) & -<Cards>(target == HOME)
    take(piles, source, card)
    put(piles, target, card, card, in_column | at_home)
    piles.top[<int>HOME] = NO_CARD


cdef inline int replay_run(Rules rules, Piles* piles, size_t source, size_t target, int count) noexcept nogil:
    """Move several cards between columns. Return the single-card moves that takes, or 0 if it is illegal."""
    cdef size_t last = piles.top[source], first = last
    if not count and piles.top[target] != NO_CARD:
        count = rank_of(piles.top[target]) - rank_of(last)
    if count < 2 or max(source, target) >= rules.columns or source == target:
        return 0
    for _ in range(count - 1):
        if not piles.took[first] >> first & 1:
            return 0
        first = piles.under[first]
    if not piles.takes[target] >> first & 1:
        return 0
    cdef uint32_t empty = ~(piles.filled | 1U << target)
    cdef int cells = popcount(empty >> FIRST_CELL & (1U << rules.cells) - 1)
    cdef int columns = 0 if rules.kings_only else popcount(empty & (1U << rules.columns) - 1)
    take(piles, source, first)
    put(piles, target, first, last, builders_on(rules, last))
    if rules.unlimited_runs:
        return 1
    return single_moves(count, cells, columns) if count <= (cells + 1) << columns else 0


cdef inline int replay(Rules rules, const Setup* start, const MoveCode* moves, int count) noexcept nogil:
    """Return the single-card moves of a solution, or -1 unless every move is legal and the game is won."""
    cdef Piles piles
    cdef size_t source, target
    cdef int i, cost, total = count
    pile_up(rules, start, &piles)
    cdef int laid = lay_spares(rules, start, &piles, moves, count)
    if laid < 0:
        return -1
    for i in range(laid, count):
        source, target = source_of(moves[i]), target_of(moves[i])
        if stated_count(moves[i]) < 2 and piles.takes[target] >> piles.top[source] & 1:
            replay_card(rules, &piles, source, target)
            continue
        cost = replay_run(rules, &piles, source, target, stated_count(moves[i]))
        if not cost:
            return -1
        total += cost - 1
    return total if piles.takes[<int>HOME] == ACES << DECK_SIZE else -1
