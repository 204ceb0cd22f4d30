/* Tests libfreecell through its header. test_library.py builds this under the sanitizers, with the allocator
   wrapped so that it can be made to fail. It prints the signature, and exits with 0 if every check holds. */

#include <ctype.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <freecell.h>

#define CHECK(holds) ((holds) ? (void) 0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #holds), exit(1)))
#define SAME(text, wanted) (strcmp(text, wanted) == 0)

enum { LOST_DEAL = 11982 };

static const char DEAL_617[] =
    "Foundations: H-0 C-0 D-0 S-0\n"
    "Freecells: - - - -\n"
    ": 7D TD TH KD 4C 4S JD\n"
    ": AD 7S QC 5H QS TS KS\n"
    ": 5C QD 3H 9S 9C 2H KC\n"
    ": 3S AC 9D 3C 9H 5D 4H\n"
    ": 5S 6D 6S 8S 7C JC\n"
    ": 8C 8H 8D 7H 6H 6C\n"
    ": 2D AS 3D 4D 2C JH\n"
    ": AH KH TC JS 2S QH";

static long allocations_left = -1; /* Negative for no end. */

static int may_allocate(void) {
    if (allocations_left <= 0) return allocations_left < 0;
    allocations_left--;
    return 1;
}

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);
void *__wrap_malloc(size_t size) { return may_allocate() ? __real_malloc(size) : NULL; }
void *__wrap_calloc(size_t count, size_t size) { return may_allocate() ? __real_calloc(count, size) : NULL; }
void *__wrap_realloc(void *data, size_t size) { return may_allocate() ? __real_realloc(data, size) : NULL; }

static freecell *standard(void) { return freecell_new("freecell", -1, -1); }

/* The last solution must win from this position both as moves and as actions, and its steps must spell it. */
static void check_solution(freecell *solver, freecell_position start) {
    freecell_position by_moves = start, by_actions = start;
    const char *text = freecell_solution(solver);
    freecell_step step;
    for (int i = 0; i < freecell_length(solver); i++) {
        int action = freecell_get_action(solver, i);
        CHECK(freecell_get_step(solver, i, &step) == FREECELL_OK);
        CHECK(step.source == step.move[0] && step.target == step.move[1]);
        CHECK(strncmp(text, step.move, strlen(step.move)) == 0);
        text += strlen(step.move);
        text += *text == ' ';
        CHECK(freecell_play_move(solver, &by_moves, step.move) == FREECELL_OK);
        CHECK(action == -1 || freecell_play(&by_actions, action) == FREECELL_OK);
        CHECK(freecell_key(&by_moves) == freecell_key(&by_actions));
    }
    CHECK(*text == 0 && freecell_is_won(&by_moves) && freecell_is_won(&by_actions));
    CHECK(freecell_get_step(solver, freecell_length(solver), &step) == FREECELL_BAD_INPUT);
    CHECK(freecell_get_step(solver, -1, &step) == FREECELL_BAD_INPUT);
}

static void test_every_game(void) {
    for (int game = 0; freecell_game(game); game++) {
        freecell *solver = freecell_new(freecell_game(game), -1, -1);
        int wins = 0;
        freecell_set_limits(solver, 5000, 0, 0);
        for (int number = 1; number <= 26; number++) {
            freecell_position position;
            CHECK(freecell_set_ranks(solver, (number + 1) / 2) == FREECELL_OK);
            CHECK(freecell_deal(solver, number, &position) == FREECELL_OK);
            if (freecell_solve_deal(solver, number) != FREECELL_SOLVED) continue;
            check_solution(solver, position);
            wins++;
        }
        CHECK(wins >= 10);
        freecell_free(solver);
    }
}

