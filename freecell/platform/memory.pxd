# Raw memory for large tables.

cdef extern from *:
    """
    #include <stdlib.h>

    #if defined(__GNUC__)
    #define fc_prefetch(p) __builtin_prefetch(p)
    #else
    #define fc_prefetch(p) ((void) (p))
    #endif

    /* Mapped pages grow without a copy and go straight back to the system. Sanitizers need malloc. */
    #if defined(__linux__) && !defined(FREECELL_SANITIZE)
    #include <sys/mman.h>
    static void *fc_remap(void *p, size_t old_size, size_t size) {
        if (!size) { if (p) munmap(p, old_size); return NULL; }
        p = p ? mremap(p, old_size, size, MREMAP_MAYMOVE)
              : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (p == MAP_FAILED) return NULL;
        if (size >= 4 << 20) madvise(p, size, MADV_HUGEPAGE);
        return p;
    }
    #else
    static void *fc_remap(void *p, size_t old_size, size_t size) {
        if (!size) { free(p); return NULL; }
        return realloc(p, size);
    }
    #endif
    """
    void prefetch "fc_prefetch"(const void* address) noexcept nogil
    # Like realloc: NULL on failure, with the old memory intact. Size 0 frees.
    void* remap "fc_remap"(void* data, size_t old_size, size_t size) noexcept nogil
