# Staged move generation, as in Stockfish's MovePicker. A greedy search takes the likely macro moves one
# stage at a time; the exhaustive search takes them all.

from platform.bits cimport lsb_index
from game.cards cimport KINGS, NO_CARD, Cards, card_bit
from game.position cimport Position, next_home, run_of
from game.rules cimport MAX_CELLS, Rules, children, column_starters, parents
from search.deal_tables cimport MARGIN, DealTables, Location
from search.geometry cimport OFF_TABLE, ONTO_HOME, MacroMove
from search.macro_moves cimport MoveList, generate_builds, generate_to_table, locate
from search.position_info cimport PositionInfo


cdef enum:
    LIKELY_PARKS = 3  # The most that a move of a greedy search may park.

cdef enum Stage:
    HOME_STAGE   # A card goes home.
    NEAR_STAGE   # A run with at most one card in its way goes onto an exposed card.
    TABLE_STAGE  # A top run or a parked card goes to an empty column.
    FAR_STAGE    # The other moves that help often enough.


cdef inline void find_near(
    Rules rules, const DealTables* tables, const PositionInfo* info, int deepest, Cards* near
) noexcept nogil:
    """For each depth up to `deepest`, find the buried runs with at most that many cards on them."""
    cdef const Cards* upper
    cdef int i, depth
    for depth in range(deepest + 1):
        near[depth] = 0
    for i in range(rules.columns):
        upper = &tables.upper[i][max(MARGIN + tables.dealt_count[i] - info.heights[i], 0)]
        for depth in range(deepest + 1):
            near[depth] |= upper[depth]
    for depth in range(deepest + 1):
        near[depth] &= info.buried


cdef inline Cards near_in_runs(Rules rules, const Position* position, int depth) noexcept nogil:
    """The cards of the top runs with at most `depth` cards on them."""
    cdef Cards cards = 0, rest
    cdef int i
    for i in range(rules.columns):
        rest = run_of(position.columns[i])
        for _ in range(depth + 1):
            rest &= rest - 1
        cards |= run_of(position.columns[i]) ^ rest
    return cards


cdef inline void generate_home(
    Rules rules, const Position* position, const PositionInfo* info, MoveList* moves
) noexcept nogil:
    cdef Cards cards = next_home(position.home)
    cdef Location location
    cdef int card
    locate(rules, position, info, cards, moves)
    for _ in range(4):
        card = lsb_index(cards | card_bit(NO_CARD))
        location = moves.locations[card]
        moves.items[moves.count] = MacroMove(card, location.place, OFF_TABLE, ONTO_HOME)
        moves.count += (cards != 0) & (info.heights[location.place] - location.height <= moves.reach)
        cards &= cards - 1


cdef inline void generate_far(
    Rules rules, const DealTables* tables, const Position* position, const PositionInfo* info, MoveList* moves
) noexcept nogil:
    cdef Cards[LIKELY_PARKS + 1] near
    cdef int depth, reach = moves.reach
    find_near(rules, tables, info, LIKELY_PARKS, near)

    # Onto a buried card. The deeper the card that moves, the nearer its new parent must be.
    cdef Cards targets = near[reach] & tables.run_tops, cards = info.heads | position.cells
    for depth in range(1, LIKELY_PARKS):
        cards |= near[depth] & children(rules, near[max(reach - depth, 0)] & targets)
    generate_builds(rules, info, cards, targets, True, moves)

    # Onto an exposed card, from deep down or from within a run.
    cards = (info.in_runs | near[reach]) & ~(info.heads | near[1]) & children(rules, info.exposed)
    locate(rules, position, info, cards, moves)
    generate_builds(rules, info, cards, info.exposed, True, moves)

    if info.shortest <= reach:
        cards = near[reach] if info.empty else (info.heads | near[reach]) & KINGS | position.cells
        generate_to_table(rules, info, cards, True, moves)


cdef inline void generate_stage(
    Rules rules,
    const DealTables* tables,
    const Position* position,
    const PositionInfo* info,
    Stage stage,
    MoveList* moves,
) noexcept nogil:
    """List the moves of one stage, after `init_move_list` with LIKELY_PARKS."""
    cdef Cards[2] near
    moves.count = 0
    if stage == HOME_STAGE:
        generate_home(rules, position, info, moves)
    elif stage == NEAR_STAGE:
        find_near(rules, tables, info, 1, near)
        generate_builds(rules, info, info.heads | near[min(moves.reach, 1)], info.exposed, False, moves)
    elif stage == TABLE_STAGE:
        generate_to_table(rules, info, info.heads | position.cells, False, moves)
    else:
        generate_far(rules, tables, position, info, moves)


cdef inline void generate_all(
    Rules rules, const DealTables* tables, const Position* position, const PositionInfo* info, MoveList* moves
) noexcept nogil:
    """List all the moves from a normalized position, after `init_move_list` with MAX_CELLS."""
    cdef Cards[MAX_CELLS + 1] near
    cdef Cards movable = info.in_runs | position.cells, targets = info.exposed
    moves.count = 0
    generate_home(rules, position, info, moves)
    if moves.reach:
        find_near(rules, tables, info, moves.reach, near)
        movable |= near[moves.reach]
        targets = near[moves.reach] | near_in_runs(rules, position, moves.reach)
    cdef Cards builders = movable & children(rules, targets)
    cdef Cards starters = movable & column_starters(rules) if info.shortest <= moves.reach else 0
    cdef Cards dug_out = parents(rules, builders) & targets & ~info.exposed
    locate(rules, position, info, builders | starters | dug_out, moves)
    generate_builds(rules, info, builders, targets, True, moves)
    generate_to_table(rules, info, starters, True, moves)
