/* All that the core asks of the operating system: a clock, and pages of memory. */

#ifndef FREECELL_SYSTEM_H
#define FREECELL_SYSTEM_H

#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#undef near /* Fields may have these names. */
#undef far

static double fc_now(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double) ticks.QuadPart / (double) rate.QuadPart;
}

static inline void *fc_map(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}
static inline void fc_discard(void *part, size_t size) { VirtualFree(part, size, MEM_DECOMMIT); }
static inline void fc_unmap(void *data, size_t discarded, size_t size) { VirtualFree(data, 0, MEM_RELEASE); }

#else

#include <time.h>

static double fc_now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + 1e-9 * t.tv_nsec;
}

#if !defined(__wasm__)

#include <sys/mman.h>

static inline void *fc_map(size_t size) {
    void *data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return data == MAP_FAILED ? NULL : data;
}
static inline void fc_discard(void *part, size_t size) { munmap(part, size); }
/* Another thread may have been given the addresses that were discarded. */
static inline void fc_unmap(void *data, size_t discarded, size_t size) {
    munmap((char *) data + discarded, size - discarded);
}

#endif

#endif

/* The sanitizers watch only malloc, and WebAssembly has no pages to map. */
#if defined(FREECELL_SANITIZE) || defined(__wasm__)

static void *fc_remap(void *data, size_t old_size, size_t size) {
    if (size) return realloc(data, size);
    free(data);
    return NULL;
}

#elif defined(__linux__) && !defined(FREECELL_NO_MREMAP)

static void *fc_remap(void *data, size_t old_size, size_t size) {
    if (!size) {
        if (data) munmap(data, old_size);
        return NULL;
    }
    data = data ? mremap(data, old_size, size, MREMAP_MAYMOVE) : fc_map(size);
    if (!data || data == MAP_FAILED) return NULL;
    if (size >= 4 << 20) madvise(data, size, MADV_HUGEPAGE);
    return data;
}

#else

/* The memory cap has no room for two copies of a table. So each piece goes back once it has been copied. */
static void *fc_remap(void *data, size_t old_size, size_t size) {
    const size_t piece = 1 << 20, kept = old_size < size ? old_size : size;
    char *old = (char *) data, *moved = size ? (char *) fc_map(size) : NULL;
    size_t done = 0;
    if (!old || (size && !moved)) return moved;
    for (; kept - done > piece; done += piece) {
        memcpy(moved + done, old + done, piece);
        fc_discard(old + done, piece);
    }
    if (kept) memcpy(moved + done, old + done, kept - done);
    fc_unmap(old, done, old_size);
    return moved;
}

#endif

#endif
