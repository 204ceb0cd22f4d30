# Records a greedy search's play as the player's moves.
#
# A position's cells are a set, with no order. So it is here that a parked card gets a cell of its own.

from platform.bits cimport lsb_index
from game.notation cimport FIRST_CELL, MoveCode, move_code, run_to_empty
from search.position_index cimport PositionIndex


cdef enum:
    # A macro move's own, and for each card a drop, a move home and two automatic moves as a run's head.
    MAX_RECORDED = 9 + 4 * 52

cdef struct MoveRecorder:
    MoveCode* next  # Whoever plays a move leaves room here for MAX_RECORDED.


cdef inline void record(MoveRecorder* recorder, MoveCode move) noexcept nogil:
    recorder.next[0] = move
    recorder.next += 1


cdef inline void record_park(
    MoveRecorder* recorder, PositionIndex* index, int card, int column
) noexcept nogil:
    cdef int cell = FIRST_CELL + lsb_index(index.open_cells >> FIRST_CELL)
    index.open_cells ^= 1U << cell
    index.places[card] = cell
    record(recorder, move_code(column, cell))


cdef inline void record_card(
    MoveRecorder* recorder, PositionIndex* index, int card, int target
) noexcept nogil:
    """Record the move of a parked or an exposed card, before it is made."""
    index.open_cells |= 1U << index.places[card]
    record(recorder, move_code(index.places[card], target))


cdef inline void record_run(MoveRecorder* recorder, int source, int target, int count) noexcept nogil:
    """`count` is the run's length if it enters an empty column, and 0 otherwise."""
    record(recorder, run_to_empty(source, target, count))
