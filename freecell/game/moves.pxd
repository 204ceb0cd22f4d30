# Moves in the player's terms, with named cells and columns: the legal ones, and why another is illegal.

from libc.stdint cimport uint32_t, uint64_t
from platform.bits cimport lsb, lsb_index, msb_index, popcount
from game.autoplay cimport safe_cards
from game.cards cimport DECK_SIZE, NO_CARD, Cards, card_bit
from game.movegen cimport MOVE_KINDS, ONTO_CLUB_OR_DIAMOND, TO_EMPTY_COLUMN, TO_HOME, generate_moves
from game.movegen cimport parent_suits
from game.notation cimport FIRST_CELL, FIRST_SPARE, HOME, MoveCode, is_cell, is_column, is_spare, move_code
from game.notation cimport run_to_empty, source_of, stated_count, target_of
from game.position cimport Column, Position, column_holding, empty_columns, exposed_cards, exposed_of
from game.position cimport free_cells, next_home, run_from
from game.rules cimport MAX_SPARES, Rules, children, column_starters, parents, run_limit
from game.state cimport GameState, Undo, moved_cards, play, spare_cards, take_back
from game.supermoves cimport spell_run


cdef enum:
    # Each card to each of 9 empty columns, 2 parents and home; 18 exposed cards to 8 cells.
    MAX_MOVES = DECK_SIZE * 12 + 18 * 8
    NO_MOVE = 0  # From column 1 to itself.

cdef enum Fault:
    LEGAL
    NO_SUCH_SOURCE
    NO_SUCH_TARGET
    SAME_PLACE
    LEAVES_HOME
    SPARES_FIRST
    SPARE_OFF_COLUMNS
    EMPTY_SOURCE
    CELL_TAKEN
    NOT_NEXT_HOME
    DOES_NOT_FIT
    NOT_A_KING
    WRONG_COUNT  # The length after `v` is not that of a run which could make the move.
    RUN_TOO_LONG


cdef inline bint place_exists(Rules rules, int place) noexcept nogil:
    if is_column(place):
        return place < rules.columns
    if is_cell(place):
        return place - FIRST_CELL < rules.cells
    return place - FIRST_SPARE < rules.spares


cdef inline uint32_t free_cell_places(const GameState* state) noexcept nogil:
    """A bit for the place of each free cell."""
    cdef uint32_t places = 0
    cdef int i
    for i in range(state.rules.cells):
        places |= <uint32_t>(state.cells[i] == NO_CARD) << (FIRST_CELL + i)
    return places


cdef inline uint32_t empty_column_places(const GameState* state) noexcept nogil:
    cdef uint32_t places = 0
    cdef int i
    for i in range(state.rules.columns):
        places |= <uint32_t>(state.position.columns[i] == 0) << i
    return places


cdef inline int place_of(const GameState* state, int card) noexcept nogil:
    """The place of a card that is in a cell or a run."""
    cdef int i, place = column_holding(state.rules, &state.position, card_bit(card))
    for i in range(state.rules.cells):
        place = FIRST_CELL + i if state.cells[i] == card else place
    return place


cdef inline int longest_run(const GameState* state, bint to_empty_column) noexcept nogil:
    cdef int spare_columns = empty_columns(state.rules, &state.position) - to_empty_column
    return run_limit(state.rules, free_cells(state.rules, &state.position), spare_columns)


cdef inline Fault fault_of(const GameState* state, MoveCode move) noexcept nogil:
    cdef Rules rules = state.rules
    cdef int source = source_of(move), target = target_of(move)
    if source == HOME:
        return LEAVES_HOME
    if not place_exists(rules, source):
        return NO_SUCH_SOURCE
    if is_spare(target) or not place_exists(rules, target):
        return NO_SUCH_TARGET
    if source == target:
        return SAME_PLACE
    if not is_spare(source) and spare_cards(state):
        return SPARES_FIRST
    cdef Cards cards = moved_cards(state, move)
    cdef Column onto = state.position.columns[target] if is_column(target) else 0
    if not cards:
        if not is_column(source) or not state.position.columns[source]:
            return EMPTY_SOURCE
        return DOES_NOT_FIT if onto else WRONG_COUNT
    if stated_count(move) and (stated_count(move) != popcount(cards) or not is_column(target)):
        return WRONG_COUNT
    if is_spare(source):
        return LEGAL if is_column(target) else SPARE_OFF_COLUMNS
    if target == HOME:
        return LEGAL if cards & next_home(state.position.home) else NOT_NEXT_HOME
    if is_cell(target):
        return LEGAL if state.cells[target - FIRST_CELL] == NO_CARD else CELL_TAKEN
    cdef Cards accepted = children(rules, exposed_of(onto)) if onto else column_starters(rules)
    if not card_bit(msb_index(cards)) & accepted:
        return DOES_NOT_FIT if onto else NOT_A_KING
    if cards & (cards - 1) and popcount(cards) > longest_run(state, not onto):
        return RUN_TOO_LONG
    return LEGAL


