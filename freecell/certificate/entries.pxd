# The checker's own account of the game: the entries of a certificate, and the moves from one. It is written
# apart from the searches on purpose, card by card from docs/certificates.md, and shares no code with them.
#
# A card is 4 * rank + suit, and a set of cards is a bit for each.

from libc.stdint cimport uint8_t, uint64_t
from platform.bits cimport lsb_index, popcount


ctypedef uint64_t CardSet

cdef extern from *:
    const CardSet ALL_CARDS "UINT64_C(0xFFFFFFFFFFFFF)"
    const CardSet ONE_SUIT "UINT64_C(0x1111111111111)"

# The rules, and the columns as they start.
cdef struct Layout:
    int column_count
    int cell_count
    bint by_suit
    bint kings_only
    bint unlimited_runs
    uint8_t heights[10]
    uint8_t columns[10][52]
    # For each card, as sets that are empty where there is no such card:
    CardSet under[52]
    CardSet twin[52]
    CardSet first_parent[52]
    CardSet second_parent[52]
    CardSet first_of[52]   # The cards whose first parent it is.
    CardSet second_of[52]

# The positions of an entry. A card in none of the first five sets stands on the table.
cdef struct Positions:
    CardSet dealt
    CardSet home
    CardSet first   # May lie on its first parent.
    CardSet second
    CardSet cells
    CardSet tops    # The topmost dealt cards.
    CardSet safe    # The cards that `home` makes safe.


cdef inline CardSet just(int card) noexcept nogil:
    return <CardSet>1 << card


cdef inline bint is_black_card(int card) noexcept nogil:
    return card % 4 == 0 or card % 4 == 3


cdef inline void relate_cards(Layout* layout) noexcept nogil:
    """Fill in the sets of a layout that is otherwise complete, and has them empty."""
    cdef int card, parent, column, height
    for card in range(52):
        layout.twin[card] = 0 if layout.by_suit else just(card ^ 3)
        for parent in range(card // 4 * 4 + 4, min(card // 4 * 4 + 8, 52)):
            if not (parent == card + 4 if layout.by_suit else is_black_card(parent) != is_black_card(card)):
                continue
            if layout.first_parent[card]:
                layout.second_parent[card] = just(parent)
                layout.second_of[parent] |= just(card)
            else:
                layout.first_parent[card] = just(parent)
                layout.first_of[parent] |= just(card)
    for column in range(layout.column_count):
        for height in range(1, layout.heights[column]):
            layout.under[layout.columns[column][height]] = just(layout.columns[column][height - 1])


cdef inline void put_home(const Layout* layout, Positions* p, CardSet cards) noexcept nogil:
    cdef int[4] heights
    cdef int suit, rank, rivals
    p.home |= cards
    p.safe = 0
    for suit in range(4):
        heights[suit] = popcount(p.home & (ONE_SUIT << suit))
    for suit in range(4):
        rank, rivals = heights[suit] + 1, min(heights[suit ^ 1], heights[suit ^ 2])
        if layout.by_suit or rivals >= rank - 1 or (rivals >= rank - 2 and heights[suit ^ 3] >= rank - 3):
            p.safe |= just(4 * heights[suit] + suit) & ALL_CARDS


cdef inline CardSet reachable(const Positions* p) noexcept nogil:
    return (ALL_CARDS & ~(p.dealt | p.home | p.cells)) | p.tops


cdef inline void uncover(const Layout* layout, Positions* p, CardSet top) noexcept nogil:
    """A card, if any, has become the topmost dealt one. It stays dealt unless a move could put it there."""
    cdef int card
    while top:
        card = lsb_index(top)
        if layout.under[card] & layout.first_parent[card]:
            p.first |= top
        elif layout.under[card] & layout.second_parent[card]:
            p.second |= top
        elif layout.under[card]:
            p.tops |= top
            return
        p.dealt ^= top
        top = layout.under[card]


cdef inline bint expose(const Layout* layout, Positions* p, int card) noexcept nogil:
    """Keep the positions in which nothing lies on a card. Return False if there are none."""
    cdef CardSet stacked = p.first | p.second
    cdef CardSet children = stacked & (layout.first_of[card] | layout.second_of[card])
    p.first &= ~layout.first_of[card]
    p.second &= ~layout.second_of[card]
    return (p.first | p.second) == stacked and popcount(children) < 2


cdef inline void take(const Layout* layout, Positions* p, int card) noexcept nogil:
    """Take a card from its place, which leaves it on the table until it is put elsewhere."""
    p.first &= ~just(card)
    p.second &= ~just(card)
    p.cells &= ~just(card)
    if p.tops & just(card):
        p.tops ^= just(card)
        p.dealt ^= just(card)
        uncover(layout, p, layout.under[card])


cdef inline bint put_on_parent(const Layout* layout, Positions* p, int card, CardSet reach) noexcept nogil:
    """Put a card that was taken on either parent in `reach` that its twin may leave free, if there is one."""
    cdef CardSet twin = layout.twin[card] & (p.first | p.second)
    cdef bint on_first = (layout.first_parent[card] & reach) != 0 and not twin & ~p.second
    cdef bint on_second = (layout.second_parent[card] & reach) != 0 and not twin & ~p.first
    p.first &= ~twin
    p.second &= ~twin
    if on_first:
        p.first |= just(card)
        p.second |= twin
    if on_second:
        p.second |= just(card)
        p.first |= twin
    return on_first or on_second


cdef inline void autoplay(const Layout* layout, Positions* p) noexcept nogil:
    """Send home each safe card on which nothing may lie, until there is none."""
    cdef CardSet cards = p.safe & (reachable(p) | p.cells)
    cdef int card
    while cards:
        card = lsb_index(cards)
        cards ^= just(card)
        if not (p.first & layout.first_of[card] or p.second & layout.second_of[card]):
            take(layout, p, card)
            put_home(layout, p, just(card))
            cards = p.safe & (reachable(p) | p.cells)


cdef inline int list_moves(const Layout* layout, const Positions* p, Positions* results) noexcept nogil:
    """Write what each move leads to, before autoplay, and return their number: at most four a card."""
    cdef CardSet reach = reachable(p), cards = reach | p.cells, stacked = p.first | p.second
    cdef CardSet on_table = reach & ~(stacked | p.tops), waiting = ((p.home << 4) | 15) & ~p.home
    cdef bint has_cell = popcount(p.cells) < layout.cell_count, is_exposed
    cdef bint has_column = popcount(on_table | p.tops) < layout.column_count
    cdef Positions taken
    cdef int card, count = 0
    while cards:
        card = lsb_index(cards)
        cards ^= just(card)
        taken = p[0]
        is_exposed = expose(layout, &taken, card)
        if is_exposed:
            take(layout, &taken, card)
            if waiting & just(card):
                results[count] = taken
                put_home(layout, &results[count], just(card))
                count += 1
            if has_cell and not p.cells & just(card):
                results[count] = taken
                results[count].cells |= just(card)
                count += 1
        if layout.unlimited_runs:
            taken = p[0]
            take(layout, &taken, card)
        elif not is_exposed:
            continue
        if has_column and not on_table & just(card) and (card >= 48 or not layout.kings_only):
            results[count] = taken
            count += 1
        # A card that only comes back to where it may lie already has not moved.
        if put_on_parent(layout, &taken, card, reach):
            if ((taken.first & ~p.first) | (taken.second & ~p.second)) & just(card):
                results[count] = taken
                count += 1
    return count
