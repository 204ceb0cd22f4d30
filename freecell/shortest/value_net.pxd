# The value network that ranks the beam's positions. The bound of lower_bound.pxd leaves out that cells run
# short, and that moved cards make new cycles. One hidden layer of ReLUs on counts of cards makes up for it.
#
# The weights are integers, so that every machine finds the same solutions.

from libc.stdint cimport int16_t, uint16_t
from libc.string cimport memcpy
from platform.bits cimport lsb_index, popcount
from game.cards cimport CLUBS, DECK, DECK_SIZE, KINGS, Cards, card_bit
from game.position cimport BASES, BaseTable, Column, Position, base_of, exposed_of, head_card, next_home
from game.position cimport run_of
from game.rules cimport Rules, children
from shortest.lower_bound cimport LowerBound, Pile


cdef enum:
    DETOUR = 800  # The score of a detour that has been made.
    FEATURES = 32
    UNITS = 16    # The first half add to the score, and the second half take from it.

# Each is a count. A card "fits" if it may be built on an exposed card.
cdef struct Features:
    int16_t one
    int16_t doomed          # Cards, or runs, that lie on a lower card of their suit.
    int16_t in_play
    int16_t buried          # Cards under a top run.
    int16_t disorder        # Those of them that lie on a lower rank.
    int16_t top_disorder    # Cards of top runs that do.
    int16_t moved_disorder  # Those of them that were moved there and are not doomed.
    int16_t top_doomed      # Doomed cards of top runs.
    int16_t doomed_kings
    int16_t doomed_fit
    int16_t heads_fit       # Top runs that fit, and would uncover a card.
    int16_t heads_fit_well  # Those of them that would not be doomed there.
    int16_t heads_fit_next  # Top runs that would fit on a card under another top run.
    int16_t bases_fit       # Cards right under a top run that fit.
    int16_t free_cells
    int16_t empty_columns
    int16_t no_room         # 1 if no cell or column is empty.
    int16_t little_room     # 1 if at most one is.
    int16_t parked_wait     # Cards that must go home before the highest parked one of their suit.
    int16_t parked_fit
    int16_t parked_fit_well
    int16_t parked_kings
    int16_t single_runs     # Columns that are one run.
    int16_t grounded        # The cards of those.
    int16_t grounded_kings
    int16_t shallow         # Columns with one or two buried cards.
    int16_t cover_1         # Cards on those that the foundations wait for.
    int16_t cover_2         # The same for the next two of each suit.
    int16_t cover_3
    int16_t nearest         # Cards on the shallowest that a foundation waits for.
    int16_t ready           # Cards that could go home, but not safely.
    int16_t lead            # Cards at home above the lowest foundation.

cdef struct NetWeights:
    int cycle  # Each detour of the bound beyond the doomed cards. Above 0.
    int16_t direct[FEATURES]
    int16_t hidden[FEATURES][UNITS]

cdef struct ValueNet:
    NetWeights weights
    Cards outranking[BASES]  # By base: the cards of a higher rank than the lowest of the pile.
    int shallow[BASES]
    Cards disorder           # The cards that lay on a lower rank at the start.
    Cards doomed             # Those that lay on a lower card of their suit.


cdef inline Cards outranking(Cards cards) noexcept nogil:
    return DECK & <Cards>-16 << (lsb_index(cards | card_bit(DECK_SIZE)) & ~3)


cdef inline Cards lower_in_suit(Cards cards) noexcept nogil:
    cards |= cards >> 4
    cards |= cards >> 8
    cards |= cards >> 16
    return (cards | cards >> 32) >> 4


cdef inline void init_value_net(
    Rules rules, ValueNet* net, const LowerBound* bound, const BaseTable* bases, const Position* start
) noexcept nogil:
    cdef const Pile* pile
    cdef Column column
    cdef int i
    net.disorder = net.doomed = net.outranking[0] = net.shallow[0] = 0
    for i in range(rules.columns):
        column = start.columns[i]
        while base_of(column):
            pile = &bound.piles[base_of(column)]
            net.outranking[base_of(column)] = outranking(pile.cards)
            net.shallow[base_of(column)] = popcount(pile.cards) <= 2
            net.disorder |= column & outranking(pile.cards)
            net.doomed |= run_of(column) & pile.dooms
            column = bases.uncovered[base_of(column)]


cdef inline Cards lying_on(
    const LowerBound* bound, const Position* position, Cards buried, Cards card
) noexcept nogil:
    """The cards on a card, if it is one of the buried."""
    cdef int index = lsb_index(card & buried | card_bit(DECK_SIZE))
    cdef Cards run = run_of(position.columns[bound.column_of[index]])
    return bound.above[index] & buried | run & -(buried >> index & 1)


