# What the network (policy_net.pxd) sees of a position, and of a macro move that has not been played.
#
# Whether something applies is arithmetic, not a branch, since no processor could predict it. A move's origin
# and destination are constants at each call of the search, so the compiler drops whatever cannot apply.

from platform.bits cimport lsb_index, msb_index, popcount
from game.cards cimport NO_CARD, Cards, below_rank, card_bit, rank_of, up_to
from game.position cimport base_of, run_of
from game.rules cimport Rules, run_limit
from search.burials cimport Burials, buried_under
from search.geometry cimport MacroMove
from search.policy_net cimport BLOCKED, BURIED, CARD_TRAITS, CELLS, GROUNDED, KIND, RANK, ROOM, ROOM_AFTER
from search.policy_net cimport SECOND_TRAITS, SEQUEL, SOURCE, STUCK_RANK, TARGET, TRAITS, UNDER_RANK
from search.policy_net cimport UNDER_TRAITS
from search.survey cimport Survey


cdef extern from *:
    const Cards HIGH_CARDS "UINT64_C(0xFFFFF00000000)"  # The nines and above.

cdef enum:
    POSITION_FEATURES = 5
    MOVE_FEATURES = 11

cdef enum Origin:
    FROM_BURIED
    FROM_HEAD   # Of a top run.
    FROM_RUN    # From further up a top run.
    FROM_CELL

cdef enum Destination:
    TO_HOME
    TO_EXPOSED
    TO_BURIED
    TO_EMPTY
    TO_CLEARED  # A column whose cards are all parked first.

# What a move does to the column that it leaves.
cdef struct Source:
    Cards carried
    Cards parked
    Cards below   # The cards that stay.
    size_t under  # The last of them, if the card lay on it as dealt; or NO_CARD.


cdef inline size_t count(Cards cards) noexcept nogil:
    """In the width of an address, which spares an instruction for each row."""
    return <unsigned>popcount(cards)


cdef inline size_t count_modulo(Cards cards, size_t modulus) noexcept nogil:
    """For a count that is seldom so large. To wrap round is cheaper than to stop at a limit."""
    return count(cards) % modulus


cdef inline size_t one_if_any(Cards cards) noexcept nogil:
    return cards != 0


cdef inline size_t highest_rank(Cards cards) noexcept nogil:
    """From 1 for an ace, or 0 if there are no cards."""
    return <size_t>msb_index((cards << 4) | 1) // 4


cdef inline void position_features(const Burials* burials, const Survey* s, size_t* rows) noexcept nogil:
    cdef Cards cells = s.position.cells, grounded = s.index.grounded
    cdef Cards low_starters = s.heads & grounded & ~HIGH_CARDS
    rows[0] = ROOM + 4 * s.free + s.empty % 4
    rows[1] = BURIED + count(s.index.buried) // 2
    rows[2] = BLOCKED + count_modulo(s.index.buried & burials.blocked, 32)
    rows[3] = CELLS + 4 * count_modulo(cells & HIGH_CARDS, 8) + count_modulo(cells & s.soon, 4)
    rows[4] = GROUNDED + 4 * count_modulo(s.near[4] & grounded, 8) + count_modulo(low_starters, 4)


cdef inline Source source_of_move(
    const Burials* burials, const Survey* s, MacroMove move, Origin origin, bint alone
) noexcept nogil:
    """`alone` says that the card moves without the run on it."""
    cdef Cards card = card_bit(move.card)
    cdef Cards lifted = card, run = card  # All that leave the column, and those that could move as one.
    cdef size_t under = NO_CARD
    if origin == FROM_CELL:
        return Source(card, 0, 0, under)
    cdef Cards column = s.columns[move.source]
    if origin == FROM_BURIED:
        lifted = column & ~buried_under(burials, move.card, move.source)
        run, under = burials.run_from[move.card], burials.under[move.card]
    elif origin == FROM_HEAD:
        lifted = run = run_of(s.position.columns[move.source])
        under = (base_of(s.position.columns[move.source]) - 1) & NO_CARD
    else:
        lifted = run = s.position.columns[move.source] & up_to(move.card)
    cdef Cards carried = card if alone else run
    return Source(carried, lifted ^ carried, column ^ lifted, under)


cdef inline Cards cards_dug(
    const Burials* burials, const Survey* s, MacroMove move, Destination destination
) noexcept nogil:
    """The cards that a move parks from its target."""
    if destination == TO_BURIED:
        return s.columns[move.target] & ~(buried_under(burials, move.onto, move.target) | card_bit(move.onto))
    return s.columns[move.target] if destination == TO_CLEARED else 0


cdef inline bint move_features(
    Rules rules,
    const Burials* burials,
    const Survey* s,
    MacroMove move,
    Origin origin,
    Destination destination,
    size_t* rows,
) noexcept nogil:
    """Return whether the move can be made. If so, list its rows."""
    cdef bint goes_home = destination == TO_HOME
    cdef bint builds = destination == TO_EXPOSED or destination == TO_BURIED
    cdef Source source = source_of_move(burials, s, move, origin, goes_home)
    cdef Cards card = card_bit(move.card), dug = cards_dug(burials, s, move, destination)
    cdef Cards covered = s.columns[move.target] ^ dug if builds else 0
    cdef Cards parked = source.parked | dug
    cdef size_t parks = count(parked), empty = s.empty - (destination == TO_EMPTY)
    if parks > s.reach or covered & card:
        return False
    if not goes_home and popcount(source.carried) > run_limit(rules, s.free - parks, empty):
        return False

    # A guess at the automatic moves that follow.
    cdef Cards rivals = burials.children[move.onto] if builds else 0  # The card and its twin.
    cdef Cards followers = card << 4 if goes_home else burials.children[lsb_index(source.carried)]
    cdef Cards movable = (s.wanted & ~rivals) | s.sendable | followers | burials.children[source.under]
    cdef Cards stuck = (s.position.cells | parked) & ~(movable | card)
    cdef Cards below = source.below, lower = below_rank(rank_of(move.card))
    if origin == FROM_BURIED or origin == FROM_HEAD:
        empty += below == 0

    rows[0] = KIND + 20 * <size_t>destination + 5 * <size_t>origin + parks
    rows[1] = ROOM_AFTER + 4 * (rules.cells - count(stuck)) + empty % 4
    rows[2] = RANK + 13 * <size_t>destination + <size_t>rank_of(move.card)
    rows[3] = CARD_TRAITS + (<size_t>TRAITS if goes_home else 0) + <size_t>s.traits[move.card]
    rows[4] = UNDER_TRAITS + <size_t>s.traits[source.under]
    rows[5] = SECOND_TRAITS + <size_t>s.traits[burials.under[source.under]]
    rows[6] = SOURCE + 8 * count_modulo(below, 8) + 4 * one_if_any(below & s.waiting)
    rows[6] += count_modulo(below & lower, 4)
    rows[7] = TARGET + 16 * count_modulo(source.carried, 4) + 2 * count_modulo(covered & lower, 8)
    rows[7] += one_if_any(covered & s.waiting)
    rows[8] = STUCK_RANK + highest_rank(stuck & parked)
    rows[9] = UNDER_RANK + 2 * (source.under // 4) + count(rivals & s.at_hand) // 2
    rows[10] = SEQUEL + 16 * count(followers & s.at_hand) + 4 * count_modulo(below & s.soon, 4)
    rows[10] += count_modulo(below & movable, 4)
    return True
