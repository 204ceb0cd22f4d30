# Raw memory for large tables.

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define fc_prefetch(p) __builtin_prefetch(p)
    #elif defined(_M_X64)
    #include <xmmintrin.h>
    #define fc_prefetch(p) _mm_prefetch((const char *) (p), _MM_HINT_T0)
    #else
    #define fc_prefetch(p) ((void) (p))
    #endif
    """
    void prefetch "fc_prefetch"(const void* address) noexcept nogil

cdef extern from "platform/system.h":
    # Like realloc: NULL on failure, with the old memory intact. Size 0 frees. It never holds two copies, and
    # what it frees goes straight back to the system.
    void* remap "fc_remap"(void* data, size_t old_size, size_t size) noexcept nogil
