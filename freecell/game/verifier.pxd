# The verifier replays a solution under the plain rules, card by card. It shares neither the position nor
# the move code with the searches, so that a fault of theirs cannot hide here too.
#
# Every place is a pile of cards, and knows which cards it would take. So one test serves every move of a
# single card, which is as well, since no processor can predict the kind of the next move.

from libc.stdint cimport UINT64_MAX, uint32_t, uint64_t
from game.cards cimport ACES, DECK, DECK_SIZE, KINGS, NO_CARD, Cards, card_bit, rank_of, suit_of
from game.notation cimport FIRST_CELL, FIRST_SPARE, HOME, MoveCode, source_of, stated_count
from game.notation cimport target_of
from game.rules cimport Rules
from game.setup cimport Setup
from game.supermoves cimport single_moves


# A pile as one word: its top card in the low byte, and above that the set of cards that it takes.
ctypedef uint64_t Pile

cdef enum:
    TOP_MASK = 255
    PLACE_CODES = 32  # All that a move could name. The places that do not exist take nothing.

cdef struct Piles:
    Pile at[PLACE_CODES]  # Home shows NO_CARD, since no card leaves it.
    Pile under[64]        # For each card, its pile as it was before the card came.
    Pile ending_in[64]    # For each card, a column with that card on top.
    # A card that comes to a place leaves its `ending_in` there under this mask, which is 0 for home.
    Pile kept[PLACE_CODES]
    Pile is_home[PLACE_CODES]  # All ones for home, and 0 for the other places.


cdef inline Pile make_pile(size_t top, Cards taken) noexcept nogil:
    return (taken << 8) | top


cdef inline size_t top_of(Pile pile) noexcept nogil:
    return pile & TOP_MASK


cdef inline bint takes(Pile pile, size_t card) noexcept nogil:
    return ((pile >> 8) >> card) & 1


cdef inline Cards builders_on(Rules rules, size_t card) noexcept nogil:
    """The cards one rank lower, in the same suit or else in the other colour."""
    cdef Cards by_suit_of_card = 0x8421 if rules.by_suit else 0x6996  # A hex digit for each suit.
    cdef Cards suits = (by_suit_of_card >> (4 * suit_of(card))) & 15
    return (suits << (4 * rank_of(card))) >> 4


cdef inline void put_on_column(Piles* piles, size_t column, size_t first, size_t last) noexcept nogil:
    """Put down the cards from `first` to `last`."""
    piles.under[first] = piles.at[column]
    piles.at[column] = piles.ending_in[last]


cdef inline void pile_up(Rules rules, const Setup* setup, Piles* piles) noexcept nogil:
    cdef Cards suits, next_home = 0
    cdef Pile pile
    cdef size_t i, height, card
    for i in range(PLACE_CODES):
        piles.at[i], piles.is_home[i] = make_pile(NO_CARD, 0), 0
    for i in range(4):
        piles.ending_in[i] = make_pile(i, 0)
        suits = builders_on(rules, 4 + i)
        for height in range(12):
            card = 4 * (height + 1) + i
            piles.ending_in[card] = make_pile(card, suits << (4 * height))
        next_home |= card_bit(4 * setup.home[i] + i)
    piles.at[<int>HOME] = make_pile(NO_CARD, next_home)
    piles.kept[<int>HOME], piles.is_home[<int>HOME] = 0, UINT64_MAX
    for i in range(rules.columns):
        pile = make_pile(NO_CARD, KINGS if rules.kings_only else DECK)
        for height in range(setup.heights[i]):
            card = setup.columns[i][height]
            piles.under[card], pile = pile, piles.ending_in[card]
        piles.at[i], piles.kept[i] = pile, UINT64_MAX
    for i in range(rules.cells):
        card = setup.cells[i]
        piles.under[card] = make_pile(NO_CARD, DECK)
        piles.at[FIRST_CELL + i] = make_pile(card, DECK if card == NO_CARD else 0)
        piles.kept[FIRST_CELL + i] = TOP_MASK


