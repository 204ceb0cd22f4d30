# The verifier replays a solution under the plain rules, card by card. It shares neither the position nor
# the move code with the searches, so that a fault of theirs cannot hide here too.
#
# Every place is a pile of cards. Conditions are joined with & and |, since no processor can predict the
# kind of the next move.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset
from game.cards cimport DECK_SIZE, KING, NO_CARD, is_red, rank_of, suit_of
from game.notation cimport FIRST_CELL, FIRST_SPARE, HOME, MoveCode, is_column, is_spare, source_of
from game.notation cimport stated_count, target_of
from game.rules cimport MAX_SPARES, Rules
from game.setup cimport Setup
from game.supermoves cimport single_moves


cdef enum:
    PILES = 32  # One for each place that a move could name, real or not.

cdef struct Piles:
    uint8_t cards[PILES][DECK_SIZE + 2]  # From index 1, after NO_CARD; so cards[p][heights[p]] is the top.
    int heights[PILES]
    int home[4]


cdef inline void put(Piles* piles, int place, int card) noexcept nogil:
    piles.heights[place] += 1
    piles.cards[place][piles.heights[place]] = card


cdef inline int top(const Piles* piles, int place) noexcept nogil:
    return piles.cards[place][piles.heights[place]]


cdef inline void pile_up(Rules rules, const Setup* setup, Piles* piles) noexcept nogil:
    cdef int i
    memset(piles.heights, 0, sizeof(piles.heights))
    for i in range(PILES):
        piles.cards[i][0] = NO_CARD
    for i in range(rules.columns):
        memcpy(&piles.cards[i][1], setup.columns[i], DECK_SIZE)
        piles.heights[i] = setup.heights[i]
    for i in range(rules.cells):
        if setup.cells[i] != NO_CARD:
            put(piles, FIRST_CELL + i, setup.cells[i])
    for i in range(rules.spares):
        if setup.spares[i] != NO_CARD:
            put(piles, FIRST_SPARE + i, setup.spares[i])
    for i in range(4):
        piles.home[i] = setup.home[i]


cdef inline bint builds_on(Rules rules, int card, int parent) noexcept nogil:
    cdef bint suited = suit_of(card) == suit_of(parent) if rules.by_suit else is_red(card) != is_red(parent)
    return suited & (rank_of(card) + 1 == rank_of(parent))


cdef inline bint column_takes(Rules rules, int exposed, int card) noexcept nogil:
    cdef bint may_start = (rank_of(card) == KING) | (rules.kings_only == 0)
    return builds_on(rules, card, exposed) | (exposed == NO_CARD) & may_start


cdef inline int replay_card(Rules rules, Piles* piles, int source, int target) noexcept nogil:
    """Move one card. Return 1, or 0 if that is illegal."""
    cdef int card = top(piles, source), onto = top(piles, target)
    cdef bint to_cell = (target >= FIRST_CELL) & (target < FIRST_CELL + rules.cells)
    cdef bint taken = (
        (target < rules.columns) & column_takes(rules, onto, card)
        | to_cell & (onto == NO_CARD)
        | (target == HOME) & (piles.home[suit_of(card)] == rank_of(card))
    )
    if not (taken & (card != NO_CARD) & (source != HOME) & (source != target)):
        return 0
    piles.heights[source] -= 1
    put(piles, target, card)
    piles.home[suit_of(card)] += target == HOME
    return 1


cdef inline int replay_run(Rules rules, Piles* piles, int source, int target, int count) noexcept nogil:
    """Move several cards between columns. Return the single-card moves that takes, or 0 if it is illegal."""
    cdef int i, cells = 0, columns = 0
    if max(source, target) >= rules.columns or source == target or count > piles.heights[source]:
        return 0
    piles.heights[source] -= count
    for i in range(piles.heights[source] + 1, piles.heights[source] + 1 + count):
        if not column_takes(rules, top(piles, target), piles.cards[source][i]):
            return 0
        put(piles, target, piles.cards[source][i])
    if rules.unlimited_runs:
        return 1
    for i in range(rules.cells):
        cells += piles.heights[FIRST_CELL + i] == 0
    if not rules.kings_only:
        for i in range(rules.columns):
            columns += (piles.heights[i] == 0) & (i != source)
    return single_moves(count, cells, columns) if count <= (cells + 1) << columns else 0


cdef inline int replay_move(Rules rules, Piles* piles, MoveCode move) noexcept nogil:
    """Make a move. Return the single-card moves that it takes, or 0 if it is illegal."""
    cdef int source = source_of(move), target = target_of(move), count = stated_count(move)
    cdef int gap = rank_of(top(piles, target)) - rank_of(top(piles, source))
    if (count > 1) | is_column(source) & is_column(target) & (piles.heights[target] > 0) & (gap > 1):
        return replay_run(rules, piles, source, target, count or gap)
    return replay_card(rules, piles, source, target)


cdef inline int replay(Rules rules, const Setup* start, const MoveCode* moves, int count) noexcept nogil:
    """Return the single-card moves of a solution, or -1 unless every move is legal and the game is won."""
    cdef Piles piles
    cdef int i, cost, source, spares = 0
    pile_up(rules, start, &piles)
    for i in range(MAX_SPARES):
        spares += piles.heights[FIRST_SPARE + i]
    if count < spares:
        return -1
    for i in range(spares):
        source = source_of(moves[i])
        if not (is_spare(source) and piles.heights[source]) or stated_count(moves[i]):
            return -1
        if target_of(moves[i]) >= rules.columns:
            return -1
        put(&piles, target_of(moves[i]), top(&piles, source))
        piles.heights[source] = 0
    cdef int total = spares
    for i in range(spares, count):
        cost = replay_move(rules, &piles, moves[i])
        if not cost:
            return -1
        total += cost
    return total if piles.home[0] + piles.home[1] + piles.home[2] + piles.home[3] == DECK_SIZE else -1
