# What the network (policy_net.pxd) sees of a position, and of a macro move that has not been played.
#
# Whether something applies is arithmetic, not a branch, since no processor could predict it. A count that
# is seldom large wraps round, which is cheaper than a limit. A move's origin and destination are constants
# at each call of the search, so the compiler drops whatever cannot apply.

from libc.stdint cimport uint8_t
from platform.bits cimport lsb_index, msb_index, popcount
from platform.inlining cimport flat_void
from platform.vectors cimport transpose_planes
from game.cards cimport NO_CARD, Cards, card_bit, first_card, rank_of, up_to
from game.position cimport Position, free_cells, next_home, run_of
from game.rules cimport Rules, children, parents, run_limit
from search.burials cimport LIKELY_PARKS, Burials, find_near
from search.geometry cimport MacroMove
from search.normalize cimport sendable_cards
from search.policy_net cimport BURIED, CARD_TRAITS, CELLS, GROUNDED, KIND, PROSPECTS, RANK, ROOM, ROOM_AFTER
from search.policy_net cimport SECOND_TRAITS, SOURCE, STUCK_RANK, STUCK_TRAITS, TARGET, TRAITS, UNDER_TRAITS
from search.policy_net cimport WAITING
from search.position_index cimport PositionIndex, top_heads


cdef extern from *:
    const Cards HIGH_CARDS "UINT64_C(0xFFFFF00000000)"

cdef enum:
    POSITION_FEATURES = 6
    MOVE_FEATURES = 10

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

# A position, with all that its features and its moves are made from.
cdef struct Survey:
    Position position
    PositionIndex index
    Cards near[LIKELY_PARKS + 1]  # The buried runs with at most so many cards on them.
    Cards heads
    Cards waiting   # The cards that are next to go home.
    Cards sendable  # Those of them that would go at once.
    Cards wanted    # The cards that have a parent exposed.
    size_t free
    size_t empty
    size_t reach    # The most cards that a move may park.
    uint8_t traits[64]  # Of each card: how soon it goes home, and if a parent or a child is at hand.


cdef inline size_t count(Cards cards) noexcept nogil:
    """In the width of an address, which spares an instruction for each row."""
    return <unsigned>popcount(cards)


cdef inline flat_void complete_survey(
    Rules rules, const Burials* burials, int home_margin, Survey* s
) noexcept nogil:
    """Fill in what follows from the position and its index."""
    cdef Cards[5] planes
    find_near(rules, burials, &s.position, s.index.buried, s.near)
    s.heads, s.wanted = top_heads(&s.position, &s.index), children(rules, s.index.exposed)
    s.waiting = next_home(s.position.home)
    s.sendable = sendable_cards(rules, s.position.home, home_margin)
    s.free, s.empty = free_cells(rules, &s.position), rules.columns - popcount(s.index.exposed)
    s.reach = min(s.free, <size_t>LIKELY_PARKS)
    planes[0] = s.waiting << 4 | s.sendable
    planes[1] = s.waiting
    planes[2] = s.wanted
    planes[3] = parents(rules, s.heads)
    planes[4] = parents(rules, s.position.cells)
    transpose_planes(planes, 5, s.traits)


cdef inline void position_features(const Survey* s, size_t* rows) noexcept nogil:
    cdef Cards cells = s.position.cells, grounded = s.heads & s.index.grounded
    rows[0] = ROOM + 4 * s.free + (s.empty & 3)
    rows[1] = BURIED + (count(s.index.buried) >> 1)
    rows[2] = WAITING + 5 * count(s.waiting & s.index.buried) + count(s.waiting & s.near[3])
    rows[3] = CELLS + 4 * (count(cells & HIGH_CARDS) & 7) + (count(cells & s.waiting * 0x111) & 3)
    rows[4] = GROUNDED + 4 * (count(grounded) & 7) + (count(grounded & ~HIGH_CARDS) & 3)
    rows[5] = PROSPECTS + (count(s.near[s.reach] & (s.wanted | s.sendable)) & 15)


cdef inline Source source_of_move(
    const Burials* burials, const Survey* s, MacroMove move, Origin origin, bint alone
) noexcept nogil:
    """`alone` says that the card moves without the run on it."""
    cdef Cards card = card_bit(move.card), carried = card, parked = 0, below = 0, top = 0
    cdef size_t under = NO_CARD
    if origin != FROM_CELL:
        top = run_of(s.position.columns[move.source])
        below = burials.piles[move.source] & s.index.buried
    if origin == FROM_BURIED:
        parked = burials.above[move.card] if alone else burials.above_run[move.card]
        carried |= burials.above[move.card] ^ parked
        parked = parked & below | top
        below &= ~(burials.above[move.card] | card)
    elif origin == FROM_RUN:
        below |= top & ~up_to(move.card)
        top &= up_to(move.card)
    if origin == FROM_RUN or origin == FROM_HEAD:
        carried = card if alone else top
        parked = top ^ carried
    if origin == FROM_BURIED or origin == FROM_HEAD:
        under = burials.under[move.card] | NO_CARD & -<size_t>(below == 0)
    return Source(carried, parked, below, under)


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
    cdef Source source = source_of_move(burials, s, move, origin, destination == TO_HOME)
    cdef Cards card = card_bit(move.card), kept = 0, dug = 0  # Of the target's cards.
    if destination != TO_HOME and destination != TO_EMPTY:
        dug = run_of(s.position.columns[move.target])
        kept = burials.piles[move.target] & s.index.buried | dug
        if destination == TO_BURIED:
            dug |= burials.above[move.onto] & kept
        else:
            dug = kept if destination == TO_CLEARED else 0
        kept ^= dug
    cdef Cards parked = source.parked | dug
    cdef size_t parks = popcount(parked), length = popcount(source.carried)
    cdef size_t empty = s.empty - (destination == TO_EMPTY)
    if parks > s.reach or kept & card:
        return False
    if destination != TO_HOME and <int>length > run_limit(rules, s.free - parks, empty):
        return False

    # The cards that will stay in the cells, after the automatic moves.
    cdef Cards leaving = s.wanted & ~burials.children[move.onto] if destination == TO_EXPOSED else s.wanted
    leaving |= card << 4 if destination == TO_HOME else burials.children[lsb_index(source.carried)]
    leaving |= s.sendable | card | burials.children[source.under]
    cdef Cards stuck = (s.position.cells | parked) & ~leaving
    cdef Cards below = source.below, lower = card_bit(move.card & ~3) - 1
    empty += origin != FROM_CELL and below == 0
    rows[0] = KIND + 20 * <size_t>destination + 5 * <size_t>origin + parks
    rows[1] = ROOM_AFTER + 4 * (rules.cells - count(stuck)) + (empty & 3)
    rows[2] = RANK + 13 * <size_t>destination + <size_t>rank_of(move.card)
    rows[3] = CARD_TRAITS + TRAITS * (destination == TO_HOME) + <size_t>s.traits[move.card]
    rows[4] = UNDER_TRAITS + <size_t>s.traits[source.under]
    rows[5] = SECOND_TRAITS + <size_t>s.traits[burials.under[source.under]]
    rows[6] = SOURCE + 4 * (count(below) & 7) + 2 * (below & s.waiting != 0) + (below & lower != 0)
    rows[7] = TARGET + 16 * (length & 3) + 2 * (count(kept & lower) & 7) + (kept & s.waiting != 0)
    rows[8] = STUCK_TRAITS + <size_t>s.traits[first_card(stuck & parked)]
    rows[9] = STUCK_RANK + (<size_t>msb_index((stuck & parked) << 4 | 1) >> 2)
    return True
