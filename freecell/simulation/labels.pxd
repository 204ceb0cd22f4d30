# Kernels that need the solver: labels for a learner, and starts that can be won.

from libc.stdint cimport int8_t, int16_t, int64_t, uint64_t
from libc.string cimport memset
from platform.threads cimport Share, loop_has_stopped
from game.dealing cimport deal
from game.setup cimport Setup
from game.state cimport GameState
from search.budget cimport SOLVED, UNSOLVABLE, Verdict
from simulation.actions cimport ACTIONS, NO_ACTION, unpack_actions
from simulation.compact_state cimport CompactState, take_action, unpack_compact
from simulation.containers cimport WordList, clear_set, copy_words
from simulation.episode cimport BatchConfig, Episode, Phase, draw_deal, load_start
from simulation.expert cimport Advice, Expert, follow_line, is_new, plan_line, solve_in_steps
from simulation.games cimport Games, begin_game, trail_of
from simulation.oracle cimport NO_WINNABLE_DEAL, OUT_OF_MEMORY, consult, give_up


cdef enum:
    MAX_DRAWS = 200_000  # Enough to find a win with four columns, where about one deal in 11,500 has one.

# Each kernel uses the fields that it names.
cdef struct LabelArguments:
    Expert* experts  # One for each thread.
    int8_t* verdicts
    int64_t* actions
    int64_t* lengths
    const int64_t* rows
    int64_t moves_from_end  # 0 to start at the deal.
    Phase phase


cdef inline int8_t verdict_label(Verdict verdict) noexcept nogil:
    return 1 if verdict == SOLVED else 0 if verdict == UNSOLVABLE else -1


cdef inline Expert* expert_of(Share* share) noexcept nogil:
    cdef Expert* expert = &(<LabelArguments*>share.arguments).experts[share.thread]
    expert.config = (<Games*>share.data).config
    expert.oracle.limits.interrupted, expert.oracle.limits.caller = &loop_has_stopped, share
    return expert


cdef inline bint solve_games(Share* share) noexcept nogil:
    """Fill in `verdicts`, `actions` and `lengths`, with no regard to the games' own lines."""
    cdef Games* games = <Games*>share.data
    cdef const LabelArguments* given = <LabelArguments*>share.arguments
    cdef Expert* expert = expert_of(share)
    cdef Episode* episode
    cdef Verdict verdict
    cdef Advice advice
    cdef Py_ssize_t row
    for row in range(share.first, share.last):
        episode = &games.episodes[row]
        verdict = plan_line(expert, &episode.state, trail_of(games, row), &expert.line)
        given.verdicts[row], given.actions[row], given.lengths[row] = verdict_label(verdict), NO_ACTION, -1
        if verdict == SOLVED:
            advice = follow_line(games.config, &episode.state, &episode.legal, &expert.line)
            given.actions[row] = advice.action
            given.lengths[row] = 0 if advice.action == NO_ACTION else expert.line.count - advice.index
    return not expert.oracle.trouble


cdef inline bint advise_games(Share* share) noexcept nogil:
    """Fill in `actions`, and plan only for the games that have left their lines."""
    cdef Games* games = <Games*>share.data
    cdef Expert* expert = expert_of(share)
    cdef Episode* episode
    cdef WordList* line
    cdef int action
    cdef Py_ssize_t row
    for row in range(share.first, share.last):
        episode, line = &games.episodes[row], &games.lines[row]
        action = follow_line(games.config, &episode.state, &episode.legal, line).action
        if action == NO_ACTION:
            if plan_line(expert, &episode.state, trail_of(games, row), &expert.line) == SOLVED:
                line[0], expert.line = expert.line, line[0]
                action = follow_line(games.config, &episode.state, &episode.legal, line).action
        (<LabelArguments*>share.arguments).actions[row] = action
    return not expert.oracle.trouble


cdef inline Verdict decide_compact(Expert* expert, const CompactState* state) noexcept nogil:
    cdef GameState whole
    unpack_compact(expert.config.rules, state, &whole)
    return consult(&expert.oracle, &whole)


cdef inline bint rate_actions(Share* share) noexcept nogil:
    """Fill in a row of `verdicts` for each game, in which an illegal action counts as a loss."""
    cdef const Games* games = <Games*>share.data
    cdef Expert* expert = expert_of(share)
    cdef CompactState child
    cdef int16_t[ACTIONS] actions
    cdef int8_t* verdicts
    cdef Py_ssize_t row, i
    for row in range(share.first, share.last):
        verdicts = (<LabelArguments*>share.arguments).verdicts + row * ACTIONS
        memset(verdicts, 0, ACTIONS)
        # One proof then serves for all the actions.
        if decide_compact(expert, &games.episodes[row].state) == UNSOLVABLE:
            continue
        for i in range(unpack_actions(&games.episodes[row].legal, actions)):
            child = games.episodes[row].state
            take_action(games.config.rules, games.config.autoplay, &child, actions[i])
            verdicts[actions[i]] = verdict_label(decide_compact(expert, &child))
    return not expert.oracle.trouble


cdef inline uint64_t draw_winnable(Expert* expert, uint64_t* stream, CompactState* state) noexcept nogil:
    """Draw deals until the solver wins one. Return its number, or 0; `seen` holds those it did not win."""
    cdef const BatchConfig* config = expert.config
    cdef Setup setup
    cdef uint64_t number
    clear_set(&expert.seen)
    for _ in range(MAX_DRAWS):
        number = draw_deal(&config.pool, stream)
        if is_new(expert, number):
            deal(config.rules, number, &setup)
            load_start(config.rules, config.autoplay, state, &setup)
            if solve_in_steps(expert, state) == SOLVED:
                return number
        if expert.oracle.trouble or expert.seen.count == config.pool.distinct:
            break
    return give_up(&expert.oracle, NO_WINNABLE_DEAL)


cdef inline bint start_winnable_games(Share* share) noexcept nogil:
    """Start `rows` at `moves_from_end`, in `phase`. Trouble leaves a game and its stream as they were."""
    cdef Games* games = <Games*>share.data
    cdef const LabelArguments* given = <LabelArguments*>share.arguments
    cdef Expert* expert = expert_of(share)
    cdef CompactState state
    cdef uint64_t number, stream
    cdef Py_ssize_t i, row, step
    for i in range(share.first, share.last):
        row = given.rows[i]
        stream = games.episodes[row].deal_stream
        number = draw_winnable(expert, &stream, &state)
        if not number:
            return False
        for step in range(expert.actions.count - given.moves_from_end if given.moves_from_end else 0):
            take_action(games.config.rules, games.config.autoplay, &state, expert.actions.items[step])
        games.episodes[row].state, games.episodes[row].deal_stream = state, stream
        begin_game(games, row, number)
        games.episodes[row].phase = given.phase
        if given.moves_from_end and not copy_words(&games.lines[row], &expert.keys):
            return give_up(&expert.oracle, OUT_OF_MEMORY)
    return True
