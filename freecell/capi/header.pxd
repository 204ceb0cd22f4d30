# What the functions of this folder need from the public header, src/freecell/include/freecell.h.

cdef extern from "freecell.h":
    enum:
        FREECELL_SOLVED
        FREECELL_UNSOLVABLE
        FREECELL_UNKNOWN
        FREECELL_OK
        FREECELL_BAD_INPUT
        FREECELL_NO_MEMORY
        FREECELL_BUG
        FREECELL_ANY
        FREECELL_SHORT
        FREECELL_OPTIMAL
        FREECELL_SHORTEST

    ctypedef struct freecell_position:
        pass

    ctypedef struct freecell_step:
        char move[5]
        char cards[39]
        char source
        char target
