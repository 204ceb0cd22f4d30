/* The module's entry point on x86-64. The core is compiled twice, for plain x86-64 and for AVX2 with
   BMI2, and this picks the copy that the processor can run. It must itself be plain x86-64. */

#include <Python.h>
#include <cpuid.h>

PyObject *init_core_baseline(void);
PyObject *init_core_avx2(void);

static int has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static int supports_avx2(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d)
        || !has_all(c, bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT | bit_OSXSAVE | bit_AVX))
        return 0;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if (!has_all(a, 6)) /* The system saves the vector registers. */
        return 0;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || !has_all(b, bit_AVX2 | bit_BMI | bit_BMI2))
        return 0;
    return __get_cpuid(0x80000001, &a, &b, &c, &d) && has_all(c, bit_LZCNT);
}

PyMODINIT_FUNC PyInit__core(void) {
    /* FREECELL_BASELINE lets the tests run the plain copy on any processor. */
    return supports_avx2() && !getenv("FREECELL_BASELINE") ? init_core_avx2() : init_core_baseline();
}
