# PolicyTrainer: plays deals with a greedy search that chooses at random, for tools/train_policy.py.

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset
from platform.vectors cimport LANES
from game.dealing cimport deal
from game.rules cimport Rules
from game.setup cimport Setup
from game.state cimport GameState, load_setup, play
from search.budget cimport Budget
from search.greedy cimport aim_search, begin_search
from policy_gradient cimport Gradient, Prices, Rollout, add_gradient, price_of, roll_out
from search.policy_net cimport NET_WEIGHTS, ROWS
from search.spare_placements cimport Placement, likely_placement
from search.weights cimport GreedyConfig


POLICY_SHAPE = (ROWS + 1, LANES)  # The rows, and then the output.

cdef enum:
    ROLLOUTS = 4  # Of each deal.


@cython.final
cdef class PolicyTrainer:
    cdef Rollout* rollouts
    cdef uint64_t seed

    def __cinit__(self, uint64_t seed):
        self.rollouts, self.seed = <Rollout*>calloc(ROLLOUTS, sizeof(Rollout)), seed
        if self.rollouts == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.rollouts)

    def add_gradient(
        self,
        Portfolio portfolio not None,
        game,
        deals,
        Prices prices,
        double reinforce,
        double imitate,
        floats,
    ):
        """Play each deal a few times with the first greedy search, and return the mean price of a search.

        Add to `floats`, which has one for each weight, the gradient of the loss of policy_gradient.pxd. It
        reinforces each search by how much cheaper than the others it was, and imitates the cheapest win.
        """
        cdef Buffers buffers = Buffers()
        cdef Gradient* gradient = <Gradient*>buffers.borrow(floats, NET_WEIGHTS, sizeof(float))
        cdef Rules rules = make_rules(game.game, game.cells, game.columns)
        cdef const GreedyConfig* config = portfolio.strategy.greedy
        cdef double total = 0
        if not portfolio.strategy.greedy_count:
            raise ValueError("the portfolio has no greedy search")
        for number in deals:
            total += self.learn(rules, deal_number(number), config, prices, reinforce, imitate, gradient)
        return total / len(deals)

    cdef double learn(
        self,
        Rules rules,
        uint64_t number,
        const GreedyConfig* config,
        Prices prices,
        double reinforce,
        double imitate,
        Gradient* gradient,
    ) noexcept:
        cdef Rollout* rollouts = self.rollouts
        cdef Setup setup
        cdef GameState state
        cdef Budget budget
        cdef double[ROLLOUTS] paid
        cdef double lesson, mean = 0
        cdef int i, best = 0
        memset(&budget, 0, sizeof(Budget))
        budget.next_poll = INT64_MAX
        deal(rules, number, &setup)
        load_setup(&state, rules, &setup)
        cdef Placement placement = likely_placement(&state, 0)
        for i in range(placement.length):
            play(&state, placement.moves[i])
        for i in range(ROLLOUTS):
            aim_search(&rollouts[i].search, &state, &budget)
            begin_search(&rollouts[i].search, config)
            roll_out(rules, &rollouts[i], &self.seed)
            paid[i] = price_of(&rollouts[i], prices)
            mean += paid[i] / ROLLOUTS
            # Of two wins, the one with fewer steps is the better lesson.
            if paid[i] + prices.step * rollouts[i].steps < paid[best] + prices.step * rollouts[best].steps:
                best = i
        for i in range(ROLLOUTS):
            lesson = imitate if i == best and rollouts[i].won else 0
            add_gradient(rules, &rollouts[i], reinforce * (mean - paid[i]), lesson, gradient)
        return mean
