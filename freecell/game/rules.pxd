# A game as data. Hot functions take Rules by value, so that a constant one specialises them.

from libc.stdint cimport uint8_t
from game.cards cimport DECK, KING, KINGS, Cards, other_colour


cdef enum:
    MIN_COLUMNS = 4
    MAX_COLUMNS = 10
    MAX_CELLS = 8
    MAX_SPARES = 3
    MAX_RUN = 13

cdef struct Rules:
    uint8_t columns
    uint8_t cells
    uint8_t by_suit         # Runs build by suit, not by alternating colour.
    uint8_t kings_only      # Only a king may enter an empty column.
    uint8_t unlimited_runs  # A run of any length moves in one piece.
    uint8_t spares          # Cards dealt aside, which the player lays first.
    uint8_t dealt_cells     # A bit for each cell that the deal fills.
    uint8_t missing_ranks   # Of a short deck; see short_deck.pxd.


cdef inline bint is_playable(int columns, int cells, int ranks) noexcept nogil:
    return MIN_COLUMNS <= columns <= MAX_COLUMNS and 0 <= cells <= MAX_CELLS and 1 <= ranks <= KING + 1


cdef inline bint is_freecell(Rules rules) noexcept nogil:
    """Whether moves are those of FreeCell on eight columns, with any number of cells."""
    return rules.columns == 8 and not (rules.by_suit or rules.kings_only or rules.unlimited_runs)


cdef inline Rules freecell_rules(int cells) noexcept nogil:
    return Rules(8, cells, False, False, False, 0, 0, 0)


cdef inline Cards children(Rules rules, Cards cards) noexcept nogil:
    """The cards that may be built on any of `cards`."""
    return (cards if rules.by_suit else other_colour(cards)) >> 4


cdef inline Cards parents(Rules rules, Cards cards) noexcept nogil:
    """The cards on which any of `cards` may be built."""
    return ((cards if rules.by_suit else other_colour(cards)) << 4) & DECK


cdef inline Cards column_starters(Rules rules) noexcept nogil:
    """The cards that may enter an empty column."""
    return KINGS if rules.kings_only else DECK


cdef inline int run_limit(Rules rules, int free_cells, int empty_columns) noexcept nogil:
    """The longest run that moves at once. `empty_columns` does not count the destination."""
    if rules.unlimited_runs:
        return MAX_RUN
    return free_cells + 1 if rules.kings_only else (free_cells + 1) << empty_columns
