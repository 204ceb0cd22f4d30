# A greedy search that pops at random, by the softmax of the costs, and remembers the chances that it took.

from libc.math cimport exp
from libc.stdint cimport uint64_t
from game.hashing cimport avalanche
from game.rules cimport Rules
from search.greedy cimport SEARCHING, WON, GreedySearch, follow
from search.open_list cimport MAX_OPEN, cost_of
from search.policy_net cimport COST_SCALE


cdef struct Pop:
    int entry
    int first     # The first entry that it queued. They end where the next pop's begin.
    double odds   # The sum of the odds of those that are still open.
    double share  # One over the sum of the odds of all the entries that it could have taken.

cdef struct Entry:
    double odds
    double expected  # The sum of its chances at each pop.
    int queued       # At which pop.
    int popped       # At which pop, or 0 if never. The start is entry 0 and pop 0.
    int right        # At how many pops it was the next step towards the win.

cdef struct Rollout:
    GreedySearch search
    bint won
    int pop_count
    int steps  # How many of the pops led to the win.
    Pop pops[MAX_OPEN + 1]
    Entry entries[MAX_OPEN]


cdef inline double uniform(uint64_t* seed) noexcept nogil:
    seed[0] += 0x9E3779B97F4A7C15ULL
    return (avalanche(seed[0]) >> 11) / <double>(1ULL << 53)


cdef inline void sum_odds(Rollout* self, int pop) noexcept nogil:
    cdef double odds = 0
    cdef int i
    for i in range(self.pops[pop].first, self.pops[pop + 1].first):
        odds += 0 if self.entries[i].popped else self.entries[i].odds
    self.pops[pop].odds = odds


cdef inline int draw_entry(Rollout* self, uint64_t* seed) noexcept nogil:
    """Choose the entry for the next pop. Return 0 if none is left."""
    cdef int i, pop, chosen = 0
    cdef double total = 0
    for pop in range(self.pop_count):
        total += self.pops[pop].odds
    cdef double left = uniform(seed) * total
    self.pops[self.pop_count].share = 1 / total if total else 0
    pop = self.pop_count - 1
    while pop and left >= self.pops[pop].odds:
        left -= self.pops[pop].odds
        pop -= 1
    for i in range(self.pops[pop].first, self.pops[pop + 1].first):
        if left >= 0 and not self.entries[i].popped:
            left, chosen = left - self.entries[i].odds, i
    return chosen


cdef inline void sum_chances(Rollout* self) noexcept nogil:
    """Find how often each entry could expect to be popped, while it was open."""
    cdef Entry* entry
    cdef double shares, shares_to_the_end = 0
    cdef int i, pop, later
    for pop in range(self.pop_count - 1, -1, -1):
        for i in range(self.pops[pop].first, self.pops[pop + 1].first):
            entry = &self.entries[i]
            shares = 0 if entry.popped else shares_to_the_end
            for later in range(pop + 1, entry.popped + 1):
                shares += self.pops[later].share
            entry.expected = entry.odds * shares
        shares_to_the_end += self.pops[pop].share


cdef inline void roll_out(Rules rules, Rollout* self, uint64_t* seed) noexcept nogil:
    """Run a search that has just begun."""
    cdef GreedySearch* search = &self.search
    cdef int i, pop, chosen = 0
    cdef double surprise
    self.pop_count = self.steps = 0
    self.pops[0].first, self.pops[0].share = 1, 0
    while True:
        pop = self.pop_count
        self.pop_count += 1
        follow(rules, search, search.open.keys[chosen])
        self.pops[pop].entry, self.pops[pop + 1].first = chosen, search.open.count
        for i in range(self.pops[pop].first, search.open.count):
            surprise = cost_of(search.open.keys[i]) / <double>COST_SCALE
            self.entries[i] = Entry(exp(-min(max(surprise, -300), 300)), 0, pop, 0, 0)
        if search.progress != SEARCHING:
            break
        sum_odds(self, pop)
        chosen = draw_entry(self, seed)
        if not chosen:
            break
        self.entries[chosen].popped = pop + 1
        sum_odds(self, self.entries[chosen].queued)
    sum_chances(self)
    self.won = search.progress == WON
    while self.won and chosen:
        self.entries[chosen].right = self.entries[chosen].popped - self.entries[chosen].queued
        chosen = self.pops[self.entries[chosen].queued].entry
        self.steps += 1
