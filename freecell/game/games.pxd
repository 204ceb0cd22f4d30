# The games by name.

from libc.stdint cimport uint8_t
from libc.string cimport strcmp
from game.rules cimport Rules


cdef extern from *:
    """
    typedef struct {
        const char *name;
        uint8_t columns, cells, by_suit, kings_only, unlimited_runs, spares, dealt_cells;
    } fc_game;

    /* A new game goes last: pickled results store a game by its place. */
    static const fc_game fc_games[] = {
        {"freecell", 8, 4},
        {"bakers", 8, 4, .by_suit = 1},
        {"relaxed-seven", 7, 3, .unlimited_runs = 1, .spares = 3},
        {"eight-off", 8, 8, .by_suit = 1, .kings_only = 1, .dealt_cells = 0x55},
        {"seahaven", 10, 4, .by_suit = 1, .kings_only = 1, .dealt_cells = 0x06},
        {"forecell", 8, 4, .kings_only = 1, .dealt_cells = 0x0F},
        {"relaxed-freecell", 8, 4, .unlimited_runs = 1},
        {"relaxed-seahaven", 10, 4, .by_suit = 1, .kings_only = 1, .unlimited_runs = 1, .dealt_cells = 0x06},
        {"kings-only-bakers", 8, 4, .by_suit = 1, .kings_only = 1},
        {"relaxed-bakers", 8, 4, .by_suit = 1, .unlimited_runs = 1},
        {"relaxed-forecell", 8, 4, .kings_only = 1, .unlimited_runs = 1, .dealt_cells = 0x0F},
    };
    """
    ctypedef struct Game "fc_game":
        const char* name
        uint8_t columns, cells, by_suit, kings_only, unlimited_runs, spares, dealt_cells

    const Game GAME_TABLE "fc_games"[]
    const int GAME_COUNT "((int) (sizeof fc_games / sizeof *fc_games))"


cdef inline const char* game_name(int index) noexcept nogil:
    return GAME_TABLE[index].name


cdef inline Rules game_rules(int index) noexcept nogil:
    cdef Rules rules
    cdef const Game* game = &GAME_TABLE[index]
    rules.columns, rules.cells = game.columns, game.cells
    rules.by_suit, rules.kings_only, rules.unlimited_runs = game.by_suit, game.kings_only, game.unlimited_runs
    rules.spares, rules.dealt_cells, rules.missing_ranks = game.spares, game.dealt_cells, 0
    return rules


cdef inline int find_game(const char* name) noexcept nogil:
    """Its index, or -1."""
    cdef int index
    for index in range(GAME_COUNT):
        if strcmp(name, game_name(index)) == 0:
            return index
    return -1
