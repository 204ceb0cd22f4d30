# A cache of what full_bound.pxd has learnt about the stages of its games.
#
# A stage is the cards that are left, each with a code for where it lies. Its key has a set of cards, a
# plane, for each binary digit of the codes. Whole keys are compared, and a new stage replaces an old one.

from libc.stdint cimport uint64_t
from platform.assertions cimport check
from game.cards cimport DECK, DECK_SIZE, Cards


cdef enum:
    PLANES = 4
    COUNT_SHIFT = 56
    # The words whose top bytes hold the counts of detours.
    NEEDED = 0
    ENOUGH = 1

# All zeros is the stage with no cards, which is never looked up.
cdef struct Stage:
    uint64_t words[PLANES]


cdef inline Stage* stage_slot(Stage* stages, int bits, const Cards* planes, Cards cards) noexcept nogil:
    cdef uint64_t code = (
        (planes[0] & cards) * 0x9E3779B97F4A7C15ULL
        + (planes[1] & cards) * 0xBF58476D1CE4E5B9ULL
        + (planes[2] & cards) * 0x94D049BB133111EBULL
        + (planes[3] & cards) * 0xD6E8FEB86659FD93ULL
    )
    return stages + (code >> (64 - bits))


cdef inline bint is_about(const Stage* stage, const Cards* planes, Cards cards) noexcept nogil:
    cdef uint64_t differences = 0
    cdef int digit
    for digit in range(PLANES):
        differences |= stage.words[digit] ^ (planes[digit] & cards)
    return (differences & DECK) == 0


cdef inline int needed_by(const Stage* stage) noexcept nogil:
    """Fewer detours than this cannot clear the stage."""
    return stage.words[<int>NEEDED] >> COUNT_SHIFT


cdef inline int enough_for(const Stage* stage) noexcept nogil:
    """This many detours can clear the stage."""
    return stage.words[<int>ENOUGH] >> COUNT_SHIFT


cdef inline void set_count(Stage* stage, int word, uint64_t count) noexcept nogil:
    stage.words[word] = (stage.words[word] & DECK) | (count << COUNT_SHIFT)


cdef inline void note_answer(
    Stage* stage, const Cards* planes, Cards cards, int detours, bint cleared
) noexcept nogil:
    """Record whether so many detours cleared a stage."""
    cdef int digit
    check(0 <= detours < DECK_SIZE)
    if not is_about(stage, planes, cards):
        for digit in range(PLANES):
            stage.words[digit] = planes[digit] & cards
        set_count(stage, ENOUGH, DECK_SIZE)
    if cleared:
        set_count(stage, ENOUGH, detours)
    else:
        set_count(stage, NEEDED, detours + 1)
