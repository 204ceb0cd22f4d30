# The one way from a batch to the solver: search, shorten if asked to, and verify.

from libc.stdint cimport int64_t
from libc.stdlib cimport calloc, free
from game.position cimport is_won
from game.setup cimport Setup
from game.solution cimport Solution
from game.state cimport GameState, to_setup
from game.verifier cimport replay
from search.budget cimport SOLVED, STOPPED, UNKNOWN, Budget, Verdict
from search.portfolio cimport Workspace, search
from search.weights cimport PortfolioConfig
from shortest.shortening cimport ShortGoal, Shortener, shorten


cdef enum Trouble:
    NO_TROUBLE
    HALTED  # By a signal, or by another thread's trouble.
    OUT_OF_MEMORY
    NO_WINNABLE_DEAL
    FAILED_REPLAY

# One thread's solver. After any trouble it answers only UNKNOWN.
cdef struct Oracle:
    Workspace* workspace
    Solution* solution
    const PortfolioConfig* portfolio
    const ShortGoal* goal  # NULL if any solution will do.
    Budget limits          # For each solve.
    int64_t states         # Of all its solves.
    Trouble trouble


cdef inline bint give_up(Oracle* oracle, Trouble trouble) noexcept nogil:
    """Return False, for a caller to pass on."""
    if not oracle.trouble:
        oracle.trouble = trouble
    return False


cdef inline Verdict consult(Oracle* oracle, const GameState* state) noexcept nogil:
    """Decide a game. If it can be won, `oracle.solution` holds the moves."""
    cdef Budget budget = oracle.limits
    cdef Solution* solution = oracle.solution
    cdef Shortener* shortener
    cdef Setup setup
    if oracle.trouble or budget.interrupted(budget.caller):
        give_up(oracle, HALTED)
        return UNKNOWN
    solution.length = 0
    if is_won(&state.position):
        return SOLVED
    cdef Verdict verdict = search(oracle.workspace, oracle.portfolio, state, &budget, solution)
    if verdict == SOLVED and oracle.goal:
        shortener = <Shortener*>calloc(1, sizeof(Shortener))
        if shortener == NULL:
            give_up(oracle, OUT_OF_MEMORY)
        else:
            shorten(shortener, oracle.goal, state, &budget, solution)
            free(shortener)
    oracle.states += budget.states
    if budget.limit == STOPPED:
        give_up(oracle, HALTED)
    if verdict == SOLVED:
        to_setup(state, &setup)
        if replay(state.rules, &setup, solution.moves, solution.length) < 0:
            give_up(oracle, FAILED_REPLAY)
    return UNKNOWN if oracle.trouble else verdict
