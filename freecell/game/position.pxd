# The position that every search and every board plays on.
#
# A column is always an untouched part of its starting column, with one ordered run on top. So one word
# holds it: the run as a set of cards, and in the top byte its base, which is one more than the card under
# the run, or 0 if the run stands on the table. An empty column is 0. The run is always as long as it can
# be, so equal columns have equal words. Its lowest card is the exposed one, and its highest is its head.

from libc.stdint cimport uint64_t
from platform.bits cimport lsb, lsb_index, msb_index, popcount
from game.cards cimport ACES, DECK, DECK_SIZE, Cards, card_bit, up_to
from game.rules cimport MAX_COLUMNS, Rules


ctypedef uint64_t Column

cdef enum:
    BASES = DECK_SIZE + 1

cdef struct Position:
    Column columns[MAX_COLUMNS]  # 0 beyond the game's own.
    Cards cells
    Cards home

# What lies buried. It is fixed once the last card is laid, and all positions of a game share it.
cdef struct BaseTable:
    Column uncovered[BASES]  # The column that is left when the run on this base has gone. [0] is 0.


cdef inline Cards run_of(Column column) noexcept nogil:
    return column & DECK


cdef inline int base_of(Column column) noexcept nogil:
    return column >> 56


cdef inline Column run_on(Cards run, int base) noexcept nogil:
    return run | (<Column>base << 56)


cdef inline Cards exposed_of(Column column) noexcept nogil:
    """The exposed card as a set, which is empty for an empty column."""
    return lsb(column)


cdef inline int head_of(Column column) noexcept nogil:
    return msb_index(run_of(column))


cdef inline Cards head_card(Column column) noexcept nogil:
    """The head as a set, which is empty for an empty column."""
    return column & card_bit(msb_index(run_of(column) | 1))


cdef inline Cards run_from(Column column, int card) noexcept nogil:
    """A card of the run, with the cards that lie on it."""
    return column & up_to(card)


cdef inline Column without(const BaseTable* bases, Column column, Cards top) noexcept nogil:
    """The column after the cards `top` have left its run."""
    cdef Column rest = column & ~top, below = bases.uncovered[base_of(column)]
    return rest if run_of(rest) else below


cdef inline Column peeled(const BaseTable* bases, Column column) noexcept nogil:
    """The column without its exposed card."""
    return without(bases, column, exposed_of(column))


cdef inline bint is_child(Rules rules, int card, int parent) noexcept nogil:
    """Compare with the card under the parent in its suit. By colour, just one bit of the suit must differ."""
    cdef unsigned difference = (parent - 4) ^ card
    cdef unsigned least = 0 if rules.by_suit else 1, most = 0 if rules.by_suit else 2
    return difference - least <= most - least


cdef inline Column laid_on(
    Rules rules, BaseTable* bases, Column column, int exposed, int card
) noexcept nogil:
    """`laid`, for a column whose exposed card is known."""
    bases.uncovered[exposed + 1] = column
    return (column if is_child(rules, card, exposed) else run_on(0, exposed + 1)) | card_bit(card)


cdef inline Column laid(Rules rules, BaseTable* bases, Column column, int card) noexcept nogil:
    """The column with any card laid on it, as dealing does; what that buries goes into `bases`."""
    return laid_on(rules, bases, column, lsb_index(column), card) if column else card_bit(card)


cdef inline Cards next_home(Cards home) noexcept nogil:
    """The card that each foundation waits for."""
    return ((home << 4) | ACES) & ~home & DECK


cdef inline bint is_won(const Position* position) noexcept nogil:
    return position.home == DECK


cdef inline int free_cells(Rules rules, const Position* position) noexcept nogil:
    return rules.cells - popcount(position.cells)


cdef inline int empty_columns(Rules rules, const Position* position) noexcept nogil:
    cdef int i, count = 0
    for i in range(rules.columns):
        count += position.columns[i] == 0
    return count


cdef inline int first_empty(Rules rules, const Position* position) noexcept nogil:
    """The first empty column, or 0 if there is none."""
    cdef int i, place = 0
    for i in range(rules.columns - 1, -1, -1):
        place = place if position.columns[i] else i
    return place


cdef inline Cards exposed_cards(Rules rules, const Position* position) noexcept nogil:
    """The exposed cards of the columns."""
    cdef Cards cards = 0
    cdef int i
    for i in range(rules.columns):
        cards |= exposed_of(position.columns[i])
    return cards


cdef inline int column_holding(Rules rules, const Position* position, Cards card) noexcept nogil:
    """The column whose run holds one given card, or 0 if none does. Each test gives one binary digit."""
    cdef Column* c = <Column*>position.columns
    cdef Cards ninth = c[8] if rules.columns > 8 else 0, tenth = c[9] if rules.columns > 8 else 0
    cdef bint ones = (card & (c[1] | c[3] | c[5] | c[7] | tenth)) != 0
    cdef bint twos = (card & (c[2] | c[3] | c[6] | c[7])) != 0
    cdef bint fours = (card & (c[4] | c[5] | c[6] | c[7])) != 0
    cdef bint eights = (card & (ninth | tenth)) != 0
    return ones + 2 * twos + 4 * fours + 8 * eights
