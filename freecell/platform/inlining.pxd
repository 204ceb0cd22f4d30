# FC_FLATTEN, on a function's C declaration, inlines its whole call tree, so that constant arguments
# specialise all of it.

cdef extern from *:
    """
    #if defined(__GNUC__) && !defined(FREECELL_SANITIZE) && !defined(FREECELL_QUICK_BUILD)
    #define FC_FLATTEN __attribute__((flatten))
    #else
    #define FC_FLATTEN
    #endif
    """
