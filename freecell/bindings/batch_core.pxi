# BatchCore: the memory of a batch's games, the claim on it, and the games one at a time.
#
# A call works on the games only inside `with batch:`, which keeps every other call out.

cimport cython
from libc.stdint cimport INT64_MAX, UINT32_MAX, int64_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset
from platform.memory cimport remap
from platform.threads cimport LOOP_FINISHED, LOOP_INTERRUPTED, Kernel, Lock, LoopEnd, ParallelLoop
from platform.threads cimport acquire_lock, free_lock, new_lock, parallel_for, release_lock
from game.setup cimport Setup
from game.state cimport to_setup
from simulation.compact_state cimport unpack_compact
from engine.containers cimport WordList, append_word
from simulation.episode cimport CACHE_LINE, STAGED, BatchConfig, Episode, Phase, find_legal
from simulation.games cimport Games, start_game, trail_of
from simulation.trail cimport FIRST_KEYS, Trail, free_trail, restore_key


cdef enum:
    # malloc reuses smaller blocks. Larger ones are fresh pages each time, and huge pages fault less often.
    MOST_FROM_HEAP = 30 << 20
    QUICK_CHUNK = 2048  # Of rows that take some nanoseconds each. A thread is not worth starting for fewer.


@cython.final
@cython.no_gc
cdef class BatchCore:
    """Games under one set of rules. One that has not been started is won."""

    cdef BatchSettings settings
    cdef Games games
    cdef void* memory
    cdef size_t mapped  # The bytes of `memory`, if it did not come from malloc.
    cdef Lock busy
    cdef readonly Py_ssize_t size

    def __cinit__(self, BatchSettings settings not None, size=0):
        cdef Board won
        cdef Setup setup
        cdef Py_ssize_t row
        self.settings, self.games.config, self.busy = settings, &settings.config, new_lock()
        if self.busy == NULL:
            raise MemoryError
        if checked_int(size, "the number of games", 0, settings.most_games):
            self.allocate(size)
            won = Board.__new__(Board)
            to_setup(&won.state, &setup)
            memset(self.games.episodes, 0, sizeof(Episode))
            start_game(&self.games, 0, &setup, 0)
            for row in range(1, self.size):
                self.games.episodes[row] = self.games.episodes[0]

    def __dealloc__(self):
        cdef Py_ssize_t row
        for row in range(self.size if self.games.trails else 0):
            free_trail(&self.games.trails[row])
        for row in range(self.size if self.games.lines else 0):
            free(self.games.lines[row].items)
        free(self.games.trails)
        free(self.games.lines)
        if self.mapped:
            remap(self.memory, self.mapped, 0)
        else:
            free(self.memory)
        if self.busy:
            free_lock(self.busy)

    def __enter__(self):
        if not acquire_lock(self.busy, False):
            raise RuntimeError("another thread is using this batch; give each thread its own")

    def __exit__(self, kind, error, traceback):
        release_lock(self.busy)

    cdef allocate(self, Py_ssize_t size):
        """Give an empty batch room for games, which the caller must fill in."""
        if size > self.settings.most_games:
            raise InputError(f"a batch holds at most {self.settings.most_games:,} games here, not {size:,}")
        cdef size_t needed = size * sizeof(Episode) + CACHE_LINE
        self.mapped = needed if needed > MOST_FROM_HEAP else 0
        self.memory = remap(NULL, 0, needed) if self.mapped else malloc(needed)
        if self.memory == NULL:
            raise MemoryError(f"there is no memory for {size:,} games")
        self.games.episodes = <Episode*>(<char*>self.memory + CACHE_LINE - <size_t>self.memory % CACHE_LINE)
        if self.settings.config.avoid_repeats:
            self.games.trails = <Trail*>zeroed(size, sizeof(Trail))
        self.size = size

    cdef need_lines(self):
        if self.games.lines == NULL:
            self.games.lines = <WordList*>zeroed(self.size, sizeof(WordList))

    cdef int try_kernel(
        self, Kernel kernel, void* arguments, Py_ssize_t rows, Py_ssize_t chunk, int threads, bint slow
    ) except -1:
        """Return whether the kernel succeeded. Signals interrupt only a slow one, which must allow for it."""
        cdef ParallelLoop loop
        cdef LoopEnd end
        loop.kernel, loop.rows, loop.chunk, loop.answers_signals = kernel, rows, chunk, slow
        with nogil:
            end = parallel_for(&loop, threads, &self.games, arguments)
        return -1 if end == LOOP_INTERRUPTED else end == LOOP_FINISHED

    cdef run_quick(self, Kernel kernel, void* arguments, Py_ssize_t rows):
        if not self.try_kernel(kernel, arguments, rows, QUICK_CHUNK, self.settings.threads, False):
            raise MemoryError

    cdef run_slow(self, Kernel kernel, void* arguments, Py_ssize_t chunk):
        if not self.try_kernel(kernel, arguments, self.size, chunk, self.settings.threads, True):
            raise MemoryError

    cdef Py_ssize_t row_of(self, int64_t index) except -1:
        if not -self.size <= index < self.size:
            raise IndexError(f"there is no game {index:,} in a batch of {self.size:,}")
        return index + self.size if index < 0 else index

    cdef int64_t* borrow_rows(self, Buffers buffers, indices, Py_ssize_t count) except NULL:
        """Turn indices into rows, in place. The array must be one that no other thread can reach."""
        cdef int64_t* rows = <int64_t*>buffers.borrow(indices, count, 8)
        cdef Py_ssize_t i
        for i in range(count):
            rows[i] = self.row_of(rows[i])
        return rows

    cdef Board board_at(self, Py_ssize_t row):
        cdef Board board = Board.__new__(Board)
        unpack_compact(self.games.config.rules, &self.games.episodes[row].state, &board.state)
        board.game_name = self.settings.game_name
        return board

    cdef load_at(self, Py_ssize_t row, Board board, uint64_t number):
        cdef Setup setup
        with cython.critical_section(board):
            self.settings.check_rules(board)
            to_setup(&board.state, &setup)
        start_game(&self.games, row, &setup, number)

    def board(self, int64_t index):
        with self:
            return self.board_at(self.row_of(index))

    def load(self, int64_t index, Board board not None, uint64_t number):
        """Start one game from a board, which came from the deal `number`, or from none if that is 0."""
        with self:
            self.load_at(self.row_of(index), board, number)

    def save(self):
        """For each game, its board, its deal's number and its counters; and by row, the lines and trails."""
        cdef Episode* episode
        cdef Py_ssize_t row
        games, lines, trails = [], {}, {}
        with self:
            for row in range(self.size):
                episode = &self.games.episodes[row]
                counters = (episode.steps, <int>episode.phase, episode.deal_stream, episode.action_stream)
                games.append((self.board_at(row), episode.number, counters))
                if self.games.lines and self.games.lines[row].count:
                    lines[row] = listed_words(&self.games.lines[row])
                if self.games.trails and self.games.trails[row].length:
                    trails[row] = listed_trail(&self.games.trails[row])
        return games, lines, trails

    def restore(self, games, dict lines not None, dict trails not None):
        """The inverse of `save`."""
        cdef const BatchConfig* config = self.games.config
        cdef Episode* episode
        cdef Py_ssize_t row
        with self:
            if lines:
                self.need_lines()
            for index, (board, number, (steps, phase, deal_stream, action_stream)) in enumerate(games):
                row = self.row_of(index)
                self.load_at(row, board, number)
                episode = &self.games.episodes[row]
                episode.steps = min(checked_int(steps, "the steps", 0, INT64_MAX), UINT32_MAX)
                episode.phase = <Phase>checked_int(phase, "the phase", 0, <int>STAGED)
                episode.deal_stream, episode.action_stream = deal_stream, action_stream
                for key in lines.get(index, ()) if self.games.lines else ():
                    if not append_word(&self.games.lines[row], key):
                        raise MemoryError
                for key in trails.get(index, ()) if self.games.trails else ():
                    if not restore_key(&self.games.trails[row], key):
                        raise MemoryError
                find_legal(config.rules, episode, trail_of(&self.games, row))


cdef list listed_words(const WordList* words):
    return [words.items[i] for i in range(words.count)]


cdef list listed_trail(const Trail* trail):
    first = [trail.first_keys[i] for i in range(min(trail.length, <Py_ssize_t>FIRST_KEYS))]
    return first + [key for key in listed_words(&trail.later_keys.slots) if key]
