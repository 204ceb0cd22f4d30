# What tools/train_policy.py needs to train a PolicyNet: the gradient of a loss over a few rollouts of a deal.
#
# The loss has two parts. One is the surprise at the entries that were popped, weighted by how much cheaper
# than the others a rollout was, as in REINFORCE (Williams, 1992). The other is the surprise at those that
# should have been popped in the cheapest wins, as in self-imitation (Oh and others, ICML 2018).

from libc.math cimport copysign, exp
from libc.stdint cimport int16_t, uint64_t
from platform.vectors cimport LANES
from game.cards cimport NO_CARD, Cards, card_bit
from game.rules cimport Rules
from search.features cimport FROM_BURIED, FROM_CELL, FROM_HEAD, FROM_RUN, MOVE_FEATURES, POSITION_FEATURES
from search.features cimport TO_BURIED, TO_CLEARED, TO_EMPTY, TO_EXPOSED, TO_HOME, Destination, Origin
from search.features cimport move_features, position_features
from search.geometry cimport ONTO_HOME, MacroMove
from search.greedy cimport GreedySearch, trace_path
from search.open_list cimport MAX_OPEN, OpenEntry
from search.policy_net cimport ROWS, STAGE, PolicyNet
from search.survey cimport Survey
from rollout cimport Entry, Rollout, uniform


cdef enum:
    ROLLOUTS = 4     # Of each deal.
    SAFE_SUM = 100   # A hidden unit's sum is pulled back to this, so that it stays within a byte.

cdef struct Gradient:
    float rows[ROWS][LANES]

# Prices are in units of the time that a position takes with its moves.
cdef struct Loss:
    double failure    # The price of one, beyond the search's own time.
    double move       # The price of each move that a solution has beyond a hundred.
    double step       # The price of each entry on the way to a win, when choosing the wins to imitate.
    double tolerance  # A win that costs this much more is imitated less by a factor of e.
    double reinforce  # The weights of the two parts.
    double imitate
    double faint      # An entry with less weight than this is skipped at random, to save time.


cdef inline double price_of(Rollout* self, Loss loss) noexcept nogil:
    """A search that gives up early gains nothing by it."""
    cdef GreedySearch* search = &self.search
    cdef double time = 0.35 * search.stored + 0.15 * self.pop_count + 0.07 * search.open.count
    if self.won:
        return time + loss.move * (trace_path(search) - 100)
    return max(time, <double>search.most) + loss.failure


cdef inline Origin origin_of(const Survey* s, MacroMove move) noexcept nogil:
    cdef Cards card = card_bit(move.card)
    if card & s.index.buried:
        return FROM_BURIED
    return FROM_HEAD if card & s.heads else FROM_CELL if card & s.position.cells else FROM_RUN


cdef inline Destination destination_of(const Survey* s, MacroMove move) noexcept nogil:
    if move.onto >= ONTO_HOME:
        return TO_HOME if move.onto == ONTO_HOME else TO_EMPTY if s.empty else TO_CLEARED
    return TO_BURIED if card_bit(move.onto) & s.index.buried else TO_EXPOSED


cdef inline int list_rows(
    Rules rules, const GreedySearch* search, OpenEntry entry, size_t* rows
) noexcept nogil:
    """Return how many rows of the network an entry has."""
    cdef const Survey* s = &search.nodes[entry.node].survey
    cdef MacroMove move = entry.move
    position_features(&search.burials, s, rows)
    rows += <int>POSITION_FEATURES
    if move.card == NO_CARD:
        rows[0] = STAGE + move.source
        return POSITION_FEATURES + 1
    move_features(rules, &search.burials, s, move, origin_of(s, move), destination_of(s, move), rows)
    return POSITION_FEATURES + MOVE_FEATURES


cdef inline void backpropagate(
    const PolicyNet* net, const size_t* rows, int count, float weight, Gradient* gradient
) noexcept nogil:
    """Add a multiple of the gradient of the network's cost for some rows."""
    cdef int16_t[LANES] hidden
    cdef float[LANES] slopes
    cdef float pull = 0.02 * abs(weight)
    cdef int i, lane, unit, sign, excess
    for lane in range(LANES):
        hidden[lane] = 0
    for i in range(count):
        for lane in range(LANES):
            hidden[lane] += net.rows[rows[i]][lane]
    for lane in range(LANES):
        unit, sign = hidden[lane], 1 if lane < LANES // 2 else -1
        excess = unit - max(min(unit, <int>SAFE_SUM), -<int>SAFE_SUM)
        slopes[lane] = weight * (sign * (unit > 0)) + pull * excess
    for i in range(count):
        for lane in range(LANES):
            gradient.rows[rows[i]][lane] += slopes[lane]


cdef inline void add_rollout(
    Rules rules,
    const Rollout* self,
    double reinforce,
    double imitate,
    double faint,
    uint64_t* seed,
    Gradient* gradient,
) noexcept nogil:
    cdef float[MAX_OPEN] weights  # An entry's cost is a part of the cost of all that come of it.
    cdef size_t[POSITION_FEATURES + MOVE_FEATURES] rows
    cdef const Entry* entry
    cdef double weight
    cdef int i, count
    weights[0] = 0
    for i in range(1, self.search.open.count):
        entry = &self.entries[i]
        weights[i] = reinforce * ((entry.popped > 0) - entry.expected)
        weights[i] += imitate * (entry.right - entry.expected)
    for i in range(self.search.open.count - 1, 0, -1):
        weight = weights[i]
        weights[self.pops[self.entries[i].queued].entry] += weight
        if abs(weight) > faint * uniform(seed):
            count = list_rows(rules, &self.search, self.search.open.entries[i], rows)
            weight = copysign(max(abs(weight), faint), weight)  # It stands for those that were skipped.
            backpropagate(&self.search.config.net, rows, count, weight, gradient)


cdef inline double add_gradient(
    Rules rules, Rollout* rollouts, Loss loss, uint64_t* seed, Gradient* gradient
) noexcept nogil:
    """Add the gradient for the rollouts of one deal, and return their mean price."""
    cdef double[ROLLOUTS] prices, merits
    cdef double price, reinforce, imitate, mean = 0, total = 0
    cdef int i
    for i in range(ROLLOUTS):
        prices[i] = price_of(&rollouts[i], loss)
        price = prices[i] + loss.step * rollouts[i].steps
        merits[i] = exp(-price / loss.tolerance) if rollouts[i].won else 0
        mean += prices[i] / ROLLOUTS
        total += merits[i]
    for i in range(ROLLOUTS):
        reinforce, imitate = loss.reinforce * (mean - prices[i]), 0
        if total:
            # To imitate whatever the network did would be mere noise, so the mean of that is taken off.
            reinforce, imitate = reinforce - loss.imitate / ROLLOUTS, loss.imitate * merits[i] / total
        add_rollout(rules, &rollouts[i], reinforce, imitate, loss.faint, seed, gradient)
    return mean
