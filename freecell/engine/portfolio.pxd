# The sequential portfolio that decides a game: a few greedy searches, each with its own weights, and then
# the complete searches.

from libc.stdint cimport INT64_MAX, int64_t
from game.rules cimport MAX_SPARES, Rules
from game.solution cimport Solution, free_solution, make_room
from game.state cimport GameState, spare_cards
from search.budget cimport MEMORY, SOLVED, UNKNOWN, UNSOLVABLE, Budget, Verdict, set_limit
from search.closed_set cimport discard_closed
from search.deal_tables cimport DealTables, init_tables
from search.evaluation cimport Evaluator, init_evaluator, position_cost
from search.greedy cimport GreedySearch
from search.normalize cimport normalize_safely
from search.restarts cimport win_greedily
from search.spare_placements cimport MAX_PLACEMENTS, Placement, apply_placement, list_placements
from search.spare_placements cimport sort_placements
from symbolic.searches cimport discard_cube_searches
from engine.complete cimport CompleteSearches, Task, search_completely
from engine.strategy cimport Strategy


cdef enum:
    FIRST_SHARE = 1 << 11  # Of states, for the complete searches of each placement.
    SHARE_GROWTH = 16

# A search's memory, reused from deal to deal. It starts as all zeros.
cdef struct Workspace:
    Placement placements[MAX_PLACEMENTS]
    GreedySearch greedy
    CompleteSearches complete


cdef inline int rank_placements(const Task* task, Placement* placements) noexcept nogil:
    """List the ways to lay the spares, the most promising first, and return their number."""
    cdef DealTables* tables = &task.searches.tables
    cdef Rules rules = task.start.rules
    cdef Evaluator evaluator
    cdef GameState state
    cdef int i, count = list_placements(task.start, placements)
    for i in range(count):
        apply_placement(task.start, &placements[i], &state, task.solution)
        init_tables(rules, tables, &state.bases, &state.position)
        init_evaluator(rules, &evaluator, &task.strategy.config.exhaustive, tables)
        normalize_safely(rules, &state.bases, &state.position)
        # The index breaks ties, so that the order does not depend on the C library's sort.
        placements[i].cost = position_cost(rules, &evaluator, tables, &state.position) * MAX_PLACEMENTS + i
    sort_placements(placements, count)
    return count


cdef inline Verdict search_placements(Task* task, Placement* placements) noexcept nogil:
    """Decide a state with spares to lay. It is lost only when every placement has been exhausted."""
    cdef const GameState* start = task.start
    cdef GameState state
    cdef Verdict verdict
    cdef int64_t share = FIRST_SHARE
    cdef int i, undecided, count = rank_placements(task, placements)
    task.start = &state
    # One vast lost placement must not hide an easy win in the next, so they take turns with growing shares.
    while count:
        undecided = 0
        for i in range(count):
            apply_placement(start, &placements[i], &state, task.solution)
            verdict = search_completely(task, share)
            if verdict == SOLVED or task.budget.limit:
                return verdict
            placements[undecided] = placements[i]
            undecided += verdict == UNKNOWN
        count, share = undecided, share * SHARE_GROWTH
    return UNSOLVABLE


cdef inline Verdict search(
    Workspace* workspace,
    const Strategy* strategy,
    const GameState* start,
    Budget* budget,
    Solution* solution,
) noexcept nogil:
    """Decide a game. If it can be won, `solution` holds the moves."""
    cdef Task task = Task(&workspace.complete, strategy, start, budget, solution)
    solution.length = 0
    if not make_room(solution, MAX_SPARES):
        set_limit(budget, MEMORY)
        return UNKNOWN
    if win_greedily(&workspace.greedy, &strategy.config, start, budget, solution):
        return SOLVED
    if budget.limit:
        return UNKNOWN
    if spare_cards(start):
        return search_placements(&task, workspace.placements)
    return search_completely(&task, INT64_MAX)


cdef inline void discard_workspace(Workspace* workspace) noexcept nogil:
    discard_closed(&workspace.complete.exhaustive.closed)
    discard_cube_searches(&workspace.complete.cubes)
    free_solution(&workspace.complete.scratch)
