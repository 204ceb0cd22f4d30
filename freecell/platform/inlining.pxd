# FC_FLATTEN, on a function's C declaration, inlines its whole call tree, so that constant arguments
# specialise all of it.
#
# With clang it goes only one level down. So the large functions further down return `flat_void` in place of
# `void`, which inlines them and their own calls: a type is the one place where Cython lets an attribute in.

cdef extern from *:
    """
    #if defined(__GNUC__) && !defined(FREECELL_SANITIZE) && !defined(FREECELL_QUICK_BUILD)
    #define FC_FLATTEN __attribute__((flatten))
    #else
    #define FC_FLATTEN
    #endif

    #if defined(__clang__) && !defined(FREECELL_SANITIZE) && !defined(FREECELL_QUICK_BUILD)
    #define FC_FLAT_VOID __attribute__((always_inline, flatten)) void
    #else
    #define FC_FLAT_VOID void
    #endif
    """
    ctypedef void flat_void "FC_FLAT_VOID"
