# The C library's searches, and their results. freecell.h describes each function.

from libc.stdint cimport SIZE_MAX, int64_t, uint64_t
from libc.stdlib cimport realloc
from platform.bits cimport msb_index
from game.cards cimport Cards, card_bit
from game.notation cimport MAX_MOVE_TEXT, MoveCode, place_names, source_of, target_of, write_moves
from game.short_deck cimport outer_card
from game.state cimport GameState, load_setup, moved_cards, play
from search.budget cimport MEMORY, SOLVED, STATES, STOPPED, TIME, UNKNOWN, UNSOLVABLE
from engine.advice cimport advise, win_goal
from engine.problem cimport Goal, clear_result, set_problem
from engine.solve cimport solve
from simulation.actions cimport action_for
from simulation.outer_cards cimport outer_action
from capi.board_text cimport put_card, put_text
from capi.header cimport FREECELL_BAD_INPUT, FREECELL_BUG, FREECELL_NO_MEMORY, FREECELL_OK, FREECELL_SOLVED
from capi.header cimport FREECELL_UNKNOWN, FREECELL_UNSOLVABLE, freecell_position, freecell_step
from capi.positions cimport deal_setup, get_state, read_setup, refuse_position
from capi.solver cimport CSolver, fail, is_stopped, refuse


cdef inline void forget_result(CSolver* solver) noexcept nogil:
    """So that a refused problem leaves no earlier solution to be taken for its own."""
    clear_result(&solver.result, solver.rules)
    solver.problem.rules, solver.problem.number = solver.rules, 0
    solver.cursor_moves = -1


cdef inline bint make_room_for_text(CSolver* solver) noexcept nogil:
    cdef size_t size = <size_t>solver.result.length * MAX_MOVE_TEXT + 1
    if size <= solver.text_size:
        return True
    cdef char* text = <char*>realloc(solver.text, 2 * size)
    if text != NULL:
        solver.text, solver.text_size = text, 2 * size
    return text != NULL


cdef inline int conclude(CSolver* solver) noexcept nogil:
    """The verdict or the error for the engine's result."""
    if solver.result.bug:
        solver.result.verdict = UNKNOWN
        return fail(solver, FREECELL_BUG, "a bug in freecell: a solution failed its replay")
    if solver.result.verdict == UNSOLVABLE:
        return FREECELL_UNSOLVABLE
    if solver.result.verdict == SOLVED:
        if make_room_for_text(solver):
            return FREECELL_SOLVED
        solver.result.verdict, solver.result.limit = UNKNOWN, MEMORY
    if solver.result.limit == MEMORY and solver.limits.max_memory == SIZE_MAX:
        return fail(solver, FREECELL_NO_MEMORY, "the system has no memory left for the search")
    return FREECELL_UNKNOWN


cdef inline int solve_problem(CSolver* solver) noexcept nogil:
    if is_stopped(solver):
        solver.result.limit = STOPPED
    else:
        solve(solver.engine, &solver.problem, &solver.goal, &solver.limits, &solver.result)
    return conclude(solver)


cdef inline int api_solve_deal "fc_api_solve_deal"(CSolver* solver, uint64_t number) noexcept nogil:
    if solver == NULL:
        return FREECELL_BAD_INPUT
    forget_result(solver)
    if deal_setup(solver, number, &solver.problem.setup) != FREECELL_OK:
        return FREECELL_BAD_INPUT
    solver.problem.number = number
    return solve_problem(solver)


cdef inline int api_solve_board "fc_api_solve_board"(CSolver* solver, const char* board) noexcept nogil:
    if solver == NULL:
        return FREECELL_BAD_INPUT
    forget_result(solver)
    if read_setup(solver, board, &solver.problem.setup) != FREECELL_OK:
        return FREECELL_BAD_INPUT
    return solve_problem(solver)


