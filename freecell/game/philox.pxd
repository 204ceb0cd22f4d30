# Philox4x64-10, the counter-based generator of Salmon, Moraes, Dror and Shaw, "Parallel Random Numbers:
# As Easy as 1, 2, 3" (2011). NumPy's Philox gives the same words.

from libc.stdint cimport uint64_t
from platform.multiply cimport multiply_high


cdef inline void philox(uint64_t key, uint64_t counter, uint64_t* words) noexcept nogil:
    """Write the four words of one block. The higher words of the key and of the counter are zero."""
    cdef uint64_t a = counter, b = 0, c = 0, d = 0, high_key = 0
    cdef uint64_t first = 0xD2E7470EE14C6C93ULL, second = 0xCA5A826395121157ULL
    for _ in range(10):
        a, b, c, d = (
            multiply_high(second, c) ^ b ^ key, second * c, multiply_high(first, a) ^ d ^ high_key, first * a
        )
        key += 0x9E3779B97F4A7C15ULL
        high_key += 0xBB67AE8584CAA73BULL
    words[0], words[1], words[2], words[3] = a, b, c, d