static void test_random_play(void) {
    for (int game = 0; freecell_game(game); game++) {
        freecell *solver = freecell_new(freecell_game(game), 8 - game % 6, 10 - game % 7);
        freecell_position position, again;
        int16_t actions[FREECELL_ACTIONS];
        char text[FREECELL_BOARD_SIZE];
        int count = 0;
        for (int step = 0; step < 300; step++) {
            if (count == 0) CHECK(freecell_shuffle(solver, step + 1, &position) == FREECELL_OK);
            else CHECK(freecell_play(&position, actions[rand() % count]) == FREECELL_OK);
            count = freecell_legal_actions(&position, actions);
            CHECK(freecell_write_board(&position, text) == (int) strlen(text));
            CHECK(freecell_read_board(solver, text, &again) == FREECELL_OK);
            CHECK(freecell_key(&again) == freecell_key(&position));
            for (int action = -70, listed = 0; action < FREECELL_ACTIONS + 70; action++) {
                int legal = listed < count && actions[listed] == action;
                again = position;
                CHECK(freecell_play(&again, action) == (legal ? FREECELL_OK : FREECELL_BAD_INPUT));
                CHECK(legal == (memcmp(&again, &position, sizeof position) != 0));
                listed += legal;
            }
        }
        freecell_free(solver);
    }
}

static void test_goals(void) {
    freecell *solver = standard();
    freecell_position position;
    freecell_set_ranks(solver, 7);
    freecell_deal(solver, 1, &position);
    int lengths[4], card_moves[4];
    for (int goal = FREECELL_ANY; goal <= FREECELL_SHORTEST; goal++) {
        CHECK(freecell_set_goal(solver, goal, 1) == FREECELL_OK);
        CHECK(freecell_solve_position(solver, &position) == FREECELL_SOLVED);
        CHECK(freecell_is_optimal(solver) == (goal >= FREECELL_OPTIMAL));
        check_solution(solver, position);
        lengths[goal] = freecell_length(solver);
        card_moves[goal] = freecell_card_moves(solver);
    }
    for (int goal = FREECELL_ANY; goal <= FREECELL_SHORTEST; goal++)
        CHECK(lengths[FREECELL_SHORTEST] <= lengths[goal] && card_moves[FREECELL_OPTIMAL] <= card_moves[goal]);
    freecell_free(solver);
}

static void test_hints_win(void) {
    freecell *solver = standard();
    freecell_position position;
    for (int number = 1; number <= 5; number++) {
        freecell_deal(solver, number, &position);
        for (int moves = 0; !freecell_is_won(&position); moves++) {
            CHECK(moves < 500 && freecell_hint(solver, &position) == FREECELL_SOLVED);
            CHECK(freecell_play(&position, freecell_get_action(solver, 0)) == FREECELL_OK);
        }
    }
    CHECK(freecell_hint(solver, &position) == FREECELL_SOLVED && freecell_length(solver) == 0);
    CHECK(freecell_solve_position(solver, &position) == FREECELL_SOLVED && SAME(freecell_solution(solver), ""));
    freecell_free(solver);
}

static void check_limit(freecell *solver, const char *limit) {
    CHECK(freecell_solve_deal(solver, LOST_DEAL) == FREECELL_UNKNOWN && SAME(freecell_limit(solver), limit));
    CHECK(SAME(freecell_solution(solver), ""));
}

static void test_limits(void) {
    freecell *solver = standard();
    freecell_set_limits(solver, 100, 0, 0);
    check_limit(solver, "states");
    freecell_set_limits(solver, 0, 1000, 0);
    check_limit(solver, "memory");
    freecell_set_limits(solver, 0, 0, 1e-9);
    check_limit(solver, "time");
    freecell_set_limits(solver, 0, 0, 0);
    freecell_set_stop(solver, 1);
    check_limit(solver, "stopped");
    freecell_set_stop(solver, 0);
    CHECK(freecell_solve_deal(solver, LOST_DEAL) == FREECELL_UNSOLVABLE && freecell_limit(solver) == NULL);
    freecell_free(solver);
}

static void *stop_soon(void *solver) {
    usleep(50000);
    freecell_set_stop(solver, 1);
    return NULL;
}

