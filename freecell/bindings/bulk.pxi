# solve_deals: many deals in one call, into typed columns.

from cpython.bytearray cimport PyByteArray_Resize
from libc.stdint cimport int8_t, int32_t, int64_t, uint64_t
from libc.string cimport memcmp
from platform.clock cimport now
from game.dealing cimport deal, deal_shuffle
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
    const int8_t* game
    const int32_t* columns
    const int32_t* cells
    Items names   # What is left of these two, which are empty if there is no such field.
    Items boards
    int8_t* verdict
    int32_t* length
    int32_t* card_moves
    int64_t* states
    int8_t* limit
    double* seconds  # NULL if not asked for.


cdef RowArrays borrow_rows(Buffers buffers, dict arrays, Py_ssize_t count) except *:
    cdef RowArrays rows = RowArrays(
        <int64_t*>buffers.borrow(arrays["deal"], count, 8),
        <int8_t*>buffers.borrow(arrays["game"], count, 1),
        <int32_t*>buffers.borrow(arrays["columns"], count, 4),
        <int32_t*>buffers.borrow(arrays["cells"], count, 4),
        buffers.items(arrays.get("name", b"")),
        buffers.items(arrays.get("board", b"")),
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


cdef inline bint set_up_row(RowArrays* rows, Py_ssize_t i, Rules rules, Setup* setup) noexcept nogil:
    """Lay out the next row's board, or else its numbered deal, or else its shuffle. False if it has none."""
    cdef Text name, board
    cdef Rules shape = rules
    cdef uint64_t number = 0
    cdef Py_ssize_t at
    name.size, board.size = next_text(&rows.names, &name.data), next_text(&rows.boards, &board.data)
    if board.size:
        return read_board_line(board.data, &shape, setup) and memcmp(&shape, &rules, sizeof(Rules)) == 0
    if rows.deal[i] > 0:
        deal(rules, rows.deal[i], setup)
        return True
    if not 8 < name.size < 28 or memcmp(name.data, b"shuffle:", 8):
        return False
    for at in range(8, name.size):
        if not c"0" <= name.data[at] <= c"9":
            return False
        number = 10 * number + name.data[at] - c"0"
    deal_shuffle(rules, number, setup)
    return True


cdef inline bint changes_rules(const RowArrays* rows, Py_ssize_t i) noexcept nogil:
    """Whether a row has other rules than the one before it."""
    return (
        rows.game[i] != rows.game[i - 1]
        or rows.columns[i] != rows.columns[i - 1]
        or rows.cells[i] != rows.cells[i - 1]
    )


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


def solve_deals(Solver solver not None, dict arrays not None, bytearray moves, double seconds, portfolio_for):
    """Decide the deals that the rows of `arrays` name, in order, and fill in the arrays of the other fields.

    Start no more once `seconds` have passed, and return how many were decided. Unless `moves` is None,
    append each solution to it, ended by a zero byte. Unless `portfolio_for` is None, it gives the solver's
    portfolio for (game, columns, cells).
    """
    cdef Buffers buffers = Buffers()
    cdef Py_ssize_t done = 0, count = len(arrays["deal"])
    if not count:
        return 0
    cdef RowArrays rows = borrow_rows(buffers, arrays, count)
    cdef Rules rules
    cdef GameState state
    cdef Setup setup
    cdef Decision decision
    cdef double started = now(), finished = started, end = started + seconds
    cdef Py_ssize_t last
    cdef bint is_dealt = True
    while done < count:
        if not done or changes_rules(&rows, done):
            game = GAMES[rows.game[done]] if 0 <= rows.game[done] < len(GAMES) else None
            rules = make_rules(game, rows.cells[done], rows.columns[done])
            if portfolio_for is not None:
                solver.portfolio = portfolio_for(game, rules.columns, rules.cells)
            solver.check_ready()
        last = done + 1 if moves is not None else min(done + DEALS_BETWEEN_SIGNALS, count)
        with nogil:
            while True:
                is_dealt = set_up_row(&rows, done, rules, &setup)
                if not is_dealt:
                    break
                load_setup(&state, rules, &setup)
                decision = solver.decide(&state, &setup)
                started, finished = finished, now()
                write_row(&rows, done, decision, &solver.budget, solver.solution.length, finished - started)
                done += 1
                if finished >= end or solver.budget.limit == STOPPED or decision.card_moves < 0:
                    break
                if done == last or changes_rules(&rows, done):
                    break
        if not is_dealt:
            raise BoardError("a row names no deal, and holds no board that fits its rules")
        solver.check(decision)
        if moves is not None:
            append_moves(moves, solver.solution.moves, solver.solution.length * (decision.verdict == SOLVED))
        if finished >= end:
            break
    return done
