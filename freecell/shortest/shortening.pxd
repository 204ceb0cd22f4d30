# Makes a known solution short, with beam search, or shortest, with beam search and fringe search.
#
# Every win takes each card home once, so the searches count only the other moves: the detours.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy
from platform.assertions cimport check
from platform.bits cimport popcount
from game.cards cimport DECK_SIZE
from game.notation cimport MoveCode
from game.position cimport is_won
from game.rules cimport MAX_SPARES
from game.solution cimport Solution, free_solution, make_room
from game.state cimport GameState, spare_cards
from search.budget cimport MEMORY, NO_LIMIT, SOLVED, UNSOLVABLE, Block, Budget, Verdict, release, resize
from search.budget cimport set_limit
from search.closed_set cimport clear_closed
from search.spare_placements cimport MAX_PLACEMENTS, Placement, list_placements, sort_placements
from shortest.agenda cimport MAX_THRESHOLD
from shortest.beam cimport Beam, BeamWeights, beam_search, free_beam
from shortest.costed_moves cimport write_safe_moves
from shortest.fringe_search cimport FringeSearch, free_fringe_search, fringe_search
from shortest.lower_bound cimport LowerBound, init_bound
from shortest.trimming cimport play_moves, trim
from shortest.value_net cimport Features, ValueNet, count_bound, extract_features, init_value_net, value_of


cdef enum:
    SMALL_CACHE_BITS = 12
    LARGE_CACHE_BITS = 16
    WIDE = 1 << 10          # From this width on, a beam repays the large cache.
    SCOUT_RATIO = 16        # A beam this many times narrower goes first: its win prunes the wide one.
    SCOUTED_PLACEMENTS = 12
    MAX_SCORE = 1 << 19     # Keeps a placement's rank within an int.
    RESTARTS = 4            # Into how many parts a solution is cut when no beam wins from the start.
    GROWTH = 4              # Of the beam's width, between iterations of the proof.
    WIDEST = 1 << 15
    SMALL_PROOF = 1 << 12   # States. Until it has more, no wider beam runs.

cdef struct ShortGoal:
    bint by_length  # A supermove counts as one move.
    bint prove
    int width       # Of the beam.
    BeamWeights weights

# It starts as all zeros.
cdef struct Shortener:
    const GameState* start
    Budget* budget
    Solution* best
    int cost           # Of `best`.
    int lower          # No solution costs less.
    # The searches continue the moves of `draft`, from `state`.
    Solution draft
    GameState state
    int committed      # The cost of `draft`, and one for each card that it has not taken home.
    Block cache
    LowerBound bound
    ValueNet net
    Beam beam
    FringeSearch proof
    Placement placements[MAX_PLACEMENTS]
    int placement_count
    bint beam_has_won  # From the start.


cdef inline bint size_cache(Shortener* self, int width) noexcept nogil:
    """Find the bound a cache that suits a beam. `begin_with` empties it."""
    cdef int bits = LARGE_CACHE_BITS if width >= WIDE else SMALL_CACHE_BITS
    if not resize(&self.cache, sizeof(uint64_t) << bits, self.budget):
        return False
    self.bound.cache, self.bound.cache_bits = <uint64_t*>self.cache.data, bits
    return True


cdef inline void begin_with(Shortener* self, const MoveCode* moves, int count) noexcept nogil:
    """Make the draft these moves, which lay all the spares, and then the safe ones."""
    cdef GameState* state = &self.state
    state[0] = self.start[0]
    memcpy(self.draft.moves, moves, count * sizeof(MoveCode))
    self.draft.length = count
    self.committed = play_moves(state, moves, count, self.bound.by_length)
    self.committed += DECK_SIZE - popcount(state.position.home)
    write_safe_moves(state, &self.draft)
    init_bound(state.rules, &self.bound, &state.bases, &state.position)
    init_value_net(state.rules, &self.net, &self.bound, &state.bases, &state.position)


cdef inline void begin_placement(Shortener* self, int index) noexcept nogil:
    begin_with(self, self.placements[index].moves, self.placements[index].length)


cdef inline void trim_best(Shortener* self) noexcept nogil:
    cdef GameState state = self.start[0]
    trim(self.start, self.best, self.bound.by_length, &self.draft, self.budget)
    self.cost = play_moves(&state, self.best.moves, self.best.length, self.bound.by_length)


cdef inline void adopt_draft(Shortener* self) noexcept nogil:
    self.best[0], self.draft = self.draft, self.best[0]
    if not make_room(&self.draft, self.best.length + DECK_SIZE):
        set_limit(self.budget, MEMORY)
        return
    trim_best(self)


cdef inline bint try_beam(Shortener* self, int width) noexcept nogil:
    """Try to finish the draft at less than the best cost."""
    cdef int threshold = self.cost - 1 - self.committed
    if self.budget.limit != NO_LIMIT or threshold < 0 or self.cost <= self.lower:
        return False
    cdef const GameState* state = &self.state
    if not is_won(&state.position) and not beam_search(&self.beam, state, width, threshold, &self.draft):
        return False
    adopt_draft(self)
    return True


