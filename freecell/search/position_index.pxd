# Where the cards of a position are, kept up to date move by move, so that no move has to look for them.

from libc.stdint cimport uint8_t, uint32_t
from platform.assertions cimport check
from platform.bits cimport lsb_index
from game.cards cimport DECK, NO_CARD, Cards, first_card
from game.notation cimport FIRST_CELL
from game.position cimport BaseTable, Column, Position, base_of, exposed_of, head_card, run_of, without
from game.rules cimport Rules
from game.state cimport GameState


cdef struct PositionIndex:
    Cards exposed
    Cards buried
    Cards stacked        # Of the cards in columns, those that lie on a parent.
    Cards grounded       # Of the heads, those that stand on the table.
    uint32_t open_cells  # A bit for the place of each free cell. The bits of columns mean nothing.
    uint8_t places[64]   # Of every card in play, but for those in the middle of a top run.


cdef inline void index_state(Rules rules, const GameState* state, PositionIndex* index) noexcept nogil:
    """Index the top runs and the cells. `init_burials` adds the buried cards."""
    cdef Cards exposed = 0, stacked = 0, grounded = 0, head
    cdef Column column
    cdef int place, cell
    for place in range(rules.columns):
        column = state.position.columns[place]
        head = head_card(column)
        exposed |= exposed_of(column)
        stacked |= run_of(column) ^ head
        grounded |= 0 if base_of(column) else head
        index.places[first_card(column)] = index.places[first_card(head)] = place
    index.exposed, index.buried, index.stacked, index.grounded = exposed, 0, stacked, grounded
    index.open_cells = 0
    for cell in range(rules.cells):
        index.places[state.cells[cell]] = FIRST_CELL + cell
        if state.cells[cell] == NO_CARD:
            index.open_cells |= 1U << (FIRST_CELL + cell)


cdef inline Cards top_runs(const Position* position, const PositionIndex* index) noexcept nogil:
    return DECK ^ (position.home | position.cells | index.buried)


cdef inline Cards top_heads(const Position* position, const PositionIndex* index) noexcept nogil:
    return top_runs(position, index) & ~index.stacked


cdef inline void lift(
    const BaseTable* bases, Position* position, PositionIndex* index, int place, Cards cards
) noexcept nogil:
    """Take cards off the top of a column, if it has them."""
    cdef Column column = without(bases, position.columns[place], cards)
    position.columns[place] = column
    index.exposed = (index.exposed & ~cards) | exposed_of(column)
    index.buried &= ~column
    index.places[first_card(column)] = place


cdef inline void build(
    Position* position, PositionIndex* index, int place, Cards run, Cards head, Cards onto
) noexcept nogil:
    """Put a run on the exposed card `onto`."""
    check(onto != 0 and onto == exposed_of(position.columns[place]))
    position.columns[place] |= run
    index.exposed ^= onto | exposed_of(run)
    index.stacked |= head
    index.places[lsb_index(run)] = place


cdef inline void start_column(
    Position* position, PositionIndex* index, int place, Cards run, Cards head
) noexcept nogil:
    check(position.columns[place] == 0)
    position.columns[place] = run
    index.exposed |= exposed_of(run)
    index.stacked &= ~head
    index.grounded |= head
    index.places[lsb_index(run)] = index.places[lsb_index(head)] = place
