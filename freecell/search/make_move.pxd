# Making a macro move: its parks, the move itself, and then the automatic moves.

from platform.bits cimport lsb_index, popcount
from game.cards cimport Cards, card_bit
from game.notation cimport HOME
from game.position cimport BaseTable, Column, Position, exposed_of, peeled, run_from, without
from game.rules cimport Rules
from search.geometry cimport ONTO_HOME, ONTO_TABLE, MacroMove
from search.normalize cimport normalize
from search.recorder cimport MoveRecorder, record_park, record_run, record_unpark
from search.weights cimport AutoMoves


cdef inline Column parked(
    const BaseTable* bases, Position* position, int place, Column column, MoveRecorder* recorder
) noexcept nogil:
    """Move the exposed card of a column to a cell, and return what is left."""
    position.cells |= exposed_of(column)
    record_park(recorder, lsb_index(column), place)
    return peeled(bases, column)


cdef inline void make_macro_move(
    Rules rules,
    const BaseTable* bases,
    Position* position,
    MacroMove move,
    AutoMoves auto_moves,
    MoveRecorder* recorder,
) noexcept nogil:
    cdef Cards card = card_bit(move.card), cards = card
    cdef Cards onto = card_bit(move.onto & 63) if move.onto < ONTO_TABLE else 0
    cdef bint going_home = move.onto == ONTO_HOME
    cdef Column column
    if not going_home:
        column = position.columns[move.target]
        while exposed_of(column) != onto:
            column = parked(bases, position, move.target, column, recorder)
        position.columns[move.target] = column
    if position.cells & card:
        position.cells ^= card
        record_unpark(recorder, move.card, HOME if going_home else move.target)
    else:
        column = position.columns[move.source]
        while not card & (exposed_of(column) if going_home else column):
            column = parked(bases, position, move.source, column, recorder)
        cards = run_from(column, move.card)
        position.columns[move.source] = without(bases, column, cards)
        record_run(recorder, move.source, HOME if going_home else move.target, 0 if onto else popcount(cards))
    if going_home:
        position.home |= card
    else:
        position.columns[move.target] |= cards
    normalize(rules, bases, position, auto_moves, recorder)
