# One game of a batch: how it starts, steps and ends, and what it reports.
#
# With `avoid_repeats` a game has a trail: the keys of the positions that it has left since its last
# irreversible action. No earlier position can come again, so the trail stays short. Otherwise it is NULL.

from libc.stdint cimport UINT32_MAX, int8_t, int16_t, int64_t, uint8_t, uint32_t, uint64_t
from platform.bits cimport popcount
from platform.memory cimport prefetch
from game.dealing cimport deal
from game.position cimport is_won
from game.rules cimport Rules
from game.setup cimport Setup
from simulation.actions cimport ACTIONS, NO_ACTION, ActionSet, drop_action, has_action, is_empty
from simulation.actions cimport unpack_actions, write_mask
from simulation.compact_state cimport CompactState, compact_actions, compact_key, is_irreversible, key_after
from simulation.compact_state cimport load_compact, play_safe_moves, take_action
from simulation.containers cimport WordSet, add_word, clear_set, has_word
from simulation.observation cimport OBSERVATION_BYTES, ONE_HOT_FLOATS, write_observation, write_one_hot
from simulation.splitmix cimport next_random


cdef enum:
    CACHE_LINE = 64

cdef enum Phase:
    PLAYING
    OVER
    STAGED  # It has started afresh ahead of the step that resets it, and sits that step out.
    MOVED   # Only within a call: `legal` is out of date.

# The deals to draw from: those listed, or if `listed` is NULL an arithmetic series.
cdef struct DealPool:
    uint64_t* listed
    int64_t first
    int64_t stride
    int64_t count
    int64_t distinct

# What all the games of a batch share.
cdef struct BatchConfig:
    Rules rules
    DealPool pool
    int64_t max_steps
    bint autoplay
    bint autoreset
    bint avoid_repeats
    bint one_hot

# It fills eight cache lines exactly.
cdef struct Episode:
    CompactState state
    ActionSet legal
    uint32_t steps
    Phase phase
    uint64_t number  # Of the deal, or 0.
    uint64_t deal_stream
    uint64_t action_stream

# The caller's arrays, with a row for each game.
cdef struct StepArrays:
    void* observations
    uint8_t* masks
    float* rewards
    uint8_t* terminated
    uint8_t* truncated
    uint8_t* won
    uint8_t* illegal


cdef inline void prefetch_episode(const Episode* episode) noexcept nogil:
    """In a batch that outgrows the cache, the processor's own prefetching falls behind."""
    cdef size_t line
    for line in range(sizeof(Episode) // CACHE_LINE):
        prefetch(<const char*>episode + line * CACHE_LINE)


cdef inline uint64_t draw_deal(const DealPool* pool, uint64_t* stream) noexcept nogil:
    cdef int64_t index = next_random(stream) % <uint64_t>pool.count
    return pool.listed[index] if pool.listed else <uint64_t>(pool.first + index * pool.stride)


cdef inline void find_legal(
    Rules rules, bint autoplay, Episode* episode, const WordSet* trail
) noexcept nogil:
    cdef CompactState* state = &episode.state
    cdef int16_t[ACTIONS] actions
    cdef int i
    compact_actions(rules, state, &episode.legal)
    if trail and trail.count:
        compact_key(rules, state)  # Once, and not again for each child.
        for i in range(unpack_actions(&episode.legal, actions)):
            if not is_irreversible(state, actions[i]):
                if has_word(trail, key_after(rules, autoplay, state, actions[i])):
                    drop_action(&episode.legal, actions[i])


cdef inline void load_start(
    Rules rules, bint autoplay, CompactState* state, const Setup* setup
) noexcept nogil:
    load_compact(rules, state, setup)
    if autoplay:
        play_safe_moves(rules, state)


cdef inline void begin_episode(Rules rules, Episode* episode, WordSet* trail, uint64_t number) noexcept nogil:
    """Begin at the state that the episode holds."""
    episode.number, episode.steps, episode.phase = number, 0, PLAYING
    compact_actions(rules, &episode.state, &episode.legal)
    if trail:
        clear_set(trail)


cdef inline void start_next_deal(
    Rules rules, const BatchConfig* config, Episode* episode, WordSet* trail
) noexcept nogil:
    cdef Setup setup
    cdef uint64_t number = draw_deal(&config.pool, &episode.deal_stream)
    deal(config.rules, number, &setup)
    load_start(rules, config.autoplay, &episode.state, &setup)
    begin_episode(rules, episode, trail, number)


cdef inline bint advance_episode(
    Rules rules, bint autoplay, Episode* episode, WordSet* trail, int action
) noexcept nogil:
    """Take a legal action, or with NO_ACTION let a step pass. Return False if there is no memory for that.

    `judge_episode` must follow.
    """
    if action != NO_ACTION:
        if trail and not add_word(trail, compact_key(rules, &episode.state)):
            return False
        if take_action(rules, autoplay, &episode.state, action) and trail:
            clear_set(trail)
    episode.steps += episode.steps < UINT32_MAX
    episode.phase = MOVED
    return True


cdef inline void judge_episode(
    Rules rules, const BatchConfig* config, Episode* episode, const WordSet* trail
) noexcept nogil:
    if episode.phase == MOVED:
        find_legal(rules, config.autoplay, episode, trail)
        # A won game has no legal action either.
        episode.phase = OVER if (episode.steps >= config.max_steps) | is_empty(&episode.legal) else PLAYING


cdef inline bint step_episode(
    Rules rules,
    const BatchConfig* config,
    Episode* episode,
    WordSet* trail,
    int64_t action,
    const StepArrays* report,
    Py_ssize_t row,
) noexcept nogil:
    """Advance the game or start the next, and report the reward and whether the action was illegal."""
    cdef int reward = 0, home = popcount(episode.state.position.home)
    cdef bint illegal = False, stepped = True
    if episode.phase == PLAYING:
        illegal = not has_action(&episode.legal, action)
        stepped = advance_episode(rules, config.autoplay, episode, trail, NO_ACTION if illegal else action)
        reward = popcount(episode.state.position.home) - home
    elif episode.phase == STAGED:
        episode.phase = PLAYING
    elif config.autoreset:
        start_next_deal(rules, config, episode, trail)
    report.rewards[row], report.illegal[row] = reward, illegal
    return stepped


cdef inline void report_episode(
    const BatchConfig* config, const Episode* episode, const StepArrays* report, Py_ssize_t row
) noexcept nogil:
    """Report all that does not depend on the last action."""
    cdef bint over = episode.phase == OVER
    report.terminated[row] = over & is_empty(&episode.legal)
    report.truncated[row] = over & (episode.steps >= config.max_steps)
    report.won[row] = is_won(&episode.state.position)
    write_mask(&episode.legal, report.masks + row * ACTIONS)
    if config.one_hot:
        write_one_hot(&episode.state.seen, <float*>report.observations + row * ONE_HOT_FLOATS)
    else:
        write_observation(&episode.state.seen, <int8_t*>report.observations + row * OBSERVATION_BYTES)
