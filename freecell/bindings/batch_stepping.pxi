# Seeding, starting, stepping and playing out the games of a batch.

from libc.stdint cimport int8_t, int16_t, int64_t, uint8_t, uint64_t
from platform.threads cimport Kernel
from game.cards cimport NO_CARD
from game.rules cimport Rules
from game.setup cimport Setup
from simulation.actions cimport ACTIONS
from simulation.episode cimport OVER, StepArrays
from simulation.games cimport StartArguments, StepArguments, draw_actions, report_games, start_games
from simulation.games cimport step_games
from simulation.observation cimport OBSERVATION_BYTES, ONE_HOT_FLOATS, read_observation
from simulation.playout cimport PlayoutArguments, play_out_at_random, play_out_greedily
from simulation.splitmix cimport substream


cdef enum:
    MAX_PLAYOUT_STEPS = 1_000_000
    PLAYOUT_CHUNK_STEPS = 1 << 15


cdef StepArrays borrow_step_arrays(Buffers buffers, arrays, BatchCore batch) except *:
    cdef Py_ssize_t size = batch.size
    cdef bint one_hot = batch.games.config.one_hot
    cdef int items = ONE_HOT_FLOATS if one_hot else <int>OBSERVATION_BYTES
    observations, masks, rewards, terminated, truncated, won, illegal = arrays
    return StepArrays(
        buffers.borrow(observations, size * items, sizeof(float) if one_hot else 1),
        <uint8_t*>buffers.borrow(masks, size * ACTIONS, 1),
        <float*>buffers.borrow(rewards, size, sizeof(float)),
        <uint8_t*>buffers.borrow(terminated, size, 1),
        <uint8_t*>buffers.borrow(truncated, size, 1),
        <uint8_t*>buffers.borrow(won, size, 1),
        <uint8_t*>buffers.borrow(illegal, size, 1),
    )


def batch_seed(BatchCore batch not None, seed_array, where):
    """Give each flagged game its streams of deals and of random actions, from one 64-bit seed a game."""
    cdef Buffers buffers = Buffers()
    cdef const uint64_t* seeds = <uint64_t*>buffers.borrow(seed_array, batch.size, 8, False)
    cdef const uint8_t* flags = <uint8_t*>buffers.borrow(where, batch.size, 1, False)
    cdef Py_ssize_t row
    with batch:
        for row in range(batch.size):
            if flags[row]:
                batch.games.episodes[row].deal_stream = substream(seeds[row], 0)
                batch.games.episodes[row].action_stream = substream(seeds[row], 1)


def batch_check_starts(BatchCore batch not None, indices, observations):
    """Check that there are such games, and unless they are None, that the observations show positions."""
    cdef Buffers buffers = Buffers()
    cdef Py_ssize_t i, count = len(indices)
    batch.borrow_rows(buffers, indices, count)
    if observations is None:
        return
    cdef const int8_t* rows = <int8_t*>buffers.borrow(observations, count * OBSERVATION_BYTES, 1, False)
    cdef Rules rules = batch.games.config.rules
    cdef Setup setup
    cdef int card = NO_CARD
    with nogil:
        for i in range(count):
            card = read_observation(rules, rows + i * OBSERVATION_BYTES, &setup)
            if card != NO_CARD:
                break
    if card != NO_CARD:
        raise InputError(
            f"observation {i:,} is no position of {rules_in_words(batch.settings.game_name, rules)}: "
            f"{CARD_NAMES[card]} cannot lie where it says"
        )


def batch_start(BatchCore batch not None, indices, observations):
    """Start some games: from observations that have been checked, or if None the next deals."""
    cdef Buffers buffers = Buffers()
    cdef Py_ssize_t count = len(indices)
    cdef StartArguments given = StartArguments(batch.borrow_rows(buffers, indices, count), NULL)
    # A game may be named twice for an observation, and two threads must not both write it.
    cdef int threads = batch.settings.threads if observations is None else 1
    if observations is not None:
        given.observations = <int8_t*>buffers.borrow(observations, count * OBSERVATION_BYTES, 1, False)
    with batch:
        batch.try_kernel(&start_games, &given, count, QUICK_CHUNK, threads, False)


def batch_report(BatchCore batch not None, arrays):
    cdef Buffers buffers = Buffers()
    cdef StepArrays report = borrow_step_arrays(buffers, arrays, batch)
    with batch:
        batch.run_quick(&report_games, &report, batch.size)


def batch_step(BatchCore batch not None, actions, arrays):
    cdef Buffers buffers = Buffers()
    cdef StepArguments given = StepArguments(
        <int64_t*>buffers.borrow(actions, batch.size, 8, False), borrow_step_arrays(buffers, arrays, batch)
    )
    with batch:
        batch.run_quick(&step_games, &given, batch.size)


def batch_random_actions(BatchCore batch not None, out):
    cdef Buffers buffers = Buffers()
    with batch:
        batch.run_quick(&draw_actions, buffers.borrow(out, batch.size, 8), batch.size)


def batch_status(BatchCore batch not None, deal_numbers, finished):
    """Write the number of each game's deal, and whether the game is over."""
    cdef Buffers buffers = Buffers()
    cdef uint64_t* numbers = <uint64_t*>buffers.borrow(deal_numbers, batch.size, 8)
    cdef uint8_t* over = <uint8_t*>buffers.borrow(finished, batch.size, 1)
    cdef Py_ssize_t row
    with batch:
        for row in range(batch.size):
            numbers[row] = batch.games.episodes[row].number
            over[row] = batch.games.episodes[row].phase == OVER


def batch_play_out(
    BatchCore batch not None,
    bint greedy,
    double epsilon,
    max_steps,
    uint64_t seed,
    cards_home,
    steps,
    actions=None,
):
    """Play a copy of each game to its end. `actions` has a row of `max_steps` for each, to note them in."""
    cdef Buffers buffers = Buffers()
    cdef int most = checked_int(max_steps, "max_steps", 1, MAX_PLAYOUT_STEPS)
    cdef Kernel kernel = &play_out_greedily if greedy else &play_out_at_random
    cdef PlayoutArguments given = PlayoutArguments(
        epsilon,
        most,
        seed,
        <int64_t*>buffers.borrow(cards_home, batch.size, 8),
        <int64_t*>buffers.borrow(steps, batch.size, 8),
        NULL,
    )
    if actions is not None:
        given.actions = <int16_t*>buffers.borrow(actions, batch.size * most, 2)
    with batch:
        batch.run_slow(kernel, &given, max(PLAYOUT_CHUNK_STEPS // most, 1))
