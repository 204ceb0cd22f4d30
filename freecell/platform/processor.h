/* On x86-64 the core is compiled twice, for plain x86-64 and for AVX2 with BMI2. This tells which copy to run,
   and must itself be compiled for plain x86-64. */

#ifndef FREECELL_PROCESSOR_H
#define FREECELL_PROCESSOR_H

#include <stdlib.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
static void cpuid(unsigned leaf, unsigned found[4]) { __cpuidex((int *) found, (int) leaf, 0); }
static unsigned saved_registers(void) { return (unsigned) _xgetbv(0); }
#else
static void cpuid(unsigned leaf, unsigned found[4]) {
    __asm__("cpuid" : "=a"(found[0]), "=b"(found[1]), "=c"(found[2]), "=d"(found[3]) : "a"(leaf), "c"(0));
}
static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

enum { EAX, EBX, ECX, EDX };
enum { SSE3 = 1, SSSE3 = 1 << 9, FMA = 1 << 12, SSE4_1 = 1 << 19, SSE4_2 = 1 << 20, MOVBE = 1 << 22,
       POPCNT = 1 << 23, OSXSAVE = 1 << 27, AVX = 1 << 28, F16C = 1 << 29 }; /* Leaf 1. */
enum { BMI = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8 };                         /* Leaf 7. */
enum { LZCNT = 1 << 5 };                                                     /* Leaf 0x80000001. */
enum { XMM_AND_YMM = 6 };

static int has_all(unsigned leaf, int place, unsigned wanted) {
    unsigned found[4];
    cpuid(leaf & 0x80000000u, found); /* The last leaf of its range. */
    if (found[EAX] < leaf)
        return 0;
    cpuid(leaf, found);
    return (found[place] & wanted) == wanted;
}

/* All of x86-64-v3, any of which MSVC's /arch:AVX2 may use. */
static int supports_avx2(void) {
    return has_all(1, ECX, SSE3 | SSSE3 | FMA | SSE4_1 | SSE4_2 | MOVBE | POPCNT | OSXSAVE | AVX | F16C)
        && (saved_registers() & XMM_AND_YMM) == XMM_AND_YMM
        && has_all(7, EBX, BMI | AVX2 | BMI2)
        && has_all(0x80000001u, ECX, LZCNT);
}

/* FREECELL_BASELINE lets the tests run the plain copy on any processor. */
static int fc_wants_avx2(void) { return supports_avx2() && !getenv("FREECELL_BASELINE"); }

#endif
