# solve_deals: many deals in one call, into typed columns.

from cpython.bytearray cimport PyByteArray_Resize
from libc.stdint cimport int8_t, int32_t, int64_t, uint64_t
from libc.string cimport memcmp, memset
from platform.clock cimport now
from game.cards cimport KING
from game.dealing cimport deal, deal_shuffle
from game.games cimport GAME_COUNT, game_rules
from game.notation cimport MAX_MOVE_TEXT, MoveCode, write_moves
from game.rules cimport Rules, is_playable
from search.budget cimport STOPPED
from engine.problem cimport Goal, Problem, Result
from engine.solve cimport solve

include "row_extras.pxi"


cdef enum:
    DEALS_BETWEEN_SIGNALS = 64

# The typed columns of freecell.solver.rows, where -1 is null.
cdef struct RowArrays:
    const int64_t* deal
    const int8_t* game
    const int32_t* columns
    int32_t* cells  # The fewest cells replace those that a row came with.
    const int32_t* ranks  # NULL if every deck is whole.
    Items names     # What is left of these two, which are empty if there is no such field.
    Items boards
    int8_t* verdict
    int32_t* length
    int32_t* card_moves
    int64_t* states
    int8_t* limit
    # Each of the rest is NULL if it was not asked for.
    double* seconds
    int32_t* min_cells
    int32_t* min_cells_lower
    int32_t* min_cells_upper
    int8_t* optimal
    int32_t* card_moves_lower
    int8_t* certified


cdef RowArrays borrow_rows(Buffers buffers, dict arrays, Py_ssize_t count) except *:
    cdef RowArrays rows
    memset(&rows, 0, sizeof(RowArrays))
    rows.deal = <int64_t*>buffers.borrow(arrays["deal"], count, 8)
    rows.game = <int8_t*>buffers.borrow(arrays["game"], count, 1)
    rows.columns = <int32_t*>buffers.borrow(arrays["columns"], count, 4)
    rows.cells = <int32_t*>buffers.borrow(arrays["cells"], count, 4)
    rows.names = buffers.items(arrays.get("name", b""))
    rows.boards = buffers.items(arrays.get("board", b""))
    rows.verdict = <int8_t*>buffers.borrow(arrays["verdict"], count, 1)
    rows.length = <int32_t*>buffers.borrow(arrays["length"], count, 4)
    rows.card_moves = <int32_t*>buffers.borrow(arrays["card_moves"], count, 4)
    rows.states = <int64_t*>buffers.borrow(arrays["states"], count, 8)
    rows.limit = <int8_t*>buffers.borrow(arrays["limit"], count, 1)
    if "ranks" in arrays:
        rows.ranks = <int32_t*>buffers.borrow(arrays["ranks"], count, 4)
    if "seconds" in arrays:
        rows.seconds = <double*>buffers.borrow(arrays["seconds"], count, 8)
    if "min_cells" in arrays:
        rows.min_cells = <int32_t*>buffers.borrow(arrays["min_cells"], count, 4)
        rows.min_cells_lower = <int32_t*>buffers.borrow(arrays["min_cells_lower"], count, 4)
        rows.min_cells_upper = <int32_t*>buffers.borrow(arrays["min_cells_upper"], count, 4)
    if "optimal" in arrays:
        rows.optimal = <int8_t*>buffers.borrow(arrays["optimal"], count, 1)
        rows.card_moves_lower = <int32_t*>buffers.borrow(arrays["card_moves_lower"], count, 4)
    if "certified" in arrays:
        rows.certified = <int8_t*>buffers.borrow(arrays["certified"], count, 1)
    return rows


cdef inline bint read_shuffle(Text name, uint64_t* number) noexcept nogil:
    """Return whether a name is that of a shuffle."""
    cdef Py_ssize_t at
    if not 8 < name.size < 28 or memcmp(name.data, b"shuffle:", 8):
        return False
    number[0] = 0
    for at in range(8, name.size):
        if not c"0" <= name.data[at] <= c"9":
            return False
        number[0] = 10 * number[0] + name.data[at] - c"0"
    return True


