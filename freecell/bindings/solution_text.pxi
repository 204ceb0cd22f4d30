# verify_text: the verifier on a solution's text, with no Python object for a move.

cimport cython
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdlib cimport free, malloc
from game.notation cimport MoveCode, run_to_empty
from game.setup cimport Setup
from game.state cimport to_setup
from game.verifier cimport replay


# For each character, the place or the length of a run that it names, or -1.
cdef int[256] PLACE_NAMED = [PLACE_NAMES.find(chr(code)) for code in range(256)]
cdef int[256] LENGTH_NAMED = ["0123456789abcd".find(chr(code), 1) for code in range(256)]


cdef int read_moves(const unsigned char* text, Py_ssize_t size, MoveCode* moves) noexcept nogil:
    """Return the number of moves, or -1 unless it is all standard notation. The text ends in a zero."""
    cdef const unsigned char* end = text + size
    cdef int source, target, length, count = 0
    while text < end:
        if text[0] <= c" ":
            if text[0] not in b" \t\r\n":
                return -1
            text += 1
            continue
        source, target, length = PLACE_NAMED[text[0]], PLACE_NAMED[text[1]], 1
        if source < 0 or target < 0:
            return -1
        text += 2
        if text[0] == c"v":
            length = LENGTH_NAMED[text[1]]
            if length < 0:
                return -1
            text += 2
        if text[0] > c" ":
            return -1
        moves[count] = run_to_empty(source, target, length)
        count += 1
    return count


@cython.critical_section
def verify_text(Board board not None, str text not None):
    """(moves, single-card moves) if the text is nothing but standard notation and wins; otherwise None."""
    cdef Setup setup
    cdef Py_ssize_t size
    if not text.isascii() or len(text) >> 30:
        return None
    cdef const char* characters = PyUnicode_AsUTF8AndSize(text, &size)
    cdef MoveCode* moves = <MoveCode*>malloc((size // 2 + 1) * sizeof(MoveCode))
    if moves == NULL:
        raise MemoryError
    to_setup(&board.state, &setup)
    cdef int count = read_moves(<const unsigned char*>characters, size, moves)
    cdef int total = replay(board.state.rules, &setup, moves, count) if count >= 0 else -1
    free(moves)
    return None if total < 0 else (count, total)
