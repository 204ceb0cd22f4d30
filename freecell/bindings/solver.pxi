# Solver: an engine with its limits. It searches with the GIL released.

cimport cython
cimport engine.problem
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, SIZE_MAX, uint8_t
from libc.stdlib cimport free
from game.solution cimport add_move, make_room
from search.budget cimport SOLVED, Budget
from shortest.beam cimport BeamWeights
from shortest.shortening cimport ShortGoal
from engine.certification cimport Sink
from engine.decision cimport Engine, free_engine, new_engine, verify_win
from engine.difficulty cimport SampledScales, difficulty_of
from engine.problem cimport CERTIFICATE_FAILED, SOLUTION_FAILED, UNSET, Goal, Limits, Problem, Result
from engine.problem cimport clear_result, default_limits, start_budget
from engine.short cimport shorten_win
from engine.solve cimport solve


cdef tuple VERDICT_NAMES = ("solved", "unsolvable", "unknown")
cdef tuple LIMIT_NAMES = (None, "states", "memory", "time", "stopped")
globals().update(
    MAX_EFFORT=engine.problem.MAX_EFFORT,
    DEFAULT_EFFORT=engine.problem.DEFAULT_EFFORT,
    DEFAULT_MAX_STATES=engine.problem.DEFAULT_MAX_STATES,
)


cdef Goal goal_of(wanted, bint certify) except *:
    """From a Goal of freecell.solver.options."""
    effort = checked_int(wanted.effort or 0, "the effort", 0, engine.problem.MAX_EFFORT)
    return Goal(wanted.min_cells, wanted.short, wanted.optimal, effort, certify)


cdef number_or_none(int value):
    return None if value == UNSET else value


cdef flag_or_none(int value):
    return None if value == UNSET else value != 0


@cython.final
cdef class Solver:
    """The memory and the limits of a search. It serves one call at a time."""

    cdef Engine* engine
    cdef Limits limits
    cdef SampledScales scales
    cdef Portfolio portfolio
    cdef object stop
    cdef object write  # Takes the bytes of a certificate.
    cdef object error  # What a signal handler, `stop` or `write` raised during the search.

    def __cinit__(self):
        self.engine, self.limits = new_engine(), default_limits()
        self.limits.interrupted, self.limits.caller = solver_interrupted, <void*>self
        if self.engine == NULL:
            raise MemoryError

    def __dealloc__(self):
        free_engine(self.engine)
        free(self.scales.items)

    def configure(self, max_states=None, max_memory=None, timeout=None, stop=None, Portfolio portfolio=None):
        """Set the limits, each None for none. `stop` has `is_set()`, as an Event does."""
        self.limits.max_states = INT64_MAX if max_states is None else min(max_states, INT64_MAX)
        self.limits.max_memory = SIZE_MAX if max_memory is None else min(max_memory, SIZE_MAX)
        self.limits.timeout = INFINITY if timeout is None else timeout
        self.stop, self.portfolio = stop, portfolio
        self.engine.strategy = NULL if portfolio is None else &portfolio.strategy

    def solve(self, Board board not None, goal, bint certify=False, write=None):
        """Return the fields of an Outcome. `write` is called with each piece of a certificate."""
        cdef Problem problem = board.problem()
        cdef Goal wanted = goal_of(goal, certify)
        cdef Result result
        self.write = write
        if write is not None:
            self.engine.certificate = Sink(solver_write, <void*>self)
        with nogil:
            solve(self.engine, &problem, &wanted, &self.limits, &result)
        self.write, self.engine.certificate = None, Sink(NULL, NULL)
        return self.outcome(&result)

    def difficulty(self, Board board not None):
        """The score of a board that can be won, or None."""
        cdef Problem problem = board.problem()
        cdef int tenths
        with nogil:
            tenths = difficulty_of(self.engine, &self.scales, &problem, SOLVED, &self.limits)
        self.raise_error()
        return None if tenths == UNSET else tenths / 10.0

    def improve(self, Board board not None, moves, BeamWeights weights, bint by_length, bint prove):
        """For the tests: shorten these moves with a beam one wide. Return the lower bound and the outcome."""
        cdef Problem problem = board.problem()
        cdef ShortGoal goal = ShortGoal(by_length, prove, 1, weights)
        cdef Budget budget = start_budget(&self.limits)
        cdef Result result
        codes = [parse_move(move) for move in moves]
        self.engine.solution.length = 0
        if not make_room(&self.engine.solution, len(codes) + 1):
            raise MemoryError
        for code in codes:
            add_move(&self.engine.solution, code)
        clear_result(&result, problem.rules)
        result.verdict = SOLVED
        verify_win(&problem, &self.engine.solution, &result)
        if result.bug:
            raise ValueError("these moves do not win")
        lower = shorten_win(self.engine, &problem, &goal, &budget, &result)
        return lower, self.outcome(&result)

    cdef tuple outcome(self, const Result* result):
        self.check(result)
        return (
            result.cells,
            VERDICT_NAMES[<int>result.verdict],
            result.states,
            LIMIT_NAMES[<int>result.limit],
            number_or_none(result.length),
            number_or_none(result.card_moves),
            move_list(self.engine.solution.moves, result.length) if result.verdict == SOLVED else None,
            number_or_none(result.min_cells),
            number_or_none(result.min_cells_lower),
            number_or_none(result.min_cells_upper),
            flag_or_none(result.optimal),
            number_or_none(result.card_moves_lower),
            flag_or_none(result.certified),
        )

    cdef raise_error(self):
        """Raise what a search could not."""
        if self.error is not None:
            error, self.error = self.error, None
            raise error
        PyErr_CheckSignals()

    cdef check(self, const Result* result):
        self.raise_error()
        if result.bug == SOLUTION_FAILED:
            text = moves_text(self.engine.solution.moves, self.engine.solution.length)
            raise RuntimeError(f"a bug in freecell: this solution failed its replay: {text}")
        if result.bug == CERTIFICATE_FAILED:
            raise RuntimeError("a bug in freecell: the certificate of a loss failed its check")


cdef bint solver_interrupted(void* caller) noexcept nogil:
    with gil:
        if (<Solver>caller).error is not None:
            return True
        try:
            PyErr_CheckSignals()
            return (<Solver>caller).stop is not None and (<Solver>caller).stop.is_set()
        except BaseException as error:
            (<Solver>caller).error = error
            return True


cdef bint solver_write(void* caller, const uint8_t* data, size_t size) noexcept nogil:
    with gil:
        try:
            (<Solver>caller).write((<const char*>data)[:size])
            return True
        except BaseException as error:
            (<Solver>caller).error = error
            return False
