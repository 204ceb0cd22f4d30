# solve_deals: many deals in one call, into typed columns.

from cpython.bytearray cimport PyByteArray_Resize
from libc.stdint cimport int8_t, int32_t, int64_t
from platform.clock cimport now
from game.dealing cimport deal
from game.notation cimport MAX_MOVE_TEXT, MoveCode, write_moves
from game.rules cimport Rules
from game.setup cimport Setup
from game.state cimport GameState, load_setup
from search.budget cimport SOLVED, STOPPED, Budget


cdef enum:
    DEALS_BETWEEN_SIGNALS = 64

# The typed columns of freecell.solver.rows, where -1 is null.
cdef struct RowArrays:
    const int64_t* deal
    int8_t* verdict
    int32_t* length
    int32_t* card_moves
    int64_t* states
    int8_t* limit
    double* seconds  # NULL if not asked for.


cdef RowArrays borrow_rows(Buffers buffers, dict arrays, Py_ssize_t count) except *:
    cdef RowArrays rows = RowArrays(
        <int64_t*>buffers.borrow(arrays["deal"], count, 8),
        <int8_t*>buffers.borrow(arrays["verdict"], count, 1),
        <int32_t*>buffers.borrow(arrays["length"], count, 4),
        <int32_t*>buffers.borrow(arrays["card_moves"], count, 4),
        <int64_t*>buffers.borrow(arrays["states"], count, 8),
        <int8_t*>buffers.borrow(arrays["limit"], count, 1),
        NULL,
    )
    if "seconds" in arrays:
        rows.seconds = <double*>buffers.borrow(arrays["seconds"], count, 8)
    return rows


cdef inline void write_row(
    const RowArrays* rows, Py_ssize_t i, Decision decision, const Budget* budget, int length, double seconds
) noexcept nogil:
    rows.verdict[i], rows.limit[i], rows.states[i] = decision.verdict, budget.limit - 1, budget.states
    rows.length[i] = length if decision.verdict == SOLVED else -1
    rows.card_moves[i] = decision.card_moves if decision.verdict == SOLVED else -1
    if rows.seconds:
        rows.seconds[i] = seconds


cdef append_moves(bytearray text, const MoveCode* moves, int count):
    cdef Py_ssize_t size = len(text)
    PyByteArray_Resize(text, size + count * MAX_MOVE_TEXT + 1)
    size += write_moves(moves, count, <char*>text + size)
    text[size] = 0
    PyByteArray_Resize(text, size + 1)


def solve_deals(
    Solver solver not None, game, columns, cells, dict arrays not None, bytearray moves, double seconds
):
    """Decide the deals of `arrays["deal"]` in order, and fill in the arrays of the other fields.

    Start no more once `seconds` have passed, and return how many were decided. Unless `moves` is None,
    append each solution to it, ended by a zero byte.
    """
    cdef Rules rules = make_rules(game, cells, columns)
    cdef Buffers buffers = Buffers()
    cdef Py_ssize_t done = 0, count = len(arrays["deal"])
    cdef RowArrays rows = borrow_rows(buffers, arrays, count)
    cdef GameState state
    cdef Setup setup
    cdef Decision decision
    cdef double started = now(), finished = started, end = started + seconds
    cdef Py_ssize_t last
    solver.check_ready()
    while done < count:
        last = done + 1 if moves is not None else min(done + DEALS_BETWEEN_SIGNALS, count)
        with nogil:
            while done < last:
                deal(rules, rows.deal[done], &setup)
                load_setup(&state, rules, &setup)
                decision = solver.decide(&state, &setup)
                started, finished = finished, now()
                write_row(&rows, done, decision, &solver.budget, solver.solution.length, finished - started)
                done += 1
                if finished >= end or solver.budget.limit == STOPPED or decision.card_moves < 0:
                    break
        solver.check(decision)
        if moves is not None:
            append_moves(moves, solver.solution.moves, solver.solution.length * (decision.verdict == SOLVED))
        if finished >= end:
            break
    return done
