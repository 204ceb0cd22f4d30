# Bit counts and scans, for gcc and clang, for MSVC, and in plain C.

from libc.stdint cimport uint64_t


cdef extern from *:
    """
    #include <stdint.h>

    #if defined(__GNUC__)
    #define fc_popcount(x) __builtin_popcountll(x)
    #define fc_lsb_index(x) __builtin_ctzll(x)
    #define fc_msb_index(x) (63 ^ __builtin_clzll(x))
    #elif defined(_M_X64) && defined(__AVX2__)
    #include <intrin.h>
    #define fc_popcount(x) ((int) __popcnt64(x))
    #define fc_lsb_index(x) ((int) _tzcnt_u64(x))
    #define fc_msb_index(x) (63 ^ (int) _lzcnt_u64(x))
    #else
    static inline int fc_popcount(uint64_t x) {
        x -= x >> 1 & UINT64_C(0x5555555555555555);
        x = (x & UINT64_C(0x3333333333333333)) + (x >> 2 & UINT64_C(0x3333333333333333));
        return (int) (((x + (x >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F)) * UINT64_C(0x0101010101010101) >> 56);
    }
    #if defined(_M_X64) || defined(_M_ARM64)
    #include <intrin.h>
    static inline int fc_lsb_index(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int) i; }
    static inline int fc_msb_index(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int) i; }
    #else
    static inline int fc_lsb_index(uint64_t x) { return fc_popcount(~x & (x - 1)); }
    static inline int fc_msb_index(uint64_t x) { int n = 0; while (x >>= 1) n++; return n; }
    #endif
    #endif
    """
    int popcount "fc_popcount"(uint64_t bits) noexcept nogil
    int lsb_index "fc_lsb_index"(uint64_t bits) noexcept nogil  # Of the lowest set bit; bits != 0.
    int msb_index "fc_msb_index"(uint64_t bits) noexcept nogil  # Of the highest set bit; bits != 0.


cdef inline uint64_t lsb(uint64_t bits) noexcept nogil:
    """The lowest set bit alone, or 0."""
    return bits & (~bits + 1)


cdef inline uint64_t either(bint condition, uint64_t yes, uint64_t no) noexcept nogil:
    """`yes if condition else no` with no branch, for a condition that no processor could predict."""
    return no ^ ((yes ^ no) & -<uint64_t>(condition != 0))


cdef inline uint64_t only_if(bint condition, uint64_t bits) noexcept nogil:
    """The bits if the condition, which is 0 or 1, holds, and otherwise none. There is no branch."""
    return bits & -<uint64_t>condition
