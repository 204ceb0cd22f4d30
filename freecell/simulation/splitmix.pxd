# Seeded random numbers: Steele, Lea and Flood's SplitMix64. A stream is one word of state.

from libc.stdint cimport uint64_t


cdef inline uint64_t next_random(uint64_t* stream) noexcept nogil:
    stream[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t word = stream[0]
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline uint64_t substream(uint64_t seed, uint64_t index) noexcept nogil:
    """A stream unrelated to those of other seeds and other indices."""
    index += next_random(&seed)
    return next_random(&index)


cdef inline int random_below(uint64_t* stream, int count) noexcept nogil:
    return ((next_random(stream) >> 32) * count) >> 32


cdef inline double random_fraction(uint64_t* stream) noexcept nogil:
    return (next_random(stream) >> 11) / 9007199254740992.0
