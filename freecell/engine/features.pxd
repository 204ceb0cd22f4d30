# Plain counts of a position, to set beside its result. None takes a search. docs/api.md describes each.

from libc.string cimport memset
from platform.bits cimport lsb_index, popcount
from game.cards cimport CLUBS, KING, Cards, card_bit, rank_of, suit_of
from game.moves cimport MAX_MOVES, legal_moves
from game.notation cimport MoveCode
from game.position cimport Column, base_of, empty_columns, free_cells, next_home, peeled, run_of
from game.state cimport GameState


cdef struct BoardFeatures:
    int ace_depth
    int two_depth
    int next_depth
    int under_kings
    int over_own_suit
    int over_lower
    int builds
    int free_cells
    int empty_columns
    int cards_home
    int legal_moves


cdef inline Cards column_cards(const GameState* state, Column column) noexcept nogil:
    cdef Cards cards = 0
    while column:
        cards |= run_of(column)
        column = state.bases.uncovered[base_of(column)]
    return cards


cdef inline void count_column(const GameState* state, Column column, BoardFeatures* features) noexcept nogil:
    """Go from the exposed card down. `under` holds the cards under the one in hand."""
    cdef Cards under = column_cards(state, column), waiting = next_home(state.position.home), lower
    cdef int card, rank, over = 0, ace = state.rules.missing_ranks
    while column:
        card = lsb_index(column)
        rank = rank_of(card)
        under ^= card_bit(card)
        lower = under & (card_bit(4 * rank) - 1)
        features.ace_depth += over if rank == ace else 0
        features.two_depth += over if rank == ace + 1 else 0
        features.next_depth += over if waiting & card_bit(card) else 0
        features.under_kings += popcount(under) if rank == KING else 0
        features.over_own_suit += (lower & (CLUBS << suit_of(card))) != 0
        features.over_lower += lower != 0
        features.builds += run_of(column) != card_bit(card)
        column = peeled(&state.bases, column)
        over += 1


cdef inline void count_features(const GameState* state, BoardFeatures* features) noexcept nogil:
    cdef MoveCode[MAX_MOVES] moves
    cdef int i
    memset(features, 0, sizeof(BoardFeatures))
    for i in range(state.rules.columns):
        count_column(state, state.position.columns[i], features)
    features.free_cells = free_cells(state.rules, &state.position)
    features.empty_columns = empty_columns(state.rules, &state.position)
    features.cards_home = popcount(state.position.home) - 4 * state.rules.missing_ranks
    features.legal_moves = legal_moves(state, True, moves)
