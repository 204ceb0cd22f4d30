# `check` states an invariant. The sanitizer build and the quick one abort where it fails, and name the line
# of the generated C. Other builds compile it to nothing, so its condition must have no effects.
#
# Cython's own `assert` is swallowed in a `noexcept` function.

cdef extern from *:
    """
    #if defined(FREECELL_SANITIZE) || defined(FREECELL_QUICK_BUILD)
    #include <stdio.h>
    #include <stdlib.h>
    #define fc_check(holds) \\
        ((holds) ? (void) 0 : (fprintf(stderr, "%s:%d: a check failed\\n", __func__, __LINE__), abort()))
    #else
    #define fc_check(holds) ((void) sizeof(holds))
    #endif
    """
    void check "fc_check"(bint holds) noexcept nogil
