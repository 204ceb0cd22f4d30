# Bit counts and scans, each with a portable fallback.

from libc.stdint cimport uint64_t


cdef extern from *:
    """
    #include <stdint.h>

    #if defined(__GNUC__)
    #define fc_popcount(x) __builtin_popcountll(x)
    #define fc_lsb_index(x) __builtin_ctzll(x)
    #define fc_msb_index(x) (63 ^ __builtin_clzll(x))
    #else
    static int fc_popcount(uint64_t x) { int n = 0; for (; x; x &= x - 1) n++; return n; }
    static int fc_lsb_index(uint64_t x) { return fc_popcount(~x & (x - 1)); }
    static int fc_msb_index(uint64_t x) { int n = 0; while (x >>= 1) n++; return n; }
    #endif
    """
    int popcount "fc_popcount"(uint64_t bits) noexcept nogil
    int lsb_index "fc_lsb_index"(uint64_t bits) noexcept nogil  # Of the lowest set bit; bits != 0.
    int msb_index "fc_msb_index"(uint64_t bits) noexcept nogil  # Of the highest set bit; bits != 0.


cdef inline uint64_t lsb(uint64_t bits) noexcept nogil:
    """The lowest set bit alone, or 0."""
    return bits & (~bits + 1)
