# A parallel loop over rows, on Python's own portable threads and locks, neither of which needs the GIL.
#
# The threads last for one loop, so there is no pool to shut down or to lose in a fork. Each claims a chunk of
# rows at a time, and the caller's thread works too, so one that starts late only does less.

from platform.clock cimport now


cdef extern from "pythread.h" nogil:
    ctypedef void* Lock "PyThread_type_lock"
    const unsigned long NO_THREAD "PYTHREAD_INVALID_THREAD_ID"
    Lock new_lock "PyThread_allocate_lock"() noexcept
    void free_lock "PyThread_free_lock"(Lock lock) noexcept
    bint acquire_lock "PyThread_acquire_lock"(Lock lock, bint wait) noexcept
    bint acquire_lock_within "PyThread_acquire_lock_timed"(Lock lock, long long microseconds, int) noexcept
    void release_lock "PyThread_release_lock"(Lock lock) noexcept
    unsigned long start_thread "PyThread_start_new_thread"(void (*main)(void*) noexcept nogil, void*) noexcept

cdef extern from "Python.h":
    # Declared to raise nothing, so that the exception stays set until the loop has ended.
    int run_signal_handlers "PyErr_CheckSignals"() noexcept

cdef enum:
    MAX_THREADS = 256
    MICROSECONDS_BETWEEN_SIGNALS = 20_000

cdef enum LoopEnd:
    LOOP_FINISHED
    LOOP_FAILED       # A kernel returned False.
    LOOP_INTERRUPTED  # A signal handler raised an exception, which is set.

# One thread's part in a loop: the rows from `first` up to `last` are now its own.
cdef struct Share:
    void* data
    void* arguments
    Py_ssize_t first
    Py_ssize_t last
    int thread  # 0 is the caller's.
    void* loop
    Lock working

ctypedef bint (*Kernel)(Share* share) noexcept nogil

cdef struct ParallelLoop:
    Kernel kernel
    Py_ssize_t rows
    Py_ssize_t chunk
    bint answers_signals
    # `parallel_for` sets the rest.
    double last_answer  # On the clock of now().
    Lock lock           # Guards the two fields below. NULL if the caller works alone.
    Py_ssize_t next_row
    LoopEnd end


cdef inline LoopEnd settle(ParallelLoop* loop, LoopEnd end) noexcept nogil:
    """Report how the loop ends for one thread, and learn how it ends for all."""
    if loop.lock:
        acquire_lock(loop.lock, True)
    end = loop.end = max(loop.end, end)
    if loop.lock:
        release_lock(loop.lock)
    return end


cdef inline void answer_signals(ParallelLoop* loop) noexcept nogil:
    """Only the caller's thread may do this, and only now and then, since it must wait for the GIL."""
    cdef bint raised
    if not loop.answers_signals or now() - loop.last_answer < 1e-6 * <int>MICROSECONDS_BETWEEN_SIGNALS:
        return
    if settle(loop, LOOP_FINISHED) != LOOP_INTERRUPTED:
        with gil:
            raised = run_signal_handlers() < 0
        loop.last_answer = now()
        if raised:
            settle(loop, LOOP_INTERRUPTED)


cdef inline bint loop_has_stopped(void* share) noexcept nogil:
    """For a slow kernel to ask as it goes."""
    cdef ParallelLoop* loop = <ParallelLoop*>(<Share*>share).loop
    if (<Share*>share).thread == 0:
        answer_signals(loop)
    return settle(loop, LOOP_FINISHED) != LOOP_FINISHED


cdef inline void do_share(Share* share) noexcept nogil:
    cdef ParallelLoop* loop = <ParallelLoop*>share.loop
    while not loop_has_stopped(share):
        if loop.lock:
            acquire_lock(loop.lock, True)
        share.first = loop.next_row
        share.last = loop.next_row = min(share.first + loop.chunk, loop.rows)
        if loop.lock:
            release_lock(loop.lock)
        if share.first == share.last:
            return
        if not loop.kernel(share):
            settle(loop, LOOP_FAILED)


cdef inline void helper_main(void* share) noexcept nogil:
    do_share(<Share*>share)
    release_lock((<Share*>share).working)


cdef inline bint start_helper(Share* share) noexcept nogil:
    share.working = new_lock()
    if share.working == NULL:
        return False
    acquire_lock(share.working, True)
    if start_thread(helper_main, share) != NO_THREAD:
        return True
    release_lock(share.working)
    free_lock(share.working)
    return False


cdef inline LoopEnd parallel_for(ParallelLoop* loop, int threads, void* data, void* arguments) noexcept nogil:
    """Run the kernel on every row, with as many of the threads as have a chunk and as the system grants."""
    cdef Share[MAX_THREADS] shares
    cdef int i, started = 1
    threads = min(threads, loop.rows // loop.chunk)
    loop.next_row, loop.end, loop.lock = 0, LOOP_FINISHED, new_lock() if threads > 1 else NULL
    loop.last_answer = now()
    shares[0] = Share(data, arguments, 0, 0, 0, loop, NULL)
    while loop.lock and started < threads:
        shares[started] = Share(data, arguments, 0, 0, started, loop, NULL)
        if not start_helper(&shares[started]):
            break
        started += 1
    do_share(&shares[0])
    for i in range(1, started):
        while not acquire_lock_within(shares[i].working, MICROSECONDS_BETWEEN_SIGNALS, False):
            answer_signals(loop)
        release_lock(shares[i].working)
        free_lock(shares[i].working)
    if loop.lock:
        free_lock(loop.lock)
    return loop.end
