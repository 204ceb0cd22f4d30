# A cube: many positions that differ only in which twin some cards lie on.
#
# The children of a pair of twins lie on it in one of two ways: each on its straight parent, or each on its
# crossed one. A cube says where every card is but for that, and which ways are open to each pair. It stands
# for every position that picks one of them for each pair, as a cube of Boolean logic does.

from libc.stdint cimport uint8_t, uint64_t
from platform.bits cimport lsb_index, popcount
from game.autoplay cimport safe_cards
from game.cards cimport CLUBS, DECK_SIZE, NO_CARD, Cards, first_card, rank_of, suit_of, suit_up_to
from game.position cimport next_home
from game.rules cimport MAX_COLUMNS, Rules
from game.setup cimport Setup
from symbolic.pairs cimport KING_PAIRS, PARENT_PAIRS, Paired, Pairs, both_of, crossed_children
from symbolic.pairs cimport crossed_parents, join_halves, paired, pairs_with_any, pairs_with_both
from symbolic.pairs cimport straight_children, straight_parents


# The pairs whose children may lie straight, in the low half; and crossed, in the high half. A pair with no
# stacked child has every way open.
ctypedef uint64_t Ways

cdef struct Cube:
    Paired dealt     # Never moved. The topmost of a column lies neither on a parent nor on the table.
    Paired stacked   # On a parent.
    Paired grounded  # On the table.
    Paired cells
    Ways ways
    Cards home
    # These follow from the rest.
    Paired tops      # The topmost dealt card of each column.
    Paired waiting   # The cards that are next to go home.
    Paired safe      # Those of them that safe autoplay would send.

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
    Paired bits[64]              # Of each card; none for NO_CARD.
    Paired foundations[4][14]    # The cards of a suit up to each height.
    Paired columns[MAX_COLUMNS]  # The cards dealt to each.
    Paired top_at[MAX_COLUMNS][DECK_SIZE + 1]  # The topmost card of a column, by how many are left.
    Paired bottoms               # The cards dealt on the table.
    Paired dealt_parents         # The cards on which a child was dealt.
    # By the index of a card's bit:
    uint8_t cards[64]
    Paired column_of[64]
    Paired dealt_on[64]          # The card that it was dealt on, if any.
    Paired dealt_under[64]       # The card dealt on it, if it is one of `dealt_parents`.
    Reveal beneath[64]           # What changes when it leaves the top of its column.


cdef inline Paired in_reach(const Cube* cube) noexcept nogil:
    """The cards that only stacked cards can cover."""
    return cube.stacked | cube.grounded | cube.tops


cdef inline Paired loose_cards(const Cube* cube) noexcept nogil:
    """Those that are neither dealt nor home."""
    return cube.stacked | cube.grounded | cube.cells


cdef inline Pairs open_pairs(Ways ways) noexcept nogil:
    """Those with both ways open."""
    return pairs_with_both(ways)


cdef inline Paired if_straight(Ways ways, Paired cards) noexcept nogil:
    return both_of(<Pairs>ways) & cards


cdef inline Paired if_crossed(Ways ways, Paired cards) noexcept nogil:
    return both_of(<Pairs>(ways >> 32)) & cards


cdef inline Paired maybe_under(const Cube* cube, Paired cards) noexcept nogil:
    """The parents on which one of some cards is stacked, in some position of the cube."""
    cards &= cube.stacked
    return if_straight(cube.ways, straight_parents(cards)) | if_crossed(cube.ways, crossed_parents(cards))


cdef inline Paired children_by_ways(Ways ways, Paired parents) noexcept nogil:
    """The cards that an open way assigns to one of some parents, whether they are stacked or not."""
    return straight_children(if_straight(ways, parents)) | crossed_children(if_crossed(ways, parents))


cdef inline Paired maybe_covered(const Cube* cube) noexcept nogil:
    return maybe_under(cube, cube.stacked)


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


cdef inline int free_cells(const CubeTables* tables, const Cube* cube) noexcept nogil:
    return tables.rules.cells - popcount(cube.cells)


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
    cdef Cards waiting = next_home(home), safe = safe_cards(tables.rules, home)
    cdef int suit
    cube.home, cube.waiting, cube.safe = home, 0, 0
    for suit in range(4):
        cube.waiting |= tables.bits[first_card(waiting & (CLUBS << suit))]
        cube.safe |= tables.bits[first_card(safe & (CLUBS << suit))]


cdef inline void find_tops(const CubeTables* tables, Cube* cube) noexcept nogil:
    cdef int column
    cube.tops = 0
    for column in range(tables.rules.columns):
        cube.tops |= tables.top_at[column][popcount(tables.columns[column] & cube.dealt)]


cdef inline Reveal init_column(CubeTables* tables, int column) noexcept nogil:
    """Fill in what lies beneath each card of a column, and return the same for the column's top."""
    cdef Reveal change = Reveal(0, 0, 0, 0)
    cdef Paired card, under = 0
    cdef Ways way
    cdef int height
    tables.columns[column] = tables.top_at[column][0] = 0
    for height in range(tables.start.heights[column]):
        card = tables.bits[tables.start.columns[column][height]]
        tables.columns[column] |= card
        tables.top_at[column][height + 1] = card
        tables.dealt_on[lsb_index(card)] = under
        tables.beneath[lsb_index(card)] = change
        way = ways_onto(card, under) & tables.all_ways
        if way:
            tables.dealt_parents |= under
            tables.dealt_under[lsb_index(under)] = card
            change.stacked |= card
            change.closed |= both_of(pairs_with_any(way)) ^ way
        elif under:
            change = Reveal(0, 0, card, 0)
        else:
            tables.bottoms |= card
            change = Reveal(0, card, 0, 0)
        under = card
    for height in range(tables.start.heights[column]):
        tables.column_of[lsb_index(tables.top_at[column][height + 1])] = tables.columns[column]
    return change


cdef inline void init_cubes(Rules rules, const Setup* start, CubeTables* tables, Cube* cube) noexcept nogil:
    """Fill in the tables of a game with no spares left, and the cube that holds just its start."""
    cdef Reveal change
    cdef Paired* foundation
    cdef Cards home = 0
    cdef int i
    tables.rules, tables.start = rules, start[0]
    tables.all_ways = join_halves(PARENT_PAIRS, 0 if rules.by_suit else PARENT_PAIRS)
    tables.deck = tables.bits[NO_CARD] = tables.bottoms = tables.dealt_parents = 0
    for i in range(DECK_SIZE):
        tables.bits[i] = paired(rules, i)
        tables.cards[lsb_index(tables.bits[i])] = i
        tables.deck |= tables.bits[i]
        foundation = tables.foundations[suit_of(i)]
        foundation[0] = 0
        foundation[rank_of(i) + 1] = foundation[rank_of(i)] | tables.bits[i]
    tables.column_starters = both_of(KING_PAIRS) if rules.kings_only else tables.deck
    cube[0] = Cube(0, 0, 0, 0, tables.all_ways, 0, 0, 0, 0)
    for i in range(rules.columns):
        change = init_column(tables, i)
        cube.dealt |= tables.columns[i]
        reveal(cube, &change)
    for i in range(rules.cells):
        cube.cells |= tables.bits[start.cells[i]]
    for i in range(4):
        home |= suit_up_to(i, start.home[i])
    set_home(tables, cube, home)


cdef inline Paired home_cards(const CubeTables* tables, Cards home) noexcept nogil:
    cdef Paired cards = 0
    cdef int suit
    for suit in range(4):
        cards |= tables.foundations[suit][popcount(home & (CLUBS << suit))]
    return cards
