# Move ordering for the greedy search: a linear prediction of the change in evaluation that a macro move
# will bring, made without playing it.
#
# Whether a feature applies is a mask, not a branch, since no processor could predict it. The stage is a
# constant at each call, so the compiler drops whatever cannot apply to that stage.

from platform.bits cimport popcount
from game.cards cimport NO_CARD, Cards, card_bit, rank_of
from search.deal_tables cimport DealTables, Location
from search.evaluation cimport HIGH_CARDS, EvalCache, Evaluator, by_room, when
from search.geometry cimport OFF_TABLE, MacroMove
from search.macro_moves cimport MoveList
from search.move_picker cimport FAR_STAGE, HOME_STAGE, NEAR_STAGE, TABLE_STAGE, Stage
from search.position_info cimport PositionInfo
from search.weights cimport MoveWeights


cdef inline int score_move(
    const MoveWeights* w,
    const Evaluator* evaluator,
    const DealTables* tables,
    const PositionInfo* info,
    const EvalCache* cache,
    const MoveList* moves,
    Stage stage,
    int index,
) noexcept nogil:
    cdef MacroMove move = moves.items[index]
    cdef Location source = moves.locations[move.card]
    cdef Cards card = card_bit(move.card), freed = card_bit(source.under)
    cdef int onto = NO_CARD if stage == HOME_STAGE or stage == TABLE_STAGE else min(move.onto, NO_CARD)
    cdef int home = when(stage == HOME_STAGE)
    cdef int to_table = when(stage == TABLE_STAGE or stage == FAR_STAGE and onto == NO_CARD)
    cdef int from_cell = when(stage != NEAR_STAGE and move.source == OFF_TABLE)
    cdef int empties = when(source.height == 1)
    cdef int shift = when(stage in (FAR_STAGE, HOME_STAGE) and card & info.in_runs & ~info.heads != 0)
    cdef int dug_source = when(stage != TABLE_STAGE and card & info.buried != 0)
    cdef int dug_target = when(stage == FAR_STAGE) & (when(card_bit(onto) & info.buried != 0) | to_table)

    # How many cards leave the source, reach the target, are dug off the target, and go to cells.
    cdef int taken = info.heights[move.source] - source.height + 1
    cdef int carried = source.run_top - source.height + 1 & ~home
    cdef int depth = info.heights[move.target] - moves.locations[move.onto].height & when(stage == FAR_STAGE)
    cdef int parks = taken + depth - carried + home

    # Which cards will be in the cells, and which of those will leave again by automatic moves.
    cdef Cards waiting = cache.waiting | card << 4 & home
    cdef Cards parked = ~card & (
        cache.cells
        | info.cards[move.source] & ~tables.piles[move.card + 1] & dug_source
        | info.cards[move.target] & ~tables.piles[onto + 1 & NO_CARD] & dug_target
    )
    cdef Cards leaving = parked & (
        waiting
        | cache.wanted & ~tables.children[onto]
        | tables.children[source.under]
        | tables.children[move.card] & ~home
    )
    cdef int room = cache.room - from_cell - empties + to_table + popcount(leaving) - parks
    cdef int urgency = (
        (cache.urgency[move.target] & ~home) * (carried - depth) - cache.urgency[move.source] * taken
    )
    return (
        (evaluator.exposed_costs[source.under] - cache.costs[move.source] & ~shift)
        + (evaluator.exposed_costs[onto] - cache.costs[move.target] & dug_target)
        + by_room(w.room, max(room, 0))
        + (w.urgency * urgency >> 4)
        + w.park * parks
        + w.cell_high * popcount(parked & ~leaving & HIGH_CARDS)
        + w.cell_soon * popcount(parked & ~leaving & cache.soon)
        + (w.home & home)
        + (w.home_unsafe & home & when(card & cache.safe == 0))
        + (w.home_chain & home & when(card << 4 & info.exposed != 0))
        + (w.build_rank * rank_of(move.card) & ~home)
        + (w.to_table + w.to_table_rank * rank_of(move.card) & to_table)
        + (w.from_cell & from_cell)
        + (w.shift & shift & ~home)
        + (w.empties & empties)
        + (w.frees_home & when(freed & waiting != 0))
        + (w.nears_home & when(freed & cache.covering != 0))
        + (w.frees_head & when(freed & cache.wanted != 0))
        + (w.brings_parent & ~home & when(tables.children[move.card] & info.heads != 0))
        + (w.frees_parent & when(tables.children[source.under] & info.heads & ~card != 0))
    )
