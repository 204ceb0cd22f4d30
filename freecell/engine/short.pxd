# Turns the engine's solution into a short one, or a shortest.

from libc.stdint cimport int64_t
from libc.stdlib cimport calloc, free
from game.rules cimport Rules
from game.state cimport GameState, load_setup
from search.budget cimport MEMORY, Budget
from shortest.beam cimport BeamWeights
from shortest.shortening cimport ShortGoal, Shortener, shorten
from engine.decision cimport Engine, verify_win
from engine.problem cimport DEFAULT_EFFORT, Goal, Problem, Result
from engine.weights cimport tuned


cdef inline int beam_width(int effort) noexcept nogil:
    """Each step of effort takes about four times as long."""
    cdef int[7] widths = [16, 60, 230, 1100, 5000, 22000, 90000]
    return widths[(effort or <int>DEFAULT_EFFORT) - 1]


cdef inline const BeamWeights* beam_weights_for(Rules rules, bint by_length) noexcept nogil:
    if rules.by_suit:
        return &tuned().beam.by_suit
    if rules.kings_only or rules.unlimited_runs or rules.cells < 4 or rules.columns < 8:
        return &tuned().beam.tight
    return &tuned().beam.standard if by_length else &tuned().beam.single_cards


cdef inline ShortGoal short_goal(Rules rules, const Goal* goal) noexcept nogil:
    cdef const BeamWeights* weights = beam_weights_for(rules, goal.by_length)
    cdef ShortGoal wanted
    wanted.by_length, wanted.prove, wanted.weights = goal.by_length, goal.optimal, weights[0]
    # A proof finds its own solution, and widens the beam as it grows.
    wanted.width = beam_width(1 if goal.optimal else goal.effort)
    return wanted


cdef inline int shorten_win(
    Engine* engine, const Problem* problem, const ShortGoal* goal, Budget* budget, Result* result
) noexcept nogil:
    """Improve on the solution of a result. Return a count of moves that no solution is under."""
    cdef Shortener* shortener = <Shortener*>calloc(1, sizeof(Shortener))
    cdef int64_t spent = budget.states
    cdef GameState start
    if shortener == NULL:
        result.limit = MEMORY
        return 0
    load_setup(&start, problem.rules, &problem.setup)
    shorten(shortener, goal, &start, budget, &engine.solution)
    cdef int lower = shortener.lower
    free(shortener)
    verify_win(problem, &engine.solution, result)
    result.states += budget.states - spent
    if goal.prove:
        result.card_moves_lower = lower
        result.optimal = lower == (result.length if goal.by_length else result.card_moves)
    if not result.limit and result.optimal <= 0:
        result.limit = budget.limit
    return lower
