# A move as the player writes it: two places, and the length of a run that enters an empty column.

from libc.stdint cimport uint16_t


# Places 0 to 9 are the columns.
cdef enum:
    FIRST_CELL = 10
    HOME = 18
    FIRST_SPARE = 19
    PLACES = 22
    MOVE_CODES = 1 << 14
    MAX_MOVE_TEXT = 5  # With the space that follows it.

ctypedef uint16_t MoveCode


cdef inline MoveCode move_code(int source, int target) noexcept nogil:
    return source | (target << 5)


cdef inline MoveCode run_to_empty(int source, int target, int count) noexcept nogil:
    return move_code(source, target) | (count << 10 if count > 1 else 0)


cdef inline int source_of(MoveCode move) noexcept nogil:
    return move & 31


cdef inline int target_of(MoveCode move) noexcept nogil:
    return (move >> 5) & 31


cdef inline int stated_count(MoveCode move) noexcept nogil:
    """The length that the move spells out after `v`, or 0."""
    return move >> 10


cdef inline bint is_column(int place) noexcept nogil:
    return place < FIRST_CELL


cdef inline bint is_cell(int place) noexcept nogil:
    return FIRST_CELL <= place < HOME


cdef inline bint is_spare(int place) noexcept nogil:
    return place >= FIRST_SPARE


cdef inline const char* place_names() noexcept nogil:
    return "1234567890abcdefgihxyz"


cdef inline int write_moves(const MoveCode* moves, int count, char* text) noexcept nogil:
    """Write moves in standard notation, in at most MAX_MOVE_TEXT characters each; return the length."""
    cdef const char* digits = "0123456789abcdef"
    cdef int i, size = 0
    for i in range(count):
        text[size] = place_names()[source_of(moves[i])]
        text[size + 1] = place_names()[target_of(moves[i])]
        text[size + 2] = c"v"
        text[size + 3] = digits[stated_count(moves[i])]
        size += 5 if stated_count(moves[i]) else 3
        text[size - 1] = c" "
    return max(size - 1, 0)
