# One game of a batch: how it starts, steps and ends, and what it reports.
#
# A game has a trail only with `avoid_repeats`. Otherwise that is NULL.

from libc.stdint cimport UINT32_MAX, int8_t, int64_t, uint8_t, uint32_t, uint64_t
from platform.bits cimport popcount
from platform.memory cimport prefetch
from game.position cimport is_won
from game.rules cimport Rules
from game.setup cimport Setup
from simulation.actions cimport ACTIONS, NO_ACTION, ActionSet, has_action, is_empty, write_mask
from simulation.compact_state cimport CompactState, compact_actions, load_compact, play_safe_moves
from simulation.compact_state cimport take_action
from simulation.deal_pool cimport DealPool, deal_at, draw_index
from simulation.observation cimport OBSERVATION_BYTES, ONE_HOT_FLOATS, Observation, write_observation
from simulation.observation cimport write_one_hot
from simulation.outer_cards cimport inner_action, outer_observation, to_outer_actions
from simulation.static_evaluation cimport StaticWeights
from simulation.trail cimport Trail, clear_trail, drop_repeats, take_on_trail


cdef enum:
    CACHE_LINE = 64

cdef enum Phase:
    PLAYING
    OVER
    STAGED  # It has started afresh ahead of the step that resets it, and sits that step out.
    MOVED   # Only within a call: `legal` is out of date.

# What all the games of a batch share.
cdef struct BatchConfig:
    Rules rules
    DealPool pool
    StaticWeights weights
    int64_t max_steps
    bint autoplay
    bint autoreset
    bint avoid_repeats
    bint one_hot

# It fills seven cache lines exactly.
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


cdef inline void find_legal(Rules rules, Episode* episode, const Trail* trail) noexcept nogil:
    compact_actions(rules, &episode.state, &episode.legal)
    if trail:
        drop_repeats(rules, &episode.state, trail, &episode.legal)


cdef inline void load_start(
    Rules rules, bint autoplay, CompactState* state, const Setup* setup
) noexcept nogil:
    load_compact(rules, state, setup)
    if autoplay:
        play_safe_moves(rules, state)


cdef inline void begin_episode(Rules rules, Episode* episode, Trail* trail, uint64_t number) noexcept nogil:
    """Begin at the state that the episode holds."""
    episode.number, episode.steps, episode.phase = number, 0, PLAYING
    compact_actions(rules, &episode.state, &episode.legal)
    if trail:
        clear_trail(trail)


cdef inline void start_next_deal(
    Rules rules, const BatchConfig* config, Episode* episode, Trail* trail
) noexcept nogil:
    cdef Setup setup
    cdef int64_t index = draw_index(&config.pool, &episode.deal_stream)
    cdef uint64_t number = deal_at(config.rules, &config.pool, index, &setup)
    load_start(rules, config.autoplay, &episode.state, &setup)
    begin_episode(rules, episode, trail, number)


cdef inline bint advance_episode(
    Rules rules, bint autoplay, Episode* episode, Trail* trail, int action
) noexcept nogil:
    """Take a legal action, or with NO_ACTION let a step pass. Return False if the trail has no memory for it.

    `judge_episode` must follow.
    """
    episode.steps += episode.steps < UINT32_MAX
    episode.phase = MOVED
    if action == NO_ACTION:
        return True
    if trail:
        return take_on_trail(rules, autoplay, &episode.state, trail, action)
    take_action(rules, autoplay, &episode.state, action)
    return True


cdef inline void judge_episode(
    Rules rules, const BatchConfig* config, Episode* episode, const Trail* trail
) noexcept nogil:
    if episode.phase == MOVED:
        find_legal(rules, episode, trail)
        # A won game has no legal action either.
        episode.phase = OVER if (episode.steps >= config.max_steps) | is_empty(&episode.legal) else PLAYING


cdef inline bint step_episode(
    Rules rules,
    const BatchConfig* config,
    Episode* episode,
    Trail* trail,
    int64_t action,
    const StepArrays* report,
    Py_ssize_t row,
) noexcept nogil:
    """Advance the game or start the next, and report the reward and whether the action was illegal."""
    cdef int reward = 0, home = popcount(episode.state.position.home)
    cdef bint illegal = False, stepped = True
    if episode.phase == PLAYING:
        action = inner_action(config.rules, action)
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
    cdef const Observation* seen = &episode.state.seen
    cdef const ActionSet* legal = &episode.legal
    cdef Observation outer_seen
    cdef ActionSet outer_legal
    cdef bint over = episode.phase == OVER
    if config.rules.missing_ranks:
        outer_legal = episode.legal
        to_outer_actions(config.rules, &outer_legal)
        outer_observation(config.rules, seen, &outer_seen)
        seen, legal = &outer_seen, &outer_legal
    report.terminated[row] = over and is_empty(&episode.legal)
    report.truncated[row] = over and episode.steps >= config.max_steps
    report.won[row] = is_won(&episode.state.position)
    write_mask(legal, report.masks + row * ACTIONS)
    if config.one_hot:
        write_one_hot(seen, <float*>report.observations + row * ONE_HOT_FLOATS)
    else:
        write_observation(seen, <int8_t*>report.observations + row * OBSERVATION_BYTES)
