# What tools/train_policy.py needs to train a PolicyNet: greedy searches that pop at random, by the softmax
# of the costs, and the gradient of the likelihood of their choices.

from libc.math cimport exp
from libc.stdint cimport int16_t, uint64_t
from platform.vectors cimport LANES, add_rows
from game.cards cimport NO_CARD, Cards, card_bit
from game.hashing cimport avalanche
from game.rules cimport Rules
from search.features cimport FROM_BURIED, FROM_CELL, FROM_HEAD, FROM_RUN, MOVE_FEATURES, POSITION_FEATURES
from search.features cimport TO_BURIED, TO_CLEARED, TO_EMPTY, TO_EXPOSED, TO_HOME, Destination, Origin, Survey
from search.features cimport move_features, position_features
from search.geometry cimport ONTO_HOME, MacroMove
from search.greedy cimport SEARCHING, WON, GreedySearch, follow, path_length
from search.open_list cimport MAX_OPEN, OpenEntry, cost_of
from search.policy_net cimport COST_SCALE, ROWS, STAGE, PolicyNet


cdef struct Gradient:
    float rows[ROWS][LANES]
    float output[LANES]

# What a search costs, in units of the time that a position takes with its moves.
cdef struct Prices:
    double failure  # Beyond the search's own time.
    double move     # For each move that a solution has beyond a hundred.
    double step     # For each entry on the way to a win, when choosing the win to imitate.

# One search, and what became of each entry of its open list.
cdef struct Rollout:
    GreedySearch search
    bint won
    int pops
    int steps                  # How many of them led to the win.
    double odds[MAX_OPEN]      # 0 once it is popped.
    double expected[MAX_OPEN]  # The sum of its chances at each pop.
    int source[MAX_OPEN]       # The entry whose pop queued it.
    int popped[MAX_OPEN]       # At which pop, from 1; or 0.
    int right[MAX_OPEN]        # At how many pops it was the next step towards the win.


cdef inline double uniform(uint64_t* seed) noexcept nogil:
    seed[0] += 0x9E3779B97F4A7C15ULL
    return (avalanche(seed[0]) >> 11) / <double>(1ULL << 53)


cdef inline int draw_entry(Rollout* self, uint64_t* seed) noexcept nogil:
    """Return 0 if none is left."""
    cdef int i, chosen = 0, count = self.search.open.count
    cdef double total = 0
    for i in range(count):
        total += self.odds[i]
    cdef double share = 1 / total if total else 0, left = uniform(seed) * total
    for i in range(count):
        self.expected[i] += self.odds[i] * share
    for i in range(count - 1, 0, -1):
        chosen = i if self.odds[i] else chosen
        left -= self.odds[i]
        if left < 0:
            break
    return chosen


cdef inline void roll_out(Rules rules, Rollout* self, uint64_t* seed) noexcept nogil:
    """Run a search that has just begun."""
    cdef GreedySearch* search = &self.search
    cdef int i, known, chosen = 0
    self.pops = self.steps = 0
    while True:
        self.pops += 1
        self.odds[chosen], self.popped[chosen], known = 0, self.pops, search.open.count
        follow(rules, search, search.open.keys[chosen])
        for i in range(known, search.open.count):
            self.odds[i] = exp(min(max(cost_of(search.open.keys[i]) / -<double>COST_SCALE, -600), 600))
            self.expected[i], self.source[i], self.popped[i], self.right[i] = 0, chosen, 0, 0
        if search.progress != SEARCHING:
            break
        chosen = draw_entry(self, seed)
        if not chosen:
            break
    self.won = search.progress == WON
    while self.won and chosen:
        self.right[chosen] = self.popped[chosen] - self.popped[self.source[chosen]]
        chosen = self.source[chosen]
        self.steps += 1


cdef inline double price_of(const Rollout* self, Prices prices) noexcept nogil:
    """A search that gives up early gains nothing by it."""
    cdef const GreedySearch* search = &self.search
    cdef double time = 0.35 * search.stored + 0.15 * self.pops + 0.07 * search.open.count
    if self.won:
        return time + prices.move * (path_length(search) - 100)
    return max(time, <double>search.most) + prices.failure


cdef inline Origin origin_of(const Survey* s, MacroMove move) noexcept nogil:
    cdef Cards card = card_bit(move.card)
    if card & s.index.buried:
        return FROM_BURIED
    return FROM_HEAD if card & s.heads else FROM_CELL if card & s.position.cells else FROM_RUN


cdef inline Destination destination_of(const Survey* s, MacroMove move) noexcept nogil:
    if move.onto >= ONTO_HOME:
        return TO_HOME if move.onto == ONTO_HOME else TO_EMPTY if s.empty else TO_CLEARED
    return TO_BURIED if card_bit(move.onto) & s.index.buried else TO_EXPOSED


cdef inline void backpropagate(
    Rules rules, const GreedySearch* search, OpenEntry entry, float weight, Gradient* gradient
) noexcept nogil:
    """Add a multiple of the gradient of the network's cost for one entry."""
    cdef const PolicyNet* net = &search.config.net
    cdef const Survey* survey = &search.nodes[entry.node].survey
    cdef MacroMove move = entry.move
    cdef size_t[POSITION_FEATURES + MOVE_FEATURES] rows
    cdef size_t* own = &rows[<int>POSITION_FEATURES]
    cdef int16_t[LANES] hidden
    cdef float[LANES] slopes
    cdef int i, lane, count = POSITION_FEATURES + (1 if move.card == NO_CARD else MOVE_FEATURES)
    position_features(survey, rows)
    if move.card == NO_CARD:
        own[0] = STAGE + move.source
    else:
        move_features(
            rules, &search.burials, survey, move, origin_of(survey, move), destination_of(survey, move), own
        )
    add_rows(net.rows[rows[0]], net.rows[0], rows + 1, count - 1, hidden)
    for lane in range(LANES):
        gradient.output[lane] += weight * max(hidden[lane], 0)
        slopes[lane] = weight * (net.output[lane] & -<int>(hidden[lane] > 0))
    for i in range(count):
        for lane in range(LANES):
            gradient.rows[rows[i]][lane] += slopes[lane]


cdef inline void add_gradient(
    Rules rules, const Rollout* self, double reinforce, double imitate, Gradient* gradient
) noexcept nogil:
    """Add the gradient of a loss with two parts, each with its own weight.

    One is the surprise at the entries that were popped, as in REINFORCE (Williams, 1992). The other is the
    surprise at those that should have been, as in self-imitation (Oh and others, ICML 2018).
    """
    cdef float[MAX_OPEN] weights  # An entry's cost is a part of the cost of all that come of it.
    cdef int i, count = self.search.open.count
    for i in range(1, count):
        weights[i] = reinforce * ((self.popped[i] > 0) - self.expected[i])
        weights[i] += imitate * (self.right[i] - self.expected[i])
    weights[0] = 0
    for i in range(count - 1, 0, -1):
        weights[self.source[i]] += weights[i]
        if abs(weights[i]) > 0.02 * (abs(reinforce) + imitate):  # The rest would only cost time.
            backpropagate(rules, &self.search, self.search.open.entries[i], weights[i], gradient)
