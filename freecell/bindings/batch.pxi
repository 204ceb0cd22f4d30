# BatchCore: the games behind freecell.BoardBatch.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT32_MAX, INT64_MAX, int8_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from platform.bits cimport popcount
from game.cards cimport DECK_SIZE
from game.dealing cimport draw
from game.notation cimport MoveCode
from game.setup cimport Setup
from game.state cimport GameState, to_setup
from simulation.actions cimport ACTIONS, NO_ACTION, ActionSet, action_for, fill_spreads, has_action
from simulation.actions cimport legal_actions, move_for, random_action
from simulation.episode cimport OVER, STAGED, BatchConfig, Episode, Phase, StepArrays, draw_deal
from simulation.episode cimport report_episode, start_episode, start_next_deal, step_episode
from simulation.observation cimport OBSERVATION_ROWS
from simulation.playout cimport GreedyContext, Policy, play_out
from simulation.splitmix cimport substream


cdef enum:
    MAX_PLAYOUT_STEPS = 1_000_000
    STEPS_BETWEEN_SIGNALS = 1 << 16

ACTION_COUNT = ACTIONS


cdef StepArrays borrow_step_arrays(Buffers buffers, arrays, Py_ssize_t size) except *:
    observations, masks, rewards, terminated, truncated, won, illegal = arrays
    return StepArrays(
        <int8_t*>buffers.borrow(observations, size * OBSERVATION_ROWS * DECK_SIZE, 1),
        <uint8_t*>buffers.borrow(masks, size * ACTIONS, 1),
        <float*>buffers.borrow(rewards, size, sizeof(float)),
        <uint8_t*>buffers.borrow(terminated, size, 1),
        <uint8_t*>buffers.borrow(truncated, size, 1),
        <uint8_t*>buffers.borrow(won, size, 1),
        <uint8_t*>buffers.borrow(illegal, size, 1),
    )


