# Experts: a solver for each thread of one call on a batch, and the calls that need them.

cimport cython
from libc.stdint cimport int8_t, int64_t
from libc.stdlib cimport free
from libc.string cimport memset
from platform.threads cimport MAX_THREADS, Kernel
from engine.advice cimport win_goal
from simulation.actions cimport ACTIONS
from simulation.episode cimport PLAYING, STAGED
from simulation.expert cimport FAILED_REPLAY, NO_WINNABLE_DEAL, Expert, free_expert
from simulation.labels cimport LabelArguments, advise_games, rate_actions, solve_games, start_winnable_games


@cython.final
@cython.no_gc
cdef class Experts:
    """It borrows configured Solvers, which must do nothing else meanwhile."""

    cdef tuple solvers
    cdef Expert* experts
    cdef int count

    def __cinit__(self, solvers, bint shorten, int effort):
        cdef Solver solver
        cdef int i
        self.solvers = tuple(solvers)
        self.count = checked_int(len(self.solvers), "the number of threads", 1, MAX_THREADS)
        self.experts = <Expert*>zeroed(self.count, sizeof(Expert))
        for i in range(self.count):
            solver = <Solver?>self.solvers[i]
            self.experts[i].engine, self.experts[i].limits = solver.engine, solver.limits
            self.experts[i].goal = win_goal(shorten, effort)

    def __dealloc__(self):
        cdef int i
        for i in range(self.count if self.experts else 0):
            free_expert(&self.experts[i])
        free(self.experts)

    cdef run(self, BatchCore batch, Kernel kernel, LabelArguments given, Py_ssize_t rows):
        cdef Expert* expert
        given.experts = self.experts
        if batch.try_kernel(kernel, &given, rows, 1, self.count, True):
            return
        for expert in self.experts[:self.count]:
            if expert.trouble == NO_WINNABLE_DEAL:
                drawn, states = expert.drawn.count, expert.limits.max_states
                raise InputError(f"the solver won no deal of the {drawn:,} drawn, in {states:,} states")
            if expert.trouble == FAILED_REPLAY:
                text = moves_text(expert.engine.solution.moves, expert.engine.solution.length)
                raise RuntimeError(f"a bug in freecell: this solution failed its replay: {text}")
        raise MemoryError

    def solve(self, BatchCore batch not None, verdicts, actions, lengths):
        cdef Buffers buffers = Buffers()
        cdef LabelArguments given = no_labels()
        given.verdicts = <int8_t*>buffers.borrow(verdicts, batch.size, 1)
        given.actions = <int64_t*>buffers.borrow(actions, batch.size, 8)
        given.lengths = <int64_t*>buffers.borrow(lengths, batch.size, 8)
        with batch:
            self.run(batch, &solve_games, given, batch.size)

    def advise(self, BatchCore batch not None, actions):
        cdef Buffers buffers = Buffers()
        cdef LabelArguments given = no_labels()
        given.actions = <int64_t*>buffers.borrow(actions, batch.size, 8)
        with batch:
            batch.need_lines()
            self.run(batch, &advise_games, given, batch.size)

    def rate(self, BatchCore batch not None, verdicts):
        cdef Buffers buffers = Buffers()
        cdef LabelArguments given = no_labels()
        given.verdicts = <int8_t*>buffers.borrow(verdicts, batch.size * ACTIONS, 1)
        with batch:
            self.run(batch, &rate_actions, given, batch.size)

    def start(self, BatchCore batch not None, indices, int64_t moves_from_end, bint staged):
        """Start some games, each once, from winnable deals. Those that are staged sit out the next step."""
        cdef Buffers buffers = Buffers()
        cdef LabelArguments given = no_labels()
        cdef Py_ssize_t count = len(indices)
        given.rows = batch.borrow_rows(buffers, indices, count)
        given.moves_from_end, given.phase = moves_from_end, STAGED if staged else PLAYING
        with batch:
            if moves_from_end:
                batch.need_lines()
            self.run(batch, &start_winnable_games, given, count)


cdef LabelArguments no_labels() noexcept:
    cdef LabelArguments given
    memset(&given, 0, sizeof(LabelArguments))
    return given
