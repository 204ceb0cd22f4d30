# The sequential portfolio that decides a game: a few greedy searches, each with its own weights, and then
# the complete search.

from libc.stdint cimport INT64_MAX, int64_t
from game.rules cimport MAX_SPARES
from game.solution cimport Solution, free_solution, make_room
from game.state cimport GameState, spare_cards
from search.budget cimport MEMORY, SOLVED, UNKNOWN, UNSOLVABLE, Budget, Verdict, set_limit
from search.greedy cimport GreedySearch
from search.restarts cimport win_greedily
from search.spare_placements cimport MAX_PLACEMENTS, Placement, apply_placement, list_placements
from search.spare_placements cimport sort_placements
from symbolic.searches cimport discard_cube_searches, start_cost
from engine.complete cimport CompleteSearch, Task, search_completely
from engine.strategy cimport Strategy


cdef enum:
    SHARE_GROWTH = 16

# A search's memory, reused from deal to deal. It starts as all zeros.
cdef struct Workspace:
    Placement placements[MAX_PLACEMENTS]
    GreedySearch greedy
    CompleteSearch complete


cdef inline int rank_placements(const Task* task, Placement* placements) noexcept nogil:
    """List the ways to lay the spares, the most promising first, and return their number."""
    cdef GameState state
    cdef int i, cost, count = list_placements(task.start, placements)
    for i in range(count):
        apply_placement(task.start, &placements[i], &state, task.solution)
        cost = start_cost(&task.search.cubes, task.strategy.weights, &state)
        # The index breaks ties, so that the order does not depend on the C library's sort.
        placements[i].cost = cost * MAX_PLACEMENTS + i
    sort_placements(placements, count)
    return count


cdef inline Verdict search_placements(Task* task, Placement* placements, int64_t share) noexcept nogil:
    """Decide a state with spares to lay. It is lost only when every placement has been exhausted."""
    cdef const GameState* start = task.start
    cdef GameState state
    cdef Verdict verdict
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
    cdef Task task = Task(&workspace.complete, &strategy.cubes, start, budget, solution)
    solution.length = 0
    if not make_room(solution, MAX_SPARES):
        set_limit(budget, MEMORY)
        return UNKNOWN
    if win_greedily(
        &workspace.greedy, strategy.greedy, strategy.greedy_count, strategy.most_tries,
        start, budget, solution,
    ):
        return SOLVED
    if budget.limit:
        return UNKNOWN
    if spare_cards(start):
        return search_placements(&task, workspace.placements, strategy.first_share)
    return search_completely(&task, INT64_MAX)


cdef inline void discard_workspace(Workspace* workspace) noexcept nogil:
    discard_cube_searches(&workspace.complete.cubes)
    free_solution(&workspace.complete.scratch)
