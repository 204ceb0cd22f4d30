# Whole games played by a built-in policy: at random, or greedily by the evaluation.

from libc.limits cimport INT_MAX
from libc.stdint cimport int16_t, int64_t, uint64_t
from libc.string cimport memset
from platform.bits cimport lsb_index, popcount
from platform.threads cimport Share
from game.autoplay cimport send_safe_home
from game.cards cimport Cards
from game.movegen cimport MOVE_KINDS, TO_HOME, generate_moves, make_move
from game.position cimport Position, is_won
from game.rules cimport Rules
from game.state cimport GameState, play, spare_cards
from simulation.actions cimport ACTIONS, NO_ACTION, Action, ActionSet, count_actions, legal_actions, move_for
from simulation.actions cimport number_of, pick_action, random_action, unpack_actions
from simulation.compact_state cimport CompactState, compact_actions, copy_compact, safe_for_home, take_action
from simulation.compact_state cimport unpack_compact
from simulation.episode cimport BatchConfig
from simulation.games cimport Games, is_standard, standard_rules
from simulation.outer_cards cimport missing_cards, outer_action
from simulation.splitmix cimport random_below, random_fraction, substream
from simulation.static_evaluation cimport static_cost
from simulation.trail cimport Trail, clear_trail, drop_repeats, free_trail, take_on_trail


cdef struct PlayoutArguments:
    double epsilon  # The chance that a greedy step is random instead.
    int max_steps
    uint64_t seed
    int64_t* cards_home
    int64_t* steps
    int16_t* actions  # A row of `max_steps` for each game, or NULL.

cdef struct Playout:
    uint64_t stream
    int steps
    int max_steps
    const BatchConfig* config
    int16_t* actions  # Where to note them, or NULL.


cdef inline Playout new_playout(const Share* share, Py_ssize_t row) noexcept nogil:
    cdef const PlayoutArguments* given = <PlayoutArguments*>share.arguments
    cdef int16_t* actions = given.actions + row * given.max_steps if given.actions else NULL
    return Playout(substream(given.seed, row), 0, given.max_steps, (<Games*>share.data).config, actions)


cdef inline void count_step(Playout* playout, int action) noexcept nogil:
    if playout.actions:
        playout.actions[playout.steps] = outer_action(playout.config.rules, action)
    playout.steps += 1


cdef inline void report_playout(
    const Share* share, Py_ssize_t row, const Playout* playout, Cards home
) noexcept nogil:
    cdef const PlayoutArguments* given = <PlayoutArguments*>share.arguments
    given.cards_home[row] = popcount(home) - missing_cards(playout.config.rules)
    given.steps[row] = playout.steps


cdef inline Cards play_at_random(Rules rules, Playout* playout, const GameState* state) noexcept nogil:
    """Play on from a state that has no spares, and return the cards that get home."""
    cdef Position position = state.position
    cdef ActionSet legal
    cdef Action action
    legal.words[MOVE_KINDS] = 0
    while True:
        if playout.config.autoplay:
            send_safe_home(rules, &state.bases, &position)
        generate_moves(rules, &position, True, legal.words)
        if playout.steps == playout.max_steps or not count_actions(&legal):
            return position.home
        action = pick_action(&legal, &playout.stream)
        make_move(rules, &state.bases, &position, action.kind, action.card)
        count_step(playout, number_of(action))


cdef inline void lay_spares_at_random(Playout* playout, GameState* state) noexcept nogil:
    cdef ActionSet legal
    cdef int action
    while spare_cards(state) and playout.steps < playout.max_steps:
        legal_actions(state, &legal)
        action = random_action(&legal, &playout.stream)
        play(state, move_for(state, action))
        count_step(playout, action)


