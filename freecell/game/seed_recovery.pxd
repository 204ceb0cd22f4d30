# Seed recovery: from the cards as dealt back to the number of the deal.
#
# The cards, in the order dealt, give each draw modulo the number of cards left. Where that number is even,
# they give the draw's lowest bits, up to four, which come from bits 16 to 19 of the generator's state. The
# low 20 bits of a state depend only on those of the seed. So we sieve those 2**20 values first, and try the
# other 12 bits only for what is left: the cards hold some 45 such bits, so that is one value at most.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from game.cards cimport DECK_SIZE
from game.dealing cimport distribute, draw, next_state
from game.rules cimport Rules
from game.setup cimport Setup


cdef enum:
    SIEVED_BITS = 20


cdef inline int order_dealt(Rules rules, const Setup* setup, uint8_t* dealt) noexcept nogil:
    """Write the cards of the columns in the order dealt, and return their number.

    Return 0 unless each column is as high as a deal makes it. The few cards that go to cells or spares are
    simply those left over, and their order makes no difference to the game.
    """
    cdef uint8_t[DECK_SIZE] turns
    cdef Setup turn_of
    cdef int column, i, count = 0
    for i in range(DECK_SIZE):
        turns[i] = i
    distribute(rules, turns, &turn_of)
    for i in range(4):
        if setup.home[i]:
            return 0
    for column in range(rules.columns):
        if setup.heights[column] != turn_of.heights[column]:
            return 0
        for i in range(setup.heights[column]):
            dealt[turn_of.columns[column][i]] = setup.columns[column][i]
        count += setup.heights[column]
    return count


cdef inline void recover_picks(const uint8_t* dealt, int count, uint8_t* picks) noexcept nogil:
    """Where in the shrinking deck each card was when `shuffle` took it."""
    cdef uint8_t[DECK_SIZE] deck, place
    cdef int i, last
    for i in range(DECK_SIZE):
        deck[i] = place[i] = i
    for i in range(count):
        picks[i], last = place[dealt[i]], deck[DECK_SIZE - 1 - i]
        deck[picks[i]], place[last] = last, picks[i]


cdef inline bint low_bits_agree(uint64_t number, const uint8_t* picks, int count) noexcept nogil:
    cdef uint32_t state = <uint32_t>number, left
    cdef int i
    for i in range(count):
        state, left = next_state(state), DECK_SIZE - i
        if (draw(number, state) ^ picks[i]) & (left - 1) & ~left & 15:
            return False
    return True


cdef inline bint picks_agree(uint64_t number, const uint8_t* picks, int count) noexcept nogil:
    cdef uint32_t state = <uint32_t>number
    cdef int i
    for i in range(count):
        state = next_state(state)
        if draw(number, state) % <uint32_t>(DECK_SIZE - i) != picks[i]:
            return False
    return True


cdef inline uint64_t number_of_deal(const uint8_t* dealt, int count) noexcept nogil:
    """The number of a deal that begins with these cards, or 0."""
    cdef uint8_t[DECK_SIZE] picks
    cdef uint64_t half, low, number
    recover_picks(dealt, count, picks)
    # In the lower half of the numbers, both ranges draw the same low bits.
    for half in range(2):
        for low in range(1 << SIEVED_BITS):
            number = (half << 32) | low
            if low_bits_agree(number, picks, count):
                while (number >> 32) == half:
                    if number and picks_agree(number, picks, count):
                        return number
                    number += 1 << SIEVED_BITS
    return 0
