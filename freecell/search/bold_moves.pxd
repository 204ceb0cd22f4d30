# The automatic moves of a greedy search: cards go home, parked cards drop onto parents, and whole runs move.
# They are usually right, but can lose the game. Each is far cheaper than a choice by the network.

from libc.stdint cimport uint8_t
from platform.bits cimport lsb, lsb_index, msb_index, popcount
from platform.inlining cimport flat_void
from platform.vectors cimport transpose_planes
from game.autoplay cimport greedy_home_cards, safe_cards
from game.cards cimport DECK, KING, Cards, card_bit
from game.notation cimport HOME, move_code
from game.position cimport BaseTable, Position, first_empty, free_cells, head_card, next_home, run_of
from game.rules cimport Rules, children, column_starters, run_limit
from search.burials cimport Burials
from search.make_move cimport drop, send_home
from search.position_index cimport PositionIndex, build, lift, start_column, top_heads
from search.recorder cimport MoveRecorder, record, record_run
from search.weights cimport BoldMoves


cdef inline Cards sendable_cards(Rules rules, Cards home, int margin) noexcept nogil:
    """The cards that go home as soon as they can."""
    if margin > KING:
        return next_home(home)
    return greedy_home_cards(rules, home, margin) if margin else safe_cards(rules, home)


cdef inline bint build_run(
    Rules rules,
    const BaseTable* bases,
    const Burials* burials,
    Position* position,
    PositionIndex* index,
    MoveRecorder* recorder,
) noexcept nogil:
    """Of the whole runs that can move onto a parent, move the highest. Return whether there is one."""
    cdef int most = run_limit(rules, free_cells(rules, position), rules.columns - popcount(index.exposed))
    cdef Cards run, onto, heads = top_heads(position, index) & children(rules, index.exposed)
    cdef int head, source, target
    while heads:
        head = msb_index(heads)
        source = index.places[head]
        run = run_of(position.columns[source])
        if popcount(run) <= most:
            onto = lsb(burials.parents[head] & index.exposed)
            target = index.places[lsb_index(onto)]
            record_run(recorder, source, target, 0)
            lift(bases, position, index, source, run)
            build(position, index, target, run, card_bit(head), onto)
            return True
        heads ^= card_bit(head)
    return False


cdef inline bint dig_to_table(
    Rules rules,
    const BaseTable* bases,
    const Burials* burials,
    Position* position,
    PositionIndex* index,
    int least_room,
    MoveRecorder* recorder,
) noexcept nogil:
    """Dig for the lowest blocked card: move its column's run to an empty one. Return whether that is done."""
    cdef int free = free_cells(rules, position), empty = rules.columns - popcount(index.exposed)
    if (empty == 0) | (free + empty < least_room):  # One branch, not two.
        return False
    cdef int source = index.places[lsb_index(index.buried & burials.blocked)]
    cdef Cards run = run_of(position.columns[source]), head = head_card(run)
    if popcount(run) > run_limit(rules, free, empty - 1) or not head & column_starters(rules):
        return False
    cdef int target = first_empty(rules, position)
    record_run(recorder, source, target, popcount(run))
    lift(bases, position, index, source, run)
    start_column(position, index, target, run, head)
    return True


cdef inline bint is_sorted(const Burials* burials, const PositionIndex* index) noexcept nogil:
    """Whether every column descends, so that all the cards can go home from the lowest up."""
    return (index.buried & burials.blocked) == 0


cdef inline flat_void play_bold_moves(
    Rules rules,
    const BaseTable* bases,
    const Burials* burials,
    Position* position,
    PositionIndex* index,
    BoldMoves bold,
    MoveRecorder* recorder,
) noexcept nogil:
    """Go on until none is left, or the position is sorted."""
    cdef Cards sendable = sendable_cards(rules, position.home, bold.home_margin)
    cdef int card
    while not is_sorted(burials, index):
        if sendable & (index.exposed | position.cells):
            send_home(bases, position, index, lsb(sendable & (index.exposed | position.cells)), recorder)
            sendable = sendable_cards(rules, position.home, bold.home_margin)
            continue
        while position.cells & children(rules, index.exposed):
            card = msb_index(position.cells & children(rules, index.exposed))
            drop(position, index, card, lsb(burials.parents[card] & index.exposed), recorder)
        if not bold.move_runs:
            return
        if build_run(rules, bases, burials, position, index, recorder):
            continue
        if not dig_to_table(rules, bases, burials, position, index, bold.table_room, recorder):
            return


cdef inline flat_void finish_sorted(
    Rules rules,
    const Burials* burials,
    const Position* position,
    const PositionIndex* index,
    MoveRecorder* recorder,
) noexcept nogil:
    """Record the moves that win a sorted position, without making them."""
    cdef Cards cards, left = DECK ^ position.home, cells = position.cells
    cdef Cards[4] digits = [0, 0, 0, 0]  # For each binary digit, the cards whose column's number has it.
    cdef uint8_t[64] places
    cdef int i
    for i in range(rules.columns):
        cards = run_of(position.columns[i]) | (burials.piles[i] & index.buried)
        digits[0] |= cards if i & 1 else 0
        digits[1] |= cards if i & 2 else 0
        digits[2] |= cards if i & 4 else 0
        digits[3] |= cards if i & 8 else 0
    transpose_planes(digits, 4, places)
    while cells:
        places[lsb_index(cells)] = index.places[lsb_index(cells)]
        cells &= cells - 1
    while left:
        record(recorder, move_code(places[lsb_index(left)], HOME))
        left &= left - 1
