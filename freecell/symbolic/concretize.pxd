# Turns a winning path through cubes into the player's moves.
#
# A move onto a parent may leave open which twin the card lies on, and only later moves decide it. So the
# ways are chosen backwards from the win, and then the game is played forwards.

from libc.stdint cimport uint32_t
from platform.assertions cimport check
from platform.bits cimport lsb, lsb_index, msb_index, popcount
from game.cards cimport DECK_SIZE, NO_CARD, Cards, card_bit
from game.notation cimport FIRST_CELL, HOME, MoveCode, move_code, run_to_empty
from game.position cimport column_holding, exposed_cards, free_cells, head_card, run_from, run_of
from game.rules cimport MAX_CELLS, parents, run_limit
from game.solution cimport Solution, add_move, make_room
from game.state cimport GameState, play
from search.budget cimport MEMORY, Block, Budget, release, resize, set_limit
from search.packing cimport Packed, same_position
from symbolic.best_first cimport BestFirstSearch, normalize_cube, parent_of
from symbolic.cube cimport Cube, CubeTables, Ways, in_reach
from symbolic.cube_key cimport key_of, unpack_cube
from symbolic.cube_moves cimport TO_CELL, TO_HOME, TO_TABLE, CubeMove, Trail, move_card
from symbolic.cube_set cimport first_holder, member, restore_subsumed
from symbolic.lazy_moves cimport LazyMove, lazy_move, list_lazy_moves
from symbolic.pairs cimport Paired, Pairs, both_of, crossed_parents, join_halves, pairs_with_any
from symbolic.pairs cimport straight_children, straight_parents, swap_halves


cdef enum:
    MAX_SWITCHES = 2 * 12 * 12  # Between two moves: each pair's, and those that it needs first.

# The real game, as it is played.
cdef struct Player:
    const CubeTables* tables
    GameState state
    Pairs crossed  # The pairs whose children lie crossed.
    Solution* solution


cdef inline Pairs nearest_crossed(Pairs crossed, Ways ways) noexcept nogil:
    """A way for each pair from those that are open: the same as before, wherever that is."""
    return (crossed | ~<Pairs>ways) & <Pairs>(ways >> 32)


cdef inline Ways ways_of(const CubeTables* tables, Pairs crossed) noexcept nogil:
    return join_halves(~crossed, crossed) & tables.all_ways


cdef inline void retrace_parks(
    const CubeTables* tables, const Cube* source, const Cube* dug, Trail* trail
) noexcept nogil:
    """Record the parks that lead from one cube to another. Of those in reach, the lowest is uncovered."""
    cdef Cube cube = source[0]
    cdef Paired cards
    while cube.cells != dug.cells:
        cards = dug.cells & in_reach(&cube)
        move_card(tables, &cube, lsb(cards & both_of(lsb(pairs_with_any(cards)))), TO_CELL, trail)


cdef inline void retrace_move(
    BestFirstSearch* search, const Cube* cube, Packed key, Ways ways, Trail* trail
) noexcept nogil:
    """Record a macro move from a cube to one position. Members hold no moves, so it is found again."""
    cdef const CubeTables* tables = search.tables
    cdef LazyMove move
    cdef Trail attempt
    cdef int i
    list_lazy_moves(&search.moves, cube)
    for i in range(search.moves.count):
        move, attempt = lazy_move(&search.moves, i)[0], trail[0]
        retrace_parks(tables, cube, &move.cube, &attempt)
        move_card(tables, &move.cube, move.card, move.destination, &attempt)
        normalize_cube(tables, &move.cube, &attempt)
        if same_position(key_of(&move.cube), key) and not ways & ~move.cube.ways:
            trail[0] = attempt
            return
    check(False)