cdef inline void play_rows_at_random(Rules rules, const Share* share) noexcept nogil:
    cdef const Games* games = <Games*>share.data
    cdef GameState state
    cdef Playout playout
    cdef Py_ssize_t row
    for row in range(share.first, share.last):
        playout = new_playout(share, row)
        unpack_compact(rules, &games.episodes[row].state, &state)
        if rules.spares:
            lay_spares_at_random(&playout, &state)
        if not spare_cards(&state):
            state.position.home = play_at_random(rules, &playout, &state)
        report_playout(share, row, &playout, state.position.home)


cdef inline int best_action(
    Rules rules, Playout* playout, const CompactState* state, const ActionSet* legal
) noexcept nogil:
    """The action whose outcome costs least after safe autoplay, with ties broken at random; or NO_ACTION."""
    cdef int16_t[ACTIONS] actions
    cdef CompactState child
    cdef int i, cost, best = NO_ACTION, best_cost = INT_MAX, ties = 0, count = unpack_actions(legal, actions)
    if count == 1:
        return actions[0]
    for i in range(count):
        copy_compact(&child, state)
        take_action(rules, True, &child, actions[i])
        if is_won(&child.position):
            return actions[i]
        cost = static_cost(rules, &playout.config.weights, &child)
        if cost == best_cost:
            ties += 1
            if random_below(&playout.stream, ties) == 0:
                best = actions[i]
        elif cost < best_cost:
            best, best_cost, ties = actions[i], cost, 1
    return best


cdef inline int greedy_action(
    Rules rules, Playout* playout, const CompactState* state, const Trail* trail, double epsilon
) noexcept nogil:
    cdef Cards safe = safe_for_home(rules, state)
    cdef ActionSet legal
    if safe:
        return number_of(Action(TO_HOME, lsb_index(safe)))
    compact_actions(rules, state, &legal)
    if random_fraction(&playout.stream) < epsilon:
        return random_action(&legal, &playout.stream)
    drop_repeats(rules, state, trail, &legal)
    return best_action(rules, playout, state, &legal)


cdef inline bint play_rows_greedily(Rules rules, const Share* share, Trail* trail) noexcept nogil:
    cdef double epsilon = (<PlayoutArguments*>share.arguments).epsilon
    cdef CompactState state
    cdef Playout playout
    cdef Py_ssize_t row
    cdef int action
    for row in range(share.first, share.last):
        playout = new_playout(share, row)
        copy_compact(&state, &(<Games*>share.data).episodes[row].state)
        clear_trail(trail)
        while playout.steps < playout.max_steps:
            action = greedy_action(rules, &playout, &state, trail, epsilon)
            if action == NO_ACTION:
                break
            if not take_on_trail(rules, playout.config.autoplay, &state, trail, action):
                return False
            count_step(&playout, action)
        report_playout(share, row, &playout, state.position.home)
    return True


cdef extern from *:
    """
    static void random_specialised(void *share) FC_FLATTEN;
    static int greedy_specialised(void *share, void *trail) FC_FLATTEN;
    """


cdef inline void random_specialised "random_specialised"(void* share) noexcept nogil:
    play_rows_at_random(standard_rules(<Share*>share), <Share*>share)


cdef inline int greedy_specialised "greedy_specialised"(void* share, void* trail) noexcept nogil:
    return play_rows_greedily(standard_rules(<Share*>share), <Share*>share, <Trail*>trail)


cdef inline bint play_out_greedily(Share* share) noexcept nogil:
    cdef const Games* games = <Games*>share.data
    cdef Trail trail
    cdef bint played
    memset(&trail, 0, sizeof(Trail))
    if is_standard(games):
        played = greedy_specialised(share, &trail)
    else:
        played = play_rows_greedily(games.config.rules, share, &trail)
    free_trail(&trail)
    return played


cdef inline bint play_out_at_random(Share* share) noexcept nogil:
    cdef const Games* games = <Games*>share.data
    if is_standard(games):
        random_specialised(share)
    else:
        play_rows_at_random(games.config.rules, share)
    return True
