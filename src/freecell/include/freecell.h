/* libfreecell: a FreeCell solver, and positions for fast simulation.

   The library has no global state. A solver serves one thread at a time, and any number of solvers may work
   at once. No function prints or aborts: one that fails returns a code below -1, and where it takes a solver,
   freecell_error gives the cause. A null pointer is bad input. Text is ASCII, and ends with a zero byte. */

#ifndef FREECELL_H
#define FREECELL_H

#include <stdint.h>

#ifndef FREECELL_API
#define FREECELL_API extern
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Verdicts. */
enum {
    FREECELL_SOLVED = 1,     /* The solution has been replayed by a checker. */
    FREECELL_UNSOLVABLE = 0, /* A complete search ended. */
    FREECELL_UNKNOWN = -1    /* The search reached a limit, or was stopped. */
};

/* Errors. A function that has no other result returns FREECELL_OK. */
enum {
    FREECELL_OK = 0,
    FREECELL_BAD_INPUT = -2,
    FREECELL_NO_MEMORY = -3,
    FREECELL_BUG = -4 /* A solution failed its replay. Please report it. */
};

/* Goals. */
enum {
    FREECELL_ANY = 0,     /* The first solution that is found. */
    FREECELL_SHORT = 1,   /* Few moves, where a run that moves whole counts as one. */
    FREECELL_OPTIMAL = 2, /* The fewest moves of single cards, with proof. */
    FREECELL_SHORTEST = 3 /* The fewest moves, as FREECELL_SHORT counts them, with proof. */
};

/* Sizes. */
enum {
    FREECELL_ACTIONS = 290,    /* Actions are numbered from 0 up to this. */
    FREECELL_BOARD_SIZE = 320, /* Bytes enough for the text of any board. */
    FREECELL_POSITION_WORDS = 64
};

/* A solver: rules, limits, a goal, the last result, and memory that it keeps for the next search. */
typedef struct freecell freecell;

/* A position with its rules. It holds no pointer and needs no freeing: copy it by assignment. Only the
   library's functions may fill it in, and its bytes are no format for storage. */
typedef struct {
    uint64_t words[FREECELL_POSITION_WORDS];
} freecell_position;

/* One move of a solution. A place is its character in the notation: 1 to 9 and 0 for the columns, a to g and
   i for the cells, h for home, and x to z for the spares. */
typedef struct {
    char move[5];   /* Such as "84v3". */
    char cards[39]; /* Such as "9H 8C 7D", with the exposed card last. */
    char source;
    char target;
} freecell_step;

#ifndef FREECELL_WITHOUT_PROTOTYPES

/* ---- Solvers ---- */

/* The name of each game in turn, from index 0; NULL after the last. */
FREECELL_API const char *freecell_game(int index);

/* A solver for a game such as "freecell", with 0 to 8 cells and 4 to 10 columns; -1 for the game's own count.
   NULL for bad rules, or if there is no memory. */
FREECELL_API freecell *freecell_new(const char *game, int cells, int columns);

/* Why freecell_new refuses these rules; NULL if it does not. */
FREECELL_API const char *freecell_check_rules(const char *game, int cells, int columns);

FREECELL_API void freecell_free(freecell *solver);

/* The cause of the solver's last error. */
FREECELL_API const char *freecell_error(freecell *solver);

/* Play with ace to `ranks` only, from 1 to 13. A deal keeps its layout, less the higher cards. */
FREECELL_API int freecell_set_ranks(freecell *solver, int ranks);

/* Limit each search's stored positions, bytes and seconds. 0 keeps a limit's default: 100 million positions,
   which can take 5 GB, and no other limit. */
FREECELL_API int freecell_set_limits(freecell *solver, int64_t states, int64_t bytes, double seconds);

/* Choose a goal. For all but FREECELL_ANY, each step of effort from 1 to 7 takes about four times as long and
   finds shorter solutions; 0 is the default. */
FREECELL_API int freecell_set_goal(freecell *solver, int goal, int effort);

/* Raise the stop flag, or lower it with 0. While it is raised, searches end within milliseconds. This is the
   one function that another thread, or a signal handler, may call while the solver works. */
