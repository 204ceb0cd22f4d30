# The one way from a batch to the engine.

from libc.stdint cimport int64_t
from game.position cimport is_won
from game.solution cimport Solution
from game.state cimport GameState
from search.budget cimport SOLVED, STOPPED, UNKNOWN, Verdict
from engine.decision cimport Engine
from engine.problem cimport Goal, Limits, Problem, Result, set_problem
from engine.solve cimport solve


cdef enum Trouble:
    NO_TROUBLE
    HALTED  # By a signal, or by another thread's trouble.
    OUT_OF_MEMORY
    NO_WINNABLE_DEAL
    FAILED_REPLAY

# One thread's solver. After any trouble it answers only UNKNOWN.
cdef struct Oracle:
    Engine* engine
    Solution* solution  # The engine's.
    Goal goal
    Limits limits       # For each solve.
    int64_t states      # Of all its solves.
    Trouble trouble


cdef inline bint give_up(Oracle* oracle, Trouble trouble) noexcept nogil:
    """Return False, for a caller to pass on."""
    if not oracle.trouble:
        oracle.trouble = trouble
    return False


cdef inline Verdict consult(Oracle* oracle, const GameState* state) noexcept nogil:
    """Decide a game. If it can be won, `oracle.solution` holds the moves."""
    cdef Problem problem
    cdef Result result
    if oracle.trouble or oracle.limits.interrupted(oracle.limits.caller):
        give_up(oracle, HALTED)
        return UNKNOWN
    oracle.solution.length = 0
    if is_won(&state.position):
        return SOLVED
    set_problem(&problem, state)
    solve(oracle.engine, &problem, &oracle.goal, &oracle.limits, &result)
    oracle.states += result.states
    if result.limit == STOPPED:
        give_up(oracle, HALTED)
    if result.bug:
        give_up(oracle, FAILED_REPLAY)
    return UNKNOWN if oracle.trouble else result.verdict
