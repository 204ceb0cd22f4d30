# The complete searches of one state with no spares left, taking turns by a schedule: so neither a hidden win
# nor a vast loss starves the search that would find it.

from libc.stdint cimport INT64_MAX, int64_t
from game.rules cimport Rules, built_by, freecell_rules, is_freecell
from game.solution cimport Solution
from game.state cimport GameState
from search.budget cimport UNKNOWN, Budget, Verdict
from search.deal_tables cimport DealTables, init_tables
from search.exhaustive cimport ExhaustiveSearch, resume_exhaustive, start_exhaustive
from search.weights cimport PortfolioConfig
from symbolic.searches cimport CubeSearches, seek_loss, seek_win, start_cube_searches, stop_cube_searches
from engine.schedule cimport Schedule, SchedulePhase, phase_at, unit_at
from engine.strategy cimport Strategy


# Their memory, reused from deal to deal. It starts as all zeros.
cdef struct CompleteSearches:
    DealTables tables
    ExhaustiveSearch exhaustive
    CubeSearches cubes

cdef struct Task:
    CompleteSearches* searches
    const Strategy* strategy
    const GameState* start
    Budget* budget
    Solution* solution


cdef inline int64_t turn_end(const Budget* budget, int64_t length) noexcept nogil:
    return budget.states + min(length, INT64_MAX - budget.states)


cdef extern from *:
    """static int exhaustive_turn(void *task, int64_t length) FC_FLATTEN;"""


cdef inline int exhaustive_turn "exhaustive_turn"(void* pointer, int64_t length) noexcept nogil:
    """Constant rules let the compiler make its own versions of the search for the commonest games."""
    cdef const Task* task = <Task*>pointer
    cdef ExhaustiveSearch* search = &task.searches.exhaustive
    cdef const PortfolioConfig* portfolio = &task.strategy.config
    cdef Rules rules = task.start.rules
    cdef int64_t until = turn_end(task.budget, length)
    if is_freecell(rules):
        rules = freecell_rules(rules.cells)
        return resume_exhaustive(rules, search, portfolio, until, task.budget, task.solution)
    if rules.by_suit:
        return resume_exhaustive(built_by(rules, True), search, portfolio, until, task.budget, task.solution)
    return resume_exhaustive(built_by(rules, False), search, portfolio, until, task.budget, task.solution)


cdef inline Verdict take_turns(Task* task, int64_t spent, int64_t most_states) noexcept nogil:
    """Go on after the exhaustive search has spent its head start."""
    cdef const Schedule* schedule = &task.strategy.schedule
    cdef CubeSearches* cubes = &task.searches.cubes
    cdef Budget* budget = task.budget
    cdef Verdict verdict = UNKNOWN
    cdef const SchedulePhase* phase
    cdef int64_t unit, until, before = budget.states - spent
    start_cube_searches(cubes, task.start, budget)
    while verdict == UNKNOWN and not budget.limit and spent < most_states:
        phase, unit = phase_at(schedule, spent), unit_at(spent)
        verdict = seek_loss(cubes, turn_end(budget, phase.layered * unit), budget)
        if verdict == UNKNOWN and phase.best_first:
            until = turn_end(budget, phase.best_first * unit)
            verdict = seek_win(cubes, schedule.cube_weights, task.start, until, budget, task.solution)
        if verdict == UNKNOWN:
            verdict = <Verdict>exhaustive_turn(task, phase.exhaustive * unit)
        spent = budget.states - before
    stop_cube_searches(cubes, budget)
    return verdict


cdef inline Verdict search_completely(Task* task, int64_t most_states) noexcept nogil:
    """Decide the task's state, or give up after about so many states. Append a win to its solution."""
    cdef CompleteSearches* searches = task.searches
    cdef const GameState* start = task.start
    cdef const Schedule* schedule = &task.strategy.schedule
    cdef int64_t alone = min(most_states, schedule.phases[0].start) if schedule.phase_count else most_states
    init_tables(start.rules, &searches.tables, &start.bases, &start.position)
    start_exhaustive(start.rules, &searches.exhaustive, &task.strategy.config, start, &searches.tables)
    cdef Verdict verdict = <Verdict>exhaustive_turn(task, alone)
    if verdict != UNKNOWN or task.budget.limit or alone == most_states:
        return verdict
    return take_turns(task, alone, most_states)
