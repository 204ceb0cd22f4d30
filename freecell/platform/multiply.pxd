# The high half of a 128-bit product.

from libc.stdint cimport uint64_t


cdef extern from * nogil:
    """
    #include <stdint.h>
    #ifdef __SIZEOF_INT128__
    #define fc_multiply_high(a, b) ((uint64_t)((unsigned __int128)(a) * (b) >> 64))
    #elif defined(_M_X64) || defined(_M_ARM64)
    #include <intrin.h>
    #define fc_multiply_high(a, b) __umulh(a, b)
    #else
    static inline uint64_t fc_multiply_high(uint64_t a, uint64_t b) {
        uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
        uint64_t middle = a1 * b0 + (a0 * b0 >> 32);
        return a1 * b1 + (middle >> 32) + ((a0 * b1 + (uint32_t)middle) >> 32);
    }
    #endif
    """
    uint64_t multiply_high "fc_multiply_high"(uint64_t a, uint64_t b)
