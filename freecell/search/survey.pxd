# A position of a greedy search, with the sets of cards that its moves and their features are made from.

from libc.stdint cimport uint8_t
from platform.assertions cimport check
from platform.bits cimport popcount
from platform.inlining cimport flat_void
from platform.vectors cimport transpose_planes
from game.cards cimport DECK, Cards
from game.position cimport Position, exposed_cards, free_cells, next_home, run_of
from game.rules cimport MAX_COLUMNS, Rules, children, parents
from search.bold_moves cimport sendable_cards
from search.burials cimport LIKELY_PARKS, Burials, layers_from_top
from search.position_index cimport PositionIndex, top_heads


cdef struct Survey:
    Position position
    PositionIndex index
    Cards columns[MAX_COLUMNS]    # All the cards of each column.
    Cards near[LIKELY_PARKS + 1]  # The buried runs with at most so many cards on them.
    Cards heads                   # Of the top runs.
    Cards at_hand                 # Those, and the runs under at most two cards.
    Cards waiting                 # The cards that are next to go home.
    Cards sendable                # Those of them that would go at once.
    Cards soon                    # The next three cards of each suit.
    Cards wanted                  # The cards that have a parent exposed.
    size_t free
    size_t empty
    size_t reach                  # The most cards that a move may park.
    uint8_t traits[64]            # See `find_traits`.


cdef inline Cards with_next_rank(Cards cards) noexcept nogil:
    return cards | (cards << 4)


cdef inline flat_void survey_columns(Rules rules, const Burials* burials, Survey* s) noexcept nogil:
    cdef Cards[LIKELY_PARKS] found = [0, 0, 0, 0]
    cdef Cards cards, buried = s.index.buried
    cdef const Cards* layers
    cdef int i, depth
    for i in range(rules.columns):
        cards = (burials.piles[i] & buried) | run_of(s.position.columns[i])
        s.columns[i], layers = cards, layers_from_top(burials, i, popcount(cards))
        for depth in range(LIKELY_PARKS):
            found[depth] |= layers[depth + 1]
    s.near[0] = 0
    for depth in range(LIKELY_PARKS):
        s.near[depth + 1] = found[depth] & buried


cdef inline flat_void find_traits(Rules rules, Survey* s) noexcept nogil:
    """Give each card six bits. Three say how soon it can go home, and three what it could be built with."""
    cdef Cards first = s.waiting, second = first << 4, third = first << 8, fourth = first << 12
    cdef Cards after_a_near_card = with_next_rank((first & s.near[3]) << 4)
    cdef Cards[6] planes
    planes[0] = first | second
    planes[1] = first | third
    planes[2] = (s.sendable | after_a_near_card | fourth) & DECK
    planes[3] = s.wanted
    planes[4] = parents(rules, s.heads)
    planes[5] = parents(rules, s.position.cells)
    transpose_planes(planes, 6, s.traits)


cdef inline flat_void complete_survey(
    Rules rules, const Burials* burials, int home_margin, Survey* s
) noexcept nogil:
    """Fill in what follows from the position and its index."""
    check(s.index.exposed == exposed_cards(rules, &s.position))
    check(popcount(s.position.cells) <= rules.cells)
    survey_columns(rules, burials, s)
    s.heads = top_heads(&s.position, &s.index)
    s.at_hand = s.heads | s.near[2]
    s.waiting = next_home(s.position.home)
    s.sendable = sendable_cards(rules, s.position.home, home_margin)
    s.soon = with_next_rank(with_next_rank(s.waiting))
    s.wanted = children(rules, s.index.exposed)
    s.free, s.empty = free_cells(rules, &s.position), rules.columns - popcount(s.index.exposed)
    s.reach = min(s.free, <size_t>LIKELY_PARKS)
    find_traits(rules, s)
