# Generates the macro moves (search/geometry.pxd) of the searches that count moves, each with its cost.
#
# Only safe autoplay follows one, since dropping a parked card costs a move; and one may clear a column into
# the cells. Some shortest solution is made of them:
#
# - A park that leaves cards in its column can wait until another kind of move touches that column or the
#   card. Waiting leaves more cells free, and a card that is parked only to move on can go straight there.
# - A park that empties its column can wait too while there is another empty one, or no card to put there,
#   unless supermoves count as one and need the room.
# - Where runs count as one, a card takes its run along. Parking that run afterwards costs the same.
# - Moving the bottom card of a column to an empty one changes only the order of the columns.
# - Safe autoplay never adds a move (autoplay.pxd).

from platform.assertions cimport check
from platform.bits cimport lsb, lsb_index, only_if, popcount
from game.autoplay cimport send_safe_home
from game.cards cimport DECK_SIZE, NO_CARD, Cards, card_bit
from game.moves cimport NO_MOVE, place_of, safe_move
from game.notation cimport FIRST_CELL, HOME, MoveCode, move_code, run_to_empty
from game.position cimport BaseTable, Column, Position, base_of, empty_columns, exposed_of, free_cells
from game.position cimport next_home, peeled, run_from, run_of
from game.rules cimport MAX_CELLS, MAX_COLUMNS, Rules, children, column_starters, parents
from game.solution cimport Solution, add_move
from game.state cimport GameState, play
from search.geometry cimport OFF_TABLE, ONTO_CELL, ONTO_HOME, ONTO_TABLE, MacroMove, can_carry, sinks


cdef enum:
    MAX_COSTED_MOVES = 3 * DECK_SIZE + 4 + MAX_COLUMNS

# A card, or an empty column, and what it takes to get at it.
cdef struct Site:
    Column column  # Its column, once it is exposed.
    Cards above    # All the cards on it.
    Cards carried  # Itself, and those that may move with it.
    int place
    int depth      # How many cards are on it.

# The part of a position that macro moves can reach.
cdef struct Reach:
    Site sites[ONTO_TABLE + 1]
    Cards movable
    Cards exposable
    Cards grounded  # The movable cards that stand on the table.
    int free
    int empty
    bint by_length  # A run may move, and counts as one.


cdef inline void reach_column(const BaseTable* bases, Column column, int place, Reach* reach) noexcept nogil:
    cdef Cards above = 0, carried = 0, card
    cdef int depth = 0
    if not column:
        reach.sites[<int>ONTO_TABLE] = Site(0, 0, 0, place, 0)
    while column and (depth <= reach.free or carried):
        card = exposed_of(column)
        reach.sites[lsb_index(card)] = Site(column, above, carried | card, place, depth)
        reach.exposable |= card if depth <= reach.free else 0
        reach.grounded |= card if column == card else 0
        carried = carried | card if reach.by_length and run_of(column) != card else 0
        above |= card
        depth += 1
        column = peeled(bases, column)
    reach.movable |= above


cdef inline void init_reach(
    Rules rules, const BaseTable* bases, const Position* position, bint by_length, Reach* reach
) noexcept nogil:
    cdef Cards cells = position.cells
    cdef int i
    reach.free, reach.empty = free_cells(rules, position), empty_columns(rules, position)
    reach.movable, reach.exposable, reach.grounded, reach.by_length = cells, 0, 0, by_length
    reach.sites[<int>ONTO_HOME] = reach.sites[<int>ONTO_CELL] = Site(0, 0, 0, OFF_TABLE, 0)
    for i in range(rules.columns):
        reach_column(bases, position.columns[i], i, reach)
    while cells:
        reach.sites[lsb_index(cells)] = Site(0, 0, lsb(cells), OFF_TABLE, 0)
        cells &= cells - 1


cdef inline bint add_costed_move(
    Rules rules, const Reach* reach, int card, int onto, MacroMove* move
) noexcept nogil:
    """Write down a macro move to a column, and return whether it can be made and changes anything."""
    cdef const Site* source = &reach.sites[card]
    cdef const Site* target = &reach.sites[onto]
    move[0] = MacroMove(card, source.place, target.place, onto)
    if source.place == target.place:
        return sinks(target.depth - source.depth)
    if not reach.by_length:
        return source.depth + target.depth <= reach.free
    cdef int size = popcount(source.carried), free = reach.free - target.depth - (source.depth + 1 - size)
    return can_carry(rules, size, free, reach.empty - (onto == ONTO_TABLE))


cdef inline int generate_costed(
    Rules rules, const Position* position, const Reach* reach, MacroMove* moves
) noexcept nogil:
    cdef Cards cards = next_home(position.home) & (reach.exposable | position.cells), onto
    cdef int card, count = 0
    while cards:
        card = lsb_index(cards)
        cards &= cards - 1
        moves[count] = MacroMove(card, reach.sites[card].place, OFF_TABLE, ONTO_HOME)
        count += 1

    cards = reach.movable & children(rules, reach.exposable)
    while cards:
        card = lsb_index(cards)
        cards &= cards - 1
        onto = parents(rules, card_bit(card)) & reach.exposable
        while onto:
            count += add_costed_move(rules, reach, card, lsb_index(onto), &moves[count])
            onto &= onto - 1

    cdef Cards starters = reach.movable & ~reach.grounded & column_starters(rules)
    cards = starters if reach.empty else 0
    while cards:
        count += add_costed_move(rules, reach, lsb_index(cards), ONTO_TABLE, &moves[count])
        cards &= cards - 1

    cdef bint runs_need_room = reach.by_length and not (rules.unlimited_runs or rules.kings_only)
    cards = reach.grounded if runs_need_room or (starters and not reach.empty) else 0
    while cards:
        card = lsb_index(cards)
        cards &= cards - 1
        moves[count] = MacroMove(card, reach.sites[card].place, OFF_TABLE, ONTO_CELL)
        count += reach.sites[card].depth < reach.free
    check(count < MAX_COSTED_MOVES)
    return count