cdef inline bint pose(CSolver* solver, const freecell_position* position) noexcept nogil:
    """Make a position the solver's problem. Return False for bad input."""
    cdef GameState state
    if solver == NULL:
        return False
    forget_result(solver)
    if not get_state(position, &state):
        return False
    set_problem(&solver.problem, &state)
    return True


cdef inline int api_solve_position "fc_api_solve_position"(
    CSolver* solver, const freecell_position* position
) noexcept nogil:
    if not pose(solver, position):
        return refuse_position(solver)
    return solve_problem(solver)


cdef inline int api_hint "fc_api_hint"(CSolver* solver, const freecell_position* position) noexcept nogil:
    if not pose(solver, position):
        return refuse_position(solver)
    cdef Goal goal = win_goal(solver.goal.by_length or solver.goal.optimal, solver.goal.effort)
    advise(solver.engine, &solver.problem, &goal, &solver.limits, NULL, &solver.result)
    return conclude(solver)


cdef inline bint has_solution(const CSolver* solver) noexcept nogil:
    return solver != NULL and solver.result.verdict == SOLVED


cdef inline const char* api_solution "fc_api_solution"(CSolver* solver) noexcept nogil:
    if not has_solution(solver):
        return ""
    solver.text[write_moves(solver.engine.solution.moves, solver.result.length, solver.text)] = 0
    return solver.text


cdef inline int api_length "fc_api_length"(CSolver* solver) noexcept nogil:
    return solver.result.length if has_solution(solver) else 0


cdef inline int api_card_moves "fc_api_card_moves"(CSolver* solver) noexcept nogil:
    return solver.result.card_moves if has_solution(solver) else 0


cdef inline int seek(CSolver* solver, int index) noexcept nogil:
    """Bring the cursor to the position before a move. For moves taken in order, that is one step each."""
    if not 0 <= index < api_length(solver):
        return refuse(solver, "the solution has no move of that index")
    if not 0 <= solver.cursor_moves <= index:
        load_setup(&solver.cursor, solver.problem.rules, &solver.problem.setup)
        solver.cursor_moves = 0
    while solver.cursor_moves < index:
        play(&solver.cursor, solver.engine.solution.moves[solver.cursor_moves])
        solver.cursor_moves += 1
    return FREECELL_OK


cdef inline int api_get_step "fc_api_get_step"(
    CSolver* solver, int index, freecell_step* step
) noexcept nogil:
    if step == NULL:
        return refuse(solver, "the step is NULL")
    if seek(solver, index) != FREECELL_OK:
        return FREECELL_BAD_INPUT
    cdef MoveCode move = solver.engine.solution.moves[index]
    cdef Cards cards = moved_cards(&solver.cursor, move)
    cdef char* out = step.cards
    step.move[write_moves(&move, 1, step.move)] = 0
    step.source, step.target = place_names()[source_of(move)], place_names()[target_of(move)]
    while cards:
        out = put_card(out, outer_card(solver.cursor.rules, msb_index(cards)))
        cards ^= card_bit(msb_index(cards))
        if cards:
            out = put_text(out, " ")
    return FREECELL_OK


cdef inline int api_get_action "fc_api_get_action"(CSolver* solver, int index) noexcept nogil:
    if seek(solver, index) != FREECELL_OK:
        return FREECELL_BAD_INPUT
    return outer_action(solver.cursor.rules, action_for(&solver.cursor, solver.engine.solution.moves[index]))


cdef inline int api_is_optimal "fc_api_is_optimal"(CSolver* solver) noexcept nogil:
    return has_solution(solver) and solver.result.optimal == 1


cdef inline int64_t api_states "fc_api_states"(CSolver* solver) noexcept nogil:
    return 0 if solver == NULL else solver.result.states


cdef inline const char* api_limit "fc_api_limit"(CSolver* solver) noexcept nogil:
    if solver == NULL:
        return NULL
    if solver.result.limit == STATES:
        return "states"
    if solver.result.limit == MEMORY:
        return "memory"
    if solver.result.limit == TIME:
        return "time"
    if solver.result.limit == STOPPED:
        return "stopped"
    return NULL
