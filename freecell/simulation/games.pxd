# The games of a batch, and the kernels that start, step, clone and expand them.
#
# A kernel does the rows of one Share, whose data are the Games. It writes nothing that belongs to another
# row, so its results are the same for any number of threads. It fails only for want of memory.

from libc.stdint cimport int8_t, int16_t, int64_t, uint64_t
from libc.string cimport memmove
from platform.threads cimport Share
from game.cards cimport NO_CARD
from game.rules cimport Rules, freecell_rules, is_freecell
from game.setup cimport Setup
from simulation.actions cimport ACTIONS, random_action, unpack_actions
from engine.containers cimport WordList, copy_words
from simulation.deal_pool cimport deal_at, draw_index
from simulation.episode cimport BatchConfig, Episode, StepArrays, advance_episode, begin_episode
from simulation.episode cimport judge_episode, load_start, prefetch_episode, report_episode, step_episode
from simulation.observation cimport OBSERVATION_BYTES, read_observation
from simulation.outer_cards cimport inner_action, outer_action
from simulation.trail cimport Trail, copy_trail, prefetch_trail


cdef enum:
    # A game's step is one long chain of dependent instructions. So each part of it is done for this many rows
    # in a loop of its own, which is short enough for the processor to overlap the chains of different games.
    BLOCK = 8

cdef struct Games:
    const BatchConfig* config
    Episode* episodes
    Trail* trails    # NULL unless repeats are avoided.
    WordList* lines  # The winning lines of expert.pxd; NULL until the first is needed.

cdef struct StepArguments:
    const int64_t* actions
    StepArrays report

cdef struct StartArguments:
    const int64_t* rows
    const int8_t* observations  # One for each of `rows`; NULL to start the next deals.

# Game `source_rows[i]` of the source becomes game `rows[i]`, or game i if that is NULL.
cdef struct CloneArguments:
    const Games* source
    const int64_t* source_rows
    const int64_t* rows
    const int64_t* actions  # For each clone to take, or NULL.


cdef inline Trail* trail_of(const Games* games, Py_ssize_t row) noexcept nogil:
    return &games.trails[row] if games.trails else NULL


cdef inline void begin_game(Games* games, Py_ssize_t row, uint64_t number) noexcept nogil:
    """Begin at the state that the game holds, and forget all that came before."""
    begin_episode(games.config.rules, &games.episodes[row], trail_of(games, row), number)
    if games.lines:
        games.lines[row].count = 0


cdef inline void start_game(Games* games, Py_ssize_t row, const Setup* setup, uint64_t number) noexcept nogil:
    load_start(games.config.rules, games.config.autoplay, &games.episodes[row].state, setup)
    begin_game(games, row, number)


cdef inline bint start_games(Share* share) noexcept nogil:
    cdef Games* games = <Games*>share.data
    cdef const StartArguments* given = <StartArguments*>share.arguments
    cdef Rules rules = games.config.rules
    cdef Setup setup
    cdef uint64_t number = 0
    cdef int64_t index
    cdef Py_ssize_t i
    for i in range(share.first, share.last):
        if given.observations == NULL:
            index = draw_index(&games.config.pool, &games.episodes[given.rows[i]].deal_stream)
            number = deal_at(rules, &games.config.pool, index, &setup)
        elif read_observation(rules, given.observations + i * OBSERVATION_BYTES, &setup) != NO_CARD:
            continue  # The caller has checked them, so as to refuse all or none.
        start_game(games, given.rows[i], &setup, number)
    return True


cdef inline bint report_games(Share* share) noexcept nogil:
    cdef const Games* games = <Games*>share.data
    cdef StepArrays report = (<StepArrays*>share.arguments)[0]
    cdef Py_ssize_t row
    for row in range(share.first, share.last):
        report.rewards[row], report.illegal[row] = 0, False
        report_episode(games.config, &games.episodes[row], &report, row)
    return True


cdef inline void judge_block(
    Rules rules, Games* games, Py_ssize_t first, Py_ssize_t last, Py_ssize_t end
) noexcept nogil:
    """Judge the rows from `first` to `last`, and meanwhile fetch the next block, up to `end`."""
    cdef Py_ssize_t row, ahead
    for row in range(first, last):
        ahead = min(row + BLOCK, end - 1)
        prefetch_episode(&games.episodes[ahead])
        if games.trails:
            prefetch_trail(&games.trails[ahead])
        judge_episode(rules, games.config, &games.episodes[row], trail_of(games, row))


cdef inline bint step_rows(Rules rules, const Share* share, Trail* trails) noexcept nogil:
    # Local copies, which the compiler need not load again after each store of bytes.
    cdef BatchConfig config = (<Games*>share.data).config[0]
    cdef Games games = Games(&config, (<Games*>share.data).episodes, trails, NULL)
    cdef StepArguments given = (<StepArguments*>share.arguments)[0]
    cdef Episode* episode
    cdef Trail* trail
    cdef Py_ssize_t row, first, last = share.first
    cdef bint stepped = True
    while last < share.last:
        first, last = last, min(last + BLOCK, share.last)
        for row in range(first, last):
            episode, trail = &games.episodes[row], trail_of(&games, row)
            stepped &= step_episode(rules, &config, episode, trail, given.actions[row], &given.report, row)
        judge_block(rules, &games, first, last, share.last)
        for row in range(first, last):
            report_episode(&config, &games.episodes[row], &given.report, row)
    return stepped


