# The macro moves that a greedy search tries, each with its cost from the network. They come in stages, as
# in Stockfish's MovePicker: a later stage waits in the open list, and is generated only if it is popped.

from libc.stdint cimport int8_t, uint32_t
from platform.bits cimport either, lsb, lsb_index, popcount
from platform.inlining cimport flat_void
from platform.vectors cimport LANES, add_rows
from game.cards cimport DECK_SIZE, KINGS, NO_CARD, Cards, card_bit
from game.position cimport column_holding, first_empty
from game.rules cimport Rules, children, column_starters
from search.burials cimport LIKELY_PARKS, Burials
from search.features cimport FROM_BURIED, FROM_CELL, FROM_HEAD, FROM_RUN, MOVE_FEATURES, POSITION_FEATURES
from search.features cimport TO_BURIED, TO_CLEARED, TO_EMPTY, TO_EXPOSED, TO_HOME, Destination, Origin
from search.features cimport move_features, position_features
from search.geometry cimport OFF_TABLE, ONTO_HOME, ONTO_TABLE, MacroMove
from search.open_list cimport OpenList, push_open
from search.policy_net cimport STAGE, PolicyNet, net_cost
from search.position_index cimport top_runs
from search.survey cimport Survey


cdef enum:
    MAX_LIKELY = 4 * DECK_SIZE  # Of one stage: a card may go to two parents, and to the table or home.

cdef enum Stage:
    NEAR_STAGE   # A card goes home, or a run onto an exposed card.
    TABLE_STAGE  # A top run or a parked card goes to an empty column.
    FAR_STAGE    # The other moves that help often enough.

# The work of queueing one stage of one position's moves.
cdef struct Expansion:
    const PolicyNet* net
    const Burials* burials
    const Survey* survey
    OpenList* open
    uint32_t node
    int cost  # Of the path so far.
    int8_t position_sum[LANES]


cdef inline void defer(Expansion* x, Stage stage) noexcept nogil:
    cdef size_t row = STAGE + <int>stage
    cdef int cost = x.cost + net_cost(x.net, x.position_sum, &row, 1)
    push_open(x.open, MacroMove(NO_CARD, stage, 0, 0), x.node, cost)


cdef inline flat_void offer(
    Rules rules, Expansion* x, int card, int target, int onto, Origin origin, Destination destination
) noexcept nogil:
    """Queue a move, if it can be made."""
    cdef MacroMove move = MacroMove(card, x.survey.index.places[card], target, onto)
    cdef size_t[MOVE_FEATURES] rows
    if origin == FROM_RUN:
        move.source = column_holding(rules, &x.survey.position, card_bit(card))
    if move_features(rules, x.burials, x.survey, move, origin, destination, rows):
        push_open(x.open, move, x.node, x.cost + net_cost(x.net, x.position_sum, rows, MOVE_FEATURES))


cdef inline flat_void offer_home(Rules rules, Expansion* x, Cards cards, Origin origin) noexcept nogil:
    cards &= x.survey.waiting
    while cards:
        offer(rules, x, lsb_index(cards), OFF_TABLE, ONTO_HOME, origin, TO_HOME)
        cards &= cards - 1


cdef inline flat_void offer_builds(
    Rules rules, Expansion* x, Cards cards, Cards targets, Origin origin, Destination destination
) noexcept nogil:
    """Offer each card to each of its parents among the targets. All the cards must have one there."""
    cdef Cards onto, tried = 0
    cdef int card, parent
    cdef bint again
    while cards:
        card = lsb_index(cards)
        onto = x.burials.parents[card] & targets & ~tried
        parent = lsb_index(onto)
        offer(rules, x, card, x.survey.index.places[parent], parent, origin, destination)
        # A card with both parents there goes round twice.
        again = onto != lsb(onto)
        tried, cards = either(again, lsb(onto), 0), either(again, cards, cards ^ lsb(cards))


