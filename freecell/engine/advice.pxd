# Advice for a player who may ask again after any move: the next move, and the verdict on each move.
#
# A search that starts afresh at each position may advise a move and then its reverse for ever. Call a move
# progress if it lays a spare, takes a card home, or takes a run off a card that is not its parent. A game has
# only so much progress to make, so it is enough that the advice always makes for some in the same way:
#
# - Take the first move of a solution, solve again, and so on. If that reaches progress, it is the advice.
#   From any position on the way, the advice is the rest of that same way.
# - If it comes round in a circle, the advice is a shortest way to progress that keeps the win. From any
#   position on the way, the advice is of the first kind, or a shorter way of this kind.
#
# The searches always see the columns, cells and spares sorted, so their order makes no difference.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset
from game.moves cimport MAX_MOVES, legal_moves
from game.notation cimport FIRST_CELL, FIRST_SPARE, HOME, PLACES, MoveCode, is_column, is_spare, run_to_empty
from game.notation cimport source_of, stated_count, target_of
from game.position cimport Column, base_of, is_won, run_of
from game.solution cimport Solution, add_move, free_solution, make_room
from game.state cimport GameState, Undo, load_setup, moved_cards, play, state_key, take_back
from search.budget cimport MEMORY, NO_LIMIT, SOLVED, STATES, STOPPED, UNKNOWN, UNSOLVABLE, Limit, Verdict
from engine.containers cimport WordList, WordSet, add_word, append_word, clear_set, has_word
from engine.decision cimport Engine, verify_win
from engine.problem cimport Goal, Limits, Problem, Result, clear_result, set_problem
from engine.solve cimport solve


cdef enum:
    MOVE_BITS = 16      # A node of the breadth-first search is its parent's index above its move.
    WAY_OUT_SOLVES = 8  # That search may store the states of this many solves.

# What one call works with.
cdef struct Adviser:
    Engine* engine
    const Goal* goal
    const Limits* limits
    Result* result        # The states of all the searches, and the last limit that one reached.
    const WordSet* avoid  # NULL for none.
    WordSet seen
    WordList nodes
    Solution way          # The moves advised so far.
    bint halted           # By the caller, by a bug or for want of memory. Every verdict is then UNKNOWN.


cdef inline Goal win_goal(bint by_length, int effort) noexcept nogil:
    """Any win, or a short one."""
    cdef Goal goal
    memset(&goal, 0, sizeof(Goal))
    goal.by_length, goal.effort = by_length, effort
    return goal


cdef inline void open_adviser(
    Adviser* adviser, Engine* engine, const Goal* goal, const Limits* limits, Result* result
) noexcept nogil:
    memset(adviser, 0, sizeof(Adviser))
    adviser.engine, adviser.goal, adviser.limits, adviser.result = engine, goal, limits, result


cdef inline void halt(Adviser* adviser, Limit limit) noexcept nogil:
    if not adviser.halted:
        adviser.halted, adviser.result.limit = True, limit


cdef inline void sort_places(uint64_t* contents, uint8_t* places, int count) noexcept nogil:
    """A stable insertion sort, which takes the places along."""
    cdef int i, j
    for i in range(1, count):
        j = i
        while j and contents[j - 1] > contents[j]:
            contents[j - 1], contents[j] = contents[j], contents[j - 1]
            places[j - 1], places[j] = places[j], places[j - 1]
            j -= 1


cdef inline void sort_state(GameState* state, uint8_t* places) noexcept nogil:
    """Sort the columns, the cells and the spares, and note for each place which one it was."""
    cdef uint64_t[PLACES] contents
    cdef int i
    for i in range(PLACES):
        places[i] = i
    for i in range(state.rules.cells):
        contents[FIRST_CELL + i] = state.cells[i]
    for i in range(state.rules.spares):
        contents[FIRST_SPARE + i] = state.spares[i]
    sort_places(state.position.columns, places, state.rules.columns)
    sort_places(&contents[<int>FIRST_CELL], places + FIRST_CELL, state.rules.cells)
    sort_places(&contents[<int>FIRST_SPARE], places + FIRST_SPARE, state.rules.spares)
    for i in range(state.rules.cells):
        state.cells[i] = contents[FIRST_CELL + i]
    for i in range(state.rules.spares):
        state.spares[i] = contents[FIRST_SPARE + i]


