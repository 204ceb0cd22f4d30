# What a tree search needs of a batch: clones, children, keys and heuristics.

from libc.stdint cimport int64_t
from simulation.actions cimport count_actions
from simulation.episode cimport Episode
from simulation.games cimport CloneArguments, clone_games, copy_keys, expand_games, list_children
from simulation.heuristics cimport bound_games, evaluate_games


cdef enum:
    BOUND_CHUNK = 256


def batch_take(BatchCore batch not None, indices):
    cdef Buffers buffers = Buffers()
    cdef BatchCore clones = BatchCore(batch.settings)
    cdef Py_ssize_t count = len(indices)
    cdef const int64_t* rows = batch.borrow_rows(buffers, indices, count)
    cdef CloneArguments given = CloneArguments(&batch.games, rows, NULL, NULL)
    clones.allocate(count)
    with batch:
        if batch.games.lines:
            clones.need_lines()
        clones.run_quick(&clone_games, &given, count)
    return clones


def batch_put(BatchCore batch not None, indices, BatchCore source not None, source_indices):
    """Replace some games with clones of another batch's. Where an index repeats, the last wins."""
    cdef Buffers buffers = Buffers()
    cdef Py_ssize_t count = len(indices)
    cdef CloneArguments given = CloneArguments(
        &source.games,
        source.borrow_rows(buffers, source_indices, count),
        batch.borrow_rows(buffers, indices, count),
        NULL,
    )
    ours, theirs = batch.settings.play_in_words(), source.settings.play_in_words()
    if ours != theirs:
        raise InputError(f"the batch plays {ours}, but the other plays {theirs}")
    with batch, source:
        if source.games.lines:
            batch.need_lines()
        if not batch.try_kernel(&clone_games, &given, count, QUICK_CHUNK, 1, False):
            raise MemoryError


def batch_expand(BatchCore batch not None):
    """Return the children, and as bytes for arrays of int64, the parent and the action of each."""
    cdef BatchCore children = BatchCore(batch.settings)
    cdef const Episode* episodes = batch.games.episodes
    cdef CloneArguments given
    cdef bytearray parents, actions
    cdef Py_ssize_t row, count = 0
    with batch:
        with nogil:
            for row in range(batch.size):
                count += count_actions(&episodes[row].legal)
        children.allocate(count)
        parents, actions = bytearray(8 * count), bytearray(8 * count)
        given = CloneArguments(&batch.games, <int64_t*><char*>parents, NULL, <int64_t*><char*>actions)
        with nogil:
            list_children(&batch.games, batch.size, <int64_t*>given.source_rows, <int64_t*>given.actions)
        children.run_quick(&expand_games, &given, count)
    return children, parents, actions


def batch_keys(BatchCore batch not None, out):
    cdef Buffers buffers = Buffers()
    with batch:
        batch.run_quick(&copy_keys, buffers.borrow(out, batch.size, 8), batch.size)


def batch_evaluate(BatchCore batch not None, out):
    cdef Buffers buffers = Buffers()
    with batch:
        batch.run_quick(&evaluate_games, buffers.borrow(out, batch.size, 8), batch.size)


def batch_lower_bounds(BatchCore batch not None, out):
    cdef Buffers buffers = Buffers()
    with batch:
        batch.run_slow(&bound_games, buffers.borrow(out, batch.size, 8), BOUND_CHUNK)
