# How hard a game is, as a percentile among random deals of its rules.
#
# One search's count of states is too noisy. So a game is solved under several orders of its columns and
# relabellings of its suits, with its own cells and with fewer, and its effort is the sum of the logarithms.
# All of it is integer arithmetic, so every platform gives the same score.

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport qsort, realloc
from libc.string cimport memcmp
from platform.bits cimport msb_index
from game.cards cimport NO_CARD, suit_of
from game.dealing cimport deal
from game.games cimport GAME_COUNT, game_rules
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MAX_SPARES, Rules
from game.setup cimport Setup, append_card
from game.solution cimport Solution, free_solution
from search.budget cimport MEMORY, SOLVED, UNSOLVABLE, Verdict
from simulation.splitmix cimport random_below
from engine.decision cimport Engine, decide
from engine.problem cimport UNSET, Limits, Problem, Result, default_limits, parked_cards, set_cells
from engine.weights cimport PERCENTILES, Scale, tuned


cdef enum:
    ORDERS = 4
    FEWER_CELLS = 2
    MOST_STATES = 500  # A search that does not win within these counts as twice as many.
    LOG_UNIT = 256     # The logarithm of 2.
    HARDEST = 1000     # Scores are in tenths, and only a lost game has this one.
    FIRST_SAMPLED_DEAL = 10_000_001
    SAMPLED_DEALS = 1000  # For rules that have no scale compiled in.

cdef struct SampledScale:
    Rules rules
    Scale scale

# The scales that have been sampled so far. It starts as all zeros.
cdef struct SampledScales:
    SampledScale* items
    int count


cdef inline int log_of(int count) noexcept nogil:
    """Exact at the powers of two, and straight between them."""
    cdef int power = msb_index(count)
    return LOG_UNIT * (power - 1) + ((LOG_UNIT * count) >> power)


cdef inline int relabelled(int card, const uint8_t* suits) noexcept nogil:
    return card if card == NO_CARD else card - suit_of(card) + suits[suit_of(card)]


cdef inline void disguise(const Problem* problem, uint64_t* stream, Problem* twin) noexcept nogil:
    """Make the same game, with its columns in a random order and its suits relabelled within colours."""
    cdef const Setup* setup = &problem.setup
    cdef int[MAX_COLUMNS] order
    cdef uint8_t[4] suits
    cdef int i, pick, height
    # Suits 0 and 3 are black, and 1 and 2 red: so a suit's twin is 3 less it.
    cdef int black = random_below(stream, 4)
    cdef int red = black ^ (1 + random_below(stream, 2))
    suits[0], suits[1], suits[2], suits[3] = black, red, 3 - red, 3 - black
    twin[0] = problem[0]
    twin.number = 0
    for i in range(problem.rules.columns):
        pick = random_below(stream, i + 1)
        order[i] = i
        order[i], order[pick] = order[pick], i
    for i in range(problem.rules.columns):
        twin.setup.heights[i] = setup.heights[order[i]]
        for height in range(twin.setup.heights[i]):
            twin.setup.columns[i][height] = relabelled(setup.columns[order[i]][height], suits)
    for i in range(MAX_CELLS):
        twin.setup.cells[i] = relabelled(setup.cells[i], suits)
    for i in range(MAX_SPARES):
        twin.setup.spares[i] = relabelled(setup.spares[i], suits)
    for i in range(4):
        twin.setup.home[suits[i]] = setup.home[i]


cdef inline void remove_cell(Problem* problem, uint64_t* stream) noexcept nogil:
    """If all are full, the last one's card goes onto a random column."""
    cdef int last = problem.rules.cells - 1
    if parked_cards(problem) > last:
        append_card(&problem.setup, random_below(stream, problem.rules.columns), problem.setup.cells[last])
        problem.setup.cells[last] = NO_CARD
    set_cells(problem, last)