cdef inline MoveCode renamed(MoveCode move, const uint8_t* places) noexcept nogil:
    return run_to_empty(places[source_of(move)], places[target_of(move)], stated_count(move))


cdef inline Verdict consult(Adviser* adviser, const GameState* state) noexcept nogil:
    """Solve a position. If it can be won, `engine.solution` holds the moves."""
    cdef Solution* solution = &adviser.engine.solution
    cdef GameState in_order = state[0]
    cdef uint8_t[PLACES] places
    cdef Problem problem
    cdef Result result
    cdef int i
    if adviser.limits.interrupted(adviser.limits.caller):
        halt(adviser, STOPPED)
    if adviser.halted:
        return UNKNOWN
    if is_won(&state.position):
        solution.length = 0
        return SOLVED
    sort_state(&in_order, places)
    set_problem(&problem, &in_order)
    solve(adviser.engine, &problem, adviser.goal, adviser.limits, &result)
    adviser.result.states += result.states
    if result.bug or result.limit == STOPPED:
        adviser.result.bug = result.bug
        halt(adviser, result.limit)
        return UNKNOWN
    if result.verdict == UNKNOWN:
        adviser.result.limit = result.limit
    elif result.verdict == SOLVED:
        for i in range(solution.length):
            solution.moves[i] = renamed(solution.moves[i], places)
    return result.verdict


cdef inline bint is_progress(const GameState* state, MoveCode move) noexcept nogil:
    cdef int source = source_of(move)
    if is_spare(source) or target_of(move) == HOME:
        return True
    cdef Column column = state.position.columns[source] if is_column(source) else 0
    return base_of(column) != 0 and moved_cards(state, move) == run_of(column)


cdef inline bint is_new_position(Adviser* adviser, const GameState* state) noexcept nogil:
    """Whether it is neither to be avoided nor seen before. Now it has been seen."""
    cdef uint64_t key = state_key(state)
    if has_word(&adviser.seen, key) or (adviser.avoid and has_word(adviser.avoid, key)):
        return False
    if not add_word(&adviser.seen, key):
        halt(adviser, MEMORY)
    return not adviser.halted


cdef inline void extend_way(Adviser* adviser, const MoveCode* moves, int count) noexcept nogil:
    cdef int i
    if not make_room(&adviser.way, count):
        halt(adviser, MEMORY)
        return
    for i in range(count):
        add_move(&adviser.way, moves[i])


cdef inline bint follow_first_moves(Adviser* adviser, const GameState* start) noexcept nogil:
    """The first kind of advice, given a solution of the start. Return whether it reaches progress."""
    cdef const Solution* solution = &adviser.engine.solution
    cdef GameState state = start[0]
    is_new_position(adviser, start)
    while solution.length and not is_progress(&state, solution.moves[0]):
        extend_way(adviser, solution.moves, 1)
        play(&state, solution.moves[0])
        if not is_new_position(adviser, &state) or consult(adviser, &state) != SOLVED:
            return False
    return True


cdef inline void walk_to(Adviser* adviser, Py_ssize_t node, GameState* state) noexcept nogil:
    """Play the moves from the root to a node, and add them to the way."""
    cdef uint64_t word = adviser.nodes.items[node]
    cdef MoveCode move = <MoveCode>word
    if node:
        walk_to(adviser, word >> MOVE_BITS, state)
        play(state, move)
        extend_way(adviser, &move, 1)


