# Records a search's play as the player's moves. A search that needs no moves passes NULL for the recorder.
#
# A search's cells are a set, with no order. So the record of a move to or from a cell names FIRST_CELL, and
# holds the card in place of a run's length, until `assign_cells` gives each card a cell of its own.

from libc.stdint cimport uint8_t
from platform.bits cimport lsb_index
from game.cards cimport NO_CARD
from game.notation cimport FIRST_CELL, HOME, MoveCode, move_code, run_to_empty, source_of, stated_count
from game.notation cimport target_of
from game.state cimport GameState


cdef enum:
    # A macro move's own, and for each card a drop, a move home and two automatic moves as a run's head.
    MAX_RECORDED = 9 + 4 * 52

cdef struct MoveRecorder:
    MoveCode* next  # Whoever plays a move leaves room here for MAX_RECORDED.


cdef inline void record(MoveRecorder* recorder, MoveCode move) noexcept nogil:
    if recorder:
        recorder.next[0] = move
        recorder.next += 1


cdef inline void record_park(MoveRecorder* recorder, int card, int column) noexcept nogil:
    record(recorder, move_code(column, FIRST_CELL) | card << 10)


cdef inline void record_unpark(MoveRecorder* recorder, int card, int target) noexcept nogil:
    record(recorder, move_code(FIRST_CELL, target) | card << 10)


cdef inline void record_home(MoveRecorder* recorder, int card, int column, bint from_cell) noexcept nogil:
    """For a card from a cell, `column` must be 0."""
    record(recorder, move_code(column, HOME) | (FIRST_CELL | card << 10) & -<int>from_cell)


cdef inline void record_run(MoveRecorder* recorder, int source, int target, int count) noexcept nogil:
    """`count` is the run's length if it enters an empty column, and 0 otherwise."""
    record(recorder, run_to_empty(source, target, count))


cdef inline void assign_cells(const GameState* start, MoveCode* moves, int count) noexcept nogil:
    """Turn the records of a game from `start` into moves."""
    cdef uint8_t[64] cell_of
    cdef int i, card, cell, parks, unparks, open_cells = 1 << start.rules.cells
    for card in range(64):
        cell_of[card] = 0
    for cell in range(start.rules.cells):
        cell_of[start.cells[cell]] = cell
        open_cells |= (start.cells[cell] == NO_CARD) << cell
    for i in range(count):
        # The two kinds of record are masks, since their order is beyond prediction.
        parks, unparks = -<int>(target_of(moves[i]) == FIRST_CELL), -<int>(source_of(moves[i]) == FIRST_CELL)
        card = stated_count(moves[i])
        cell = lsb_index(open_cells) & parks | cell_of[card] & unparks
        cell_of[card | NO_CARD & ~parks] = cell
        open_cells ^= 1 << cell & (parks | unparks)
        moves[i] += move_code(cell & unparks, cell & parks) - (card << 10 & (parks | unparks))
