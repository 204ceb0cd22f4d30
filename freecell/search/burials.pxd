# What the greedy searches look up about the cards that lie as dealt. It holds for a starting position, and
# for all that follow it. One pass builds it, since most deals are won before deal_tables.pxd would pay.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy
from platform.bits cimport lsb, lsb_index, popcount
from game.cards cimport DECK_SIZE, NO_CARD, Cards, card_bit, first_card
from game.position cimport Column, Position, base_of, head_card, run_of
from game.rules cimport MAX_COLUMNS, Rules, children, parents
from game.state cimport GameState
from search.position_index cimport PositionIndex, index_state


cdef enum:
    LIKELY_PARKS = 4  # The most that a move of a greedy search may park.
    MARGIN = 16       # No top run is so long.

cdef struct Burials:
    PositionIndex index        # Of the starting position.
    Cards piles[MAX_COLUMNS]   # The buried cards of each column.
    Cards run_tops             # Those that end their runs.
    Cards above[64]            # The buried cards on a buried card.
    Cards above_run[64]        # Those of them that are not of its own run.
    Cards children[64]         # Of each card; none for NO_CARD.
    Cards parents[64]
    uint8_t under[64]          # The card that a buried card or a head lies on, or NO_CARD.
    # layers[i][MARGIN + d] is the buried runs of column i that have at most d buried cards on them.
    Cards layers[MAX_COLUMNS][MARGIN + DECK_SIZE + LIKELY_PARKS + 1]


cdef inline void bury_column(Burials* self, const GameState* start, int place) noexcept nogil:
    cdef Column column = start.position.columns[place]
    cdef Cards* layer = &self.layers[place][<int>MARGIN]
    cdef Cards run, above_run, pile = 0
    cdef int i, card, over = first_card(head_card(column))
    while base_of(column):
        column = start.bases.uncovered[base_of(column)]
        run, above_run = run_of(column), pile
        self.run_tops |= lsb(run)
        while True:
            card = lsb_index(run)
            self.under[over], self.index.places[card] = card, place
            self.above[card], self.above_run[card] = pile, above_run
            layer[0] = above_run | run_of(column)
            pile, run, over, layer = pile | lsb(run), run & (run - 1), card, layer + 1
            if not run:
                break
            self.index.stacked |= card_bit(card)
    for i in range(LIKELY_PARKS + 1):
        layer[i] = pile
    self.under[over], self.piles[place] = NO_CARD, pile
    self.index.buried |= pile
    self.index.grounded |= card_bit(over)


cdef inline void init_burials(Rules rules, Burials* self, const GameState* start) noexcept nogil:
    """The struct must have started as all zeros."""
    cdef int i
    index_state(rules, start, &self.index)
    self.run_tops, self.under[NO_CARD] = 0, NO_CARD
    if self.children[4] != children(rules, card_bit(4)):  # Or else the last deal left them right.
        for i in range(DECK_SIZE):
            self.children[i], self.parents[i] = children(rules, card_bit(i)), parents(rules, card_bit(i))
    for i in range(rules.columns):
        bury_column(self, start, i)


cdef inline void find_near(
    Rules rules, const Burials* self, const Position* position, Cards buried, Cards* near
) noexcept nogil:
    """For each depth up to LIKELY_PARKS, find the buried runs with at most that many cards on them."""
    cdef Cards[LIKELY_PARKS] found = [0, 0, 0, 0]
    cdef const Cards* layer
    cdef int i, depth
    for i in range(rules.columns):
        layer = &self.layers[i][<int>MARGIN] + popcount(self.piles[i] & ~buried)
        layer -= popcount(run_of(position.columns[i]))
        for depth in range(LIKELY_PARKS):
            found[depth] |= layer[depth + 1]
    near[0] = 0
    for depth in range(LIKELY_PARKS):
        near[depth + 1] = found[depth] & buried
