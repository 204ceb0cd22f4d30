# The engine's advice as an expert policy. A line is the keys of the positions on a way to a win, in order,
# and the expert takes the action that leads farthest along its line. So it never comes less near to progress
# than engine/advice.pxd's move would, and wins however often the line is forgotten.

from libc.stdint cimport int16_t, uint64_t
from libc.stdlib cimport free
from game.position cimport is_won
from game.rules cimport Rules
from game.solution cimport Solution
from game.state cimport GameState, play
from search.budget cimport SOLVED, STOPPED, UNKNOWN, Verdict
from engine.advice cimport advise
from engine.containers cimport WordList, WordSet, append_word, clear_set, last_index
from engine.decision cimport Engine
from engine.problem cimport Goal, Limits, Problem, Result, set_problem
from engine.solve cimport solve
from simulation.actions cimport ACTIONS, NO_ACTION, ActionSet, action_for, has_action, unpack_actions
from simulation.compact_state cimport CompactState, compact_actions, copy_compact, take_action, unpack_compact
from simulation.episode cimport BatchConfig
from simulation.trail cimport Trail, collect_keys


cdef enum Trouble:
    NO_TROUBLE
    HALTED  # By a signal, or by another thread's trouble.
    OUT_OF_MEMORY
    NO_WINNABLE_DEAL
    FAILED_REPLAY

# One thread's expert. It starts as all zeros, but for the first four fields.
cdef struct Expert:
    Engine* engine
    Goal goal
    Limits limits     # For each search.
    const BatchConfig* config
    WordList actions  # Of the last solution, as a batch steps through it.
    WordList line     # Of that solution.
    WordSet avoid     # The keys of the trail.
    WordSet drawn     # The deals that have been tried for a start.
    Trouble trouble   # After any, every verdict is UNKNOWN.

cdef struct Shortcut:
    int action
    Py_ssize_t index  # Where on the line it leads.


cdef inline void free_expert(Expert* expert) noexcept nogil:
    free(expert.actions.items)
    free(expert.line.items)
    free(expert.avoid.slots.items)
    free(expert.drawn.slots.items)


cdef inline void give_up(Expert* expert, Trouble trouble) noexcept nogil:
    if not expert.trouble:
        expert.trouble = trouble


cdef inline void note_trouble(Expert* expert, const Result* result) noexcept nogil:
    if result.bug:
        give_up(expert, FAILED_REPLAY)
    elif result.limit == STOPPED or expert.limits.interrupted(expert.limits.caller):
        give_up(expert, HALTED)


cdef inline void keep_word(Expert* expert, WordList* words, uint64_t word) noexcept nogil:
    if not append_word(words, word):
        give_up(expert, OUT_OF_MEMORY)


cdef inline void note_steps(Expert* expert, const CompactState* start, GameState* whole) noexcept nogil:
    """Play the engine's solution on `whole`, which is the start too, and fill in `actions` and `line`."""
    cdef Rules rules = expert.config.rules
    cdef const Solution* solution = &expert.engine.solution
    cdef CompactState state = start[0]
    cdef ActionSet legal
    cdef int i, action
    expert.actions.count = expert.line.count = 0
    keep_word(expert, &expert.line, state.key)
    for i in range(solution.length):
        action = action_for(whole, solution.moves[i])
        play(whole, solution.moves[i])
        compact_actions(rules, &state, &legal)
        # A move is no step if it only reorders, or if autoplay has taken its card home already.
        if has_action(&legal, action):
            take_action(rules, expert.config.autoplay, &state, action)
            keep_word(expert, &expert.actions, action)
            keep_word(expert, &expert.line, state.key)
    if not is_won(&state.position):
        give_up(expert, FAILED_REPLAY)


cdef inline Verdict find_line(
    Expert* expert, const CompactState* start, bint advised, const Trail* trail
) noexcept nogil:
    """Decide a game, and if it can be won fill in `actions` and `line`.

    A line that is `advised` costs a few solves, never circles, and keeps off the trail unless that is NULL.
    """
    cdef GameState whole
    cdef Problem problem
    cdef Result result
    clear_set(&expert.avoid)
    if trail and not collect_keys(trail, &expert.avoid):
        give_up(expert, OUT_OF_MEMORY)
    if expert.trouble:
        return UNKNOWN
    unpack_compact(expert.config.rules, start, &whole)
    set_problem(&problem, &whole)
    if advised:
        advise(expert.engine, &problem, &expert.goal, &expert.limits, &expert.avoid, &result)
    else:
        solve(expert.engine, &problem, &expert.goal, &expert.limits, &result)
    note_trouble(expert, &result)
    if result.verdict == SOLVED and not expert.trouble:
        note_steps(expert, start, &whole)
    return UNKNOWN if expert.trouble else result.verdict


cdef inline Shortcut follow_line(
    const BatchConfig* config, const CompactState* state, const ActionSet* legal, const WordList* line
) noexcept nogil:
    """The action that leads farthest along the line; NO_ACTION if none leads on, or the state is off it."""
    cdef Shortcut best = Shortcut(NO_ACTION, last_index(line, state.key, -1))
    cdef int16_t[ACTIONS] actions
    cdef CompactState child
    cdef Py_ssize_t i, index
    if best.index < 0:
        return best
    for i in range(unpack_actions(legal, actions)):
        copy_compact(&child, state)
        take_action(config.rules, config.autoplay, &child, actions[i])
        index = last_index(line, child.key, best.index)
        if index > best.index:
            best = Shortcut(actions[i], index)
    return best
