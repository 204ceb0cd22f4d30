# The value network that ranks the beam's positions. The bound of lower_bound.pxd leaves out that cells run
# short, and that moved cards make new cycles. One hidden layer of ReLUs on counts of cards makes up for it.
#
# The weights are integers, so that every machine finds the same solutions.

from libc.stdint cimport int16_t, uint16_t
from libc.string cimport memcpy
from platform.bits cimport lsb_index, only_if, popcount
from game.cards cimport DECK, KINGS, Cards, card_bit, rank_of
from game.position cimport BASES, BaseTable, Column, Position, base_of, exposed_of, head_card, next_home
from game.position cimport run_of
from game.rules cimport Rules, children
from shortest.card_sets cimport lowest_card, of_suit
from shortest.lower_bound cimport BoundTerms, LowerBound, Pile, bound_terms, cycle_bound


cdef enum:
    DETOUR = 800  # The score of a detour that has been made.
    FEATURES = 32
    UNITS = 16    # The first half add to the score, and the second half take from it.
    TENS = 36     # The first card of that rank.
    DEEP = 9      # Where `least_cover` stops counting.

# Each is a count. A card "fits" if it may be built on an exposed card, and is "wanted" if a foundation waits
# for it. It is in disorder if it lies on a lower rank, and "low" in the first three ranks not wholly home.
cdef struct Features:
    int16_t one
    int16_t doomed          # Cards, or runs, that lie on a lower card of their suit.
    int16_t cycles          # The rest of the bound.
    int16_t in_play
    int16_t buried          # Cards under a top run.
    int16_t buried_low
    int16_t buried_disorder
    int16_t top_disorder
    int16_t high_disorder   # Tens and above.
    int16_t top_doomed      # Doomed cards of top runs.
    int16_t exposed_low
    int16_t heads_fit       # Top runs that fit, and would uncover a card.
    int16_t heads_fit_well  # Those of them that would go from disorder into order.
    int16_t heads_fit_next  # Top runs that would fit on a card under another top run.
    int16_t bases_fit       # Cards right under a top run that fit.
    int16_t free_cells
    int16_t empty_columns
    int16_t no_room         # 1 if no cell or column is empty.
    int16_t parked_near     # Parked cards that are wanted, or one rank above.
    int16_t parked_midway   # Two or three ranks above.
    int16_t parked_high     # Tens and above.
    int16_t parked_kings
    int16_t single_runs     # Columns that are one run.
    int16_t grounded_kings  # Those of them that a king heads.
    int16_t cover_1         # Cards on the wanted ones that are buried.
    int16_t cover_2         # The same for the next two of each suit.
    int16_t cover_fit       # Those of `cover_1` that fit.
    int16_t lagging_cover   # Those of `cover_1` that hold up the lowest foundations.
    int16_t least_cover     # Cards on the shallowest wanted one that is buried.
    int16_t ready           # Wanted cards that could go home, but not safely.
    int16_t ready_next      # Exposed or parked cards one rank above a wanted one.
    int16_t lead            # Cards at home above the lowest foundation.

# The sets of cards that the policy needs too.
cdef struct Landmarks:
    Cards exposed
    Cards buried
    Cards heads  # Of the top runs that lie on a card.
    Cards doomed
    Cards disorder
    Cards cover  # What `cover_1` counts.

cdef struct NetWeights:
    int16_t direct[FEATURES]
    int16_t hidden[FEATURES][UNITS]

cdef struct ValueNet:
    NetWeights weights
    Cards outranking[BASES]  # By base: the cards of a higher rank than the lowest of the pile.
    Cards disorder           # The cards that lay on a lower rank at the start.
    Cards doomed             # Those that lay on a lower card of their suit.


cdef inline Cards outranking(Cards cards) noexcept nogil:
    """The cards of a higher rank than the lowest of these."""
    return DECK & (DECK << (4 * (rank_of(lowest_card(cards)) + 1)))


cdef inline void init_value_net(
    Rules rules, ValueNet* net, const LowerBound* bound, const BaseTable* bases, const Position* start
) noexcept nogil:
    cdef const Pile* pile
    cdef Column column
    cdef int i
    net.disorder = net.doomed = net.outranking[0] = 0
    for i in range(rules.columns):
        column = start.columns[i]
        while base_of(column):
            pile = &bound.piles[base_of(column)]
            net.outranking[base_of(column)] = outranking(pile.cards)
            net.disorder |= column & outranking(pile.cards)
            net.doomed |= run_of(column) & pile.dooms
            column = bases.uncovered[base_of(column)]


cdef inline Cards lying_on(
    const LowerBound* bound, const Position* position, Cards buried, Cards card
) noexcept nogil:
    """The cards on a card, if it is one of the buried."""
    cdef int index = lowest_card(card & buried)
    cdef Cards run = run_of(position.columns[bound.column_of[index]])
    return (bound.above[index] & buried) | only_if((buried >> index) & 1, run)


