# The engine's one entry. A problem, a goal and limits go in, and a result comes out. It needs neither the GIL
# nor a Python object, and every front calls it: the Python package, the C library and the web page.

from search.budget cimport SOLVED, Budget
from shortest.shortening cimport ShortGoal
from engine.decision cimport Engine, decide
from engine.fewest_cells cimport fewest_cells
from engine.problem cimport Goal, Limits, Problem, Result, set_cells, start_budget
from engine.short cimport short_goal, shorten_win


cdef inline void solve(
    Engine* engine, const Problem* problem, const Goal* goal, const Limits* limits, Result* result
) noexcept nogil:
    """If the verdict is SOLVED, `engine.solution` holds the moves, which have been replayed."""
    cdef Budget budget = start_budget(limits)  # For shortening.
    cdef Problem won
    cdef ShortGoal wanted
    if goal.min_cells:
        fewest_cells(engine, problem, goal.certify, limits, result)
    else:
        decide(engine, problem, goal.certify, limits, result)
    if goal.optimal:
        result.optimal = False
    if result.verdict != SOLVED or result.bug or not (goal.by_length or goal.optimal):
        return

    # Shortening has what the verdict left of the limits, or after many counts of cells, limits of its own.
    won = problem[0]
    if goal.min_cells:
        set_cells(&won, result.cells)
        budget = start_budget(limits)
    else:
        budget.states = result.states
    wanted = short_goal(won.rules, goal)
    shorten_win(engine, &won, &wanted, &budget, result)
