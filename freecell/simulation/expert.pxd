# The solver as an expert policy. A line is the keys of the positions on a way to a win, in order, and the
# expert takes the action that leads farthest along its line.
#
# A solver that is asked afresh at each position may advise a move and then its reverse for ever. A game has
# only so many irreversible actions, so it is enough that every line makes for one in the same way:
#
# - Take the solver's first action, ask again, and so on. If that reaches an irreversible action, it is the
#   line. Planning from any position on the way gives the rest of that same line.
# - If it comes round in a circle, the line is a shortest way to an irreversible action that keeps the win.
#   Planning from any position on the way gives a line of the first kind, or a shorter one of this kind.
#
# So the labels win however often the line is forgotten. A line also keeps off the game's trail.

from libc.stdint cimport int16_t, int64_t, uint64_t
from libc.stdlib cimport free
from game.position cimport is_won
from game.rules cimport Rules
from game.solution cimport Solution
from game.state cimport GameState, play
from search.budget cimport SOLVED, UNKNOWN, Verdict
from simulation.actions cimport ACTIONS, NO_ACTION, ActionSet, action_for, has_action, unpack_actions
from simulation.compact_state cimport CompactState, compact_actions, compact_key, key_after, take_action
from simulation.compact_state cimport unpack_compact
from simulation.containers cimport WordList, WordSet, add_word, append_word, clear_set, copy_set, has_word
from simulation.containers cimport last_index
from simulation.episode cimport BatchConfig
from simulation.oracle cimport FAILED_REPLAY, OUT_OF_MEMORY, Oracle, consult, give_up


cdef enum:
    ACTION_BITS = 16  # A node of the breadth-first search is its parent's index above its action.
    WAY_OUT_SOLVES = 8  # That search may store the states of this many solves.

# One thread's expert. It starts as all zeros, but for the oracle and the config.
cdef struct Expert:
    Oracle oracle
    const BatchConfig* config
    WordList actions  # Of the last solution, as a batch steps through it.
    WordList keys     # The line of that solution.
    WordList line     # For a caller that keeps none of its own.
    WordList nodes
    WordSet seen

cdef struct Advice:
    int action
    Py_ssize_t index  # Where on the line it leads.


cdef inline void free_expert(Expert* expert) noexcept nogil:
    free(expert.actions.items)
    free(expert.keys.items)
    free(expert.line.items)
    free(expert.nodes.items)
    free(expert.seen.slots.items)


cdef inline bint keep(Expert* expert, WordList* words, uint64_t word) noexcept nogil:
    return append_word(words, word) or give_up(&expert.oracle, OUT_OF_MEMORY)


cdef inline bint is_new(Expert* expert, uint64_t word) noexcept nogil:
    """Whether the word was not among those seen. Now it is."""
    if has_word(&expert.seen, word):
        return False
    return add_word(&expert.seen, word) or give_up(&expert.oracle, OUT_OF_MEMORY)


cdef inline Verdict solve_in_steps(Expert* expert, const CompactState* start) noexcept nogil:
    """Decide a game. If it can be won, fill in `actions` and `keys`."""
    cdef Rules rules = expert.config.rules
    cdef const Solution* solution = expert.oracle.solution
    cdef CompactState state = start[0]
    cdef GameState whole
    cdef ActionSet legal
    cdef int i, action
    unpack_compact(rules, start, &whole)
    cdef Verdict verdict = consult(&expert.oracle, &whole)
    if verdict != SOLVED:
        return verdict
    expert.actions.count = expert.keys.count = 0
    keep(expert, &expert.keys, compact_key(rules, &state))
    for i in range(solution.length):
        action = action_for(&whole, solution.moves[i])
        play(&whole, solution.moves[i])
        compact_actions(rules, &state, &legal)
        # A move is no step if it only reorders, or if autoplay has taken its card home already.
        if has_action(&legal, action):
            take_action(rules, expert.config.autoplay, &state, action)
            keep(expert, &expert.actions, action)
            keep(expert, &expert.keys, compact_key(rules, &state))
    if not is_won(&state.position):
        give_up(&expert.oracle, FAILED_REPLAY)
    return UNKNOWN if expert.oracle.trouble else SOLVED