cdef inline bint count_bound(
    Rules rules, LowerBound* bound, const Position* position, int most, Features* f
) noexcept nogil:
    """Count the bound's two terms. Return whether they allow a win in `most` detours, and so are exact."""
    cdef BoundTerms terms = bound_terms(rules, bound, position)
    f.doomed, f.cycles = terms.doomed, cycle_bound(bound, terms.suspects, most - terms.doomed)
    return f.doomed + f.cycles <= most


cdef inline Landmarks extract_features(
    Rules rules, const ValueNet* net, const LowerBound* bound, const Position* position, Features* f
) noexcept nogil:
    """Count all that `count_bound` does not."""
    cdef const Pile* pile
    cdef Column column
    cdef Cards exposed = 0, buried = 0, top_doomed = 0, top_disorder = 0, grounded = 0
    cdef Cards heads = 0, bases = 0, cells = position.cells, home = position.home
    cdef int i, least_cover = DEEP
    cdef int lowest_club = 4 * rank_of(lsb_index(~home))  # Of the first rank not all home.
    for i in range(rules.columns):
        column = position.columns[i]
        pile = &bound.piles[base_of(column)]
        exposed |= exposed_of(column)
        buried |= pile.cards
        top_doomed |= run_of(column) & pile.dooms
        top_disorder |= column & net.outranking[base_of(column)]
        grounded |= only_if(base_of(column) == 0, column)
        heads |= head_card(column)
        bases |= card_bit(base_of(column)) >> 1
    cdef Cards wanted = next_home(home), cover, cover_1 = 0, cover_2 = 0, lagging = 0
    for i in range(4):
        cover = lying_on(bound, position, buried, of_suit(wanted, i))
        least_cover = min(least_cover, popcount(cover) if cover else DEEP)
        lagging |= only_if((wanted >> (lowest_club + i)) & 1, cover)
        cover_1 |= cover
        cover_2 |= lying_on(bound, position, buried, of_suit(wanted << 4, i))
    cdef Cards fit = children(rules, exposed), disorder = (net.disorder & buried) | top_disorder
    cdef Cards lifting = heads & ~grounded, low = <Cards>0xFFF << lowest_club
    f.one, f.in_play, f.lead = 1, popcount(DECK ^ home), popcount(home >> lowest_club)
    f.buried, f.buried_low, f.exposed_low = popcount(buried), popcount(buried & low), popcount(exposed & low)
    f.buried_disorder, f.top_disorder = popcount(buried & disorder), popcount(top_disorder)
    f.high_disorder, f.top_doomed = popcount(disorder >> TENS), popcount(top_doomed)
    f.heads_fit, f.bases_fit = popcount(lifting & fit), popcount(bases & fit)
    f.heads_fit_well = popcount(lifting & disorder & children(rules, exposed & ~disorder))
    f.heads_fit_next = popcount(lifting & children(rules, bases))
    f.free_cells, f.empty_columns = rules.cells - popcount(cells), rules.columns - popcount(exposed)
    f.no_room = (f.free_cells + f.empty_columns) == 0
    f.parked_near = popcount(cells & (wanted | (wanted << 4)))
    f.parked_midway = popcount(cells & ((wanted << 8) | (wanted << 12)))
    f.parked_high, f.parked_kings = popcount(cells >> TENS), popcount(cells & KINGS)
    f.single_runs, f.grounded_kings = popcount(heads & grounded), popcount(grounded & KINGS)
    f.cover_1, f.cover_2 = popcount(cover_1), popcount(cover_1 | cover_2)
    f.cover_fit, f.lagging_cover, f.least_cover = popcount(cover_1 & fit), popcount(lagging), least_cover
    f.ready, f.ready_next = popcount(wanted & (exposed | cells)), popcount((wanted << 4) & (exposed | cells))
    return Landmarks(exposed, buried, lifting, (net.doomed & buried) | top_doomed, disorder, cover_1)


cdef inline int value_of(const NetWeights* weights, const Features* features) noexcept nogil:
    """The score of the detours to come. Less is better."""
    cdef int16_t[FEATURES] counts
    cdef uint16_t[UNITS] sums  # So narrow that compilers make one vector of them.
    cdef int i, unit, score = 0
    memcpy(counts, features, sizeof(counts))
    for unit in range(UNITS):
        sums[unit] = 0
    for i in range(FEATURES):
        for unit in range(UNITS):
            sums[unit] += counts[i] * weights.hidden[i][unit]
    for i in range(FEATURES):
        score += counts[i] * weights.direct[i]
    for unit in range(UNITS // 2):
        score += max(<int16_t>sums[unit], 0) - max(<int16_t>sums[UNITS // 2 + unit], 0)
    return score
