# The bound of lower_bound.pxd, with the suspects that have been built on other cards too. It is sharper and
# much slower: its game depends on where those cards lie, so it is played afresh for each position.
#
# Take the suspects that make a detour in some win. Whatever cards are left, they include the cover of some
# suit, and digging for any such suit succeeds. So if a cover of one card fails, that card is not among them,
# and the choices that follow keep it where it is. That spares them the same digs in another order.

from platform.bits cimport lsb_index, popcount
from game.cards cimport DECK, DECK_SIZE, Cards, card_bit
from game.position cimport Position, base_of, head_card, run_of
from game.rules cimport MAX_COLUMNS, Rules
from shortest.lower_bound cimport BoundTerms, LowerBound, bound_terms, cycle_bound, drained, lowest_of


# Which suspects of one position wait for which.
cdef struct Waits:
    Cards above[DECK_SIZE + 1]  # For each, the cards that it waits for.
    Cards top_run[DECK_SIZE]    # For each, its run if that is a top run.
    Cards moved                 # Those that do not lie as dealt.
    Cards counted               # Those that cost a move.


cdef inline bint clears(
    LowerBound* bound, const Waits* waits, Cards cards, Cards detoured, Cards kept, int most
) noexcept nogil:
    """Whether `most` more detours, by none of the `kept`, can clear these suspects.

    `cycle_bound` must allow it. That bound prunes the search, and ends it once no moved card is left.
    """
    cdef Cards[4] covers
    cdef Cards left = drained(waits.above, cards, covers), cover
    cdef int suit, lowest, spare, slack
    cdef int choices = 0  # A bit for each suit: in the low four if the last win had its cover, else above.
    if not left & waits.moved:
        bound.last_detours = detoured
        return True
    for suit in range(4):
        cover = covers[suit]
        spare = most - popcount(cover & waits.counted)
        choices |= (
            <int>((cover != 0) & (cover & kept == 0) & (spare >= 0))
            << suit + 4 * (cover & ~bound.last_detours != 0)
        )
    while choices:
        suit = lsb_index(choices) & 3
        choices &= choices - 1
        cover, lowest = covers[suit], lowest_of(left, suit)
        # Where runs move as one, freeing a card from its own run costs that run's move, and frees all of it.
        if bound.by_length:
            cover |= waits.top_run[lowest] & left
        cards, spare = left & ~cover & ~card_bit(lowest), most - popcount(cover & waits.counted)
        slack = spare - cycle_bound(bound, cards & ~waits.moved, spare)
        if slack >= popcount(cards & waits.moved):
            bound.last_detours = detoured | cover
            return True
        if slack >= 0 and clears(bound, waits, cards, detoured | cover, kept, spare):
            return True
        kept |= cover if popcount(cover) == 1 else 0
    return False


cdef inline void init_waits(
    Rules rules, const LowerBound* bound, const Position* position, Cards as_dealt, Waits* waits
) noexcept nogil:
    cdef Cards[MAX_COLUMNS] runs  # The top runs, without what is doomed.
    cdef Cards run, doomed, cards, on_top = 0, carried = DECK if bound.by_length else 0
    cdef int i, card
    waits.counted = bound.counted & as_dealt
    for i in range(rules.columns):
        run = run_of(position.columns[i])
        doomed = run & bound.piles[base_of(position.columns[i])].dooms
        run &= ~doomed & ~(carried & -<Cards>(doomed != 0))
        runs[i] = cards = run
        on_top |= run
        waits.counted |= head_card(run) | run & ~carried
        while cards:
            waits.above[lsb_index(cards)], waits.top_run[lsb_index(cards)] = run ^ cards, run
            cards &= cards - 1
    waits.moved, cards = on_top & ~as_dealt, as_dealt & ~on_top
    while cards:
        card = lsb_index(cards)
        waits.above[card], waits.top_run[card] = bound.above[card] & as_dealt | runs[bound.column_of[card]], 0
        cards &= cards - 1
    waits.above[<int>DECK_SIZE] = 0


cdef inline bint within_full_bound(
    Rules rules, LowerBound* bound, const Position* position, int most
) noexcept nogil:
    """Whether the bound allows a win within `most` detours."""
    cdef BoundTerms terms = bound_terms(rules, bound, position)
    cdef Waits waits
    most -= terms.doomed
    if cycle_bound(bound, terms.suspects, most) > most:
        return False
    init_waits(rules, bound, position, terms.suspects, &waits)
    return clears(bound, &waits, terms.suspects | waits.moved, 0, 0, most)