cdef inline void rank_by_value(Shortener* self) noexcept nogil:
    """Sort the ways to lay the spares by the value network, and take the least of their bounds."""
    cdef const GameState* state = &self.state
    cdef Features features
    cdef int i, score
    self.placement_count, self.lower = list_placements(self.start, self.placements), self.cost
    for i in range(self.placement_count):
        begin_placement(self, i)
        count_bound(state.rules, &self.bound, &state.position, DECK_SIZE, &features)
        self.lower = min(self.lower, self.committed + features.doomed + features.cycles)
        extract_features(state.rules, &self.net, &self.bound, &state.position, &features)
        score = value_of(&self.net.weights, &features)
        # The index breaks ties, so that the order does not depend on the C library's sort.
        self.placements[i].cost = min(max(score, -MAX_SCORE), MAX_SCORE) * MAX_PLACEMENTS + i
    sort_placements(self.placements, self.placement_count)


cdef inline void run_beams(Shortener* self, int width) noexcept nogil:
    """Scout the best placements, and give the full width to the one that did best."""
    cdef int i, leader = 0
    for i in range(min(self.placement_count, SCOUTED_PLACEMENTS)):
        begin_placement(self, i)
        if try_beam(self, max(width // SCOUT_RATIO, 1)):
            leader, self.beam_has_won = i, True
    begin_placement(self, leader)
    if try_beam(self, width):
        self.beam_has_won = True
    if self.beam_has_won:
        return
    # In a tight game every beam may run into a dead end. The known solution leads them past it.
    for i in range(1, RESTARTS):
        if self.budget.limit == NO_LIMIT and self.best.length * i // RESTARTS >= MAX_SPARES:
            begin_with(self, self.best.moves, self.best.length * i // RESTARTS)
            if try_beam(self, width):
                return


cdef inline Verdict iterate_placements(Shortener* self) noexcept nogil:
    """Decide whether some solution costs just `lower`."""
    cdef Verdict verdict
    cdef int i, threshold
    self.proof.is_last = self.lower == self.cost - 1
    for i in range(self.placement_count):
        begin_placement(self, i)
        threshold = self.lower - self.committed
        # Placements take turns in the closed set, so none keeps a fringe for a later iteration.
        if self.placement_count > 1:
            clear_closed(&self.proof.closed)
        if threshold >= 0:
            verdict = fringe_search(&self.proof, &self.state, threshold, &self.draft)
            if verdict != UNSOLVABLE:
                return verdict
    return UNSOLVABLE


cdef inline void close_gap(Shortener* self, int width) noexcept nogil:
    """Raise the lower bound until it meets the best cost.

    Wider beams run as the proof grows, so that a limit leaves a good solution. A width is earned by its
    square in states, which keeps their share of the time small.
    """
    cdef Budget* budget = self.budget
    cdef int64_t first_state = budget.states, wider
    cdef Verdict verdict
    while self.lower < min(self.cost, MAX_THRESHOLD) and budget.limit == NO_LIMIT:
        wider = GROWTH * width
        if budget.states - first_state >= max(wider * wider, SMALL_PROOF) and width < WIDEST:
            width = wider
            if not size_cache(self, width):
                return
            run_beams(self, width)
            free_beam(&self.beam)
            continue
        verdict = iterate_placements(self)
        if verdict == SOLVED:
            adopt_draft(self)
            check(self.cost == self.lower or budget.limit != NO_LIMIT)
        elif verdict == UNSOLVABLE:
            self.lower += 1


cdef inline void improve_best(Shortener* self, const ShortGoal* goal) noexcept nogil:
    if not make_room(&self.draft, self.best.length + DECK_SIZE + MAX_SPARES):
        set_limit(self.budget, MEMORY)
        return
    if not size_cache(self, goal.width):
        return
    trim_best(self)
    rank_by_value(self)
    run_beams(self, goal.width)
    if goal.prove:
        close_gap(self, goal.width)


cdef inline void shorten(
    Shortener* self, const ShortGoal* goal, const GameState* start, Budget* budget, Solution* solution
) noexcept nogil:
    """Improve a solution in place, and set `cost` and `lower`. A limit leaves the best so far."""
    cdef GameState state = start[0]
    self.start, self.budget, self.best = start, budget, solution
    self.net.weights, self.beam.policy = goal.weights.value, &goal.weights.policy
    self.bound.by_length = goal.by_length or start.rules.unlimited_runs
    self.beam.bound, self.beam.net, self.beam.budget = &self.bound, &self.net, budget
    self.proof.by_length, self.proof.budget = self.bound.by_length, budget
    self.cost = play_moves(&state, solution.moves, solution.length, self.bound.by_length)
    self.lower = DECK_SIZE - popcount(start.position.home) + popcount(spare_cards(start))
    improve_best(self, goal)
    check(self.lower <= self.cost)
    free_fringe_search(&self.proof)
    free_beam(&self.beam)
    release(&self.cache, budget)
    free_solution(&self.draft)
