# Making a greedy search's moves, and recording them as the player's.

from platform.assertions cimport check
from platform.bits cimport either, lsb_index, popcount
from platform.inlining cimport flat_void
from game.cards cimport Cards, card_bit
from game.notation cimport HOME
from game.position cimport BaseTable, Position, exposed_of, next_home, run_from
from search.geometry cimport ONTO_HOME, ONTO_TABLE, MacroMove
from search.position_index cimport PositionIndex, build, lift, start_column
from search.recorder cimport MoveRecorder, record_card, record_park, record_run


cdef inline void park(
    const BaseTable* bases, Position* position, PositionIndex* index, int place, MoveRecorder* recorder
) noexcept nogil:
    """Move the exposed card of a column to a cell."""
    cdef Cards card = exposed_of(position.columns[place])
    check(card != 0)
    position.cells |= card
    record_park(recorder, index, lsb_index(card), place)
    lift(bases, position, index, place, card)


cdef inline void send_home(
    const BaseTable* bases, Position* position, PositionIndex* index, Cards card, MoveRecorder* recorder
) noexcept nogil:
    check((card & next_home(position.home) & (index.exposed | position.cells)) != 0)
    # A parked card is lifted off column 0, which does nothing, and spares a branch that cannot be predicted.
    cdef int place = either((card & position.cells) != 0, 0, index.places[lsb_index(card)])
    record_card(recorder, index, lsb_index(card), HOME)
    lift(bases, position, index, place, card)
    position.cells &= ~card
    position.home |= card


cdef inline void drop(
    Position* position, PositionIndex* index, int card, Cards onto, MoveRecorder* recorder
) noexcept nogil:
    """Move a parked card onto an exposed one."""
    cdef int place = index.places[lsb_index(onto)]
    record_card(recorder, index, card, place)
    position.cells ^= card_bit(card)
    build(position, index, place, card_bit(card), card_bit(card), onto)


cdef inline flat_void play_macro_move(
    const BaseTable* bases, Position* position, PositionIndex* index, MacroMove move, MoveRecorder* recorder
) noexcept nogil:
    """The parks and the move itself."""
    cdef Cards card = card_bit(move.card), run = card
    if move.onto == ONTO_HOME:
        while not card & (index.exposed | position.cells):
            park(bases, position, index, move.source, recorder)
        send_home(bases, position, index, card, recorder)
        return
    cdef Cards onto = card_bit(move.onto) if move.onto < ONTO_TABLE else 0
    while exposed_of(position.columns[move.target]) != onto:
        park(bases, position, index, move.target, recorder)
    if position.cells & card:
        position.cells ^= card
        record_card(recorder, index, move.card, move.target)
    else:
        while not card & position.columns[move.source]:
            park(bases, position, index, move.source, recorder)
        run = run_from(position.columns[move.source], move.card)
        record_run(recorder, move.source, move.target, 0 if onto else popcount(run))
        lift(bases, position, index, move.source, run)
    if onto:
        build(position, index, move.target, run, card, onto)
    else:
        start_column(position, index, move.target, run, card)
