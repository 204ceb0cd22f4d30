# A supermove as single-card moves: how many it takes, and which.

from libc.limits cimport INT_MAX
from libc.stdint cimport uint32_t
from platform.bits cimport lsb_index, popcount
from game.notation cimport MoveCode, move_code


cdef enum:
    MAX_SINGLE_MOVES = 81  # What 16 cards would take, with no cell and four columns.


cdef inline int cards_set_aside(int cards, int cells, int columns) noexcept nogil:
    """How many cards of a run too long for the free places should wait together in one empty column."""
    cdef int most = (cells + 1) << (columns - 1)
    cdef int aside, cost, best = 0, best_cost = INT_MAX
    for aside in range(max(1, cards - most), min(most, cards - 1) + 1):
        cost = 2 * single_moves(aside, cells, columns - 1) + single_moves(cards - aside, cells, columns - 1)
        if cost < best_cost:
            best, best_cost = aside, cost
    return best


cdef inline int single_moves(int cards, int cells, int columns) noexcept nogil:
    """The fewest single-card moves that carry a run, given the free cells and the other empty columns.

    With no such column, one card moves once, and one for each cell moves twice. Each column lets as many
    cards again move, each twice as often. So the number of cards that can do with 2**j moves is the
    coefficient of x**j in (1 + cells * x) * (1 + x)**columns, and a run takes the cheapest. In a run of
    thirteen, no card needs more than eight.
    """
    cdef int over_two = max(cards - 1 - cells - columns, 0)
    cdef int over_four = max(over_two - cells * columns - columns * (columns - 1) // 2, 0)
    return 2 * cards - 1 + 2 * over_two + 4 * over_four


cdef inline int spell_run(
    int cards, int source, int target, uint32_t cells, uint32_t columns, MoveCode* moves
) noexcept nogil:
    """Write the moves that `single_moves` counts. `cells` and `columns` have a bit for each free place."""
    cdef int i, place, aside, count = 2 * cards - 1
    if cards <= popcount(cells) + popcount(columns) + 1:
        for i in range(cards - 1):
            place = lsb_index(cells or columns)
            cells, columns = cells & ~(1U << place), columns & ~(1U << place)
            moves[i], moves[count - 1 - i] = move_code(source, place), move_code(place, target)
        moves[cards - 1] = move_code(source, target)
        return count
    aside, place = cards_set_aside(cards, popcount(cells), popcount(columns)), lsb_index(columns)
    columns &= columns - 1
    count = spell_run(aside, source, place, cells, columns, moves)
    count += spell_run(cards - aside, source, target, cells, columns, moves + count)
    return count + spell_run(aside, place, target, cells, columns, moves + count)
