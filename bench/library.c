/* Solves deals 1 to N with libfreecell. Prints the signature, and the CPU seconds. embedding.py runs it. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <freecell.h>

int main(int argc, char **argv) {
    freecell *solver = freecell_new("freecell", -1, -1);
    long long states = 0, deals = argc == 2 ? atoll(argv[1]) : 32000;
    clock_t start = clock();
    for (long long number = 1; number <= deals; number++) {
        freecell_solve_deal(solver, number);
        states += freecell_states(solver);
    }
    printf("%lld %f\n", states, (double) (clock() - start) / CLOCKS_PER_SEC);
    freecell_free(solver);
    return 0;
}
