# BatchSettings: what a batch shares with all that are cloned from it. It never changes.

cimport cython
from libc.stdint cimport INT32_MAX, INT64_MAX, uint64_t
from libc.stdlib cimport calloc, free
from platform.threads cimport MAX_THREADS
from game.rules cimport Rules
from simulation.bulk_keys cimport RunHashes, fill_run_hashes
from simulation.episode cimport BatchConfig, DealPool


@cython.final
cdef class BatchSettings:
    cdef BatchConfig config
    cdef RunHashes hashes
    cdef str game_name
    cdef int threads
    cdef Py_ssize_t most_games

    def __cinit__(
        self,
        *,
        game,
        cells,
        columns,
        deals,
        max_steps,
        bint autoplay,
        bint autoreset,
        bint avoid_repeats,
        bint one_hot,
        threads,
        Py_ssize_t most_games,
    ):
        self.game_name = GAME_NAMES[game_index(game)]
        self.config.rules = make_rules(self.game_name, cells, columns)
        self.config.max_steps = INT64_MAX
        if max_steps is not None:
            self.config.max_steps = checked_int(max_steps, "max_steps", 1, INT32_MAX)
        self.config.autoplay, self.config.autoreset = autoplay, autoreset
        self.config.avoid_repeats, self.config.one_hot = avoid_repeats, one_hot
        self.threads = checked_int(threads, "the number of threads", 1, MAX_THREADS)
        self.most_games = min(most_games, INT32_MAX)
        fill_run_hashes(&self.hashes)
        self.fill_pool(deals if type(deals) is range else tuple(deals))

    def __dealloc__(self):
        free(self.config.pool.listed)

    def check_rules(self, Board board not None):
        cdef Rules ours = self.config.rules, theirs = board.state.rules
        if board.game_name != self.game_name or theirs.columns != ours.columns or theirs.cells != ours.cells:
            raise InputError(
                f"the batch plays {rules_in_words(self.game_name, ours)}, "
                f"but the board is {rules_in_words(board.game_name, theirs)}"
            )

    cdef str play_in_words(self):
        """All that two batches must have in common for one to take the other's games."""
        words = rules_in_words(self.game_name, self.config.rules)
        return f"{words}, autoplay={self.config.autoplay} and avoid_repeats={self.config.avoid_repeats}"

    cdef fill_pool(self, deals):
        cdef DealPool* pool = &self.config.pool
        if not deals:
            raise InputError("there are no deals to draw from")
        if type(deals) is range:
            pool.first = deal_number(deals[0])
            deal_number(deals[::-1][0])
            pool.count = pool.distinct = len(deals)
            pool.stride = deals.step if pool.count > 1 else 0
            return
        numbers = [deal_number(number) for number in deals]
        pool.count, pool.distinct = len(numbers), len(set(numbers))
        pool.listed = <uint64_t*>zeroed(pool.count, sizeof(uint64_t))
        for i, number in enumerate(numbers):
            pool.listed[i] = number


cdef str rules_in_words(str game, Rules rules):
    return f"{game} with {rules.columns} columns and {rules.cells} cells"


cdef void* zeroed(size_t count, size_t item_size) except NULL:
    cdef void* memory = calloc(max(count, 1), item_size)
    if memory == NULL:
        raise MemoryError
    return memory