cdef inline int lay_spares(
    Rules rules, const Setup* setup, Piles* piles, const MoveCode* moves, int count
) noexcept nogil:
    """Make the first moves, which must lay all the spares. Return how many there are, or -1."""
    cdef int i, source, card, laid = 0
    cdef uint32_t left = 0  # A bit for the place of each spare.
    for i in range(rules.spares):
        if setup.spares[i] != NO_CARD:
            left |= 1U << (FIRST_SPARE + i)
    while left:
        if laid == count or stated_count(moves[laid]) or target_of(moves[laid]) >= rules.columns:
            return -1
        source = source_of(moves[laid])
        if not left & (1U << source):
            return -1
        card = setup.spares[source - FIRST_SPARE]
        put_on_column(piles, target_of(moves[laid]), card, card)
        left ^= 1U << source
        laid += 1
    return laid


cdef inline void replay_card(Piles* piles, size_t source, size_t target) noexcept nogil:
    """Move one card to a pile that takes it."""
    cdef size_t card = top_of(piles.at[source])
    cdef Pile before = piles.at[target]
    cdef Pile home = before ^ (make_pile(0, 0x11) << card)  # It takes the next of the suit instead.
    piles.at[source] = piles.under[card]
    piles.under[card] = before
    piles.at[target] = (piles.ending_in[card] & piles.kept[target]) | (home & piles.is_home[target])


cdef inline int count_empty(const Pile* piles, int count) noexcept nogil:
    cdef int i, empty = 0
    for i in range(count):
        empty += top_of(piles[i]) == NO_CARD
    return empty


cdef inline int run_cost(Rules rules, const Piles* piles, int count, bint to_empty) noexcept nogil:
    """The single-card moves that a run of `count` cards takes, or 0 if there is too little room."""
    if rules.unlimited_runs:
        return 1
    cdef int columns = 0, cells = count_empty(&piles.at[<int>FIRST_CELL], rules.cells)
    if count > cells + 1 and not rules.kings_only:
        columns = count_empty(piles.at, rules.columns) - to_empty
    return single_moves(count, cells, columns) if count <= ((cells + 1) << columns) else 0


cdef inline int replay_run(Rules rules, Piles* piles, size_t source, size_t target, int count) noexcept nogil:
    """Move several cards between columns. Return the single-card moves that takes, or 0 if it is illegal."""
    cdef size_t last = top_of(piles.at[source]), first = last, onto = top_of(piles.at[target])
    if not count and onto != NO_CARD:
        count = rank_of(onto) - rank_of(last)
    if count < 2 or max(source, target) >= rules.columns or source == target or last == NO_CARD:
        return 0
    for _ in range(count - 1):
        if top_of(piles.under[first]) == NO_CARD or not takes(piles.under[first], first):
            return 0
        first = top_of(piles.under[first])
    if not takes(piles.at[target], first):
        return 0
    cdef int cost = run_cost(rules, piles, count, onto == NO_CARD)
    piles.at[source] = piles.under[first]
    put_on_column(piles, target, first, last)
    return cost


cdef inline int replay(Rules rules, const Setup* start, const MoveCode* moves, int count) noexcept nogil:
    """Return the single-card moves of a solution, or -1 unless every move is legal and the game is won."""
    cdef Piles piles
    cdef size_t source, target
    cdef bint is_single
    cdef int i, cost, total = count
    pile_up(rules, start, &piles)
    cdef int laid = lay_spares(rules, start, &piles, moves, count)
    if laid < 0:
        return -1
    for i in range(laid, count):
        source, target = source_of(moves[i]), target_of(moves[i])
        is_single = stated_count(moves[i]) < 2
        if is_single & takes(piles.at[target], top_of(piles.at[source])):  # One branch, not two.
            replay_card(&piles, source, target)
            continue
        cost = replay_run(rules, &piles, source, target, stated_count(moves[i]))
        if not cost:
            return -1
        total += cost - 1
    return total if piles.at[<int>HOME] == make_pile(NO_CARD, ACES << DECK_SIZE) else -1
