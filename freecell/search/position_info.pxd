# Bitboards and counts derived from a position, shared by the evaluation and by move generation.

from platform.bits cimport popcount
from game.cards cimport DECK_SIZE, Cards
from game.position cimport Column, Position, base_of, exposed_of, free_cells, head_card, run_of
from game.rules cimport MAX_COLUMNS, Rules
from search.deal_tables cimport DealTables
from search.geometry cimport OFF_TABLE


cdef struct PositionInfo:
    int heights[MAX_COLUMNS + 1]  # 0 for OFF_TABLE.
    Cards buried                  # The cards under the top runs.
    Cards in_runs                 # The cards of the top runs.
    Cards exposed
    Cards heads                   # Of the top runs.
    Cards grounded                # The heads that stand on the table.
    int free
    int empty
    int shortest                  # The height of the shortest column.


cdef inline void init_info(
    Rules rules, const DealTables* tables, const Position* position, PositionInfo* info
) noexcept nogil:
    cdef Cards buried = 0, in_runs = 0, exposed = 0, heads = 0, grounded = 0, run, pile
    cdef Column column
    cdef int i, empty = 0, shortest = DECK_SIZE
    for i in range(rules.columns):
        column = position.columns[i]
        run, pile = run_of(column), tables.piles[base_of(column)]
        info.heights[i] = popcount(pile | run)
        buried |= pile
        in_runs |= run
        exposed |= exposed_of(column)
        heads |= head_card(column)
        grounded |= 0 if pile else run
        empty += column == 0
        shortest = min(shortest, popcount(pile | run))
    info.heights[OFF_TABLE] = 0
    info.buried, info.in_runs, info.exposed = buried, in_runs, exposed
    info.heads, info.grounded = heads, heads & grounded
    info.free, info.empty, info.shortest = free_cells(rules, position), empty, shortest
