# Kernels that need the solver: labels for a learner, and starts that can be won.

from libc.stdint cimport int8_t, int16_t, int64_t, uint64_t
from libc.string cimport memset
from platform.threads cimport Share, loop_has_stopped
from game.notation cimport MoveCode
from game.setup cimport Setup
from game.state cimport GameState
from search.budget cimport SOLVED, UNSOLVABLE, Verdict
from engine.advice cimport rate_moves
from engine.containers cimport WordList, add_word, clear_set, copy_words, has_word
from engine.problem cimport Result
from simulation.actions cimport ACTIONS, NO_ACTION, move_for, unpack_actions
from simulation.compact_state cimport CompactState, take_action, unpack_compact
from simulation.deal_pool cimport deal_at, draw_index
from simulation.episode cimport BatchConfig, Episode, Phase, load_start
from simulation.expert cimport NO_WINNABLE_DEAL, OUT_OF_MEMORY, Expert, Shortcut, find_line, follow_line
from simulation.expert cimport give_up, note_trouble
from simulation.games cimport Games, begin_game, trail_of
from simulation.outer_cards cimport outer_action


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
    expert.limits.interrupted, expert.limits.caller = &loop_has_stopped, share
    return expert


cdef inline bint solve_games(Share* share) noexcept nogil:
    """Fill in `verdicts`, `actions` and `lengths`, with no regard to the games' own lines."""
    cdef Games* games = <Games*>share.data
    cdef const LabelArguments* given = <LabelArguments*>share.arguments
    cdef Expert* expert = expert_of(share)
    cdef Episode* episode
    cdef Verdict verdict
    cdef Shortcut shortcut
    cdef Py_ssize_t row
    for row in range(share.first, share.last):
        episode = &games.episodes[row]
        verdict = find_line(expert, &episode.state, True, trail_of(games, row))
        given.verdicts[row], given.actions[row], given.lengths[row] = verdict_label(verdict), NO_ACTION, -1
        if verdict == SOLVED:
            shortcut = follow_line(games.config, &episode.state, &episode.legal, &expert.line)
            given.actions[row] = outer_action(games.config.rules, shortcut.action)
            given.lengths[row] = 0 if shortcut.action == NO_ACTION else expert.line.count - shortcut.index
    return not expert.trouble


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
            if find_line(expert, &episode.state, True, trail_of(games, row)) == SOLVED:
                line[0], expert.line = expert.line, line[0]
                action = follow_line(games.config, &episode.state, &episode.legal, line).action
        (<LabelArguments*>share.arguments).actions[row] = outer_action(games.config.rules, action)
    return not expert.trouble


cdef inline bint rate_actions(Share* share) noexcept nogil:
    """Fill in a row of `verdicts` for each game, in which an illegal action counts as a loss."""
    cdef const Games* games = <Games*>share.data
    cdef Expert* expert = expert_of(share)
    cdef int16_t[ACTIONS] actions
    cdef MoveCode[ACTIONS] moves
    cdef Verdict[ACTIONS] verdicts
    cdef GameState whole
    cdef Result result
    cdef int8_t* labels
    cdef Py_ssize_t row
    cdef int i, count
    for row in range(share.first, share.last):
        unpack_compact(games.config.rules, &games.episodes[row].state, &whole)
        count = unpack_actions(&games.episodes[row].legal, actions)
        for i in range(count):
            moves[i] = move_for(&whole, actions[i])
        rate_moves(expert.engine, &whole, &expert.limits, moves, count, verdicts, &result)
        note_trouble(expert, &result)
        labels = (<LabelArguments*>share.arguments).verdicts + row * ACTIONS
        memset(labels, 0, ACTIONS)
        for i in range(count):
            labels[outer_action(games.config.rules, actions[i])] = verdict_label(verdicts[i])
    return not expert.trouble


cdef inline bint draw_winnable(
    Expert* expert, uint64_t* stream, CompactState* state, uint64_t* number
) noexcept nogil:
    """Draw deals until the solver wins one, and return whether it did."""
    cdef const BatchConfig* config = expert.config
    cdef Setup setup
    cdef int64_t index
    clear_set(&expert.drawn)
    for _ in range(MAX_DRAWS):
        index = draw_index(&config.pool, stream)
        if has_word(&expert.drawn, index + 1):  # A set does not tell 0 from 1.
            continue
        if not add_word(&expert.drawn, index + 1):
            give_up(expert, OUT_OF_MEMORY)
        number[0] = deal_at(config.rules, &config.pool, index, &setup)
        load_start(config.rules, config.autoplay, state, &setup)
        if find_line(expert, state, False, NULL) == SOLVED:
            return True
        if expert.trouble or expert.drawn.count == config.pool.count:
            break
    give_up(expert, NO_WINNABLE_DEAL)
    return False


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
        if not draw_winnable(expert, &stream, &state, &number):
            return False
        for step in range(expert.actions.count - given.moves_from_end if given.moves_from_end else 0):
            take_action(games.config.rules, games.config.autoplay, &state, expert.actions.items[step])
        games.episodes[row].state, games.episodes[row].deal_stream = state, stream
        begin_game(games, row, number)
        games.episodes[row].phase = given.phase
        if given.moves_from_end and not copy_words(&games.lines[row], &expert.line):
            give_up(expert, OUT_OF_MEMORY)
            return False
    return True