cdef inline bint clone_game(
    Games* games, Py_ssize_t row, const Games* source, Py_ssize_t source_row
) noexcept nogil:
    if games.trails and not copy_trail(&games.trails[row], &source.trails[source_row]):
        return False
    memmove(&games.episodes[row], &source.episodes[source_row], sizeof(Episode))  # See `copy_compact`.
    return True


cdef inline bint clone_games(Share* share) noexcept nogil:
    cdef Games* games = <Games*>share.data
    cdef const CloneArguments* given = <CloneArguments*>share.arguments
    cdef Py_ssize_t i, row, source_row
    for i in range(share.first, share.last):
        prefetch_episode(&given.source.episodes[given.source_rows[min(i + BLOCK, share.last - 1)]])
        row, source_row = given.rows[i] if given.rows else i, given.source_rows[i]
        if not clone_game(games, row, given.source, source_row):
            return False
        if games.lines:
            games.lines[row].count = 0
            if given.source.lines and not copy_words(&games.lines[row], &given.source.lines[source_row]):
                return False
    return True


cdef inline void list_children(
    const Games* games, Py_ssize_t count, int64_t* parents, int64_t* actions
) noexcept nogil:
    cdef int16_t[ACTIONS] legal
    cdef Py_ssize_t row, i, child = 0
    for row in range(count):
        for i in range(unpack_actions(&games.episodes[row].legal, legal)):
            parents[child], actions[child] = row, outer_action(games.config.rules, legal[i])
            child += 1


cdef inline bint expand_rows(Rules rules, const Share* share, Trail* trails) noexcept nogil:
    cdef BatchConfig config = (<Games*>share.data).config[0]
    cdef Games games = Games(&config, (<Games*>share.data).episodes, trails, NULL)
    cdef CloneArguments given = (<CloneArguments*>share.arguments)[0]
    cdef int action
    cdef Episode* episode
    cdef Trail* trail
    cdef Py_ssize_t row, first, last = share.first
    while last < share.last:
        first, last = last, min(last + BLOCK, share.last)
        for row in range(first, last):
            if not clone_game(&games, row, given.source, given.source_rows[row]):
                return False
        for row in range(first, last):
            episode, trail = &games.episodes[row], trail_of(&games, row)
            action = inner_action(config.rules, given.actions[row])
            if not advance_episode(rules, config.autoplay, episode, trail, action):
                return False
        judge_block(rules, &games, first, last, share.last)
    return True


cdef extern from *:
    """
    static int step_specialised(void *share) FC_FLATTEN;
    static int step_on_trails(void *share) FC_FLATTEN;
    static int expand_specialised(void *share) FC_FLATTEN;
    """


# Constant rules, and trails that are constantly NULL, let the compiler make its own version of a kernel.
cdef inline bint is_standard(const Games* games) noexcept nogil:
    return is_freecell(games.config.rules) and not games.config.rules.spares


cdef inline Rules standard_rules(const Share* share) noexcept nogil:
    return freecell_rules((<Games*>share.data).config.rules.cells)


cdef inline int step_specialised "step_specialised"(void* share) noexcept nogil:
    return step_rows(standard_rules(<Share*>share), <Share*>share, NULL)


cdef inline int step_on_trails "step_on_trails"(void* share) noexcept nogil:
    return step_rows(standard_rules(<Share*>share), <Share*>share, (<Games*>(<Share*>share).data).trails)


cdef inline int expand_specialised "expand_specialised"(void* share) noexcept nogil:
    return expand_rows(standard_rules(<Share*>share), <Share*>share, NULL)


cdef inline bint step_games(Share* share) noexcept nogil:
    cdef const Games* games = <Games*>share.data
    if not is_standard(games):
        return step_rows(games.config.rules, share, games.trails)
    return step_on_trails(share) if games.trails else step_specialised(share)


cdef inline bint expand_games(Share* share) noexcept nogil:
    cdef const Games* games = <Games*>share.data
    if is_standard(games) and not games.trails:
        return expand_specialised(share)
    return expand_rows(games.config.rules, share, games.trails)


cdef inline bint copy_keys(Share* share) noexcept nogil:
    cdef const Episode* episodes = (<Games*>share.data).episodes
    cdef Py_ssize_t row
    for row in range(share.first, share.last):
        (<uint64_t*>share.arguments)[row] = episodes[row].state.key
    return True


cdef inline bint draw_actions(Share* share) noexcept nogil:
    cdef Episode* episodes = (<Games*>share.data).episodes
    cdef Rules rules = (<Games*>share.data).config.rules
    cdef Py_ssize_t row
    cdef int action
    for row in range(share.first, share.last):
        action = random_action(&episodes[row].legal, &episodes[row].action_stream)
        (<int64_t*>share.arguments)[row] = outer_action(rules, action)
    return True
