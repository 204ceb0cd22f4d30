# What the engine is asked: a problem, a goal and limits. And what it answers: a result.

from libc.math cimport INFINITY
from libc.stdint cimport SIZE_MAX, int64_t, uint8_t, uint64_t
from libc.string cimport memset
from platform.clock cimport now
from game.cards cimport NO_CARD
from game.dealing cimport deal
from game.rules cimport MAX_CELLS, Rules
from game.setup cimport Setup
from game.state cimport GameState, to_setup
from search.budget cimport NO_LIMIT, UNKNOWN, Budget, Limit, Verdict


cdef enum:
    MAX_EFFORT = 7
    DEFAULT_EFFORT = 3
    DEFAULT_MAX_STATES = 100_000_000  # It makes the results the same on every machine with 5 GB to spare.
    FIRST_POLL = 1 << 12              # Most solves end before this many states, and never read the clock.
    UNSET = -1

cdef struct Problem:
    Rules rules
    Setup setup
    uint64_t number  # If it is a numbered deal before its first move; otherwise 0.

# What to look for beyond the verdict. All zeros asks for the first solution that is found.
cdef struct Goal:
    bint min_cells  # The fewest cells that win, and a solution with that many.
    bint by_length  # A solution of few moves, where a supermove counts as one.
    bint optimal    # The fewest moves, with proof: of single cards, unless `by_length`.
    int effort      # How hard either of those two tries at first, up to MAX_EFFORT; 0 for the default.
    bint certify    # A certificate of each loss, made and checked.

cdef struct Limits:
    int64_t max_states
    size_t max_memory
    double timeout  # In seconds; infinite for none.
    bint (*interrupted)(void* caller) noexcept nogil
    void* caller

# A check of the engine's own work that failed. Any of these is a bug of ours.
cdef enum Bug:
    NO_BUG
    SOLUTION_FAILED
    CERTIFICATE_FAILED

# A number that does not apply, or was not asked for, is UNSET. docs/results.md describes each.
cdef struct Result:
    Verdict verdict
    Limit limit
    int64_t states
    int cells
    int length
    int card_moves
    int min_cells
    int min_cells_lower
    int min_cells_upper
    int optimal
    int card_moves_lower
    int certified
    Bug bug


cdef inline void clear_result(Result* result, Rules rules) noexcept nogil:
    memset(result, 0xFF, sizeof(Result))  # Every number becomes UNSET.
    result.verdict, result.limit, result.bug = UNKNOWN, NO_LIMIT, NO_BUG
    result.states, result.cells = 0, rules.cells


cdef inline void set_problem(Problem* problem, const GameState* state) noexcept nogil:
    problem.rules, problem.number = state.rules, 0
    to_setup(state, &problem.setup)


cdef inline int parked_cards(const Problem* problem) noexcept nogil:
    cdef int cell, count = 0
    for cell in range(problem.rules.cells):
        count += problem.setup.cells[cell] != NO_CARD
    return count


cdef inline bint set_cells(Problem* problem, int cells) noexcept nogil:
    """Give a game another number of cells. Return False if they are too few for the cards now in them.

    A numbered deal is dealt again. Otherwise, if a card lies in a cell that goes, all move up in order.
    """
    cdef uint8_t* held = problem.setup.cells
    cdef int cell, card, last = 0, count = 0
    if problem.number:
        problem.rules.cells = cells
        deal(problem.rules, problem.number, &problem.setup)
        return True
    if parked_cards(problem) > cells:
        return False
    for cell in range(problem.rules.cells):
        if held[cell] != NO_CARD:
            last = cell + 1
    if last > cells:
        for cell in range(MAX_CELLS):
            card = held[cell]
            held[cell] = NO_CARD
            if card != NO_CARD:
                held[count] = card
                count += 1
    problem.rules.cells = cells
    return True


cdef inline bint never_interrupted(void* caller) noexcept nogil:
    return False


cdef inline Limits default_limits() noexcept nogil:
    return Limits(DEFAULT_MAX_STATES, SIZE_MAX, INFINITY, never_interrupted, NULL)


cdef inline Budget start_budget(const Limits* limits) noexcept nogil:
    return Budget(
        states=0,
        max_states=limits.max_states,
        next_poll=min(limits.max_states, <int64_t>FIRST_POLL),
        memory=0,
        max_memory=limits.max_memory,
        deadline=INFINITY if limits.timeout == INFINITY else now() + limits.timeout,
        limit=NO_LIMIT,
        interrupted=limits.interrupted,
        caller=limits.caller,
    )
