# The bound of lower_bound.pxd, with the suspects that have been built on other cards too. It is sharper and
# much slower, since its game depends on where those cards lie. Positions that differ at first often come to
# the same game after a few digs, so each stage of a game is cached.
#
# Take the suspects that make a detour in some win. Whatever cards are left, they include the cover of some
# suit, and digging for any such suit succeeds. So if a cover of one card fails, that card is not among them,
# and the choices that follow keep it where it is. That spares them the same digs in another order. A stage
# that fails with a card kept would fail without, so the cache need not know which cards were kept.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset
from platform.assertions cimport check
from platform.bits cimport lsb_index, msb_index, popcount
from platform.memory cimport prefetch
from platform.vectors cimport transpose_planes
from game.cards cimport DECK, DECK_SIZE, Cards, card_bit, up_to
from game.position cimport Column, Position, base_of, exposed_of, head_card, run_of
from game.rules cimport MAX_COLUMNS, Rules
from search.budget cimport Block, Budget, resize
from shortest.lower_bound cimport LowerBound, Pile, cache_slot, cycle_bound, drained, lowest_of
from shortest.stage_cache cimport PLANES, Stage, enough_for, is_about, needed_by, note_answer, stage_slot


cdef enum:
    FIRST_COLUMN_CODE = 2  # In the planes, 1 is for a card that is not stacked, and 0 for no card.

cdef struct FullBound:
    LowerBound dealt            # The bound for the cards that lie as dealt.
    Block caches                # The stages, and then the cache of `dealt`.
    int stage_bits
    Cards last_detours          # Those that last cleared a game. They are tried first, to save time.
    # The rest describes one position's suspects.
    Cards moved                 # Those that do not lie as dealt.
    Cards stacked               # Those whose waits the deal does not tell: the moved, and their runs.
    Cards counted               # Those that cost a move.
    Cards planes[PLANES]        # The binary digits of a code for each. They decide all the waits and costs.
    Cards above[DECK_SIZE + 1]  # For each, the cards that it waits for.
    Cards run[DECK_SIZE]        # For each of the stacked, all that are stacked in its column.


cdef inline bint size_caches(FullBound* self, int bits, Budget* budget) noexcept nogil:
    """Empty the caches, and give them room for 2**bits stages and twice as many sets of suspects."""
    if not resize(&self.caches, (sizeof(Stage) + 2 * sizeof(uint64_t)) << bits, budget):
        return False
    memset(self.caches.data, 0, self.caches.size)
    self.stage_bits, self.dealt.cache_bits = bits, bits + 1
    self.dealt.cache = <uint64_t*>(<Stage*>self.caches.data + (1 << bits))
    return True


cdef inline bint some_dig_clears(
    FullBound* self, Cards cards, Cards detoured, Cards kept, int most
) noexcept nogil:
    """Whether `most` more detours, by none of the `kept`, can clear these suspects.

    `cycle_bound` must allow it. That bound prunes the search, and ends it once no moved card is left.
    """
    cdef Cards[4] covers, rests
    cdef Cards left = drained(self.above, cards, covers)
    if not left & self.moved:
        self.last_detours = detoured
        return True
    cdef Stage* stage = stage_slot(<Stage*>self.caches.data, self.stage_bits, self.planes, left)
    if is_about(stage, self.planes, left):
        if most < needed_by(stage):
            return False
        if most >= enough_for(stage):
            self.last_detours = detoured | (self.last_detours & left)
            return True

    cdef int suit, lowest, spare, slack
    cdef int choices = 0  # A bit for each suit: in the low four if it is to be tried first, or else above.
    cdef bint possible, unfamiliar, cleared = False
    for suit in range(4):
        lowest = lowest_of(left, suit)
        # Where runs move as one, freeing a card from its own run costs that run's move, and frees all of it.
        if self.dealt.by_length and self.stacked & card_bit(lowest):
            covers[suit] |= self.run[lowest] & left
        rests[suit] = left & ~covers[suit] & ~card_bit(lowest)
        prefetch(cache_slot(&self.dealt, rests[suit] & ~self.moved))
        spare = most - popcount(covers[suit] & self.counted)
        possible = (covers[suit] != 0) & ((covers[suit] & kept) == 0) & (spare >= 0)
        unfamiliar = (covers[suit] & ~self.last_detours) != 0
        choices |= <int>possible << (suit + 4 * unfamiliar)

    while choices and not cleared:
        suit = lsb_index(choices) % 4
        choices &= choices - 1
        spare = most - popcount(covers[suit] & self.counted)
        slack = spare - cycle_bound(&self.dealt, rests[suit] & ~self.moved, spare)
        if slack >= popcount(rests[suit] & self.moved):
            self.last_detours, cleared = detoured | covers[suit], True
        elif slack >= 0:
            cleared = some_dig_clears(self, rests[suit], detoured | covers[suit], kept, spare)
        kept |= covers[suit] if popcount(covers[suit]) == 1 else 0
    note_answer(stage, self.planes, left, most, cleared)
    return cleared