cdef inline flat_void offer_table(
    Rules rules, Expansion* x, Cards cards, int place, Origin origin, Destination destination
) noexcept nogil:
    cards &= column_starters(rules)
    while cards:
        offer(rules, x, lsb_index(cards), place, ONTO_TABLE + place, origin, destination)
        cards &= cards - 1


cdef inline Cards inside_runs(const Survey* s) noexcept nogil:
    return top_runs(&s.position, &s.index) & s.index.stacked


cdef inline flat_void queue_near(Rules rules, Expansion* x) noexcept nogil:
    cdef const Survey* s = x.survey
    cdef Cards near = s.near[s.reach]
    defer(x, FAR_STAGE)
    if s.empty:
        defer(x, TABLE_STAGE)
    offer_home(rules, x, near, FROM_BURIED)
    offer_home(rules, x, s.heads, FROM_HEAD)
    offer_home(rules, x, inside_runs(s), FROM_RUN)
    offer_home(rules, x, s.position.cells, FROM_CELL)
    offer_builds(rules, x, near & ~s.index.stacked & s.wanted, s.index.exposed, FROM_BURIED, TO_EXPOSED)
    offer_builds(rules, x, s.heads & s.wanted, s.index.exposed, FROM_HEAD, TO_EXPOSED)


cdef inline flat_void queue_table(Rules rules, Expansion* x) noexcept nogil:
    cdef const Survey* s = x.survey
    cdef int place = first_empty(rules, &s.position)
    offer_table(rules, x, s.heads & ~s.index.grounded, place, FROM_HEAD, TO_EMPTY)
    offer_table(rules, x, s.position.cells, place, FROM_CELL, TO_EMPTY)


cdef inline flat_void queue_far(Rules rules, Expansion* x) noexcept nogil:
    cdef const Survey* s = x.survey
    cdef Cards near = s.near[s.reach], targets = near & ~x.burials.built_on, cards = 0
    cdef int depth, i, height, place = 0, shortest = DECK_SIZE

    # Onto a buried card. The deeper the card that moves, the nearer its new parent must be.
    for depth in range(1, LIKELY_PARKS):
        cards |= s.near[depth] & children(rules, s.near[max(<int>s.reach - depth, 0)] & targets)
    offer_builds(rules, x, cards & ~s.index.stacked, targets, FROM_BURIED, TO_BURIED)
    offer_builds(rules, x, s.heads & children(rules, targets), targets, FROM_HEAD, TO_BURIED)
    offer_builds(rules, x, s.position.cells & children(rules, targets), targets, FROM_CELL, TO_BURIED)

    # From one parent to the other.
    offer_builds(rules, x, near & s.index.stacked & s.wanted, s.index.exposed, FROM_BURIED, TO_EXPOSED)
    offer_builds(rules, x, inside_runs(s) & s.wanted, s.index.exposed, FROM_RUN, TO_EXPOSED)

    # To the shortest column.
    for i in range(rules.columns):
        height = popcount(s.columns[i])
        place, shortest = i if height < shortest else place, min(height, shortest)
    cards = near & ~(s.index.grounded | s.index.stacked)
    if s.empty:
        offer_table(rules, x, cards, place, FROM_BURIED, TO_EMPTY)
    elif shortest <= <int>s.reach:
        offer_table(rules, x, cards & KINGS, place, FROM_BURIED, TO_CLEARED)
        offer_table(rules, x, s.heads & ~s.index.grounded & KINGS, place, FROM_HEAD, TO_CLEARED)
        offer_table(rules, x, s.position.cells, place, FROM_CELL, TO_CLEARED)


cdef inline flat_void queue_stage(Rules rules, Expansion* x, Stage stage) noexcept nogil:
    cdef size_t[POSITION_FEATURES] rows
    position_features(x.burials, x.survey, rows)
    add_rows(x.net.rows[rows[0]], x.net.rows[0], rows + 1, POSITION_FEATURES - 1, x.position_sum)
    if stage == NEAR_STAGE:
        queue_near(rules, x)
    elif stage == TABLE_STAGE:
        queue_table(rules, x)
    else:
        queue_far(rules, x)
