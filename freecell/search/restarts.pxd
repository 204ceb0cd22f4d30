# The greedy searches of a portfolio, one after another. The time that one takes to win has a heavy tail, so
# many short tries do better than one long one (Gomes, Selman and Kautz, AAAI 1998).

from libc.stdint cimport uint64_t
from game.rules cimport Rules, freecell_rules, is_freecell
from game.solution cimport Solution
from game.state cimport GameState, spare_cards
from search.budget cimport MEMORY, Budget, set_limit
from search.greedy cimport EXHAUSTED, WON, GreedySearch, aim_search, greedy_search, write_path
from search.spare_placements cimport Placement, apply_placement, likely_placement
from search.weights cimport GreedyConfig


cdef extern from *:
    """static int try_specialised(void *search, const void *config, uint64_t salt) FC_FLATTEN;"""


cdef inline int try_specialised "try_specialised"(
    void* search, const void* config, uint64_t salt
) noexcept nogil:
    """Constant rules let the compiler make its own version of the search for standard FreeCell."""
    cdef Rules rules = (<GreedySearch*>search).start.rules
    if is_freecell(rules):
        return greedy_search(freecell_rules(rules.cells), <GreedySearch*>search, <GreedyConfig*>config, salt)
    return greedy_search(rules, <GreedySearch*>search, <GreedyConfig*>config, salt)


cdef inline bint win_greedily(
    GreedySearch* search,
    const GreedyConfig* configs,
    int count,
    int most_tries,
    const GameState* start,
    Budget* budget,
    Solution* solution,
) noexcept nogil:
    """Return whether a try wins. If so, the moves are in `solution`, which must start empty.

    It must have room for the spares, which each try lays in its own way.
    """
    cdef GameState laid
    cdef Placement placement
    cdef bint has_spares = spare_cards(start) != 0
    cdef int i, salt, progress, tries = 0
    for i in range(count):
        for salt in range(configs[i].tries):
            if tries == most_tries:
                return False
            if has_spares:
                placement = likely_placement(start, tries)
                apply_placement(start, &placement, &laid, solution)
                aim_search(search, &laid, budget)
            elif not tries:
                aim_search(search, start, budget)
            tries += 1
            progress = try_specialised(search, &configs[i], salt)
            if progress == WON:
                if write_path(search, solution):
                    return True
                set_limit(budget, MEMORY)
            if budget.limit:
                return False
            if progress == EXHAUSTED and not has_spares:
                break
    return False
