# A list and a set of 64-bit words, which grow as needed. Each starts as all zeros. A function that returns a
# flag returns False if the system has no memory for it, and then leaves the container as it was.

from libc.stdint cimport uint64_t
from libc.stdlib cimport realloc
from libc.string cimport memcpy, memset
from game.hashing cimport mix64


cdef enum:
    FEWEST_SLOTS = 16

cdef struct WordList:
    uint64_t* items
    Py_ssize_t count
    Py_ssize_t capacity

# Open addressing with linear probing, at most half full. A free slot holds 0, so the word 0 is kept as 1.
cdef struct WordSet:
    WordList slots  # Their count is 0 or a power of two.
    Py_ssize_t count


cdef inline bint reserve_words(WordList* words, Py_ssize_t capacity) noexcept nogil:
    if capacity <= words.capacity:
        return True
    cdef void* items = realloc(words.items, capacity * sizeof(uint64_t))
    if items != NULL:
        words.items, words.capacity = <uint64_t*>items, capacity
    return items != NULL


cdef inline bint append_word(WordList* words, uint64_t word) noexcept nogil:
    if words.count == words.capacity and not reserve_words(words, 2 * words.count + 16):
        return False
    words.items[words.count] = word
    words.count += 1
    return True


cdef inline bint copy_words(WordList* words, const WordList* source) noexcept nogil:
    if not reserve_words(words, source.count):
        return False
    if source.count:
        memcpy(words.items, source.items, source.count * sizeof(uint64_t))
    words.count = source.count
    return True


cdef inline Py_ssize_t last_index(const WordList* words, uint64_t word, Py_ssize_t after) noexcept nogil:
    """Where the word last comes, or `after` if that is no later."""
    cdef Py_ssize_t index = words.count - 1
    while index > after and words.items[index] != word:
        index -= 1
    return max(index, after)


cdef inline uint64_t* find_slot(const WordList* slots, uint64_t word) noexcept nogil:
    """The slot that holds the word, or the free one that would."""
    cdef uint64_t index = mix64(word) & (slots.count - 1)
    while slots.items[index] and slots.items[index] != word:
        index = (index + 1) & (slots.count - 1)
    return &slots.items[index]


cdef inline bint has_word(const WordSet* words, uint64_t word) noexcept nogil:
    return words.count and find_slot(&words.slots, word or 1)[0] != 0


cdef inline bint add_word(WordSet* words, uint64_t word) noexcept nogil:
    if 2 * words.count == words.slots.count and not grow_set(words):
        return False
    cdef uint64_t* slot = find_slot(&words.slots, word or 1)
    words.count += slot[0] == 0
    slot[0] = word or 1
    return True


cdef inline bint grow_set(WordSet* words) noexcept nogil:
    """Double the slots. The old ones wait behind the new, so a set that was cleared allocates nothing."""
    cdef WordList* slots = &words.slots
    cdef Py_ssize_t i, old_count = slots.count, count = max(2 * old_count, <Py_ssize_t>FEWEST_SLOTS)
    if not reserve_words(slots, count + old_count):
        return False
    cdef uint64_t* old = slots.items + count
    memcpy(old, slots.items, old_count * sizeof(uint64_t))
    memset(slots.items, 0, count * sizeof(uint64_t))
    slots.count = count
    for i in range(old_count):
        if old[i]:
            find_slot(slots, old[i])[0] = old[i]
    return True


cdef inline void clear_set(WordSet* words) noexcept nogil:
    words.count = words.slots.count = 0


cdef inline bint copy_set(WordSet* words, const WordSet* source) noexcept nogil:
    if not copy_words(&words.slots, &source.slots):
        return False
    words.count = source.count
    return True