@cython.final
cdef class BatchCore:
    """Games under one set of rules. A game that has not been started has no cards and no legal action."""

    cdef BatchConfig config
    cdef Episode* episodes
    cdef readonly Py_ssize_t size
    cdef str game_name
    cdef bint busy  # A call is at work without the GIL, and no other may touch the games.

    def __cinit__(self, size, game, cells, columns, deals, max_steps, bint autoplay, bint autoreset):
        cdef Py_ssize_t i
        self.size = checked_int(size, "the number of games", 1, INT32_MAX)
        self.game_name = GAME_NAMES[game_index(game)]
        self.config.rules = make_rules(self.game_name, cells, columns)
        self.config.max_steps = INT64_MAX
        if max_steps is not None:
            self.config.max_steps = checked_int(max_steps, "max_steps", 1, INT32_MAX)
        self.config.autoplay, self.config.autoreset = autoplay, autoreset
        fill_spreads(&self.config.spreads)
        deals = deals if type(deals) is range else tuple(deals)
        self.fill_pool(deals)
        self.episodes = <Episode*>calloc(self.size, sizeof(Episode))
        if self.episodes == NULL:
            raise MemoryError
        cdef Board won = Board.__new__(Board)
        cdef Setup setup
        to_setup(&won.state, &setup)
        for i in range(self.size):
            start_episode(&self.config, &self.episodes[i], &setup, 0)

    def __dealloc__(self):
        free(self.episodes)
        free(self.config.pool.listed)

    def seed(self, seed_array, where):
        """Give each flagged game its streams of deals and of random actions, from one 64-bit seed a game."""
        cdef Buffers buffers = Buffers()
        cdef const uint64_t* seeds = <uint64_t*>buffers.borrow(seed_array, self.size, 8, False)
        cdef const uint8_t* flags = <uint8_t*>buffers.borrow(where, self.size, 1, False)
        cdef Py_ssize_t i
        self.check_idle()
        for i in range(self.size):
            if flags[i]:
                self.episodes[i].deal_stream = substream(seeds[i], 0)
                self.episodes[i].action_stream = substream(seeds[i], 1)

    def draw(self, Py_ssize_t index):
        """The next deal number of one game's stream."""
        return draw_deal(&self.config.pool, &self.episode(index).deal_stream)

    def restart(self, where):
        """Start the next deal in each game whose flag is set."""
        cdef Buffers buffers = Buffers()
        cdef const uint8_t* flags = <uint8_t*>buffers.borrow(where, self.size, 1, False)
        cdef Py_ssize_t i
        self.claim()
        with nogil:
            for i in range(self.size):
                if flags[i]:
                    start_next_deal(&self.config, &self.episodes[i])
        self.busy = False

    def load(self, Py_ssize_t index, Board board not None, uint64_t number, bint staged):
        """Start one game from a board, which came from the deal `number`, or from none if that is 0."""
        cdef Setup setup
        self.check_rules(board)
        cdef Episode* episode = self.episode(index)
        to_setup(&board.state, &setup)
        start_episode(&self.config, episode, &setup, number)
        if staged:
            episode.phase = STAGED

    cpdef check_rules(self, Board board):
        if board is None:
            raise TypeError("a board is needed")
        theirs = (board.game_name, board.state.rules.columns, board.state.rules.cells)
        ours = (self.game_name, self.config.rules.columns, self.config.rules.cells)
        if theirs != ours:
            words = "{} with {} columns and {} cells".format
            raise InputError(f"the batch plays {words(*ours)}, but the board is {words(*theirs)}")

    def board(self, Py_ssize_t index):
        cdef Board board = Board.__new__(Board)
        board.state, board.game_name = self.episode(index).state, self.game_name
        return board

    def deal_numbers(self):
        cdef Py_ssize_t i
        return [self.episode(i).number for i in range(self.size)]

    def finished(self):
        """The indices of the games that are over."""
        cdef Py_ssize_t i
        return [i for i in range(self.size) if self.episode(i).phase == OVER]

    def report(self, arrays):
        cdef Buffers buffers = Buffers()
        cdef StepArrays report = borrow_step_arrays(buffers, arrays, self.size)
        cdef Py_ssize_t i
        self.claim()
        with nogil:
            for i in range(self.size):
                report_episode(&self.config, &self.episodes[i], &report, i, 0, False)
        self.busy = False

    def step(self, actions, arrays):
        cdef Buffers buffers = Buffers()
        cdef const int64_t* chosen = <int64_t*>buffers.borrow(actions, self.size, 8, False)
        cdef StepArrays report = borrow_step_arrays(buffers, arrays, self.size)
        cdef Py_ssize_t i
        self.claim()
        with nogil:
            for i in range(self.size):
                step_episode(&self.config, &self.episodes[i], chosen[i], &report, i)
        self.busy = False

    def random_actions(self, out):
        cdef Buffers buffers = Buffers()
        cdef int64_t* actions = <int64_t*>buffers.borrow(out, self.size, 8)
        cdef Py_ssize_t i
        self.claim()
        with nogil:
            for i in range(self.size):
                actions[i] = random_action(&self.episodes[i].legal, &self.episodes[i].action_stream)
        self.busy = False

    def play_out(self, Portfolio greedy, double epsilon, max_steps, uint64_t seed, cards_home, steps):
        """Play a copy of each game to its end: by the portfolio's evaluation, or at random if it is None."""
        cdef Buffers buffers = Buffers()
        cdef int64_t* homes = <int64_t*>buffers.borrow(cards_home, self.size, 8)
        cdef int64_t* lengths = <int64_t*>buffers.borrow(steps, self.size, 8)
        cdef int most = checked_int(max_steps, "max_steps", 1, MAX_PLAYOUT_STEPS), work, length
        cdef Policy policy = Policy(NULL, epsilon, most, self.config.autoplay)
        cdef GreedyContext* context = NULL
        cdef GameState state
        cdef Py_ssize_t i = 0
        if greedy is not None:
            policy.weights = &greedy.config.exhaustive
        self.claim()
        try:
            context = <GreedyContext*>calloc(1, sizeof(GreedyContext))
            if context == NULL:
                raise MemoryError
            while i < self.size:
                with nogil:
                    work = 0
                    while i < self.size and work < STEPS_BETWEEN_SIGNALS:
                        state = self.episodes[i].state
                        length = play_out(&policy, &state, context, substream(seed, i))
                        homes[i], lengths[i] = popcount(state.position.home), length
                        work += length + 1
                        i += 1
                PyErr_CheckSignals()
        finally:
            self.busy = False
            free(context)

    def games(self):
        """For each game: its board, its deal's number and its counters."""
        cdef Episode episode
        games = []
        for index in range(self.size):
            episode = self.episode(index)[0]
            counters = (episode.steps, <int>episode.phase, episode.deal_stream, episode.action_stream)
            games.append((self.board(index), episode.number, counters))
        return games

    def restore(self, games):
        """The inverse of `games`."""
        cdef Episode* episode
        cdef uint64_t deal_stream, action_stream
        cdef int64_t steps
        cdef int phase
        for index, (board, number, counters) in enumerate(games):
            steps = checked_int(counters[0], "the steps", 0, INT64_MAX // 2)
            phase = checked_int(counters[1], "the phase", 0, <int>STAGED)
            deal_stream, action_stream = counters[2:]
            self.load(index, board, number, False)
            episode = self.episode(index)
            episode.steps, episode.phase = steps, <Phase>phase
            episode.deal_stream, episode.action_stream = deal_stream, action_stream

    cdef fill_pool(self, deals):
        if not deals:
            raise InputError("there are no deals to draw from")
        if type(deals) is range:
            self.config.pool.first = deal_number(deals[0])
            deal_number(deals[::-1][0])
            self.config.pool.count = len(deals)
            self.config.pool.stride = deals.step if self.config.pool.count > 1 else 0
            return
        self.config.pool.count = len(deals)
        self.config.pool.listed = <uint64_t*>calloc(len(deals), sizeof(uint64_t))
        if self.config.pool.listed == NULL:
            raise MemoryError
        for i, number in enumerate(deals):
            self.config.pool.listed[i] = deal_number(number)

    cdef int check_idle(self) except -1:
        if self.busy:
            raise RuntimeError("another thread is using this batch; give each thread its own")
        return 0

    cdef int claim(self) except -1:
        self.check_idle()
        self.busy = True
        return 0

    cdef Episode* episode(self, Py_ssize_t index) except NULL:
        self.check_idle()
        if not 0 <= index < self.size:
            raise IndexError(f"the batch has no game {index}")
        return &self.episodes[index]


def action_of(Board board not None, move):
    cdef MoveCode code = board.checked(move)
    cdef int action = action_for(&board.state, code)
    if action == NO_ACTION:
        raise IllegalMoveError(f"{move_object(code)} only reorders the cells or columns, so it has no action")
    return action


def move_of(Board board not None, action):
    cdef int number = checked_int(action, "an action", 0, ACTIONS - 1)
    cdef ActionSet legal
    legal_actions(&board.state, &legal)
    if not has_action(&legal, number):
        raise IllegalMoveError(f"action {number} is illegal on this board")
    return move_object(move_for(&board.state, number))
