# The whole state of a game: the position, its buried cards, which card is in which cell, and the spares.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset
from platform.bits cimport lsb_index, popcount
from game.cards cimport CLUBS, NO_CARD, Cards, card_bit, suit_up_to
from game.hashing cimport column_key, holding_key
from game.notation cimport FIRST_CELL, FIRST_SPARE, HOME, MoveCode, is_cell, is_column, is_spare, source_of
from game.notation cimport stated_count, target_of
from game.position cimport BaseTable, Column, Position, exposed_of, laid, laid_on, peeled, run_from, run_of
from game.position cimport without
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MAX_SPARES, Rules, children
from game.setup cimport Setup, clear_setup


cdef struct GameState:
    Position position
    Rules rules
    uint8_t cells[MAX_CELLS]    # The cards of position.cells, by cell; NO_CARD where empty.
    uint8_t spares[MAX_SPARES]  # NO_CARD once laid.
    BaseTable bases

# What `take_back` needs. A column's word is kept only where that place is a column.
cdef struct Undo:
    Column source
    Column target
    Cards cards
    MoveCode move


cdef inline void load_setup(GameState* state, Rules rules, const Setup* setup) noexcept nogil:
    cdef Position* position = &state.position
    cdef const uint8_t* cards
    cdef Column column
    cdef int i, height
    state.rules = rules
    memset(position, 0, sizeof(Position))
    state.bases.uncovered[0] = 0
    for i in range(rules.columns):
        cards = setup.columns[i]
        column = card_bit(cards[0]) if setup.heights[i] else 0
        for height in range(1, setup.heights[i]):
            column = laid_on(rules, &state.bases, column, cards[height - 1], cards[height])
        position.columns[i] = column
    memcpy(state.cells, setup.cells, MAX_CELLS)
    memcpy(state.spares, setup.spares, MAX_SPARES)
    for i in range(rules.cells):
        if setup.cells[i] != NO_CARD:
            position.cells |= card_bit(setup.cells[i])
    for i in range(4):
        position.home |= suit_up_to(i, setup.home[i])


cdef inline void to_setup(const GameState* state, Setup* setup) noexcept nogil:
    """The inverse of `load_setup`."""
    cdef Column column
    cdef uint8_t* cards
    cdef int i, height, j
    clear_setup(setup)
    for i in range(MAX_COLUMNS):
        column, cards, height = state.position.columns[i], setup.columns[i], 0
        while column:
            cards[height] = lsb_index(column)
            column = peeled(&state.bases, column)
            height += 1
        for j in range(height // 2):
            cards[j], cards[height - 1 - j] = cards[height - 1 - j], cards[j]
        setup.heights[i] = height
    memcpy(setup.cells, state.cells, MAX_CELLS)
    memcpy(setup.spares, state.spares, MAX_SPARES)
    for i in range(4):
        setup.home[i] = popcount(state.position.home & (CLUBS << i))


cdef inline Cards spare_cards(const GameState* state) noexcept nogil:
    cdef Cards cards = 0
    cdef int i
    for i in range(state.rules.spares):
        if state.spares[i] != NO_CARD:
            cards |= card_bit(state.spares[i])
    return cards


cdef inline uint64_t state_key(const GameState* state) noexcept nogil:
    """A hash of where all the cards are, whatever the order of columns, cells and spares."""
    cdef uint64_t key = holding_key(state.position.cells, spare_cards(state))
    cdef int i
    for i in range(state.rules.columns):
        key += column_key(&state.bases, state.position.columns[i])
    return key


cdef inline Cards moved_cards(const GameState* state, MoveCode move) noexcept nogil:
    """The cards that a move takes, or none if its source has no such cards. Its places must exist."""
    cdef int source = source_of(move), target = target_of(move), card
    if not is_column(source):
        card = (
            state.cells[source - FIRST_CELL] if is_cell(source) else state.spares[source - FIRST_SPARE]
        )
        return 0 if card == NO_CARD else card_bit(card)
    cdef Cards run = run_of(state.position.columns[source]), head, rest = run
    if is_column(target) and state.position.columns[target]:
        head = run & children(state.rules, exposed_of(state.position.columns[target]))
        return run_from(run, lsb_index(head)) if head else 0
    for _ in range(max(stated_count(move), 1)):
        if not rest:
            return 0
        rest &= rest - 1
    return run ^ rest


cdef inline Undo play(GameState* state, MoveCode move) noexcept nogil:
    """Make a legal move."""
    cdef Position* position = &state.position
    cdef int source = source_of(move), target = target_of(move)
    cdef Cards cards = moved_cards(state, move)
    cdef Undo undo = Undo(0, 0, cards, move)
    if is_column(source):
        undo.source = position.columns[source]
        position.columns[source] = without(&state.bases, undo.source, cards)
    elif is_cell(source):
        position.cells ^= cards
        state.cells[source - FIRST_CELL] = NO_CARD
    else:
        state.spares[source - FIRST_SPARE] = NO_CARD
    if target == HOME:
        position.home |= cards
    elif is_cell(target):
        position.cells |= cards
        state.cells[target - FIRST_CELL] = lsb_index(cards)
    else:
        undo.target = position.columns[target]
        if is_spare(source):
            position.columns[target] = laid(state.rules, &state.bases, undo.target, lsb_index(cards))
        else:
            position.columns[target] |= cards
    return undo


cdef inline void take_back(GameState* state, const Undo* undo) noexcept nogil:
    """Undo the last move played."""
    cdef Position* position = &state.position
    cdef int source = source_of(undo.move), target = target_of(undo.move)
    if target == HOME:
        position.home ^= undo.cards
    elif is_cell(target):
        position.cells ^= undo.cards
        state.cells[target - FIRST_CELL] = NO_CARD
    else:
        position.columns[target] = undo.target
    if is_column(source):
        position.columns[source] = undo.source
    elif is_cell(source):
        position.cells |= undo.cards
        state.cells[source - FIRST_CELL] = lsb_index(undo.cards)
    else:
        state.spares[source - FIRST_SPARE] = lsb_index(undo.cards)