cdef inline void extract_features(
    Rules rules,
    const ValueNet* net,
    const LowerBound* bound,
    const Position* position,
    int doomed,
    Features* f,
) noexcept nogil:
    cdef const Pile* pile
    cdef Column column
    cdef Cards exposed = 0, buried = 0, unmoved = 0, top_doomed = 0, top_disorder = 0, grounded = 0
    cdef Cards heads = 0, bases = 0, fit_well = 0, cells = position.cells, home = position.home
    cdef int i, shallow = 0, nearest = DECK_SIZE
    for i in range(rules.columns):
        column = position.columns[i]
        pile = &bound.piles[base_of(column)]
        exposed |= exposed_of(column)
        buried |= pile.cards
        unmoved |= column & pile.dealt_run
        top_doomed |= run_of(column) & pile.dooms
        top_disorder |= column & net.outranking[base_of(column)]
        grounded |= column & -<Cards>(base_of(column) == 0)
        heads |= head_card(column)
        bases |= card_bit(base_of(column)) >> 1
        fit_well |= children(rules, exposed_of(column)) & ~pile.dooms
        shallow += net.shallow[base_of(column)]
    cdef Cards wanted = next_home(home), first, cover_1 = 0, cover_2 = 0, cover_3 = 0
    for i in range(4):
        first = lying_on(bound, position, buried, wanted & CLUBS << i)
        nearest = min(nearest, popcount(first))
        cover_1 |= first
        cover_2 |= lying_on(bound, position, buried, wanted << 4 & CLUBS << i)
        cover_3 |= lying_on(bound, position, buried, wanted << 8 & CLUBS << i)
    cdef Cards fit = children(rules, exposed), all_doomed = net.doomed & buried | top_doomed
    cdef Cards lifting = heads & ~grounded
    f.one, f.doomed, f.in_play = 1, doomed, popcount(DECK ^ home)
    f.buried, f.disorder = popcount(buried), popcount(buried & net.disorder)
    f.top_disorder, f.moved_disorder = popcount(top_disorder), popcount(top_disorder & ~top_doomed & ~unmoved)
    f.top_doomed, f.doomed_kings = popcount(top_doomed), popcount(all_doomed & KINGS)
    f.doomed_fit, f.bases_fit = popcount(all_doomed & fit), popcount(bases & fit)
    f.heads_fit, f.heads_fit_well = popcount(lifting & fit), popcount(lifting & fit_well)
    f.heads_fit_next = popcount(lifting & children(rules, bases))
    f.free_cells, f.empty_columns = rules.cells - popcount(cells), rules.columns - popcount(exposed)
    f.no_room, f.little_room = f.free_cells + f.empty_columns == 0, f.free_cells + f.empty_columns <= 1
    f.parked_wait, f.parked_kings = popcount(lower_in_suit(cells) & ~home), popcount(cells & KINGS)
    f.parked_fit, f.parked_fit_well = popcount(cells & fit), popcount(cells & fit_well)
    f.single_runs, f.grounded = popcount(heads & grounded), popcount(grounded)
    f.grounded_kings, f.shallow = popcount(grounded & KINGS), shallow
    f.cover_1, f.cover_2 = popcount(cover_1), popcount(cover_1 | cover_2)
    f.cover_3, f.nearest = popcount(cover_1 | cover_2 | cover_3), nearest
    f.ready, f.lead = popcount(wanted & (exposed | cells)), popcount(home >> (lsb_index(~home) & ~3))


cdef inline int value_of(
    Rules rules, const ValueNet* net, const LowerBound* bound, const Position* position, int doomed
) noexcept nogil:
    """The score of all but the cycles, given the position's count of doomed cards. Less is better."""
    cdef Features features
    cdef int16_t[FEATURES] counts
    extract_features(rules, net, bound, position, doomed, &features)
    memcpy(counts, &features, sizeof(counts))
    cdef uint16_t[UNITS] sums
    cdef int i, unit, score = 0
    for unit in range(UNITS):
        sums[unit] = 0
    for i in range(FEATURES):
        for unit in range(UNITS):
            sums[unit] += counts[i] * net.weights.hidden[i][unit]
    for i in range(FEATURES):
        score += counts[i] * net.weights.direct[i]
    for unit in range(UNITS // 2):
        score += max(<int16_t>sums[unit], 0) - max(<int16_t>sums[UNITS // 2 + unit], 0)
    return score
