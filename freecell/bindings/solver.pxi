# Solver: decides boards and deals under one portfolio and one set of limits, with the GIL released.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, SIZE_MAX, int8_t
from libc.stdlib cimport calloc, free
from platform.clock cimport now
from game.setup cimport Setup
from game.solution cimport Solution, free_solution
from game.state cimport GameState, to_setup
from game.verifier cimport replay
from search.budget cimport NO_LIMIT, SOLVED, Budget, Verdict
from search.policy_net cimport NET_WEIGHTS, load_net
from search.portfolio cimport Workspace, discard_workspace, search
from search.schedule cimport MAX_PHASES, SchedulePhase
from search.weights cimport MAX_GREEDY, GreedyConfig, PortfolioConfig


cdef tuple VERDICT_NAMES = ("solved", "unsolvable", "unknown")
cdef tuple LIMIT_NAMES = (None, "states", "memory", "time", "stopped")

cdef struct Decision:
    Verdict verdict
    int card_moves  # Negative if the solution failed its replay.


cdef load_greedy(GreedyConfig* config, dict given):
    cdef bytes net = given["net"]
    if net is None or len(net) != NET_WEIGHTS:
        raise ValueError(f"a network has {NET_WEIGHTS} weights")
    load_net(&config.net, <const int8_t*><const char*>net)
    config.states, config.tries, config.noise = given["states"], given["tries"], given["noise"]
    config.auto_moves = given["auto_moves"]


@cython.final
cdef class Portfolio:
    """The weights of each greedy search, and of the exhaustive search."""

    cdef PortfolioConfig config

    def __cinit__(
        self,
        list greedy not None,
        dict exhaustive not None,
        int staleness,
        int patience=30_000,
        dict schedule=None,
    ):
        """With no schedule, the exhaustive search is the only complete one."""
        if len(greedy) > MAX_GREEDY:
            raise ValueError(f"a portfolio holds at most {MAX_GREEDY} greedy searches")
        for i, weights in enumerate(greedy):
            load_greedy(&self.config.greedy[i], weights)
        self.config.greedy_count = len(greedy)
        self.config.exhaustive, self.config.staleness, self.config.patience = exhaustive, staleness, patience
        if schedule is not None:
            self.set_schedule(schedule["phases"], schedule["cube_weights"])

    cdef set_schedule(self, list phases, dict cube_weights):
        if len(phases) > MAX_PHASES or any([share < 1 for _, share, _, _ in phases]):
            raise ValueError(f"a schedule has at most {MAX_PHASES} phases, each with an exhaustive share")
        for i, (start, exhaustive, layered, best_first) in enumerate(phases):
            self.config.schedule.phases[i] = SchedulePhase(start, exhaustive, layered, best_first)
        self.config.schedule.phase_count, self.config.schedule.cube_weights = len(phases), cube_weights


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

    def solve(self, Board board not None):
        """Return (verdict, limit, states, card_moves, moves)."""
        cdef GameState state = board.snapshot()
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

    cdef void begin(self) noexcept nogil:
        self.budget = self.limits
        if self.timeout != INFINITY:
            self.budget.deadline = now() + self.timeout

    cdef Decision decide(self, const GameState* state, const Setup* setup) noexcept nogil:
        cdef Solution* solution = &self.solution
        self.begin()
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