cdef inline void add_node(Adviser* adviser, uint64_t parent, MoveCode move) noexcept nogil:
    if not append_word(&adviser.nodes, (parent << MOVE_BITS) | move):
        halt(adviser, MEMORY)


cdef inline bint find_way_out(Adviser* adviser, const GameState* start) noexcept nogil:
    """The second kind of advice, by breadth-first search. Return whether it finds one."""
    cdef MoveCode[MAX_MOVES] moves
    cdef GameState state
    cdef Undo undo
    cdef bint progress
    cdef int64_t states_before = adviser.result.states
    cdef Py_ssize_t i, node = 0
    clear_set(&adviser.seen)
    is_new_position(adviser, start)
    add_node(adviser, 0, 0)
    while node < adviser.nodes.count and not adviser.halted:
        if (adviser.result.states - states_before + node) // WAY_OUT_SOLVES > adviser.limits.max_states:
            break
        state, adviser.way.length = start[0], 0
        walk_to(adviser, node, &state)
        for i in range(legal_moves(&state, True, moves)):
            progress = is_progress(&state, moves[i])
            undo = play(&state, moves[i])
            if is_new_position(adviser, &state):
                if not progress:
                    add_node(adviser, node, moves[i])
                elif consult(adviser, &state) == SOLVED:
                    extend_way(adviser, &moves[i], 1)
                    return True
            take_back(&state, &undo)
        node += 1
    return False


cdef inline void advise(
    Engine* engine,
    const Problem* problem,
    const Goal* goal,
    const Limits* limits,
    const WordSet* avoid,
    Result* result,
) noexcept nogil:
    """As `solve`, but playing the solution's first move and asking again, over and over, wins the game.

    The limits apply to each search. The goal is a `win_goal`. The solution keeps off the positions whose
    keys are in `avoid`, which may be NULL; a game that needs one is UNKNOWN.
    """
    cdef Adviser adviser
    cdef GameState start
    cdef Verdict verdict
    open_adviser(&adviser, engine, goal, limits, result)
    adviser.avoid = avoid
    clear_result(result, problem.rules)
    load_setup(&start, problem.rules, &problem.setup)
    verdict = consult(&adviser, &start)
    if verdict == SOLVED:
        if follow_first_moves(&adviser, &start) or find_way_out(&adviser, &start):
            extend_way(&adviser, engine.solution.moves, engine.solution.length)
        else:
            halt(&adviser, result.limit if result.limit else STATES)
    result.verdict = UNKNOWN if adviser.halted else verdict
    if result.verdict == SOLVED:
        engine.solution, adviser.way = adviser.way, engine.solution
        result.limit = NO_LIMIT
        verify_win(problem, &engine.solution, result)
    free(adviser.seen.slots.items)
    free(adviser.nodes.items)
    free_solution(&adviser.way)


cdef inline void rate_moves(
    Engine* engine,
    const GameState* start,
    const Limits* limits,
    const MoveCode* moves,
    int count,
    Verdict* verdicts,
    Result* result,
) noexcept nogil:
    """Write the verdict after each of some legal moves. The result has the start's, and any bug."""
    cdef uint64_t[MAX_MOVES] keys
    cdef Goal any_win = win_goal(False, 0)
    cdef Adviser adviser
    cdef GameState state = start[0]
    cdef Undo undo
    cdef int i, first
    open_adviser(&adviser, engine, &any_win, limits, result)
    clear_result(result, state.rules)
    result.verdict = consult(&adviser, &state)
    for i in range(count):
        undo = play(&state, moves[i])
        keys[i], first = state_key(&state), 0
        while keys[first] != keys[i]:
            first += 1
        if result.verdict == UNSOLVABLE:
            verdicts[i] = UNSOLVABLE
        else:
            verdicts[i] = verdicts[first] if first < i else consult(&adviser, &state)
        take_back(&state, &undo)
    if adviser.halted:
        result.verdict = UNKNOWN