static void *count_states(void *total) {
    freecell *solver = standard();
    for (int number = 1; number <= 500; number++) {
        freecell_solve_deal(solver, number);
        *(int64_t *) total += freecell_states(solver);
    }
    freecell_free(solver);
    return NULL;
}

static void test_threads(void) {
    freecell *solver = standard();
    int64_t totals[3] = {0};
    pthread_t thread;
    int number = 0;
    freecell_set_goal(solver, FREECELL_SHORTEST, 7);
    pthread_create(&thread, NULL, stop_soon, solver);
    do freecell_solve_deal(solver, ++number);
    while (freecell_limit(solver) == NULL);
    CHECK(SAME(freecell_limit(solver), "stopped"));
    pthread_join(thread, NULL);
    freecell_free(solver);

    pthread_create(&thread, NULL, count_states, &totals[0]);
    count_states(&totals[1]);
    pthread_join(thread, NULL);
    count_states(&totals[2]);
    CHECK(totals[0] == totals[2] && totals[1] == totals[2]);
}

static void test_bad_arguments(void) {
    freecell *solver = standard();
    freecell_position position, blank = {{0}};
    char text[FREECELL_BOARD_SIZE];
    CHECK(!freecell_new("klondike", -1, -1) && !freecell_new(NULL, -1, -1));
    CHECK(!freecell_new("freecell", 9, -1) && !freecell_new("freecell", -2, -1) && !freecell_new("freecell", 4, 3));
    CHECK(strstr(freecell_check_rules("freecell", 4, 11), "columns") && !freecell_check_rules("bakers", 0, 10));
    CHECK(!freecell_game(-1) && *freecell_error(NULL));

    CHECK(freecell_solve_deal(solver, 1) == FREECELL_SOLVED);
    CHECK(freecell_solve_deal(solver, 0) == FREECELL_BAD_INPUT && strstr(freecell_error(solver), "deal number"));
    CHECK(SAME(freecell_solution(solver), "") && freecell_length(solver) == 0);
    CHECK(freecell_deal(solver, 617, &position) == FREECELL_OK);
    const int codes[] = {
        freecell_solve_deal(solver, UINT64_C(1) << 33), freecell_shuffle(solver, UINT64_MAX, &position),
        freecell_set_ranks(solver, 0), freecell_set_ranks(solver, 14),
        freecell_set_goal(solver, 4, 0), freecell_set_goal(solver, FREECELL_SHORT, 8),
        freecell_set_limits(solver, -1, 0, 0), freecell_set_limits(solver, 0, -1, 0),
        freecell_set_limits(solver, 0, 0, NAN),
        freecell_solve_position(solver, &blank), freecell_hint(solver, &blank), freecell_play(&blank, 0),
        freecell_write_board(&blank, text), freecell_play_move(solver, &blank, "1a"),
        freecell_play_move(solver, &position, "1"), freecell_play_move(solver, &position, "12v0"),
        freecell_play_move(solver, &position, "1e"), freecell_play_move(solver, &position, "1h"),
        freecell_play_move(solver, &position, "1a 2b"), freecell_read_board(solver, "", &position),

        freecell_set_ranks(NULL, 1), freecell_set_limits(NULL, 0, 0, 0), freecell_set_goal(NULL, 0, 0),
        freecell_set_stop(NULL, 1), freecell_solve_deal(NULL, 1), freecell_solve_board(NULL, DEAL_617),
        freecell_solve_board(solver, NULL), freecell_solve_position(NULL, &position),
        freecell_solve_position(solver, NULL), freecell_hint(NULL, &position), freecell_hint(solver, NULL),
        freecell_get_step(solver, 0, NULL), freecell_get_action(NULL, 0), freecell_deal(NULL, 1, &position),
        freecell_deal(solver, 1, NULL), freecell_shuffle(solver, 1, NULL),
        freecell_read_board(solver, DEAL_617, NULL), freecell_write_board(NULL, text),
        freecell_write_board(&position, NULL), freecell_play_move(solver, &position, NULL),
        freecell_legal_actions(&position, NULL), freecell_play(NULL, 0), freecell_safe_action(NULL),
    };
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) CHECK(codes[i] == FREECELL_BAD_INPUT);
    CHECK(freecell_write_board(&position, text) > 0 && SAME(text, DEAL_617));
    CHECK(!freecell_is_won(NULL) && !freecell_is_won(&blank) && freecell_safe_action(&blank) == -1);
    freecell_free(solver);
    freecell_free(NULL);
}

