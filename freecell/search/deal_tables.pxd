# Lookup tables of the buried cards. They are built once for a starting position, and hold for all that
# follow it, provided that a column with buried cards keeps its index.

from libc.stdint cimport uint8_t
from platform.bits cimport lsb_index
from game.cards cimport DECK_SIZE, NO_CARD, Cards, card_bit
from game.position cimport BaseTable, Column, Position, base_of, head_of, run_of
from game.rules cimport MAX_CELLS, MAX_COLUMNS, Rules, children
from search.geometry cimport OFF_TABLE


cdef enum:
    MARGIN = MAX_CELLS + 1

# Where a card lies.
cdef struct Location:
    uint8_t place
    uint8_t height   # How many cards its column holds once it is exposed.
    uint8_t run_top  # The height of the last card of its run.
    uint8_t under    # The card that it lies on, or NO_CARD.

cdef struct DealTables:
    Cards piles[64]         # The cards under a base.
    Cards children[64]      # Of each card; none for NO_CARD.
    Location locations[64]  # Of the cards that have lain as dealt, up to the head of each top run.
    Cards run_tops          # The buried cards that end their runs.
    # Each column's cards that have lain as dealt, from the table up.
    uint8_t dealt[MAX_COLUMNS + 1][DECK_SIZE]
    int dealt_count[MAX_COLUMNS]
    Cards dealt_cards[MAX_COLUMNS]
    # upper[i][MARGIN + d] is the buried runs of column i that end at most d cards below the end of `dealt`.
    Cards upper[MAX_COLUMNS][MARGIN + DECK_SIZE + MARGIN]


cdef inline void set_location(
    Location* location, int place, int height, int run_top, int under
) noexcept nogil:
    location.place = place
    location.height = height
    location.run_top = run_top
    location.under = under


cdef inline void init_column(
    DealTables* tables, const BaseTable* bases, Column column, int place
) noexcept nogil:
    cdef uint8_t[DECK_SIZE + 1] cards  # From the top down.
    cdef uint8_t[DECK_SIZE + 1] tops   # For each of them, the index of the last card of its run.
    cdef Cards* upper = tables.upper[place]
    cdef Cards run, pile = 0
    cdef int i, top, count = 0
    for i in range(MARGIN + 1):
        upper[i] = 0
    if base_of(column):
        cards[0], tops[0], count = head_of(column), 0, 1
    column = bases.uncovered[base_of(column)]
    top = count
    while column:
        run = run_of(column)
        cards[count], tops[count] = lsb_index(run), top
        pile |= run
        upper[MARGIN + count] = pile
        count += 1
        column = column & (column - 1) if run & (run - 1) else bases.uncovered[base_of(column)]
        top = top if run & (run - 1) else count
    for i in range(MARGIN):
        upper[MARGIN + count + i] = pile
    cards[count], tables.dealt_count[place] = NO_CARD, count
    tables.dealt_cards[place] = pile | card_bit(cards[0]) if count else 0
    for i in range(count):
        set_location(&tables.locations[cards[i]], place, count - i, count - tops[i], cards[i + 1])
        tables.dealt[place][count - 1 - i] = cards[i]
        tables.run_tops |= <Cards>(tops[i] == i) << cards[i]
        pile &= ~card_bit(cards[i - 1] if i else NO_CARD)
        tables.piles[cards[i] + 1] = pile


cdef inline void init_tables(
    Rules rules, DealTables* tables, const BaseTable* bases, const Position* start
) noexcept nogil:
    cdef int i
    tables.piles[0] = tables.run_tops = tables.children[NO_CARD] = 0
    tables.dealt[<int>OFF_TABLE][0] = NO_CARD
    tables.locations[NO_CARD] = Location(OFF_TABLE, 0, 0, NO_CARD)
    for i in range(DECK_SIZE):
        tables.children[i] = children(rules, card_bit(i))
    for i in range(rules.columns):
        init_column(tables, bases, start.columns[i], i)
