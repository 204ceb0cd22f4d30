# One game of a batch: how it starts, steps and ends, and what it reports.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from platform.bits cimport popcount
from game.cards cimport DECK_SIZE
from game.dealing cimport deal
from game.moves cimport NO_MOVE, safe_move
from game.notation cimport MoveCode
from game.position cimport is_won
from game.rules cimport Rules
from game.setup cimport Setup
from game.state cimport GameState, Undo, load_setup, play
from simulation.actions cimport ACTIONS, ActionSet, ByteSpreads, count_actions, has_action, legal_actions
from simulation.actions cimport move_for, write_mask
from simulation.observation cimport OBSERVATION_ROWS, Observation, observe, observe_move, write_observation
from simulation.splitmix cimport next_random


cdef enum Phase:
    PLAYING
    OVER
    STAGED  # It has started afresh ahead of the step that resets it, and sits that step out.

# The deals to draw from: those listed, or if `listed` is NULL an arithmetic series.
cdef struct DealPool:
    uint64_t* listed
    int64_t first
    int64_t stride
    int64_t count

# What all the games of a batch share.
cdef struct BatchConfig:
    Rules rules
    DealPool pool
    int64_t max_steps
    bint autoplay
    bint autoreset
    ByteSpreads spreads

# `legal` and `seen` always describe `state`.
cdef struct Episode:
    Observation seen
    ActionSet legal
    int64_t steps
    Phase phase
    GameState state
    uint64_t number  # Of the deal, or 0.
    uint64_t deal_stream
    uint64_t action_stream

# The caller's arrays, with a row for each game.
cdef struct StepArrays:
    int8_t* observations
    uint8_t* masks
    float* rewards
    uint8_t* terminated
    uint8_t* truncated
    uint8_t* won
    uint8_t* illegal


cdef inline uint64_t draw_deal(const DealPool* pool, uint64_t* stream) noexcept nogil:
    cdef int64_t index = next_random(stream) % <uint64_t>pool.count
    return pool.listed[index] if pool.listed else <uint64_t>(pool.first + index * pool.stride)


cdef inline void play_observed(Episode* episode, MoveCode move) noexcept nogil:
    cdef Undo undo = play(&episode.state, move)
    observe_move(&episode.seen, &undo)


cdef inline void await_action(const BatchConfig* config, Episode* episode) noexcept nogil:
    cdef MoveCode move
    while config.autoplay:
        move = safe_move(&episode.state)
        if move == NO_MOVE:
            break
        play_observed(episode, move)
    legal_actions(&episode.state, &episode.legal)


cdef inline void start_episode(
    const BatchConfig* config, Episode* episode, const Setup* setup, uint64_t number
) noexcept nogil:
    load_setup(&episode.state, config.rules, setup)
    observe(&episode.seen, setup)
    episode.number, episode.steps, episode.phase = number, 0, PLAYING
    await_action(config, episode)


cdef inline void start_next_deal(const BatchConfig* config, Episode* episode) noexcept nogil:
    cdef Setup setup
    cdef uint64_t number = draw_deal(&config.pool, &episode.deal_stream)
    deal(config.rules, number, &setup)
    start_episode(config, episode, &setup, number)


cdef inline void report_episode(
    const BatchConfig* config,
    const Episode* episode,
    const StepArrays* report,
    Py_ssize_t row,
    int reward,
    bint illegal,
) noexcept nogil:
    cdef bint over = episode.phase == OVER
    write_observation(&episode.seen, report.observations + row * OBSERVATION_ROWS * DECK_SIZE)
    write_mask(&config.spreads, &episode.legal, report.masks + row * ACTIONS)
    report.rewards[row] = reward
    report.terminated[row] = over and not count_actions(&episode.legal)
    report.truncated[row] = over and episode.steps >= config.max_steps
    report.won[row] = is_won(&episode.state.position)
    report.illegal[row] = illegal


cdef inline void step_episode(
    const BatchConfig* config, Episode* episode, int64_t action, const StepArrays* report, Py_ssize_t row
) noexcept nogil:
    cdef int reward = 0, home = popcount(episode.state.position.home)
    cdef bint illegal = False
    if episode.phase == PLAYING:
        illegal = not has_action(&episode.legal, action)
        if not illegal:
            play_observed(episode, move_for(&episode.state, action))
            await_action(config, episode)
            reward = popcount(episode.state.position.home) - home
        episode.steps += 1
        # A won game has no legal action either.
        if episode.steps >= config.max_steps or not count_actions(&episode.legal):
            episode.phase = OVER
    elif episode.phase == STAGED:
        episode.phase = PLAYING
    elif config.autoreset:
        start_next_deal(config, episode)
    report_episode(config, episode, report, row, reward, illegal)
