# Solver: decides boards and deals under one portfolio and one set of limits, with the GIL released.

cimport cython
from cpython.bytearray cimport PyByteArray_Resize
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, SIZE_MAX, int8_t, int32_t, int64_t
from libc.stdlib cimport calloc, free
from platform.clock cimport now
from game.dealing cimport deal
from game.notation cimport MAX_MOVE_TEXT, MoveCode, write_moves
from game.rules cimport Rules
from game.setup cimport Setup
from game.solution cimport Solution, free_solution
from game.state cimport GameState, load_setup, to_setup
from game.verifier cimport replay
from search.budget cimport NO_LIMIT, SOLVED, STOPPED, Budget, Verdict
from search.portfolio cimport Workspace, discard_workspace, search
from search.weights cimport MAX_GREEDY, PortfolioConfig


cdef tuple VERDICT_NAMES = ("solved", "unsolvable", "unknown")
cdef tuple LIMIT_NAMES = (None, "states", "memory", "time", "stopped")

cdef enum:
    DEALS_BETWEEN_SIGNALS = 64

cdef struct Decision:
    Verdict verdict
    int card_moves  # Negative if the solution failed its replay.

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


@cython.final
cdef class Portfolio:
    """The weights of each greedy search, and of the exhaustive search."""

    cdef PortfolioConfig config

    def __cinit__(self, list greedy not None, dict exhaustive not None, int staleness, int patience=30_000):
        if len(greedy) > MAX_GREEDY:
            raise ValueError(f"a portfolio holds at most {MAX_GREEDY} greedy searches")
        for i, weights in enumerate(greedy):
            self.config.greedy[i] = weights
        self.config.greedy_count = len(greedy)
        self.config.exhaustive, self.config.staleness, self.config.patience = exhaustive, staleness, patience


@cython.final
cdef class Solver:
    """The memory and the settings of a search. It serves one call at a time."""

    cdef Workspace* workspace
    cdef Solution solution
    cdef Portfolio portfolio
    cdef Budget limits  # The budget that each solve starts with.
    cdef Budget budget
    cdef double timeout
    cdef object stop
    cdef object error   # What a signal handler or `stop` raised during the search.

    def __cinit__(self):
        self.workspace = <Workspace*>calloc(1, sizeof(Workspace))
        if self.workspace == NULL:
            raise MemoryError

    def __dealloc__(self):
        if self.workspace != NULL:
            discard_workspace(self.workspace)
        free(self.workspace)
        free_solution(&self.solution)

    def configure(self, Portfolio portfolio not None, max_states, max_memory, timeout, stop):
        """Set the limits, each None for none. `stop` is None, or has `is_set()` as an Event does."""
        self.portfolio, self.stop = portfolio, stop
        self.timeout = INFINITY if timeout is None else timeout
        self.limits = Budget(
            states=0,
            max_states=INT64_MAX if max_states is None else min(max_states, INT64_MAX),
            next_poll=0,
            memory=0,
            max_memory=SIZE_MAX if max_memory is None else min(max_memory, SIZE_MAX),
            deadline=INFINITY,
            limit=NO_LIMIT,
            interrupted=solver_interrupted,
            caller=<void*>self,
        )
        self.limits.next_poll = min(self.limits.max_states, 1 << 12)

    @property
    def effort(self):
        """A repeatable measure of all the time that this solver has spent."""
        return self.workspace.greedy.effort

    def solve(self, Board board not None):
        """Return (verdict, limit, states, card_moves, moves)."""
        cdef GameState state = board.state
        cdef Setup setup
        cdef Decision decision
        self.check_ready()
        to_setup(&state, &setup)
        with nogil:
            decision = self.decide(&state, &setup)
        self.check(decision)
        solved = decision.verdict == SOLVED
        return (
            VERDICT_NAMES[<int>decision.verdict],
            LIMIT_NAMES[<int>self.budget.limit],
            self.budget.states,
            decision.card_moves if solved else None,
            move_list(self.solution.moves, self.solution.length) if solved else None,
        )

    def solve_deals(self, game, columns, cells, dict arrays not None, bytearray moves, double seconds):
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
        self.check_ready()
        while done < count:
            last = done + 1 if moves is not None else min(done + DEALS_BETWEEN_SIGNALS, count)
            with nogil:
                while done < last:
                    deal(rules, rows.deal[done], &setup)
                    load_setup(&state, rules, &setup)
                    decision = self.decide(&state, &setup)
                    started, finished = finished, now()
                    write_row(&rows, done, decision, &self.budget, self.solution.length, finished - started)
                    done += 1
                    if finished >= end or self.budget.limit == STOPPED or decision.card_moves < 0:
                        break
            self.check(decision)
            if moves is not None:
                append_moves(moves, self.solution.moves, self.solution.length * (decision.verdict == SOLVED))
            if finished >= end:
                break
        return done

    cdef Decision decide(self, const GameState* state, const Setup* setup) noexcept nogil:
        cdef Solution* solution = &self.solution
        self.budget = self.limits
        if self.timeout != INFINITY:
            self.budget.deadline = now() + self.timeout
        cdef Verdict verdict = search(self.workspace, &self.portfolio.config, state, &self.budget, solution)
        if verdict != SOLVED:
            return Decision(verdict, 0)
        return Decision(verdict, replay(state.rules, setup, solution.moves, solution.length))

    cdef check_ready(self):
        if self.portfolio is None:
            raise RuntimeError("configure the solver first")

    cdef check(self, Decision decision):
        if self.error is not None:
            error, self.error = self.error, None
            raise error
        PyErr_CheckSignals()
        if decision.card_moves < 0:
            text = moves_text(self.solution.moves, self.solution.length)
            raise RuntimeError(f"a bug in freecell: this solution failed its replay: {text}")


cdef bint solver_interrupted(void* caller) noexcept nogil:
    with gil:
        try:
            PyErr_CheckSignals()
            return (<Solver>caller).stop is not None and (<Solver>caller).stop.is_set()
        except BaseException as error:
            (<Solver>caller).error = error
            return True
