# Bitboard move generation: for each kind of move, the set of cards that can make it.

from platform.bits cimport lsb_index, msb_index
from game.autoplay cimport safe_cards
from game.cards cimport CLUBS, DECK, NO_CARD, Cards, card_bit
from game.position cimport BaseTable, Column, Position, column_holding, empty_columns, exposed_cards
from game.position cimport free_cells, next_home, run_from, without
from game.rules cimport MAX_RUN, Rules, children, column_starters, parents, run_limit


# A card has at most two parents: one among the clubs and diamonds, and one among the hearts and spades.
cdef enum:
    TO_HOME = 0
    TO_CELL = 1
    TO_EMPTY_COLUMN = 2
    ONTO_CLUB_OR_DIAMOND = 3
    ONTO_HEART_OR_SPADE = 4
    MOVE_KINDS = 5


cdef inline Cards parent_suits(int kind) noexcept nogil:
    return CLUBS * (3 if kind == ONTO_CLUB_OR_DIAMOND else 12)


cdef inline Cards within_reach(Rules rules, const Position* position, int limit) noexcept nogil:
    """The cards in cells, and those that head a run of at most `limit` cards."""
    cdef Cards cards = position.cells, exposed_rank
    cdef int i, shift = 4 * min(limit, MAX_RUN)
    for i in range(rules.columns):
        exposed_rank = card_bit(lsb_index(position.columns[i] | card_bit(NO_CARD)) & ~3)
        cards |= position.columns[i] & ((exposed_rank << shift) - 1)
    return cards & DECK


cdef inline Cards whole_columns(Rules rules, const Position* position) noexcept nogil:
    """The heads of the runs that stand on the table."""
    cdef Cards heads = 0
    cdef Column column
    cdef int i
    for i in range(rules.columns):
        column = position.columns[i]
        heads |= card_bit(msb_index(column | 1)) & column
    return heads & DECK


cdef inline Cards ready_for_home(Rules rules, const Position* position) noexcept nogil:
    """The cards that can go home now, and safely."""
    return (exposed_cards(rules, position) | position.cells) & safe_cards(rules, position.home)


cdef inline void sort_movers(
    Rules rules, const Position* position, Cards exposed, Cards movable, Cards starters, Cards* movers
) noexcept nogil:
    """Fill in MOVE_KINDS sets, from the cards with room to move onto a card, and to an empty column."""
    movers[TO_HOME] = (exposed | position.cells) & next_home(position.home)
    movers[TO_CELL] = exposed & -<Cards>(free_cells(rules, position) != 0)
    movers[TO_EMPTY_COLUMN] = starters & column_starters(rules)
    movers[ONTO_CLUB_OR_DIAMOND] = movable & children(rules, exposed & parent_suits(ONTO_CLUB_OR_DIAMOND))
    movers[ONTO_HEART_OR_SPADE] = movable & children(rules, exposed & parent_suits(ONTO_HEART_OR_SPADE))


cdef inline void generate_moves(
    Rules rules, const Position* position, bint distinct, Cards* movers
) noexcept nogil:
    """Fill in MOVE_KINDS sets. With `distinct`, a whole column does not move to an empty one."""
    cdef Cards exposed = exposed_cards(rules, position), starters = 0
    cdef int free = free_cells(rules, position), empty = empty_columns(rules, position)
    cdef int limit = run_limit(rules, free, empty)
    cdef Cards movable = exposed | position.cells if limit == 1 else within_reach(rules, position, limit)
    if empty:
        starters = within_reach(rules, position, run_limit(rules, free, empty - 1))
        if distinct:
            starters &= ~whole_columns(rules, position)
    sort_movers(rules, position, exposed, movable, starters, movers)


cdef inline void make_move(
    Rules rules, const BaseTable* bases, Position* position, int kind, int card
) noexcept nogil:
    """Make a legal move. Masks stand in for branches, which random play would mispredict."""
    cdef Cards one = card_bit(card), parent = parents(rules, one) & parent_suits(kind)
    cdef int i, source = column_holding(rules, position, one)
    cdef int target = column_holding(rules, position, parent)
    cdef Column column = position.columns[source]
    cdef Cards lifted = run_from(column, card) & -<Cards>((column & one) != 0)
    if kind == TO_EMPTY_COLUMN:
        for i in range(rules.columns):
            target = i if position.columns[i] == 0 else target
    position.columns[source] = without(bases, column, lifted)
    position.columns[target] |= (lifted | one) & -<Cards>(kind >= TO_EMPTY_COLUMN)
    position.cells = (position.cells & ~one) | (one & -<Cards>(kind == TO_CELL))
    position.home |= one & -<Cards>(kind == TO_HOME)
