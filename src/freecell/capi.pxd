# The C library's functions for Cython. They run in the package's own core.
#
# Add `freecell.get_include()` to the C compiler's path, and call `import_freecell()` before any other.
# Written by tools/write_capi.py from freecell.h, which describes each function.

from libc.stdint cimport int16_t, int64_t, uint64_t


cdef extern from "freecell_python.h":
    int import_freecell() except -1

cdef extern from "freecell_python.h" nogil:
    ctypedef struct freecell:
        pass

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
        FREECELL_ACTIONS
        FREECELL_BOARD_SIZE
        FREECELL_POSITION_WORDS

    ctypedef struct freecell_position:
        uint64_t words[FREECELL_POSITION_WORDS]

    ctypedef struct freecell_step:
        char move[5]
        char cards[39]
        char source
        char target

    const char *freecell_game(int index)
    freecell *freecell_new(const char *game, int cells, int columns)
    const char *freecell_check_rules(const char *game, int cells, int columns)
    void freecell_free(freecell *solver)
    const char *freecell_error(freecell *solver)
    int freecell_set_ranks(freecell *solver, int ranks)
    int freecell_set_limits(freecell *solver, int64_t states, int64_t bytes, double seconds)
    int freecell_set_goal(freecell *solver, int goal, int effort)
    int freecell_set_stop(freecell *solver, int stop)
    int freecell_solve_deal(freecell *solver, uint64_t number)
    int freecell_solve_board(freecell *solver, const char *board)
    int freecell_solve_position(freecell *solver, const freecell_position *position)
    int freecell_hint(freecell *solver, const freecell_position *position)
    const char *freecell_solution(freecell *solver)
    int freecell_length(freecell *solver)
    int freecell_card_moves(freecell *solver)
    int freecell_get_step(freecell *solver, int index, freecell_step *step)
    int freecell_get_action(freecell *solver, int index)
    int freecell_is_optimal(freecell *solver)
    int64_t freecell_states(freecell *solver)
    const char *freecell_limit(freecell *solver)
    int freecell_deal(freecell *solver, uint64_t number, freecell_position *position)
    int freecell_shuffle(freecell *solver, uint64_t number, freecell_position *position)
    int freecell_read_board(freecell *solver, const char *board, freecell_position *position)
    int freecell_write_board(const freecell_position *position, char *board)
    int freecell_play_move(freecell *solver, freecell_position *position, const char *move)
    int freecell_legal_actions(const freecell_position *position, int16_t *actions)
    int freecell_play(freecell_position *position, int action)
    int freecell_safe_action(const freecell_position *position)
    int freecell_is_won(const freecell_position *position)
    uint64_t freecell_key(const freecell_position *position)
