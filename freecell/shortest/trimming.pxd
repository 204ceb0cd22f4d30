# Shortens a solution by leaving out the moves that it can do without.
#
# The later moves are read as "this card goes to that place", so they survive the change: a card that was
# not parked moves on from its column, and one that its parent has carried along need not follow it. That
# last case is what folds single-card moves back into supermoves.

from libc.string cimport memcpy
from platform.bits cimport msb_index, popcount
from game.cards cimport Cards, card_bit
from game.moves cimport LEGAL, fault_of, place_of
from game.notation cimport HOME, MoveCode, is_cell, is_spare, source_of, target_of
from game.position cimport Position, empty_columns, free_cells
from game.rules cimport Rules
from game.solution cimport Solution
from game.state cimport GameState, moved_cards, play
from game.supermoves cimport single_moves
from search.budget cimport Budget, poll
from shortest.costed_moves cimport move_of_card, open_cell, write_move


cdef enum:
    POLL_TRIALS = 1 << 9


cdef inline int cost_of(const GameState* state, MoveCode move, bint by_length) noexcept nogil:
    """What a legal move counts for: one if runs count as one, and otherwise its single-card moves."""
    cdef int cards = popcount(moved_cards(state, move))
    if by_length or cards == 1:
        return 1
    cdef Rules rules = state.rules
    cdef const Position* position = &state.position
    cdef int columns = empty_columns(rules, position) - (position.columns[target_of(move)] == 0)
    return single_moves(cards, free_cells(rules, position), 0 if rules.kings_only else columns)


cdef inline int play_moves(
    GameState* state, const MoveCode* moves, int count, bint by_length
) noexcept nogil:
    """Make legal moves, and return their cost."""
    cdef int i, cost = 0
    for i in range(count):
        cost += cost_of(state, moves[i], by_length)
        play(state, moves[i])
    return cost


cdef inline bint skips_first(
    const GameState* start, const MoveCode* moves, int count, bint by_length, Solution* rest
) noexcept nogil:
    """Whether the moves still win, at no greater cost, without the first. `rest` gets the others."""
    cdef GameState old = start[0], new = start[0]
    cdef Cards at_hand
    cdef MoveCode move
    cdef int i, j, card, place, target, saving = play_moves(&old, moves, 1, by_length)
    rest.length = 0
    for i in range(1, count):
        card, target = msb_index(moved_cards(&old, moves[i])), target_of(moves[i])
        saving += play_moves(&old, moves + i, 1, by_length)
        at_hand = new.position.cells
        for j in range(new.rules.columns):
            at_hand |= new.position.columns[j]
        if not at_hand & card_bit(card):
            return False
        place = place_of(&new, card)
        if place == target or (is_cell(place) and is_cell(target)):
            continue
        move = move_of_card(&new, card, open_cell(&new) if is_cell(target) else target)
        if fault_of(&new, move) != LEGAL or msb_index(moved_cards(&new, move)) != card:
            return False
        saving -= cost_of(&new, move, by_length)
        write_move(&new, move, rest)
    return saving >= 0


cdef inline void trim(
    const GameState* start, Solution* solution, bint by_length, Solution* scratch, Budget* budget
) noexcept nogil:
    """Leave out moves until none can go. The cost never rises. `scratch` has room for the whole solution."""
    cdef GameState state
    cdef MoveCode* moves = solution.moves
    cdef int at, before = -1, trials = 0
    while solution.length != before:
        state, at, before = start[0], 0, solution.length
        while at < solution.length:
            if target_of(moves[at]) != HOME and not is_spare(source_of(moves[at])):
                trials += 1
                if trials % POLL_TRIALS == 0 and not poll(budget):
                    return
                if skips_first(&state, moves + at, solution.length - at, by_length, scratch):
                    memcpy(moves + at, scratch.moves, scratch.length * sizeof(MoveCode))
                    solution.length = at + scratch.length
                    continue
            play(&state, moves[at])
            at += 1
