# The engine's memory, and its verdict on one problem: the portfolio's search, the replay of a win, and the
# certificate of a loss.

from libc.stdlib cimport calloc, free
from game.solution cimport Solution, free_solution
from game.state cimport GameState, load_setup
from game.verifier cimport replay
from search.budget cimport SOLVED, UNSOLVABLE, Budget
from engine.certification cimport Sink, certify_loss
from engine.portfolio cimport Workspace, discard_workspace, search
from engine.problem cimport SOLUTION_FAILED, Limits, Problem, Result, clear_result, start_budget
from engine.strategy cimport Strategy, choose_strategy


# It serves one thread, and keeps its memory from one problem to the next. No result depends on that memory.
cdef struct Engine:
    Workspace workspace
    Solution solution         # The moves of the last result that is solved.
    Sink certificate          # Where a certificate goes. All zeros keeps none.
    const Strategy* strategy  # NULL for the tuned one. Tests and tuners set another.


cdef inline Engine* new_engine() noexcept nogil:
    """NULL if there is no memory for one."""
    return <Engine*>calloc(1, sizeof(Engine))


cdef inline void free_engine(Engine* engine) noexcept nogil:
    if engine != NULL:
        discard_workspace(&engine.workspace)
        free_solution(&engine.solution)
        free(engine)


cdef inline void verify_win(const Problem* problem, const Solution* solution, Result* result) noexcept nogil:
    """Replay a solution, and count its moves."""
    result.length = solution.length
    result.card_moves = replay(problem.rules, &problem.setup, solution.moves, solution.length)
    if result.card_moves < 0:
        result.bug = SOLUTION_FAILED


cdef inline void decide(
    Engine* engine, const Problem* problem, bint certify, const Limits* limits, Result* result
) noexcept nogil:
    cdef Budget budget = start_budget(limits)
    cdef const Strategy* strategy = engine.strategy
    cdef Strategy tuned
    cdef GameState start
    if strategy == NULL:
        choose_strategy(problem.rules, &tuned)
        strategy = &tuned
    load_setup(&start, problem.rules, &problem.setup)
    clear_result(result, problem.rules)
    result.verdict = search(&engine.workspace, strategy, &start, &budget, &engine.solution)
    result.states, result.limit = budget.states, budget.limit
    if result.verdict == SOLVED:
        verify_win(problem, &engine.solution, result)
    elif result.verdict == UNSOLVABLE and certify:
        certify_loss(&engine.workspace.complete.cubes, problem, limits, engine.certificate, result)