cdef inline Advice follow_line(
    const BatchConfig* config, CompactState* state, const ActionSet* legal, const WordList* line
) noexcept nogil:
    """The action that leads farthest along the line; NO_ACTION if none leads on, or the state is off it."""
    cdef Advice best = Advice(NO_ACTION, last_index(line, compact_key(config.rules, state), -1))
    cdef int16_t[ACTIONS] actions
    cdef Py_ssize_t i, index
    for i in range(unpack_actions(legal, actions) if best.index >= 0 else 0):
        index = last_index(line, key_after(config.rules, config.autoplay, state, actions[i]), best.index)
        if index > best.index:
            best = Advice(actions[i], index)
    return best


cdef inline Verdict end_line(Expert* expert, WordList* line, Py_ssize_t first) noexcept nogil:
    """End a line with that of the last solution, from an index on."""
    cdef Py_ssize_t i
    for i in range(first, expert.keys.count):
        keep(expert, line, expert.keys.items[i])
    return UNKNOWN if expert.oracle.trouble else SOLVED


cdef inline void begin_line(
    Expert* expert, WordList* line, uint64_t key, const WordSet* trail
) noexcept nogil:
    line.count = 0
    clear_set(&expert.seen)
    if trail and not copy_set(&expert.seen, trail):
        give_up(&expert.oracle, OUT_OF_MEMORY)
    is_new(expert, key)
    keep(expert, line, key)


cdef inline void walk_to(Expert* expert, Py_ssize_t node, CompactState* state, WordList* line) noexcept nogil:
    """Take the actions from the root to a node, and add their keys to the line, unless that is NULL."""
    cdef uint64_t word = expert.nodes.items[node]
    if node:
        walk_to(expert, word >> ACTION_BITS, state, line)
        take_action(expert.config.rules, expert.config.autoplay, state, word & (1 << ACTION_BITS) - 1)
        if line:
            keep(expert, line, compact_key(expert.config.rules, state))


cdef inline Verdict plan_way_out(Expert* expert, const CompactState* start, WordList* line) noexcept nogil:
    """Breadth-first search for an irreversible action that keeps the win. It never proves a loss."""
    cdef Rules rules = expert.config.rules
    cdef Oracle* oracle = &expert.oracle
    cdef CompactState state, child
    cdef ActionSet legal
    cdef int16_t[ACTIONS] actions
    cdef int64_t first_state = oracle.states
    cdef Py_ssize_t i, node = 0
    expert.nodes.count = 0
    keep(expert, &expert.nodes, 0)
    while node < expert.nodes.count and not oracle.trouble:
        if (oracle.states - first_state + node) // WAY_OUT_SOLVES > oracle.limits.max_states:
            break
        state = start[0]
        walk_to(expert, node, &state, NULL)
        compact_actions(rules, &state, &legal)
        for i in range(unpack_actions(&legal, actions)):
            child = state
            if not take_action(rules, expert.config.autoplay, &child, actions[i]):
                if is_new(expert, compact_key(rules, &child)):
                    keep(expert, &expert.nodes, node << ACTION_BITS | actions[i])
            elif is_new(expert, compact_key(rules, &child)) and solve_in_steps(expert, &child) == SOLVED:
                state = start[0]
                walk_to(expert, node, &state, line)
                return end_line(expert, line, 0)
        node += 1
    return UNKNOWN


cdef inline Verdict plan_line(
    Expert* expert, CompactState* start, const WordSet* trail, WordList* line
) noexcept nogil:
    """Decide a game. If it can be won, fill in a line that depends only on the state and the trail."""
    cdef const BatchConfig* config = expert.config
    cdef uint64_t key = compact_key(config.rules, start)
    cdef CompactState state = start[0]
    cdef ActionSet legal
    cdef Advice advice
    cdef Verdict verdict = solve_in_steps(expert, start)
    if verdict != SOLVED:
        return verdict
    begin_line(expert, line, key, trail)
    while verdict == SOLVED:
        compact_actions(config.rules, &state, &legal)
        advice = follow_line(config, &state, &legal, &expert.keys)
        if advice.action == NO_ACTION:
            return end_line(expert, line, expert.keys.count)  # It is won already.
        if take_action(config.rules, config.autoplay, &state, advice.action):
            return end_line(expert, line, advice.index)
        if not is_new(expert, expert.keys.items[advice.index]):
            break
        keep(expert, line, expert.keys.items[advice.index])
        verdict = solve_in_steps(expert, &state)
    begin_line(expert, line, key, trail)
    return plan_way_out(expert, start, line)
