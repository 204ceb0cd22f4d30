# A deck of ace to K is played as the top K ranks of a whole one, with the lower ranks home. So no search
# knows of it, and where only a king enters an empty column, the top rank does. Cards are mapped at the edges.

from libc.stdint cimport uint8_t
from game.cards cimport DECK_SIZE, KING, NO_CARD
from game.rules cimport MAX_CELLS, MAX_SPARES, Rules
from game.setup cimport Setup


cdef inline int rank_count(Rules rules) noexcept nogil:
    return KING + 1 - rules.missing_ranks


cdef inline int inner_card(Rules rules, int card) noexcept nogil:
    """The core's card for a player's; NO_CARD for none, or for one that the deck lacks."""
    card += 4 * rules.missing_ranks
    return card if card < DECK_SIZE else NO_CARD


cdef inline int outer_card(Rules rules, int card) noexcept nogil:
    """The player's card for one of the core's that is in play, or for NO_CARD."""
    return card if card == NO_CARD else card - 4 * rules.missing_ranks


cdef inline void to_inner_cards(Rules rules, Setup* setup) noexcept nogil:
    """Map a setup of the player's cards. Those that the deck lacks are taken out."""
    cdef uint8_t* cards
    cdef int i, height, kept
    if not rules.missing_ranks:
        return
    for i in range(rules.columns):
        cards, kept = setup.columns[i], 0
        for height in range(setup.heights[i]):
            cards[kept] = inner_card(rules, cards[height])
            kept += cards[kept] != NO_CARD
        setup.heights[i] = kept
    for i in range(MAX_CELLS):
        setup.cells[i] = inner_card(rules, setup.cells[i])
    for i in range(MAX_SPARES):
        setup.spares[i] = inner_card(rules, setup.spares[i])
    for i in range(4):
        setup.home[i] += rules.missing_ranks
