# Whole games played by a built-in policy: at random, or greedily by the solver's evaluation.

from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset
from platform.bits cimport lsb_index, popcount
from platform.threads cimport Share
from game.autoplay cimport send_safe_home
from game.cards cimport Cards
from game.hashing cimport position_hash
from game.movegen cimport MOVE_KINDS, TO_HOME, generate_moves, make_move, ready_for_home
from game.position cimport BaseTable, Position, is_won
from game.rules cimport Rules, freecell_rules, is_freecell
from game.state cimport GameState, play, spare_cards
from search.deal_tables cimport DealTables, init_tables
from search.evaluation cimport Evaluator, init_evaluator, position_cost
from search.weights cimport EvalWeights
from simulation.actions cimport Action, ActionSet, count_actions, legal_actions, move_for, nth_action
from simulation.actions cimport pick_action, random_action
from simulation.compact_state cimport unpack_compact
from simulation.games cimport Games
from simulation.splitmix cimport next_random, random_below, random_fraction, substream


cdef enum:
    VISITED_SIZE = 1 << 12
    NO_KIND = -1

cdef struct Policy:
    const EvalWeights* weights  # NULL for random play.
    double epsilon              # The chance that a greedy step is random instead.
    int max_steps
    bint autoplay

cdef struct PlayoutArguments:
    Policy policy
    uint64_t seed
    int64_t* cards_home
    int64_t* steps

# What the greedy policy steers by. `visited` holds the hashes of the positions that one playout has been in.
# A clash forgets the older, which at worst repeats it, and a new salt stands in for clearing.
cdef struct GreedyContext:
    DealTables tables
    Evaluator evaluator
    uint64_t visited[VISITED_SIZE]
    uint64_t salt

# One playout, once the spares are laid.
cdef struct Playout:
    Position position
    const BaseTable* bases
    const Policy* policy
    uint64_t stream
    int steps


cdef inline bint can_go_on(Rules rules, Playout* playout, ActionSet* legal) noexcept nogil:
    """Finish the last step, and find the actions for the next."""
    if playout.policy.autoplay:
        send_safe_home(rules, playout.bases, &playout.position)
    generate_moves(rules, &playout.position, True, legal.words)
    legal.words[MOVE_KINDS] = 0
    return playout.steps < playout.policy.max_steps and count_actions(legal)


cdef inline void play_at_random(Rules rules, Playout* playout) noexcept nogil:
    cdef ActionSet legal
    cdef Action action
    while can_go_on(rules, playout, &legal):
        action = pick_action(&legal, &playout.stream)
        make_move(rules, playout.bases, &playout.position, action.kind, action.card)
        playout.steps += 1


cdef inline Action best_action(
    Rules rules, Playout* playout, const ActionSet* legal, const GreedyContext* context
) noexcept nogil:
    """The action that leads to the cheapest position not yet visited, with ties broken at random."""
    cdef Position child
    cdef Action action, best = Action(NO_KIND, 0)
    cdef uint64_t key
    cdef int i, cost, best_cost = INT_MAX, ties = 0
    for i in range(count_actions(legal)):
        child, action = playout.position, nth_action(legal, i)
        make_move(rules, playout.bases, &child, action.kind, action.card)
        send_safe_home(rules, playout.bases, &child)
        if is_won(&child):
            return action
        key = position_hash(rules, &child) ^ context.salt
        if context.visited[key % VISITED_SIZE] == key:
            continue
        cost = position_cost(rules, &context.evaluator, &context.tables, &child)
        if cost <= best_cost:
            ties, best_cost = 1 if cost < best_cost else ties + 1, cost
            if random_below(&playout.stream, ties) == 0:
                best = action
    return best


cdef inline void play_greedily(Rules rules, Playout* playout, GreedyContext* context) noexcept nogil:
    cdef ActionSet legal
    cdef Action action
    cdef Cards safe
    cdef uint64_t key
    init_tables(rules, &context.tables, playout.bases, &playout.position)
    init_evaluator(rules, &context.evaluator, playout.policy.weights, &context.tables)
    context.salt = next_random(&playout.stream)
    while can_go_on(rules, playout, &legal):
        key = position_hash(rules, &playout.position) ^ context.salt
        context.visited[key % VISITED_SIZE] = key
        safe = ready_for_home(rules, &playout.position)
        if safe:
            action = Action(TO_HOME, lsb_index(safe))
        elif random_fraction(&playout.stream) < playout.policy.epsilon:
            action = pick_action(&legal, &playout.stream)
        else:
            action = best_action(rules, playout, &legal, context)
        if action.kind == NO_KIND:
            return
        make_move(rules, playout.bases, &playout.position, action.kind, action.card)
        playout.steps += 1


cdef inline int play_out(
    const Policy* policy, GameState* state, GreedyContext* context, uint64_t stream
) noexcept nogil:
    """Play until the game is won, the policy has no move or the steps run out. Return the steps taken.

    Of the state, only the position is kept up to date.
    """
    cdef Rules rules = state.rules
    cdef ActionSet legal
    cdef int steps = 0
    # The evaluation needs every card laid, so even the greedy policy lays the spares at random.
    while spare_cards(state):
        if steps == policy.max_steps:
            return steps
        legal_actions(state, &legal)
        play(state, move_for(state, random_action(&legal, &stream)))
        steps += 1
    cdef Playout playout = Playout(state.position, &state.bases, policy, stream, steps)
    if policy.weights:
        play_greedily(rules, &playout, context)
    elif is_freecell(rules):
        # Constant rules let the compiler make its own version for standard FreeCell.
        play_at_random(freecell_rules(rules.cells), &playout)
    else:
        play_at_random(rules, &playout)
    state.position = playout.position
    return playout.steps


cdef inline bint play_out_games(Share* share) noexcept nogil:
    cdef const Games* games = <Games*>share.data
    cdef const PlayoutArguments* given = <PlayoutArguments*>share.arguments
    cdef GreedyContext context
    cdef GameState state
    cdef Py_ssize_t row
    if given.policy.weights:
        memset(&context, 0, sizeof(GreedyContext))
    for row in range(share.first, share.last):
        unpack_compact(games.config.rules, &games.episodes[row].state, &state)
        given.steps[row] = play_out(&given.policy, &state, &context, substream(given.seed, row))
        given.cards_home[row] = popcount(state.position.home)
    return True