FREECELL_API int freecell_set_stop(freecell *solver, int stop);

/* ---- Solving: each of these returns a verdict or an error ---- */

/* A deal from 1 to 8,589,934,591: Microsoft's, and above those FreeCell Pro's. */
FREECELL_API int freecell_solve_deal(freecell *solver, uint64_t number);

/* A board as `freecell show` prints it to a pipe, with as many cells and columns as the solver has. */
FREECELL_API int freecell_solve_board(freecell *solver, const char *board);

/* A position, under its own rules. */
FREECELL_API int freecell_solve_position(freecell *solver, const freecell_position *position);

/* The same, and the solution's first move is a hint: a player who keeps taking hints wins, where the first
   moves of fresh solutions may go round in a circle. Any goal but FREECELL_ANY counts as FREECELL_SHORT. */
FREECELL_API int freecell_hint(freecell *solver, const freecell_position *position);

/* ---- The last result, valid until the solver solves again ---- */

/* The moves in standard notation, such as "2h 8a 56v2"; empty unless the verdict is FREECELL_SOLVED. */
FREECELL_API const char *freecell_solution(freecell *solver);

/* The number of those moves. */
FREECELL_API int freecell_length(freecell *solver);

/* The same, with each run counted as the moves of single cards that it stands for. */
FREECELL_API int freecell_card_moves(freecell *solver);

/* The cards and places of a move, counted from 0. */
FREECELL_API int freecell_get_step(freecell *solver, int index, freecell_step *step);

/* A move as an action for freecell_play; -1 if it only reorders the cells or the columns. */
FREECELL_API int freecell_get_action(freecell *solver, int index);

/* 1 if the goal asked for proof that no solution is shorter, and the search found it; otherwise 0. */
FREECELL_API int freecell_is_optimal(freecell *solver);

/* How many positions the search stored. It is the same on every machine. */
FREECELL_API int64_t freecell_states(freecell *solver);

/* The limit that the search reached: "states", "memory", "time" or "stopped"; NULL for none. */
FREECELL_API const char *freecell_limit(freecell *solver);

/* ---- Positions. One stays as it was if a function fails ---- */

FREECELL_API int freecell_deal(freecell *solver, uint64_t number, freecell_position *position);

/* The deal shuffle:N, a uniformly random order of the deck, for N from 1 to 2^63 - 1. */
FREECELL_API int freecell_shuffle(freecell *solver, uint64_t number, freecell_position *position);

/* Read the text that freecell_solve_board takes. */
FREECELL_API int freecell_read_board(freecell *solver, const char *board, freecell_position *position);

/* Write that text, in at most FREECELL_BOARD_SIZE bytes, and return its length. */
FREECELL_API int freecell_write_board(const freecell_position *position, char *board);

/* Play one move in standard notation. The solver serves only to hold the cause if the move is illegal. */
FREECELL_API int freecell_play_move(freecell *solver, freecell_position *position, const char *move);

/* Write the legal actions in ascending order, and return their count. `actions` needs room for FREECELL_ACTIONS.

   Card c is 4 * rank + suit, with the ace as rank 0 and the suits in the order clubs, diamonds, hearts, spades.
       c                 card c goes home
       52 + c            to the first free cell
       104 + c           with the run on it, to the first empty column
       156 + c           with the run on it, onto the club or diamond that takes it
       208 + c           with the run on it, onto the heart or spade that takes it
       260 + 10 * s + k  spare s goes onto column k, both counted from 0 */
FREECELL_API int freecell_legal_actions(const freecell_position *position, int16_t *actions);

/* Take an action. An illegal one is bad input. */
FREECELL_API int freecell_play(freecell_position *position, int action);

/* An action that takes a card home and cannot lose the game, or -1. */
FREECELL_API int freecell_safe_action(const freecell_position *position);

/* 1 if all the cards are home; otherwise 0. */
FREECELL_API int freecell_is_won(const freecell_position *position);

/* A hash of where the cards are, whatever the order of the cells and columns. It may change between releases. */
FREECELL_API uint64_t freecell_key(const freecell_position *position);

#endif

#ifdef __cplusplus
}
#endif

#endif
