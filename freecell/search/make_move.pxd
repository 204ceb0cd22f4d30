# Making a macro move: its parks, the move itself, and then the automatic moves.

from platform.bits cimport lsb_index, popcount
from platform.inlining cimport flat_void
from game.cards cimport Cards, card_bit
from game.position cimport BaseTable, Position, exposed_of, run_from
from game.rules cimport Rules
from search.geometry cimport ONTO_HOME, ONTO_TABLE, MacroMove
from search.normalize cimport normalize, send_home
from search.position_index cimport PositionIndex, build, lift, start_column
from search.recorder cimport MoveRecorder, record_card, record_park, record_run
from search.weights cimport AutoMoves


cdef inline void park(
    const BaseTable* bases, Position* position, PositionIndex* index, int place, MoveRecorder* recorder
) noexcept nogil:
    """Move the exposed card of a column to a cell."""
    cdef Cards card = exposed_of(position.columns[place])
    position.cells |= card
    record_park(recorder, index, lsb_index(card), place)
    lift(bases, position, index, place, card)


cdef inline flat_void play_macro_move(
    const BaseTable* bases, Position* position, PositionIndex* index, MacroMove move, MoveRecorder* recorder
) noexcept nogil:
    """The parks and the move itself."""
    cdef Cards card = card_bit(move.card), run = card
    cdef Cards onto = card_bit(move.onto & 63) if move.onto < ONTO_TABLE else 0
    if move.onto == ONTO_HOME:
        while not card & (index.exposed | position.cells):
            park(bases, position, index, move.source, recorder)
        send_home(bases, position, index, card, recorder)
    else:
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


cdef inline flat_void make_macro_move(
    Rules rules,
    const BaseTable* bases,
    Position* position,
    PositionIndex* index,
    MacroMove move,
    AutoMoves auto_moves,
    MoveRecorder* recorder,
) noexcept nogil:
    play_macro_move(bases, position, index, move, recorder)
    normalize(rules, bases, position, index, auto_moves, recorder)