cdef inline int retrace_win(
    BestFirstSearch* search, const Cube* start, Block* path, Budget* budget
) noexcept nogil:
    """Fill `path` with the moves of the win, the last first, and return their number; or -1 at a limit.

    In each, `before` and `after` become the pairs that lie crossed.
    """
    cdef CubeMove[DECK_SIZE + 2 * MAX_CELLS + 1] recent
    cdef Trail trail
    cdef Cube cube
    cdef Packed key = member(&search.cubes, search.cubes.count).key
    cdef Pairs crossed = 0
    cdef uint32_t parent = 1
    cdef int count = 0
    restore_subsumed(&search.cubes)
    while parent:
        # A cube may owe a position to a merge. The first cube that held it owes it to a move.
        parent = parent_of(search, first_holder(&search.cubes, key, ways_of(search.tables, crossed)))
        trail, cube = Trail(&recent[0]), start[0]
        if parent:
            unpack_cube(search.tables, member(&search.cubes, parent), &cube)
            retrace_move(search, &cube, key, ways_of(search.tables, crossed), &trail)
            key = key_of(&cube)
        else:
            normalize_cube(search.tables, &cube, &trail)
        if not resize(path, count * sizeof(CubeMove) + sizeof(recent), budget):
            return -1
        while trail.next > &recent[0]:
            trail.next -= 1
            trail.next.after = nearest_crossed(crossed, trail.next.after)
            trail.next.before = crossed = nearest_crossed(trail.next.after, trail.next.before)
            (<CubeMove*>path.data)[count] = trail.next[0]
            count += 1
    return count


cdef inline Cards real_card(const Player* player, Paired card) noexcept nogil:
    return card_bit(player.tables.cards[lsb_index(card)])


cdef inline int place_of(const Player* player, Cards card) noexcept nogil:
    """The place of a card in reach or in a cell; for NO_CARD, the first free cell."""
    cdef int cell
    for cell in range(player.state.rules.cells):
        if card_bit(player.state.cells[cell]) == card:
            return FIRST_CELL + cell
    return column_holding(player.state.rules, &player.state.position, card)


cdef inline void make(Player* player, MoveCode move) noexcept nogil:
    play(&player.state, move)
    add_move(player.solution, move)


cdef inline void switch_twins(Player* player, int pair) noexcept nogil:
    """Move the one child of a pair to the other twin, as `widen` says that it can."""
    cdef const GameState* state = &player.state
    cdef Cards stacked = 0
    cdef int column
    for column in range(state.rules.columns):
        stacked |= run_of(state.position.columns[column]) ^ head_card(state.position.columns[column])
    cdef Paired first_child = straight_children(<Paired>1 << pair)
    cdef Cards child = real_card(player, first_child) | real_card(player, swap_halves(first_child))
    child &= stacked
    cdef Cards run = run_from(state.position.columns[place_of(player, child)], lsb_index(child))
    if popcount(run) > run_limit(state.rules, free_cells(state.rules, &state.position), 0):
        switch_twins(player, pair - 2)
    cdef Cards free_twin = parents(state.rules, child) & exposed_cards(state.rules, &state.position)
    make(player, move_code(place_of(player, child), place_of(player, free_twin)))
    player.crossed ^= 1U << pair


cdef inline void play_cube_move(Player* player, const CubeMove* move) noexcept nogil:
    while player.crossed != move.before:
        switch_twins(player, msb_index(player.crossed ^ move.before))
    player.crossed = move.after
    cdef Cards card = real_card(player, move.card)
    cdef Paired parent = straight_parents(move.card)
    cdef int source = place_of(player, card), target = 0, count = 1
    if move.destination == TO_HOME:
        target = HOME
    elif move.destination == TO_CELL:
        target = place_of(player, card_bit(NO_CARD))
    elif move.destination == TO_TABLE:
        while player.state.position.columns[target]:
            target += 1
        if source < FIRST_CELL:
            count = popcount(run_from(player.state.position.columns[source], lsb_index(card)))
    else:
        parent = crossed_parents(move.card) if player.crossed & pairs_with_any(parent) else parent
        target = place_of(player, real_card(player, parent))
    if source != target:
        make(player, run_to_empty(source, target, count))


cdef inline bint write_cube_path(
    BestFirstSearch* search,
    const Cube* start_cube,
    const GameState* start,
    Budget* budget,
    Solution* solution,
) noexcept nogil:
    """Append the moves of the win that a search has found. `start_cube` is not yet normalized.

    Return False at a limit.
    """
    cdef Block path = Block(NULL, 0, 0)
    cdef Player player
    player.tables, player.state, player.solution = search.tables, start[0], solution
    cdef int left = retrace_win(search, start_cube, &path, budget)
    if left > 0:
        player.crossed = nearest_crossed((<CubeMove*>path.data)[left - 1].before, start_cube.ways)
    while left > 0:
        if not make_room(solution, MAX_SWITCHES + 1):
            set_limit(budget, MEMORY)
            break
        left -= 1
        play_cube_move(&player, <CubeMove*>path.data + left)
    release(&path, budget)
    return left == 0
