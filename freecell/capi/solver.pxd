# The C library's solver: its settings, and the cause of its last error. freecell.h describes each function.

from libc.math cimport INFINITY
from libc.stdint cimport SIZE_MAX, int64_t, uint64_t
from libc.stdio cimport snprintf
from libc.stdlib cimport calloc, free
from game.cards cimport KING
from game.games cimport GAME_COUNT, find_game, game_name, game_rules
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MIN_COLUMNS, Rules
from game.state cimport GameState
from engine.decision cimport Engine, free_engine, new_engine
from engine.problem cimport DEFAULT_MAX_STATES, MAX_EFFORT, Goal, Limits, Problem, Result, clear_result
from engine.problem cimport default_limits
from capi.header cimport FREECELL_ANY, FREECELL_BAD_INPUT, FREECELL_OK, FREECELL_OPTIMAL, FREECELL_SHORT
from capi.header cimport FREECELL_SHORTEST


cdef extern from "platform/sharing.h":
    int load_flag "fc_load_shared"(int* flag) noexcept nogil
    void store_flag "fc_store_shared"(int* flag, int value) noexcept nogil

cdef enum:
    GAMES_OWN = -1
    ERROR_SIZE = 160

cdef struct CSolver "freecell":
    Engine* engine
    Rules rules
    Goal goal
    Limits limits
    int stop           # Other threads write it.
    Problem problem    # The last one.
    Result result
    char* text         # Room for the solution's notation.
    size_t text_size
    GameState cursor   # The last problem after `cursor_moves` moves of its solution.
    int cursor_moves   # -1 until a move has been asked for.
    char error[ERROR_SIZE]


cdef inline int fail(CSolver* solver, int code, const char* cause) noexcept nogil:
    if solver != NULL:
        snprintf(solver.error, ERROR_SIZE, "%s", cause)
    return code


cdef inline int refuse(CSolver* solver, const char* cause) noexcept nogil:
    return fail(solver, FREECELL_BAD_INPUT, cause)


cdef inline bint is_stopped(void* solver) noexcept nogil:
    return load_flag(&(<CSolver*>solver).stop)


cdef inline const char* api_game "fc_api_game"(int index) noexcept nogil:
    return game_name(index) if 0 <= index < GAME_COUNT else NULL


cdef inline const char* api_check_rules "fc_api_check_rules"(
    const char* game, int cells, int columns
) noexcept nogil:
    if game == NULL or find_game(game) < 0:
        return "there is no game of that name"
    if cells != GAMES_OWN and not 0 <= cells <= MAX_CELLS:
        return "the number of cells must be from 0 to 8"
    if columns != GAMES_OWN and not MIN_COLUMNS <= columns <= MAX_COLUMNS:
        return "the number of columns must be from 4 to 10"
    return NULL


cdef inline CSolver* api_new "fc_api_new"(const char* game, int cells, int columns) noexcept nogil:
    if api_check_rules(game, cells, columns) != NULL:
        return NULL
    cdef CSolver* solver = <CSolver*>calloc(1, sizeof(CSolver))
    if solver == NULL:
        return NULL
    solver.engine = new_engine()
    if solver.engine == NULL:
        free(solver)
        return NULL
    solver.rules = game_rules(find_game(game))
    if cells != GAMES_OWN:
        solver.rules.cells = cells
    if columns != GAMES_OWN:
        solver.rules.columns = columns
    solver.limits = default_limits()
    solver.limits.interrupted, solver.limits.caller = is_stopped, solver
    clear_result(&solver.result, solver.rules)
    return solver


cdef inline void api_free "fc_api_free"(CSolver* solver) noexcept nogil:
    if solver != NULL:
        free_engine(solver.engine)
        free(solver.text)
        free(solver)


cdef inline const char* api_error "fc_api_error"(CSolver* solver) noexcept nogil:
    if solver == NULL:
        return "there is no solver: its rules are bad (freecell_check_rules says how), or memory ran out"
    return solver.error


cdef inline int api_set_ranks "fc_api_set_ranks"(CSolver* solver, int ranks) noexcept nogil:
    if solver == NULL or not 1 <= ranks <= KING + 1:
        return refuse(solver, "the number of ranks must be from 1 to 13")
    solver.rules.missing_ranks = KING + 1 - ranks
    return FREECELL_OK


cdef inline int api_set_limits "fc_api_set_limits"(
    CSolver* solver, int64_t states, int64_t size, double seconds
) noexcept nogil:
    if solver == NULL or not (states >= 0 and size >= 0 and seconds >= 0):
        return refuse(solver, "a limit must be a positive number, or 0 for its default")
    solver.limits.max_states = states if states else <int64_t>DEFAULT_MAX_STATES
    solver.limits.max_memory = min(<uint64_t>size, <uint64_t>SIZE_MAX) if size else SIZE_MAX
    solver.limits.timeout = seconds if seconds else INFINITY
    return FREECELL_OK


cdef inline int api_set_goal "fc_api_set_goal"(CSolver* solver, int goal, int effort) noexcept nogil:
    if solver == NULL or not FREECELL_ANY <= goal <= FREECELL_SHORTEST:
        return refuse(solver, "there is no such goal")
    if not 0 <= effort <= MAX_EFFORT:
        return refuse(solver, "the effort must be from 1 to 7, or 0 for the default")
    solver.goal.by_length = goal == FREECELL_SHORT or goal == FREECELL_SHORTEST
    solver.goal.optimal = goal == FREECELL_OPTIMAL or goal == FREECELL_SHORTEST
    solver.goal.effort = effort
    return FREECELL_OK


cdef inline int api_set_stop "fc_api_set_stop"(CSolver* solver, int stop) noexcept nogil:
    if solver == NULL:
        return FREECELL_BAD_INPUT
    store_flag(&solver.stop, stop != 0)
    return FREECELL_OK
