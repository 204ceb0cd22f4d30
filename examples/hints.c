/* Wins a deal by taking one hint after another, and prints each move with its cards.

       make library
       cc examples/hints.c -Ibuild/library/include build/library/lib/libfreecell.a -o hints
       ./hints 617 */

#include <stdio.h>
#include <stdlib.h>

#include <freecell.h>

int main(int argc, char **argv) {
    freecell *solver = freecell_new("freecell", -1, -1);
    freecell_position position;
    freecell_step step;
    int verdict = freecell_deal(solver, argc == 2 ? strtoull(argv[1], NULL, 10) : 1, &position);

    if (verdict == FREECELL_OK) {
        freecell_set_goal(solver, FREECELL_SHORT, 1);
        verdict = freecell_hint(solver, &position);
    }
    while (verdict == FREECELL_SOLVED && !freecell_is_won(&position)) {
        freecell_get_step(solver, 0, &step);
        printf("%-5s%s\n", step.move, step.cards);
        freecell_play_move(solver, &position, step.move);
        verdict = freecell_hint(solver, &position);
    }

    if (verdict == FREECELL_UNSOLVABLE)
        puts("This deal cannot be won.");
    else if (verdict == FREECELL_UNKNOWN)
        printf("The search reached its limit on %s.\n", freecell_limit(solver));
    else if (verdict != FREECELL_SOLVED)
        fprintf(stderr, "%s\n", freecell_error(solver));
    freecell_free(solver);
    return verdict == FREECELL_SOLVED ? EXIT_SUCCESS : EXIT_FAILURE;
}
