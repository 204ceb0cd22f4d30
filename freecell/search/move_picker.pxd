# Picks out the cards that could take part in a macro move, and lists all those moves.

from platform.bits cimport lsb_index
from platform.inlining cimport flat_void
from game.cards cimport NO_CARD, Cards, card_bit
from game.position cimport Position, next_home, run_of
from game.rules cimport MAX_CELLS, Rules, children, column_starters, parents
from search.deal_tables cimport MARGIN, DealTables, Location
from search.geometry cimport OFF_TABLE, ONTO_HOME, MacroMove
from search.macro_moves cimport MoveList, generate_builds, generate_to_table, locate
from search.position_info cimport PositionInfo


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


cdef inline flat_void generate_all(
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