cdef inline bint set_up_row(RowArrays* rows, Py_ssize_t i, Problem* problem) noexcept nogil:
    """Lay out the next row's board, or else its numbered deal, or else its shuffle. False if it has none."""
    cdef Text name, board
    cdef Rules rules, shape
    cdef uint64_t number = 0
    cdef int ranks = rows.ranks[i] if rows.ranks else KING + 1
    name.size, board.size = next_text(&rows.names, &name.data), next_text(&rows.boards, &board.data)
    if not 0 <= rows.game[i] < GAME_COUNT or not is_playable(rows.columns[i], rows.cells[i], ranks):
        return False
    rules = game_rules(rows.game[i])
    rules.columns, rules.cells, rules.missing_ranks = rows.columns[i], rows.cells[i], KING + 1 - ranks
    problem.rules, problem.number, shape = rules, 0, rules
    if board.size:
        if not read_board_line(board.data, &shape, &problem.setup):
            return False
        return shape.columns == rules.columns and shape.cells == rules.cells
    if rows.deal[i] > 0:
        problem.number = rows.deal[i]
        deal(rules, problem.number, &problem.setup)
        return True
    if not read_shuffle(name, &number):
        return False
    deal_shuffle(rules, number, &problem.setup)
    return True


cdef inline void write_row(
    const RowArrays* rows, Py_ssize_t i, const Result* result, double seconds
) noexcept nogil:
    rows.verdict[i], rows.limit[i], rows.states[i] = result.verdict, result.limit - 1, result.states
    rows.length[i], rows.card_moves[i] = result.length, result.card_moves
    if rows.seconds:
        rows.seconds[i] = seconds
    if rows.min_cells:
        rows.cells[i], rows.min_cells[i] = result.cells, result.min_cells
        rows.min_cells_lower[i], rows.min_cells_upper[i] = result.min_cells_lower, result.min_cells_upper
    if rows.optimal:
        rows.optimal[i], rows.card_moves_lower[i] = result.optimal, result.card_moves_lower
    if rows.certified:
        rows.certified[i] = result.certified


cdef append_moves(bytearray text, const MoveCode* moves, int count):
    cdef Py_ssize_t size = len(text)
    PyByteArray_Resize(text, size + count * MAX_MOVE_TEXT + 1)
    size += write_moves(moves, count, <char*>text + size)
    text[size] = 0
    PyByteArray_Resize(text, size + 1)


def solve_deals(Solver solver not None, dict arrays not None, goal, bytearray moves, double seconds):
    """Decide the deals that the rows of `arrays` name, in order, and fill in the arrays of the other fields.

    Start no more once `seconds` have passed, and return how many were decided. Unless `moves` is None,
    append each solution to it, ended by a zero byte.
    """
    cdef Buffers buffers = Buffers()
    cdef Py_ssize_t last, done = 0, count = len(arrays["deal"])
    if not count:
        return 0
    cdef RowArrays rows = borrow_rows(buffers, arrays, count)
    cdef RowExtras extras = borrow_extras(buffers, arrays, count)
    cdef Goal wanted = goal_of(goal, rows.certified != NULL)
    cdef Problem problem
    cdef Result result
    cdef double started = now(), finished = started, end = started + seconds
    cdef bint is_dealt = True
    while done < count and (done == 0 or finished < end):
        last = done + 1 if moves is not None else min(done + DEALS_BETWEEN_SIGNALS, count)
        with nogil:
            while done < last:
                is_dealt = set_up_row(&rows, done, &problem)
                if not is_dealt:
                    break
                solve(solver.engine, &problem, &wanted, &solver.limits, &result)
                write_extras(&extras, done, solver, &problem, &result)
                started, finished = finished, now()
                write_row(&rows, done, &result, finished - started)
                done += 1
                if finished >= end or result.limit == STOPPED or result.bug:
                    break
        if not is_dealt:
            raise BoardError("a row names no deal, and holds no board that fits its rules")
        solver.check(&result)
        if moves is not None:
            append_moves(moves, solver.engine.solution.moves, max(result.length, 0))
    return done
