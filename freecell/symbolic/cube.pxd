# A cube: many positions that differ only in which twin some cards lie on. docs/proofs.md explains it.
#
# The children of a pair of twins lie on it in one of two ways: each on its straight parent, or each on its
# crossed one. A cube says where every card is but for that, and which ways are open to each pair. It stands
# for every position that picks one of them for each pair, as a cube of Boolean logic does.

from libc.stdint cimport uint8_t, uint64_t
from platform.bits cimport lsb_index, popcount
from game.autoplay cimport safe_cards
from game.cards cimport DECK, DECK_SIZE, NO_CARD, Cards, suit_up_to
from game.position cimport next_home
from game.rules cimport MAX_COLUMNS, Rules
from game.setup cimport Setup
from symbolic.pairs cimport KING_PAIRS, PARENT_PAIRS, Paired, Pairs, both_of, crossed_parents, join_halves
from symbolic.pairs cimport paired, pairs_with_any, straight_parents


# The pairs whose children may lie straight, in the low half; and crossed, in the high half. A pair with no
# stacked child has every way open.
ctypedef uint64_t Ways

cdef struct Cube:
    Paired dealt     # Never moved. The topmost of a column lies neither on a parent nor on the table.
    Paired stacked   # On a parent.
    Paired grounded  # On the table.
    Paired cells
    Ways ways
    # These follow from the rest.
    Paired tops      # The topmost dealt card of each column.
    Paired safe      # What safe autoplay would send home.
    Cards home

# What changes when a card comes to be the topmost dealt one of its column.
cdef struct Reveal:
    Paired stacked
    Paired grounded
    Paired top
    Ways closed

# What all the cubes of one game share.
cdef struct CubeTables:
    Rules rules
    Setup start
    Ways all_ways
    Paired column_starters
    Paired deck
    Paired bits[DECK_SIZE]  # Of each card.
    uint8_t cards[64]       # Of each bit.
    Paired columns[MAX_COLUMNS]
    Reveal beneath[64]      # By the bit of the dealt card that leaves.


cdef inline Paired to_paired(const CubeTables* tables, Cards cards) noexcept nogil:
    cdef Paired bits = 0
    while cards:
        bits |= tables.bits[lsb_index(cards)]
        cards &= cards - 1
    return bits


cdef inline Paired in_reach(const Cube* cube) noexcept nogil:
    """The cards that only stacked cards can cover."""
    return cube.stacked | cube.grounded | cube.tops


cdef inline Paired if_straight(Ways ways, Paired cards) noexcept nogil:
    return both_of(<Pairs>ways) & cards


cdef inline Paired if_crossed(Ways ways, Paired cards) noexcept nogil:
    return both_of(<Pairs>(ways >> 32)) & cards


cdef inline Paired maybe_covered(const Cube* cube) noexcept nogil:
    return if_straight(cube.ways, straight_parents(cube.stacked)) | (
        if_crossed(cube.ways, crossed_parents(cube.stacked))
    )


cdef inline Paired maybe_exposed(const Cube* cube) noexcept nogil:
    cdef Paired straight = straight_parents(cube.stacked), crossed = crossed_parents(cube.stacked)
    cdef Paired covered = ~(if_straight(cube.ways, ~straight) | if_crossed(cube.ways, ~crossed))
    return in_reach(cube) & ~(covered & (straight | crossed))


cdef inline Ways ways_onto(Paired children, Paired parents) noexcept nogil:
    """The ways in which one of `children` lies on one of `parents`."""
    return join_halves(
        pairs_with_any(straight_parents(children) & parents),
        pairs_with_any(crossed_parents(children) & parents),
    )


cdef inline int empty_columns(const CubeTables* tables, const Cube* cube) noexcept nogil:
    return tables.rules.columns - popcount(cube.tops | cube.grounded)


cdef inline int settled_pairs(const CubeTables* tables, Ways ways) noexcept nogil:
    """How many pairs have only one way open. The fewer, the more positions a cube holds."""
    return popcount(tables.all_ways ^ ways)


cdef inline int depth_of(const Cube* cube) noexcept nogil:
    """It grows with every move that cannot be taken back."""
    return DECK_SIZE - popcount(cube.dealt) + popcount(cube.home)


cdef inline void reveal(Cube* cube, const Reveal* change) noexcept nogil:
    cube.dealt &= ~(change.stacked | change.grounded)
    cube.stacked |= change.stacked
    cube.grounded |= change.grounded
    cube.tops |= change.top
    cube.ways &= ~change.closed


cdef inline void set_home(const CubeTables* tables, Cube* cube, Cards home) noexcept nogil:
    cube.home, cube.safe = home, to_paired(tables, safe_cards(tables.rules, home))


cdef inline void find_tops(const CubeTables* tables, Cube* cube) noexcept nogil:
    cdef int column, height
    cube.tops = 0
    for column in range(tables.rules.columns):
        height = popcount(tables.columns[column] & cube.dealt)
        cube.tops |= tables.bits[tables.start.columns[column][height - 1]] if height else 0


cdef inline Reveal init_column(CubeTables* tables, int column) noexcept nogil:
    """Fill in what lies beneath each card of a column, and return the same for the column's top."""
    cdef Reveal change = Reveal(0, 0, 0, 0)
    cdef Paired card, under = 0
    cdef Ways way
    cdef int height
    tables.columns[column] = 0
    for height in range(tables.start.heights[column]):
        card = tables.bits[tables.start.columns[column][height]]
        tables.columns[column] |= card
        tables.beneath[lsb_index(card)] = change
        way = ways_onto(card, under) & tables.all_ways
        if way:
            change.stacked |= card
            change.closed |= both_of(pairs_with_any(way)) ^ way
        else:
            change = Reveal(0, 0, card, 0) if under else Reveal(0, card, 0, 0)
        under = card
    return change


cdef inline void init_cubes(Rules rules, const Setup* start, CubeTables* tables, Cube* cube) noexcept nogil:
    """Fill in the tables of a game with no spares left, and the cube that holds just its start."""
    cdef Reveal change
    cdef Cards home = 0
    cdef int i
    tables.rules, tables.start = rules, start[0]
    tables.all_ways = join_halves(PARENT_PAIRS, 0 if rules.by_suit else PARENT_PAIRS)
    for i in range(DECK_SIZE):
        tables.bits[i] = paired(rules, i)
        tables.cards[lsb_index(tables.bits[i])] = i
    tables.deck = to_paired(tables, DECK)
    tables.column_starters = both_of(KING_PAIRS) if rules.kings_only else tables.deck
    cube[0] = Cube(0, 0, 0, 0, tables.all_ways, 0, 0, 0)
    for i in range(rules.columns):
        change = init_column(tables, i)
        cube.dealt |= tables.columns[i]
        reveal(cube, &change)
    for i in range(rules.cells):
        cube.cells |= 0 if start.cells[i] == NO_CARD else tables.bits[start.cells[i]]
    for i in range(4):
        home |= suit_up_to(i, start.home[i])
    set_home(tables, cube, home)


cdef inline Paired waiting_cards(const CubeTables* tables, const Cube* cube) noexcept nogil:
    return to_paired(tables, next_home(cube.home))
