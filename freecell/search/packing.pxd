# A position whose safe cards are home, in 128 bits, exactly, whatever the order of columns and cells.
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
# the second. That cannot mislead, since an ace is either home or buried.

from libc.stdint cimport uint64_t
from platform.assertions cimport check
from platform.bits cimport lsb, popcount
from game.cards cimport CLUBS, DECK, DECK_SIZE, Cards
from game.position cimport BaseTable, Column, Position, base_of, head_card, run_of, run_on
from game.rules cimport MAX_COLUMNS, Rules


cdef enum:
    FLAG_BITS = 64 - DECK_SIZE

cdef struct Packed:
    uint64_t low
    uint64_t high

# What `unpack` needs to know of the start.
cdef struct DealtColumns:
    Cards cards[MAX_COLUMNS]                  # The buried cards of each column, and the head on them.
    Column heads[MAX_COLUMNS][DECK_SIZE + 1]  # By how many of those are left: the last, on its base. Or 0.


cdef inline bint same_position(Packed a, Packed b) noexcept nogil:
    return a.low == b.low and a.high == b.high


cdef inline void init_dealt_columns(
    Rules rules, DealtColumns* dealt, const BaseTable* bases, const Position* start
) noexcept nogil:
    cdef Column column
    cdef Cards left
    cdef int i
    for i in range(rules.columns):
        column, left = start.columns[i], head_card(start.columns[i])
        while base_of(column):
            column = bases.uncovered[base_of(column)]
            left |= run_of(column)
        column = start.columns[i]
        dealt.cards[i], dealt.heads[i][0] = left if base_of(column) else 0, 0
        while base_of(column):
            left &= ~run_of(column) | head_card(column)
            dealt.heads[i][popcount(left)] = run_on(head_card(column), base_of(column))
            left ^= head_card(column)
            column = bases.uncovered[base_of(column)]


cdef inline Packed pack(Rules rules, const Position* position) noexcept nogil:
    cdef Cards run, on_first = 0, on_second = 0, grounded = 0, cells = position.cells, home = position.home
    cdef uint64_t flags = 0
    cdef int i
    for i in range(rules.columns):
        run = run_of(position.columns[i])
        grounded |= run if run == position.columns[i] else 0
        # A card's parent is this many bits above it. A spade may have its grandparent 5 above.
        if rules.by_suit:
            on_first |= run & (run >> 4)
        else:
            on_first |= run & ((run >> 3) | (run >> 5))
            on_second |= run & ((run >> 2) | (run >> 6))
    on_first &= ~on_second
    cdef Cards loose = cells | (grounded & ~(on_first | on_second))
    for _ in range(rules.cells):
        flags |= <uint64_t>(cells != 0) << popcount(loose & (lsb(cells) - 1))
        cells &= cells - 1
    return Packed(
        on_first | loose | home | (flags << DECK_SIZE),
        on_second | loose | (home >> 4) | ((flags >> FLAG_BITS) << DECK_SIZE),
    )


cdef inline void grow_runs(Rules rules, Column* columns, Cards on_first, Cards on_second) noexcept nogil:
    """Lay its run on the head in each column. They all grow together, which suits vector code."""
    # The cards whose parents are so many bits above them, which their suits decide.
    cdef Cards by_5 = on_first & (CLUBS * 0b0101), by_3 = on_first & (CLUBS * 0b1010)
    cdef Cards by_6 = on_second & (CLUBS * 0b0011), by_2 = on_second & (CLUBS * 0b1100)
    cdef Cards run, laid, before, left = on_first | on_second
    cdef int i
    while left:
        before = left
        for i in range(rules.columns):
            run = run_of(columns[i])
            if rules.by_suit:
                laid = (run >> 4) & on_first
            else:
                laid = ((run >> 2) & by_2) | ((run >> 3) & by_3) | ((run >> 5) & by_5) | ((run >> 6) & by_6)
            columns[i] |= laid
            left &= ~laid
        check(left != before)


cdef inline void unpack(
    Rules rules, const DealtColumns* dealt, Packed packed, Position* position
) noexcept nogil:
    """Columns that still have a buried card come back in their own places; the others fill the gaps."""
    cdef Cards low = packed.low & DECK, high = packed.high & DECK, home = 0, top, cells = 0, card
    cdef uint64_t flags = (packed.low >> DECK_SIZE) | ((packed.high >> DECK_SIZE) << FLAG_BITS)
    cdef int i
    for i in range(4):
        top = lsb(~high & (CLUBS << i))
        home |= (CLUBS << i) & (2 * top - 1) if (low >> i) & 1 else 0
    cdef Cards as_dealt = ~(low | high), loose = low & high & ~home, grounded = loose
    cdef Cards on_first = low & ~high & ~home, on_second = high & ~low
    while flags:
        card = lsb(loose)
        cells |= card if flags & 1 else 0
        loose ^= card
        flags >>= 1
    position.home, position.cells, grounded = home, cells, grounded ^ cells
    cdef Column column
    for i in range(rules.columns):
        column = dealt.heads[i][popcount(dealt.cards[i] & as_dealt)]
        card = 0 if column else lsb(grounded)
        grounded ^= card
        position.columns[i] = column | card
    check(not grounded)
    grow_runs(rules, position.columns, on_first, on_second)
