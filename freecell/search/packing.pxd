# A normalized position in 128 bits, exactly, and whatever the order of its columns and cells.
#
# Each card has two bits, one in each word, that say what it lies on:
#
#   low  high
#    0    0    what it was dealt on: it is buried, or heads a run on a buried card
#    1    0    its first parent, in a top run: that of its own suit, or of suit ^ 1
#    0    1    its second parent, in a top run: that of suit ^ 2
#    1    1    nothing: it is in a cell, or heads a run that stands on the table
#
# The 12 spare bits of each word say which cards of the last kind are in cells, in order; there are at most
# 18. Cards at home are written as the last kind too, but for the top one of each suit, which is written as
# the second. That cannot mislead, since in a normalized position an ace is either home or buried.

from libc.stdint cimport uint64_t
from platform.bits cimport lsb, popcount
from game.cards cimport CLUBS, DECK, Cards, card_bit
from game.position cimport Column, Position, run_of, run_on
from game.rules cimport Rules, children
from search.deal_tables cimport DealTables


cdef struct Packed:
    uint64_t low
    uint64_t high


cdef inline bint same_position(Packed a, Packed b) noexcept nogil:
    return a.low == b.low and a.high == b.high


cdef inline Packed pack(Rules rules, const Position* position) noexcept nogil:
    cdef Cards run, on_first = 0, on_second = 0, grounded = 0, cells = position.cells, home = position.home
    cdef uint64_t flags = 0
    cdef int i
    for i in range(rules.columns):
        run = run_of(position.columns[i])
        grounded |= run if run == position.columns[i] else 0
        # A card's parent is this many bits above it. A spade may have its grandparent 5 above.
        if rules.by_suit:
            on_first |= run & run >> 4
        else:
            on_first |= run & (run >> 3 | run >> 5)
            on_second |= run & (run >> 2 | run >> 6)
    on_first &= ~on_second
    cdef Cards loose = cells | grounded & ~(on_first | on_second)
    for _ in range(rules.cells):
        flags |= <uint64_t>(cells != 0) << popcount(loose & (lsb(cells) - 1))
        cells &= cells - 1
    return Packed(
        on_first | loose | home | flags << 52,
        on_second | loose | home >> 4 | flags >> 12 << 52,
    )


cdef inline Cards grown(Rules rules, Cards head, Cards on_first, Cards on_second) noexcept nogil:
    """The run that starts at `head`."""
    cdef Cards run = 0
    while head:
        run |= head
        if rules.by_suit:
            head = head >> 4 & on_first
        else:
            head = children(rules, head) & (
                (head >> 3 | head >> 5) & on_first | (head >> 2 | head >> 6) & on_second
            )
    return run


cdef inline void unpack(
    Rules rules, const DealTables* tables, Packed packed, Position* position
) noexcept nogil:
    """Columns that still have a buried card come back in their own places; the others fill the gaps."""
    cdef Cards low = packed.low & DECK, high = packed.high & DECK, home = 0, top, grounded = 0, card
    cdef uint64_t flags = packed.low >> 52 | packed.high >> 52 << 12
    cdef int i, height
    for i in range(4):
        top = lsb(~high & CLUBS << i)
        home |= CLUBS << i & (2 * top - 1) if low >> i & 1 else 0
    cdef Cards as_dealt = ~(low | high), loose = low & high & ~home
    cdef Cards on_first = low & ~high & ~home, on_second = high & ~low
    position.home, position.cells = home, 0
    while loose:
        card = lsb(loose)
        position.cells |= card if flags & 1 else 0
        grounded |= 0 if flags & 1 else card
        loose ^= card
        flags >>= 1
    cdef Column column
    for i in range(rules.columns):
        height = popcount(tables.dealt_cards[i] & as_dealt)
        if height:
            column = run_on(card_bit(tables.dealt[i][height - 1]), tables.dealt[i][height - 2] + 1)
        else:
            column = lsb(grounded)
            grounded ^= column
        position.columns[i] = column | grown(rules, run_of(column), on_first, on_second)
