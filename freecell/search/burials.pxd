# What the greedy searches look up about the cards that lie as dealt. It holds for a starting position, and
# for all that follow it.

from libc.stdint cimport uint8_t
from platform.assertions cimport check
from platform.bits cimport lsb_index, popcount
from game.cards cimport DECK_SIZE, NO_CARD, Cards, card_bit, first_card, up_to
from game.position cimport Column, base_of, head_card, run_of
from game.rules cimport MAX_COLUMNS, MAX_RUN, Rules, children, parents
from game.state cimport GameState
from search.position_index cimport PositionIndex, index_state


cdef enum:
    LIKELY_PARKS = 4  # The most that a move of a greedy search may park.

cdef struct Burials:
    PositionIndex index       # Of the starting position.
    Cards piles[MAX_COLUMNS]  # The buried cards of each column.
    Cards built_on            # Those that lie right under a card of their own run.
    Cards blocked             # Those that lie right under a card that sorts after them.
    Cards from_top[64]        # A buried card, with the buried cards that lie on it.
    Cards run_from[64]        # A buried card, with those of its own run that lie on it.
    Cards children[64]        # Of each card; none for NO_CARD.
    Cards parents[64]
    uint8_t under[64]         # The card that a buried card lies on, or NO_CARD.
    # layers[i][MAX_RUN + d] is the buried runs of column i that have at most d buried cards on them.
    Cards layers[MAX_COLUMNS][MAX_RUN + DECK_SIZE + LIKELY_PARKS + 1]
    int ground[MAX_COLUMNS]   # The layer that the table would have.


cdef inline Cards buried_under(const Burials* self, int card, int column) noexcept nogil:
    """The cards under a buried card."""
    return self.piles[column] ^ self.from_top[card]


cdef inline const Cards* layers_from_top(const Burials* self, int column, int height) noexcept nogil:
    """Item d is the runs, buried at the start, that have at most d cards on them in a column this high."""
    check(0 <= height <= self.ground[column])
    return &self.layers[column][self.ground[column] - height]


cdef inline void bury_card(Burials* self, size_t card, size_t over, int place, Cards from_top) noexcept nogil:
    self.under[over], self.index.places[card], self.from_top[card] = card, place, from_top


cdef inline void bury_column(Burials* self, const GameState* start, int place) noexcept nogil:
    """Walk down from the top run. Most buried runs are a single card."""
    cdef Column column = start.position.columns[place]
    cdef Cards* layer = &self.layers[place][<int>MAX_RUN]
    cdef Cards top, rest, pile = 0, blocked = 0
    cdef size_t card, over = first_card(head_card(column))
    cdef int i
    while base_of(column):
        card, column = base_of(column) - 1, start.bases.uncovered[base_of(column)]
        top = card_bit(card)
        blocked |= top & up_to(over)
        bury_card(self, card, over, place, pile | top)
        pile |= run_of(column)
        self.run_from[card], layer[0] = top, pile
        over, layer, rest = card, layer + 1, run_of(column) ^ top
        while rest:
            card = lsb_index(rest)
            rest ^= card_bit(card)
            bury_card(self, card, over, place, pile ^ rest)
            self.run_from[card], layer[0] = run_of(column) ^ rest, pile
            self.index.stacked |= card_bit(over)
            self.built_on |= card_bit(card)
            over, layer = card, layer + 1
    for i in range(LIKELY_PARKS + 1):
        layer[i] = pile
    self.under[over], self.piles[place], self.ground[place] = NO_CARD, pile, MAX_RUN + popcount(pile)
    self.blocked |= blocked
    self.index.buried |= pile
    self.index.grounded |= card_bit(over)


cdef inline void init_burials(Rules rules, Burials* self, const GameState* start) noexcept nogil:
    """The struct must have started as all zeros."""
    cdef int i
    index_state(rules, start, &self.index)
    self.built_on, self.blocked, self.under[NO_CARD] = 0, 0, NO_CARD
    if self.children[4] != children(rules, card_bit(4)):  # Otherwise the last deal built the same way.
        for i in range(DECK_SIZE):
            self.children[i], self.parents[i] = children(rules, card_bit(i)), parents(rules, card_bit(i))
    for i in range(rules.columns):
        bury_column(self, start, i)