/* No damage to one byte may leave a board that is read, unless it only changes the white space. */
static void test_damaged_boards(void) {
    freecell *solver = standard();
    freecell_position position;
    char damaged[sizeof DEAL_617], read[FREECELL_BOARD_SIZE];
    for (size_t i = 0; i < strlen(DEAL_617); i++) {
        for (int byte = 0; byte < 256; byte++) {
            strcpy(damaged, DEAL_617);
            damaged[i] = (char) byte;
            if (freecell_read_board(solver, damaged, &position) == FREECELL_OK) {
                freecell_write_board(&position, read);
                CHECK(SAME(read, DEAL_617));
                CHECK(damaged[i] == DEAL_617[i] || (DEAL_617[i] == ' ' && isspace(byte)));
            } else {
                for (const char *cause = freecell_error(solver); *cause; cause++) CHECK(isprint(*cause));
            }
        }
    }
    freecell_free(solver);
}

/* Memory runs out at each allocation in turn. The answer is right or an error, and the solver still works. */
static void check_without_memory(int cells, int ranks, int number, int goal, int as_hint, int verdict) {
    int errors = 0;
    for (long allowed = 0;; allowed += 1 + allowed / 16) {
        freecell_position position;
        allocations_left = allowed;
        freecell *solver = freecell_new("freecell", cells, -1);
        if (solver == NULL) continue;
        freecell_set_ranks(solver, ranks);
        freecell_set_goal(solver, goal, 1);
        freecell_deal(solver, number, &position);
        int code = as_hint ? freecell_hint(solver, &position) : freecell_solve_position(solver, &position);
        int had_enough = allocations_left > 0;
        allocations_left = -1;
        if (code == FREECELL_NO_MEMORY) {
            CHECK(strstr(freecell_error(solver), "memory"));
            code = freecell_solve_position(solver, &position);
            errors++;
        }
        CHECK(code == verdict);
        if (code == FREECELL_SOLVED) check_solution(solver, position);
        freecell_free(solver);
        if (had_enough) break;
    }
    CHECK(errors > 0);
}

static void test_no_memory(void) {
    check_without_memory(4, 13, 617, FREECELL_SHORT, 0, FREECELL_SOLVED);
    check_without_memory(4, 13, 617, FREECELL_ANY, 1, FREECELL_SOLVED);
    check_without_memory(4, 8, 1, FREECELL_OPTIMAL, 0, FREECELL_SOLVED);
    check_without_memory(4, 8, 1, FREECELL_SHORTEST, 0, FREECELL_SOLVED);
    check_without_memory(3, 13, LOST_DEAL, FREECELL_ANY, 0, FREECELL_UNSOLVABLE);
    check_without_memory(1, 13, 12, FREECELL_ANY, 0, FREECELL_UNSOLVABLE);
}

static void print_signature(void) {
    freecell *solver = standard();
    long long states = 0;
    for (int number = 1; number <= 32000; number++) {
        CHECK(freecell_solve_deal(solver, number) == (number == LOST_DEAL ? FREECELL_UNSOLVABLE : FREECELL_SOLVED));
        states += freecell_states(solver);
    }
    printf("%lld\n", states);
    freecell_free(solver);
}

int main(void) {
    test_every_game();
    test_random_play();
    test_goals();
    test_hints_win();
    test_limits();
    test_threads();
    test_bad_arguments();
    test_damaged_boards();
    test_no_memory();
    print_signature();
    return 0;
}
