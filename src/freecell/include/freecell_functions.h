/* F(result, `return` unless it is void, name, parameters, arguments) for each function.
   Written by tools/write_capi.py from freecell.h, which describes each function. */

#define FREECELL_FUNCTIONS(F) \
    F(const char *, return, game, (int index), (index)) \
    F(freecell *, return, new, (const char *game, int cells, int columns), (game, cells, columns)) \
    F(const char *, return, check_rules, (const char *game, int cells, int columns), (game, cells, columns)) \
    F(void, , free, (freecell *solver), (solver)) \
    F(const char *, return, error, (freecell *solver), (solver)) \
    F(int, return, set_ranks, (freecell *solver, int ranks), (solver, ranks)) \
    F(int, return, set_limits, (freecell *solver, int64_t states, int64_t bytes, double seconds), (solver, states, bytes, seconds)) \
    F(int, return, set_goal, (freecell *solver, int goal, int effort), (solver, goal, effort)) \
    F(int, return, set_stop, (freecell *solver, int stop), (solver, stop)) \
    F(int, return, solve_deal, (freecell *solver, uint64_t number), (solver, number)) \
    F(int, return, solve_board, (freecell *solver, const char *board), (solver, board)) \
    F(int, return, solve_position, (freecell *solver, const freecell_position *position), (solver, position)) \
    F(int, return, hint, (freecell *solver, const freecell_position *position), (solver, position)) \
    F(const char *, return, solution, (freecell *solver), (solver)) \
    F(int, return, length, (freecell *solver), (solver)) \
    F(int, return, card_moves, (freecell *solver), (solver)) \
    F(int, return, get_step, (freecell *solver, int index, freecell_step *step), (solver, index, step)) \
    F(int, return, get_action, (freecell *solver, int index), (solver, index)) \
    F(int, return, is_optimal, (freecell *solver), (solver)) \
    F(int64_t, return, states, (freecell *solver), (solver)) \
    F(const char *, return, limit, (freecell *solver), (solver)) \
    F(int, return, deal, (freecell *solver, uint64_t number, freecell_position *position), (solver, number, position)) \
    F(int, return, shuffle, (freecell *solver, uint64_t number, freecell_position *position), (solver, number, position)) \
    F(int, return, read_board, (freecell *solver, const char *board, freecell_position *position), (solver, board, position)) \
    F(int, return, write_board, (const freecell_position *position, char *board), (position, board)) \
    F(int, return, play_move, (freecell *solver, freecell_position *position, const char *move), (solver, position, move)) \
    F(int, return, legal_actions, (const freecell_position *position, int16_t *actions), (position, actions)) \
    F(int, return, play, (freecell_position *position, int action), (position, action)) \
    F(int, return, safe_action, (const freecell_position *position), (position)) \
    F(int, return, is_won, (const freecell_position *position), (position)) \
    F(uint64_t, return, key, (const freecell_position *position), (position))
