# BatchSettings: what a batch shares with all that are cloned from it. It never changes.

cimport cython
from libc.stdint cimport INT32_MAX, INT64_MAX, int64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp
from platform.threads cimport MAX_THREADS
from game.rules cimport Rules
from game.short_deck cimport rank_count
from game.state cimport GameState
from simulation.deal_pool cimport BOARD_SPAN, NUMBERED_SPAN, SHUFFLE_SPAN, DealPool, Span
from simulation.episode cimport BatchConfig

SPAN_KINDS = (NUMBERED_SPAN, SHUFFLE_SPAN, BOARD_SPAN)


@cython.final
@cython.no_gc
cdef class BatchSettings:
    cdef BatchConfig config
    cdef Buffers buffers  # They hold the spans of the pool.
    cdef list boards      # Of the pool. They are copies, which nobody can move.
    cdef str game_name
    cdef int threads
    cdef Py_ssize_t most_games

    def __cinit__(
        self,
        *,
        game,
        cells,
        columns,
        ranks,
        pool,
        weights,
        max_steps,
        bint autoplay,
        bint autoreset,
        bint avoid_repeats,
        bint one_hot,
        threads,
        Py_ssize_t most_games,
    ):
        self.game_name = GAME_NAMES[game_index(game)]
        self.config.rules = make_rules(self.game_name, cells, columns, ranks)
        self.config.max_steps = INT64_MAX
        if max_steps is not None:
            self.config.max_steps = checked_int(max_steps, "max_steps", 1, INT32_MAX)
        self.config.autoplay, self.config.autoreset = autoplay, autoreset
        self.config.avoid_repeats, self.config.one_hot = avoid_repeats, one_hot
        self.threads = checked_int(threads, "the number of threads", 1, MAX_THREADS)
        self.most_games = min(most_games, INT32_MAX)
        self.config.weights = weights
        self.fill_pool(pool.spans, pool.size, pool.boards)

    def __dealloc__(self):
        free(self.config.pool.boards)

    def check_rules(self, Board board not None):
        cdef Rules ours = self.config.rules, theirs = board.state.rules
        if board.game_name != self.game_name or memcmp(&ours, &theirs, sizeof(Rules)):
            raise InputError(
                f"the batch plays {rules_in_words(self.game_name, ours)}, "
                f"but the board is {rules_in_words(board.game_name, theirs)}"
            )

    cdef str play_in_words(self):
        """All that two batches must have in common for one to take the other's games."""
        words = rules_in_words(self.game_name, self.config.rules)
        return f"{words}, autoplay={self.config.autoplay} and avoid_repeats={self.config.avoid_repeats}"

    cdef fill_pool(self, spans, size, boards):
        """The spans are a read-only array with a row for each Span."""
        cdef DealPool* pool = &self.config.pool
        cdef Board board
        cdef Py_ssize_t i
        self.buffers, self.boards = Buffers(), [each.copy(history=False) for each in boards]
        pool.count = checked_int(size, "the number of deals", 1, INT64_MAX)
        pool.span_count = checked_int(len(spans), "the number of spans", 1, size)
        pool.spans = <Span*>self.buffers.borrow(spans, 4 * pool.span_count, sizeof(int64_t), False)
        pool.boards = <const GameState**>zeroed(len(self.boards), sizeof(GameState*))
        for i, board in enumerate(self.boards):
            self.check_rules(board)
            pool.boards[i] = &board.state


cdef str rules_in_words(str game, Rules rules):
    deck = f"{rank_count(rules)} ranks, " if rules.missing_ranks else ""
    return f"{game} with {deck}{rules.columns} columns and {rules.cells} cells"


cdef void* zeroed(size_t count, size_t item_size) except NULL:
    cdef void* memory = calloc(max(count, 1), item_size)
    if memory == NULL:
        raise MemoryError
    return memory