cdef inline void reach_card(const BaseTable* bases, Column column, int card, Reach* reach) noexcept nogil:
    """Find the sets of a card's site. The column is 0 for a card in a cell."""
    cdef Site* site = &reach.sites[card]
    cdef Cards above = 0, lower = card_bit(card) - 1
    while column and not column & card_bit(card):
        above |= run_of(column)
        column = bases.uncovered[base_of(column)]
    site.column, site.above = column & ~lower, above | (column & lower)
    site.carried = card_bit(card) | (column & lower if reach.by_length else 0)


cdef inline void reach_move(
    const BaseTable* bases, const Position* position, MacroMove move, bint by_length, Reach* reach
) noexcept nogil:
    """Measure no more than `make_costed_move` needs for one move."""
    reach.by_length = by_length
    reach.sites[move.onto] = Site(0, 0, 0, move.target, 0)
    reach_card(bases, 0 if move.source == OFF_TABLE else position.columns[move.source], move.card, reach)
    if move.onto < DECK_SIZE:
        reach_card(bases, position.columns[move.target], move.onto, reach)


cdef inline Cards carried_by(const Reach* reach, MacroMove move) noexcept nogil:
    """The move's card, and those that go along."""
    cdef bint carries = reach.by_length & (move.target != OFF_TABLE) & (move.source != move.target)
    return card_bit(move.card) | only_if(carries, reach.sites[move.card].carried)


cdef inline Cards parked_by(const Reach* reach, MacroMove move) noexcept nogil:
    """The cards that are parked first. A card that stays in its column is one of them."""
    return reach.sites[move.onto].above | (reach.sites[move.card].above & ~carried_by(reach, move))


cdef inline int make_costed_move(
    Rules rules, const BaseTable* bases, const Reach* reach, MacroMove move, Position* position
) noexcept nogil:
    """Make a macro move in the position that `reach` was measured on. Return its detours."""
    cdef Cards cards = carried_by(reach, move), parked = parked_by(reach, move)
    if move.source != OFF_TABLE:
        position.columns[move.source] = peeled(bases, reach.sites[move.card].column)
    if move.target != OFF_TABLE:
        position.columns[move.target] = reach.sites[move.onto].column | cards
    position.cells = ((position.cells | parked) & ~cards) | (cards if move.onto == ONTO_CELL else 0)
    position.home |= cards if move.onto == ONTO_HOME else 0
    check(free_cells(rules, position) >= 0 and not position.cells & position.home)
    send_safe_home(rules, bases, position)
    return popcount(parked) + (move.onto != ONTO_HOME)


# Writing macro moves down as the player's moves. The solution must have room.

cdef inline int open_cell(const GameState* state) noexcept nogil:
    """The first empty cell. If there is none, a place that no card may enter."""
    cdef int i = 0
    while i < min(state.rules.cells, MAX_CELLS - 1) and state.cells[i] != NO_CARD:
        i += 1
    return FIRST_CELL + i


cdef inline MoveCode move_of_card(const GameState* state, int card, int target) noexcept nogil:
    """The move that takes a card, which is in a cell or a run, to a place."""
    cdef int source = place_of(state, card)
    if source < FIRST_CELL and target < FIRST_CELL and not state.position.columns[target]:
        return run_to_empty(source, target, popcount(run_from(state.position.columns[source], card)))
    return move_code(source, target)


cdef inline void write_move(GameState* state, MoveCode move, Solution* solution) noexcept nogil:
    play(state, move)
    add_move(solution, move)


cdef inline void write_safe_moves(GameState* state, Solution* solution) noexcept nogil:
    while safe_move(state) != NO_MOVE:
        write_move(state, safe_move(state), solution)


cdef inline Cards movable_in(const GameState* state, int place, bint whole_runs) noexcept nogil:
    """The cards that can leave a macro move's source as it stands."""
    if place == OFF_TABLE:
        return 0
    return run_of(state.position.columns[place]) if whole_runs else exposed_of(state.position.columns[place])


cdef inline void write_macro_move(
    GameState* state, MacroMove move, bint by_length, Solution* solution
) noexcept nogil:
    cdef const Column* columns = state.position.columns
    cdef Cards card = card_bit(move.card), onto = card_bit(move.onto) if move.onto < DECK_SIZE else 0
    cdef bint to_column = move.target != OFF_TABLE
    while to_column and exposed_of(columns[move.target]) != onto:
        write_move(state, move_code(move.target, open_cell(state)), solution)
    while not card & (state.position.cells | movable_in(state, move.source, by_length and to_column)):
        write_move(state, move_code(move.source, open_cell(state)), solution)
    cdef int target = move.target
    if not to_column:
        target = open_cell(state) if move.onto == ONTO_CELL else HOME
    write_move(state, move_of_card(state, move.card, target), solution)
    write_safe_moves(state, solution)