cdef inline int spare_moves(const GameState* state, bint distinct, MoveCode* moves) noexcept nogil:
    cdef int spare, column, count = 0
    cdef bint seen_empty
    for spare in range(MAX_SPARES):
        if state.spares[spare] == NO_CARD:
            continue
        seen_empty = False
        for column in range(state.rules.columns):
            if not state.position.columns[column]:
                if distinct and seen_empty:
                    continue
                seen_empty = True
            moves[count] = move_code(FIRST_SPARE + spare, column)
            count += 1
    return count


cdef inline int legal_moves(const GameState* state, bint distinct, MoveCode* moves) noexcept nogil:
    """List the legal moves, at most MAX_MOVES, and return their number.

    With `distinct`, list one move for each position that can follow, leaving out the moves that only
    reorder the cells or the columns.
    """
    if spare_cards(state):
        return spare_moves(state, distinct, moves)
    cdef Rules rules = state.rules
    cdef const Position* position = &state.position
    cdef Cards[MOVE_KINDS] movers
    cdef uint32_t open_cells = free_cell_places(state), open_columns = empty_column_places(state)
    cdef Cards cards
    cdef int i, kind, source, target, size, count = 0
    generate_moves(rules, position, distinct, movers)
    if distinct:
        open_cells, open_columns = lsb(open_cells), lsb(open_columns)

    cards = movers[TO_HOME]
    while cards:
        moves[count] = move_code(place_of(state, lsb_index(cards)), HOME)
        count += 1
        cards &= cards - 1

    for kind in range(ONTO_CLUB_OR_DIAMOND, MOVE_KINDS):
        cards = movers[kind]
        while cards:
            target = column_holding(rules, position, parents(rules, lsb(cards)) & parent_suits(kind))
            moves[count] = move_code(place_of(state, lsb_index(cards)), target)
            count += 1
            cards &= cards - 1

    cards = movers[TO_EMPTY_COLUMN]
    while cards:
        source = place_of(state, lsb_index(cards))
        size = popcount(run_from(position.columns[source], lsb_index(cards))) if is_column(source) else 1
        cards &= cards - 1
        for target in range(rules.columns):
            moves[count] = run_to_empty(source, target, size)
            count += (open_columns >> target) & 1

    while open_cells:
        target = lsb_index(open_cells)
        open_cells &= open_cells - 1
        for source in range(rules.columns):
            moves[count] = move_code(source, target)
            count += position.columns[source] != 0
        if not distinct:
            for i in range(rules.cells):
                moves[count] = move_code(FIRST_CELL + i, target)
                count += state.cells[i] != NO_CARD
    return count


cdef inline MoveCode safe_move(const GameState* state) noexcept nogil:
    """A move home that cannot lose the game, or NO_MOVE."""
    cdef const Position* position = &state.position
    cdef Cards cards = exposed_cards(state.rules, position) | position.cells
    cards &= safe_cards(state.rules, position.home)
    if not cards or spare_cards(state):
        return NO_MOVE
    return move_code(place_of(state, lsb_index(cards)), HOME)


cdef inline int spell_move(const GameState* state, MoveCode move, MoveCode* moves) noexcept nogil:
    """Write a legal move as single-card moves, at most MAX_SINGLE_MOVES, and return their number."""
    if state.rules.unlimited_runs:
        moves[0] = move
        return 1
    cdef int cards = popcount(moved_cards(state, move)), target = target_of(move)
    cdef uint32_t columns = 0 if state.rules.kings_only else empty_column_places(state) & ~(1U << target)
    return spell_run(cards, source_of(move), target, free_cell_places(state), columns, moves)


cdef inline uint64_t perft(GameState* state, int depth, bint distinct) noexcept nogil:
    """Count the sequences of `depth` legal moves."""
    if depth == 0:
        return 1
    cdef MoveCode[MAX_MOVES] moves
    cdef Undo undo
    cdef uint64_t total = 0
    cdef int i, count = legal_moves(state, distinct, moves)
    if depth == 1:
        return count
    for i in range(count):
        undo = play(state, moves[i])
        total += perft(state, depth - 1, distinct)
        take_back(state, &undo)
    return total
