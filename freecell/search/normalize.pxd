# Automatic moves, applied after each macro move to normalize the position.
#
# Every search sends cards home, and then drops each parked card that fits on an exposed card. A drop frees
# the very cell that would undo it, and parks cost nothing in the argument of macro_moves.pxd. So with safe
# autoplay a normalized position is no further from a win, and positions that differ only by drops merge.
#
# A greedy search may go further, with moves that are usually right but can lose the game.

from platform.bits cimport lsb, lsb_index, msb_index, popcount
from game.autoplay cimport greedy_home_cards, safe_cards
from game.cards cimport Cards, card_bit
from game.position cimport BaseTable, Column, Position, base_of, column_holding, exposed_of, free_cells
from game.position cimport head_card, run_of, without
from game.rules cimport Rules, children, column_starters, parents, run_limit
from search.recorder cimport MoveRecorder, record_home, record_run, record_unpark
from search.weights cimport AutoMoves


# Both ends of every top run.
cdef struct Ends:
    Cards exposed
    Cards heads


cdef inline AutoMoves safe_auto_moves() noexcept nogil:
    return AutoMoves(0, False, 0)


cdef inline void lift(
    const BaseTable* bases, Position* position, Ends* ends, int place, Cards cards
) noexcept nogil:
    """Take cards off the top of a column, if it has them."""
    cdef Column column = without(bases, position.columns[place], cards)
    position.columns[place] = column
    ends.exposed = ends.exposed & ~cards | exposed_of(column)
    ends.heads = ends.heads & ~cards | head_card(column)


cdef inline void send_home(
    Rules rules, const BaseTable* bases, Position* position, Ends* ends, int margin, MoveRecorder* recorder
) noexcept nogil:
    cdef Cards card
    cdef int place
    while True:
        card = greedy_home_cards(rules, position.home, margin) if margin else safe_cards(rules, position.home)
        card = lsb(card & (ends.exposed | position.cells))
        if not card:
            return
        place = column_holding(rules, position, card)
        record_home(recorder, lsb_index(card), place, card & position.cells != 0)
        lift(bases, position, ends, place, card)
        position.cells &= ~card
        position.home |= card


cdef inline void drop_parked(
    Rules rules, Position* position, Ends* ends, MoveRecorder* recorder
) noexcept nogil:
    cdef Cards card, onto
    cdef int place
    while position.cells & children(rules, ends.exposed):
        card = card_bit(msb_index(position.cells & children(rules, ends.exposed)))
        onto = lsb(parents(rules, card) & ends.exposed)
        place = column_holding(rules, position, onto)
        record_unpark(recorder, lsb_index(card), place)
        position.columns[place] |= card
        position.cells ^= card
        ends.exposed ^= card | onto


cdef inline bint move_run(
    Rules rules,
    const BaseTable* bases,
    Position* position,
    Ends* ends,
    int table_room,
    MoveRecorder* recorder,
) noexcept nogil:
    """Move a whole run onto a parent; or, given room enough, off a buried card to an empty column.

    The highest head goes first. Return whether a run moved.
    """
    cdef int free = free_cells(rules, position), empty = rules.columns - popcount(ends.exposed), i, target = 0
    cdef Cards heads = ends.heads & children(rules, ends.exposed), onto = 0
    if heads:
        onto = lsb(parents(rules, card_bit(msb_index(heads))) & ends.exposed)
        target = column_holding(rules, position, onto)
    elif empty and free + empty >= table_room:
        for i in range(rules.columns):
            heads |= position.columns[i] if base_of(position.columns[i]) else 0
            target = target if position.columns[i] else i
        heads &= ends.heads & column_starters(rules)
        empty -= 1
    if not heads:
        return False
    cdef Cards head = card_bit(msb_index(heads))
    cdef int source = column_holding(rules, position, head)
    cdef Cards run = run_of(position.columns[source])
    if popcount(run) > run_limit(rules, free, empty):
        return False
    record_run(recorder, source, target, 0 if onto else popcount(run))
    lift(bases, position, ends, source, run)
    position.columns[target] |= run
    ends.exposed ^= onto | lsb(run)
    ends.heads |= 0 if onto else head
    return True


cdef inline void normalize(
    Rules rules, const BaseTable* bases, Position* position, AutoMoves auto_moves, MoveRecorder* recorder
) noexcept nogil:
    cdef Ends ends = Ends(0, 0)
    cdef int i
    for i in range(rules.columns):
        ends.exposed |= exposed_of(position.columns[i])
        ends.heads |= head_card(position.columns[i])
    while True:
        send_home(rules, bases, position, &ends, auto_moves.home_margin, recorder)
        drop_parked(rules, position, &ends, recorder)
        if not auto_moves.move_runs:
            return
        if not move_run(rules, bases, position, &ends, auto_moves.table_room, recorder):
            return
