# The ways to lay the spares. Each buries other cards, so each is searched as a start of its own.

from libc.limits cimport INT_MAX
from libc.stdint cimport uint64_t
from libc.stdlib cimport qsort
from platform.bits cimport msb_index, popcount
from game.cards cimport Cards, below_rank, card_bit, rank_of
from game.hashing cimport mix64
from game.moves cimport spare_moves
from game.notation cimport FIRST_SPARE, MoveCode, move_code, target_of
from game.position cimport Column, base_of, exposed_of
from game.rules cimport MAX_COLUMNS, MAX_SPARES, parents
from game.solution cimport Solution, add_move
from game.state cimport GameState, Undo, play, spare_cards, take_back


cdef enum:
    MAX_PLACEMENTS = MAX_COLUMNS * (MAX_COLUMNS + 1) * (MAX_COLUMNS + 2)

cdef struct Placement:
    MoveCode moves[MAX_SPARES]
    int length
    int cost  # For the search to rank it by.


cdef inline int extend_placement(GameState* state, Placement placement, Placement* placements) noexcept nogil:
    if not spare_cards(state):
        placements[0] = placement
        return 1
    cdef MoveCode[MAX_SPARES * MAX_COLUMNS] moves
    cdef Undo played
    cdef int i, count = 0
    cdef int first_column = target_of(placement.moves[placement.length - 1]) if placement.length else 0
    placement.length += 1
    for i in range(spare_moves(state, False, moves)):
        # Spares on different columns commute, so laying them from left to right misses nothing.
        if target_of(moves[i]) >= first_column:
            placement.moves[placement.length - 1] = moves[i]
            played = play(state, moves[i])
            count += extend_placement(state, placement, placements + count)
            take_back(state, &played)
    return count


cdef inline int list_placements(const GameState* start, Placement* placements) noexcept nogil:
    """List every way to lay the spares, and return their number. With none to lay there is one way."""
    cdef GameState state = start[0]
    cdef Placement nothing
    nothing.length = nothing.cost = 0
    return extend_placement(&state, nothing, placements)


cdef inline void apply_placement(
    const GameState* start, const Placement* placement, GameState* state, Solution* solution
) noexcept nogil:
    """Play a placement on a copy of `start`, and make it the whole of a solution, which must have room."""
    cdef int i
    state[0] = start[0]
    solution.length = 0
    for i in range(placement.length):
        play(state, placement.moves[i])
        add_move(solution, placement.moves[i])


cdef inline int laying_cost(const GameState* state, int card, int place) noexcept nogil:
    """A guess at the harm of a spare on a column. It must move again to free any lower card under it."""
    cdef Column column = state.position.columns[place]
    cdef Cards lower = 0
    if exposed_of(column) & parents(state.rules, card_bit(card)):
        return 0
    while column:
        lower |= column & below_rank(rank_of(card))
        column = state.bases.uncovered[base_of(column)]
    return 2 + popcount(lower) + popcount(lower & below_rank(5)) + 2 * popcount(lower & below_rank(2))


cdef inline Placement likely_placement(const GameState* start, uint64_t salt) noexcept nogil:
    """Lay the spares, the highest first, each where it seems best. A salt other than 0 shakes the choice."""
    cdef GameState state = start[0]
    cdef Placement placement
    cdef int spare, card, place, best
    placement.length = placement.cost = 0
    while spare_cards(&state):
        card, spare, best = msb_index(spare_cards(&state)), 0, INT_MAX
        while state.spares[spare] != card:
            spare += 1
        for place in range(state.rules.columns):
            salt = mix64(salt * 3)
            best = min(best, (laying_cost(&state, card, place) + <int>(salt >> 61)) * MAX_COLUMNS + place)
        placement.moves[placement.length] = move_code(FIRST_SPARE + spare, best % MAX_COLUMNS)
        play(&state, placement.moves[placement.length])
        placement.length += 1
    return placement


cdef inline int by_cost(const void* a, const void* b) noexcept nogil:
    return (<const Placement*>a).cost - (<const Placement*>b).cost


cdef inline void sort_placements(Placement* placements, int count) noexcept nogil:
    qsort(placements, count, sizeof(Placement), by_cost)