cdef inline Cards stacked_in(const LowerBound* dealt, Column column) noexcept nogil:
    """The suspects of a top run whose waits the deal does not tell."""
    cdef const Pile* pile = &dealt.piles[base_of(column)]
    cdef Cards run = run_of(column)
    # A card that is alone in its column is on no cycle.
    run = 0 if column == exposed_of(column) else run
    if dealt.by_length:
        return 0 if run & pile.dooms else run
    # A card may be back in its dealt run, but on the twin of its dealt parent.
    cdef int first_moved = msb_index((run & ~pile.dealt_run) | 1)
    return run & up_to(first_moved) & ~pile.dooms


cdef inline void describe_waits(
    Rules rules, FullBound* self, const Position* position, Cards as_dealt
) noexcept nogil:
    cdef Cards[MAX_COLUMNS] runs
    cdef Cards[PLANES] planes = [0, 0, 0, 0]
    cdef uint8_t[64] codes
    cdef Cards cards, stacked = 0, heads = 0
    cdef int i, digit, card
    for i in range(rules.columns):
        runs[i] = cards = stacked_in(&self.dealt, position.columns[i])
        stacked |= cards
        heads |= head_card(cards)
        for digit in range(PLANES):
            planes[digit] |= cards if (FIRST_COLUMN_CODE + i) & (1 << digit) else 0
    transpose_planes(planes, PLANES, codes)
    cards = stacked
    while cards:
        card = lsb_index(cards)
        self.run[card] = runs[codes[card] - FIRST_COLUMN_CODE]
        self.above[card] = self.run[card] & (card_bit(card) - 1)
        cards &= cards - 1
    cdef Cards unstacked = as_dealt & ~stacked
    cards = unstacked
    while cards:
        card = lsb_index(cards)
        self.above[card] = (self.dealt.above[card] & unstacked) | runs[self.dealt.column_of[card]]
        cards &= cards - 1
    self.above[<int>DECK_SIZE] = 0
    planes[0] |= unstacked
    for digit in range(PLANES):
        self.planes[digit] = planes[digit]
    self.stacked, self.moved = stacked, stacked & ~as_dealt
    self.counted = (self.dealt.counted & unstacked) | heads if self.dealt.by_length else DECK


cdef inline bint within_full_bound(
    Rules rules, FullBound* self, const Position* position, Cards as_dealt, int most
) noexcept nogil:
    """Whether `most` detours can clear all suspects. They must be enough for those that lie as dealt."""
    check(cycle_bound(&self.dealt, as_dealt, most) <= most)
    describe_waits(rules, self, position, as_dealt)
    return most >= DECK_SIZE or some_dig_clears(self, as_dealt | self.moved, 0, 0, most)
