# Automatic moves, applied after each macro move to normalize the position.
#
# Every search sends cards home, and then drops each parked card that fits on an exposed card. A drop frees
# the very cell that would undo it, and parks cost nothing in the argument of macro_moves.pxd. So with safe
# autoplay a normalized position is no further from a win, and positions that differ only by drops merge.
#
# A greedy search may go further, with moves that are usually right but can lose the game.

from platform.bits cimport lsb, lsb_index, msb_index, popcount
from platform.inlining cimport flat_void
from game.autoplay cimport greedy_home_cards, safe_cards
from game.cards cimport Cards, card_bit
from game.notation cimport HOME
from game.position cimport BaseTable, Position, first_empty, free_cells, run_of
from game.rules cimport Rules, children, column_starters, parents, run_limit
from search.position_index cimport PositionIndex, build, init_index, lift, start_column, top_heads
from search.recorder cimport MoveRecorder, record_card, record_run
from search.weights cimport AutoMoves


cdef inline AutoMoves safe_auto_moves() noexcept nogil:
    return AutoMoves(0, False, 0)


cdef inline Cards sendable_cards(Rules rules, Cards home, int margin) noexcept nogil:
    """The cards that go home as soon as they can."""
    return greedy_home_cards(rules, home, margin) if margin else safe_cards(rules, home)


cdef inline void send_home(
    const BaseTable* bases, Position* position, PositionIndex* index, Cards card, MoveRecorder* recorder
) noexcept nogil:
    # Lifting a parked card off any column does nothing, and spares a branch that cannot be predicted.
    cdef int place = index.places[lsb_index(card)] & -<int>(card & position.cells == 0)
    record_card(recorder, index, lsb_index(card), HOME)
    lift(bases, position, index, place, card)
    position.cells &= ~card
    position.home |= card


cdef inline void drop(
    Rules rules, Position* position, PositionIndex* index, int card, MoveRecorder* recorder
) noexcept nogil:
    cdef Cards onto = lsb(parents(rules, card_bit(card)) & index.exposed)
    cdef int place = index.places[lsb_index(onto)]
    record_card(recorder, index, card, place)
    position.cells ^= card_bit(card)
    build(position, index, place, card_bit(card), card_bit(card), onto)


cdef inline bint move_run(
    Rules rules,
    const BaseTable* bases,
    Position* position,
    PositionIndex* index,
    int table_room,
    MoveRecorder* recorder,
) noexcept nogil:
    """Move a whole run onto a parent; or, given room enough, off a buried card to an empty column.

    The highest head goes first. Return whether a run moved.
    """
    cdef int free = free_cells(rules, position), empty = rules.columns - popcount(index.exposed), target
    cdef Cards heads = top_heads(position, index) & children(rules, index.exposed), onto
    cdef bint builds = heads != 0
    if not builds:
        heads = top_heads(position, index) & ~index.grounded & column_starters(rules)
        if not ((empty > 0) & (free + empty >= table_room) & (heads != 0)):
            return False
        empty -= 1
    cdef Cards head = card_bit(msb_index(heads))
    cdef int source = index.places[msb_index(heads)]
    cdef Cards run = run_of(position.columns[source])
    if popcount(run) > run_limit(rules, free, empty):
        return False
    if builds:
        onto = lsb(parents(rules, head) & index.exposed)
        target = index.places[lsb_index(onto)]
        record_run(recorder, source, target, 0)
        lift(bases, position, index, source, run)
        build(position, index, target, run, head, onto)
    else:
        target = first_empty(rules, position)
        record_run(recorder, source, target, popcount(run))
        lift(bases, position, index, source, run)
        start_column(position, index, target, run, head)
    return True


cdef inline flat_void normalize(
    Rules rules,
    const BaseTable* bases,
    Position* position,
    PositionIndex* index,
    AutoMoves auto_moves,
    MoveRecorder* recorder,
) noexcept nogil:
    cdef Cards sendable = sendable_cards(rules, position.home, auto_moves.home_margin)
    while True:
        while sendable & (index.exposed | position.cells):
            send_home(bases, position, index, lsb(sendable & (index.exposed | position.cells)), recorder)
            sendable = sendable_cards(rules, position.home, auto_moves.home_margin)
        while position.cells & children(rules, index.exposed):
            drop(rules, position, index, msb_index(position.cells & children(rules, index.exposed)), recorder)
        if not auto_moves.move_runs:
            return
        if not move_run(rules, bases, position, index, auto_moves.table_room, recorder):
            return


cdef inline void normalize_safely(Rules rules, const BaseTable* bases, Position* position) noexcept nogil:
    """For a caller that has no index, and wants no record."""
    cdef PositionIndex index
    init_index(rules, position, &index)
    normalize(rules, bases, position, &index, safe_auto_moves(), NULL)
