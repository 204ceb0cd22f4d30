# Which cards may go home without losing a game that could be won, and sending them there.

from platform.bits cimport lsb
from game.cards cimport CLUBS, DECK, Cards, black_of, red_of
from game.position cimport BaseTable, Position, column_holding, exposed_cards, exposed_of, next_home, peeled
from game.rules cimport Rules


cdef inline Cards ranks_above(Cards cards, int ranks) noexcept nogil:
    """The cards that many ranks higher, and every card too low to have such a partner."""
    return ~(~cards << (4 * ranks))


cdef inline Cards black_ranks_home(Cards home) noexcept nogil:
    return home & (home >> 3) & CLUBS


cdef inline Cards red_ranks_home(Cards home) noexcept nogil:
    return (home >> 1) & (home >> 2) & CLUBS


cdef inline Cards rivals_home(Cards home) noexcept nogil:
    """The cards whose rank is home in both suits of the other colour."""
    return red_of(black_ranks_home(home)) | black_of(red_ranks_home(home))


cdef inline Cards safe_cards(Rules rules, Cards home) noexcept nogil:
    """The cards that may go home for good, once they are exposed.

    A card in play is of use only as a place for its children. By suit, its one child is home already. By
    colour, take a card of rank r. If the other colour has reached r - 1, no child is left. If it has
    reached r - 2, a child can go home whenever it would have moved onto the card, provided that the same
    holds for what would have moved onto that child: so the card's own colour must have reached r - 3.
    Either way a winning line still wins with those cards sent home, and has no more moves than before,
    since taking cards off the table never lessens what may move. Cells and empty columns play no part.
    """
    if rules.by_suit:
        return next_home(home)
    cdef Cards rivals = rivals_home(home)
    cdef Cards own = black_of(black_ranks_home(home)) | red_of(red_ranks_home(home))
    return next_home(home) & (ranks_above(rivals, 1) | (ranks_above(rivals, 2) & ranks_above(own, 3)))


cdef inline Cards greedy_home_cards(Rules rules, Cards home, int home_margin) noexcept nogil:
    """The next cards that are at most so many ranks ahead of the other colour. They can lose a game."""
    return next_home(home) & (DECK if rules.by_suit else ranks_above(rivals_home(home), home_margin))


cdef inline void send_safe_home(Rules rules, const BaseTable* bases, Position* position) noexcept nogil:
    cdef Cards safe = safe_cards(rules, position.home), card
    cdef Cards at_hand = exposed_cards(rules, position) | position.cells
    cdef int column
    while safe & at_hand:
        card = lsb(safe & at_hand)
        position.home |= card
        if card & position.cells:
            position.cells ^= card
        else:
            column = column_holding(rules, position, card)
            position.columns[column] = peeled(bases, position.columns[column])
            at_hand |= exposed_of(position.columns[column])
        safe = safe_cards(rules, position.home)
