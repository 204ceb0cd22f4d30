# Turns a winning path through cubes into the player's moves.
#
# A move onto a parent may leave open which twin the card lies on, and only later moves decide it. So the
# ways are chosen backwards from the win, and then the game is played forwards.

from libc.stdint cimport uint32_t
from libc.stdlib cimport free, malloc
from platform.bits cimport lsb, lsb_index, msb_index, popcount
from game.cards cimport DECK_SIZE, NO_CARD, Cards, card_bit
from game.notation cimport FIRST_CELL, HOME, MoveCode, move_code, run_to_empty
from game.position cimport column_holding, exposed_cards, head_card, run_from, run_of
from game.rules cimport parents
from game.solution cimport Solution, add_move, make_room
from game.state cimport GameState, play
from search.budget cimport MEMORY, Block, Budget, release, resize, set_limit
from search.packing cimport Packed, same_position
from symbolic.best_first cimport BestFirstSearch, key_of, parent_of, unpack_cube
from symbolic.cube cimport Cube, CubeTables, Ways, waiting_cards
from symbolic.cube_moves cimport DESTINATIONS, TO_CELL, TO_HOME, TO_TABLE, CubeMove, Destination, Trail
from symbolic.cube_moves cimport find_movers, move_card, settle
from symbolic.cube_set cimport first_holder, member, restore_subsumed
from symbolic.pairs cimport Paired, Pairs, crossed_parents, join_halves, pairs_with_any, straight_parents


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


cdef inline void retrace_move(
    const CubeTables* tables, const Cube* cube, Packed key, Ways ways, Trail* trail
) noexcept nogil:
    """Record a move that leads from a cube to one position. Members hold no moves, so it is found again."""
    cdef Paired[<int>DESTINATIONS] movers
    cdef Cube moved
    cdef Trail attempt
    cdef int destination
    find_movers(tables, cube, waiting_cards(tables, cube), movers)
    for destination in range(<int>DESTINATIONS):
        while movers[destination]:
            moved, attempt = cube[0], trail[0]
            move_card(tables, &moved, lsb(movers[destination]), <Destination>destination, &attempt)
            settle(tables, &moved, &attempt)
            if same_position(key_of(&moved), key) and not ways & ~moved.ways:
                trail[0] = attempt
                return
            movers[destination] &= movers[destination] - 1


cdef inline int retrace_win(
    BestFirstSearch* search, const Cube* start, Block* path, Budget* budget
) noexcept nogil:
    """Fill `path` with the moves of the win, the last first, and return their number; or -1 at a limit.

    In each, `before` and `after` become the pairs that lie crossed.
    """
    cdef CubeMove[DECK_SIZE + 1] recent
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
            retrace_move(search.tables, &cube, key, ways_of(search.tables, crossed), &trail)
            key = key_of(&cube)
        else:
            settle(search.tables, &cube, &trail)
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
    cdef Cards child = real_card(player, <Paired>1 << pair - 2) | real_card(player, <Paired>1 << pair + 30)
    child &= stacked
    if not (state.rules.unlimited_runs or child & exposed_cards(state.rules, &state.position)):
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
    """Append the moves of the win that a search has found. `start_cube` is not yet settled.

    Return False at a limit.
    """
    cdef Block path = Block(NULL, 0, 0)
    cdef Player player = Player(search.tables, start[0], 0, solution)
    cdef int left = retrace_win(search, start_cube, &path, budget)
    if left > 0:
        player.crossed = nearest_crossed((<CubeMove*>path.data)[left - 1].before, start_cube.ways)
    while left > 0 and (make_room(solution, MAX_SWITCHES + 1) or set_limit(budget, MEMORY)):
        left -= 1
        play_cube_move(&player, <CubeMove*>path.data + left)
    release(&path, budget)
    return left == 0
