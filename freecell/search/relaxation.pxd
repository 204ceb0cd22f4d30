# A relaxation of the game with far fewer states. If it is lost, so is the real game.
#
# Two cards of the same rank and colour are twins. A vast search is mostly the same position over again, with
# the stacks on some twins exchanged. An abstract state forgets which twin a card lies on, so a card may
# move whenever its rank and colour have more cards in reach than stacked children. docs/design.md has the
# argument for soundness. A win here proves nothing.

from libc.stdint cimport uint32_t, uint64_t
from platform.bits cimport lsb, popcount
from game.autoplay cimport safe_cards
from game.cards cimport CLUBS, DECK, Cards, card_bit, suit_up_to, twins
from game.position cimport Position, next_home
from game.rules cimport Rules, children, column_starters, parents
from search.bucket_queue cimport BucketQueue, cheapest, clear_queue, is_empty, pop, push
from search.budget cimport Budget, count_state
from search.closed_set cimport ClosedSet, add, clear_closed, entry, free_closed, packed_hash, reserve
from search.deal_tables cimport DealTables
from search.packing cimport Packed
from search.position_info cimport PositionInfo, init_info


cdef enum:
    MAX_ABSTRACT_STATES = 20_000_000  # Beyond this it leaves the rest of the budget to the real game.
    MAX_ABSTRACT_MOVES = 4 * 52

# The cards in none of the four sets are home.
cdef struct AbstractState:
    Cards dealt     # Lying as dealt, on or under a buried card.
    Cards stacked   # On a parent.
    Cards grounded  # On the table.
    Cards cells

cdef struct Relaxation:
    const DealTables* tables
    ClosedSet closed
    BucketQueue queue


cdef inline Cards home_of(AbstractState state) noexcept nogil:
    return DECK ^ (state.dealt | state.stacked | state.grounded | state.cells)


cdef inline AbstractState lacking(AbstractState state, Cards cards) noexcept nogil:
    return AbstractState(
        state.dealt & ~cards, state.stacked & ~cards, state.grounded & ~cards, state.cells & ~cards
    )


cdef inline AbstractState joined(AbstractState a, AbstractState b) noexcept nogil:
    return AbstractState(a.dealt | b.dealt, a.stacked | b.stacked, a.grounded | b.grounded, a.cells | b.cells)


cdef inline Packed pack_state(AbstractState state) noexcept nogil:
    """Two bits a card, and above them the height of each foundation."""
    cdef uint64_t heights = 0
    cdef int suit
    for suit in range(4):
        heights |= <uint64_t>popcount(home_of(state) & CLUBS << suit) << 4 * suit
    return Packed(
        state.stacked | state.cells | heights << 56, state.grounded | state.cells | heights >> 8 << 56
    )


cdef inline AbstractState unpack_state(Packed packed) noexcept nogil:
    cdef uint64_t heights = packed.low >> 56 | packed.high >> 56 << 8
    cdef Cards low = packed.low & DECK, high = packed.high & DECK, dealt = DECK ^ (low | high)
    cdef int suit
    for suit in range(4):
        dealt &= ~suit_up_to(suit, heights >> 4 * suit & 15)
    return AbstractState(dealt, low & ~high, high & ~low, low & high)


cdef inline Cards open_cards(
    Rules rules, const DealTables* tables, AbstractState state, int* empty
) noexcept nogil:
    """The cards that are exposed for some exchange of stacks. Also count the empty columns."""
    cdef Cards on_top = state.stacked | state.grounded
    cdef int i, height
    empty[0] = rules.columns - popcount(state.grounded)
    for i in range(rules.columns):
        height = popcount(tables.dealt_cards[i] & state.dealt)
        if height:
            on_top |= card_bit(tables.dealt[i][height - 1])
            empty[0] -= 1
    cdef Cards one_child = parents(rules, state.stacked)
    cdef Cards two_children = parents(rules, state.stacked & twins(state.stacked))
    return on_top & (~one_child | twins(on_top) & ~two_children)


cdef inline bint visit(Rules rules, Relaxation* self, AbstractState state, Budget* budget) noexcept nogil:
    """Queue a position after safe autoplay, if it is new. Return False once no loss can be proved."""
    cdef Cards safe
    cdef int empty
    while True:
        safe = safe_cards(rules, home_of(state)) & (
            open_cards(rules, self.tables, state, &empty) | state.cells
        )
        if not safe:
            break
        state = lacking(state, lsb(safe))
    cdef Packed packed = pack_state(state)
    if not add(&self.closed, packed, packed_hash(packed), 0):
        return True
    entry(&self.closed, self.closed.count).link = push(&self.queue, popcount(state.dealt), self.closed.count)
    return state.dealt != 0 and count_state(budget)


cdef inline bint visit_children(
    Rules rules, Relaxation* self, AbstractState state, Budget* budget
) noexcept nogil:
    cdef int empty
    cdef Cards card, exposed = open_cards(rules, self.tables, state, &empty), movable = exposed | state.cells
    cdef Cards to_home = next_home(home_of(state)), to_parent = children(rules, exposed) & ~state.stacked
    cdef Cards to_cell = exposed if popcount(state.cells) < rules.cells else 0
    cdef Cards to_table = column_starters(rules) & ~state.grounded if empty else 0
    cdef AbstractState rest
    cdef bint going = True
    while movable and going:
        card = lsb(movable)
        movable ^= card
        rest = lacking(state, card)
        if card & to_cell:
            going &= visit(rules, self, joined(rest, AbstractState(0, 0, 0, card)), budget)
        if card & to_table:
            going &= visit(rules, self, joined(rest, AbstractState(0, 0, card, 0)), budget)
        if card & to_parent:
            going &= visit(rules, self, joined(rest, AbstractState(0, card, 0, 0)), budget)
        if card & to_home:
            going &= visit(rules, self, rest, budget)
    return going


cdef inline bint relaxation_is_lost(
    Rules rules, Relaxation* self, const DealTables* tables, const Position* start, Budget* budget
) noexcept nogil:
    """Whether a complete search of the relaxation ends with no win."""
    if rules.by_suit or rules.unlimited_runs:  # No twins, or more than single-card moves.
        return False
    cdef PositionInfo info
    cdef uint32_t number
    cdef int bucket
    init_info(rules, tables, start, &info)
    cdef Cards dealt = info.buried | info.heads & ~info.grounded
    cdef AbstractState state = AbstractState(dealt, info.in_runs & ~info.heads, info.grounded, start.cells)
    self.tables = tables
    clear_queue(&self.queue, 0)
    cdef bint going = reserve(&self.closed, 1, budget) and visit(rules, self, state, budget)
    while going and not is_empty(&self.queue):
        bucket = cheapest(&self.queue)
        number = self.queue.tops[bucket]
        pop(&self.queue, bucket, entry(&self.closed, number).link)
        state = unpack_state(entry(&self.closed, number).position)
        going = self.closed.count < MAX_ABSTRACT_STATES and reserve(&self.closed, MAX_ABSTRACT_MOVES, budget)
        going = going and visit_children(rules, self, state, budget)
    clear_closed(&self.closed)
    free_closed(&self.closed, budget)
    return going
