# PolicyTrainer: plays deals with one greedy search, for tools/train_policy.py.

cimport cython
from libc.stdint cimport INT64_MAX, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy
from platform.vectors cimport LANES
from game.dealing cimport deal
from game.rules cimport Rules, freecell_rules, is_freecell
from game.setup cimport Setup
from game.state cimport GameState, load_setup, play
from search.budget cimport Budget
from search.greedy cimport WON, aim_search, begin_search
from search.policy_net cimport ROWS, PolicyNet
from search.restarts cimport try_specialised
from search.spare_placements cimport Placement, likely_placement
from search.weights cimport GreedyConfig
from policy_gradient cimport ROLLOUTS, Gradient, Loss, add_gradient
from rollout cimport Rollout, roll_out


POLICY_SHAPE = (ROWS, LANES)

cdef extern from *:
    """static void roll_out_specialised(void *rollout, uint64_t *seed) FC_FLATTEN;"""


cdef void roll_out_specialised "roll_out_specialised"(void* rollout, uint64_t* seed) noexcept nogil:
    cdef Rules rules = (<Rollout*>rollout).search.start.rules
    if is_freecell(rules):
        roll_out(freecell_rules(rules.cells), <Rollout*>rollout, seed)
    else:
        roll_out(rules, <Rollout*>rollout, seed)


@cython.final
cdef class PolicyTrainer:
    cdef Rollout* rollouts
    cdef uint64_t seed
    cdef GreedyConfig config
    cdef GameState start
    cdef Budget budget

    def __cinit__(self, uint64_t seed, int states, bold):
        self.rollouts, self.seed = <Rollout*>calloc(ROLLOUTS, sizeof(Rollout)), seed
        if self.rollouts == NULL:
            raise MemoryError
        self.config.states, self.config.bold = states, bold
        self.budget.next_poll = INT64_MAX

    def __dealloc__(self):
        free(self.rollouts)

    def set_net(self, bytes net not None):
        if len(net) != sizeof(PolicyNet):
            raise ValueError(f"a network has {sizeof(PolicyNet)} weights")
        memcpy(&self.config.net, <const char*>net, sizeof(PolicyNet))

    cdef void set_start(self, Rules rules, uint64_t number) noexcept:
        cdef Setup setup
        deal(rules, number, &setup)
        load_setup(&self.start, rules, &setup)
        cdef Placement placement = likely_placement(&self.start, 0)
        for i in range(placement.length):
            play(&self.start, placement.moves[i])

    def failures(self, game, deals):
        """The deals that the search does not win, when it pops the cheapest entry as it does in use."""
        cdef Rules rules = make_rules(game.game, game.cells, game.columns)
        failed = []
        for number in deals:
            self.set_start(rules, deal_number(number))
            aim_search(&self.rollouts.search, &self.start, &self.budget)
            if try_specialised(&self.rollouts.search, &self.config, 0) != WON:
                failed.append(number)
        return failed

    def add_gradient(self, game, deals, Loss loss, floats):
        """Roll each deal out a few times, and return the mean price of a search.

        Add the gradient of the loss to `floats`, which has one for each weight.
        """
        cdef Buffers buffers = Buffers()
        cdef Gradient* gradient = <Gradient*>buffers.borrow(floats, ROWS * LANES, sizeof(float))
        cdef Rules rules = make_rules(game.game, game.cells, game.columns)
        cdef double total = 0
        cdef int i
        for number in deals:
            self.set_start(rules, deal_number(number))
            for i in range(ROLLOUTS):
                aim_search(&self.rollouts[i].search, &self.start, &self.budget)
                begin_search(&self.rollouts[i].search, &self.config)
                roll_out_specialised(&self.rollouts[i], &self.seed)
            total += add_gradient(rules, self.rollouts, loss, &self.seed, gradient)
        return total / len(deals)