cdef inline int effort_of(Engine* engine, const Problem* problem) noexcept nogil:
    """UNSET if the system has no memory for the searches. It overwrites the engine's solution."""
    cdef Limits limits = default_limits()
    cdef Problem twin
    cdef Result result
    cdef uint64_t stream = 0
    cdef int fewer, effort = 0
    limits.max_states = MOST_STATES
    for _ in range(ORDERS):
        disguise(problem, &stream, &twin)
        for fewer in range(min(<int>FEWER_CELLS, <int>problem.rules.cells) + 1):
            if fewer:
                remove_cell(&twin, &stream)
            decide(engine, &twin, False, &limits, &result)
            if result.limit == MEMORY:
                return UNSET
            effort += log_of(1 + (result.states if result.verdict == SOLVED else 2 * MOST_STATES))
    return effort


cdef inline int by_value(const void* a, const void* b) noexcept nogil:
    return (<const int*>a)[0] - (<const int*>b)[0]


cdef inline bint sample_scale(
    Engine* engine, Rules rules, const Limits* limits, int* efforts, int count, Scale* scale
) noexcept nogil:
    """Fill in the efforts of so many deals, in order of size. Return False if interrupted."""
    cdef Problem problem
    cdef int i
    problem.rules, problem.number = rules, 0
    for i in range(count):
        deal(rules, FIRST_SAMPLED_DEAL + i, &problem.setup)
        efforts[i] = effort_of(engine, &problem)
        if efforts[i] == UNSET or limits.interrupted(limits.caller):
            return False
    qsort(efforts, count, sizeof(int), by_value)
    for i in range(PERCENTILES + 1):
        scale.efforts[i] = efforts[(count - 1) * i // PERCENTILES]
    return True


cdef inline const Scale* scale_for(
    Engine* engine, SampledScales* sampled, Rules rules, const Limits* limits
) noexcept nogil:
    """NULL if its sampling was interrupted, or found no memory."""
    cdef int[SAMPLED_DEALS] efforts
    cdef Rules own
    cdef int i
    for i in range(GAME_COUNT):
        own = game_rules(i)
        if memcmp(&own, &rules, sizeof(Rules)) == 0:
            return &tuned().difficulty.games[i]
    for i in range(sampled.count):
        if memcmp(&sampled.items[i].rules, &rules, sizeof(Rules)) == 0:
            return &sampled.items[i].scale
    cdef void* items = realloc(sampled.items, (sampled.count + 1) * sizeof(SampledScale))
    if items == NULL:
        return NULL
    sampled.items = <SampledScale*>items
    cdef SampledScale* added = &sampled.items[sampled.count]
    if not sample_scale(engine, rules, limits, efforts, SAMPLED_DEALS, &added.scale):
        return NULL
    added.rules = rules
    sampled.count += 1
    return &added.scale


cdef inline int score_on(const Scale* scale, int effort) noexcept nogil:
    """The tenths of a percent of the sample that took less effort."""
    cdef const int* efforts = &scale.efforts[0]
    cdef int i
    if effort <= efforts[0]:
        return 0
    for i in range(PERCENTILES):
        if effort <= efforts[i + 1]:
            return min(10 * i + 10 * (effort - efforts[i]) // (efforts[i + 1] - efforts[i]), HARDEST - 1)
    return HARDEST - 1


cdef inline int difficulty_of(
    Engine* engine, SampledScales* sampled, const Problem* problem, Verdict verdict, const Limits* limits
) noexcept nogil:
    """The score of a game with this verdict, or UNSET. The engine keeps its solution."""
    if verdict != SOLVED:
        return HARDEST if verdict == UNSOLVABLE else UNSET
    cdef Solution kept = engine.solution
    engine.solution = Solution(NULL, 0, 0)
    cdef const Scale* scale = scale_for(engine, sampled, problem.rules, limits)
    cdef int effort = effort_of(engine, problem)
    free_solution(&engine.solution)
    engine.solution = kept
    return UNSET if scale == NULL or effort == UNSET else score_on(scale, effort)
