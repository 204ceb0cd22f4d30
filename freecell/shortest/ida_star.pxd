# One iteration of IDA* (Korf, 1985) with a transposition table: a complete depth-first search for a win
# within a threshold of detours.
#
# Each position is stored whole, with the largest threshold that it has been searched with. Meeting it again
# with no more than that cannot find anything new. This holds across iterations too, so an iteration expands
# each position about once.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from game.cards cimport DECK_SIZE
from game.position cimport BaseTable, Position, is_won
from game.rules cimport Rules
from game.solution cimport Solution, make_room
from game.state cimport GameState
from search.budget cimport MEMORY, NO_LIMIT, SOLVED, UNKNOWN, UNSOLVABLE, Block, Budget, Verdict, count_state
from search.budget cimport poll, release, resize
from search.closed_set cimport ClosedSet, Entry, add, entry, free_closed, packed_hash, prefetch_slot, reserve
from search.closed_set cimport stored
from search.geometry cimport MacroMove
from search.packing cimport Packed, pack
from shortest.costed_moves cimport MAX_COSTED_MOVES, Reach, generate_costed, init_reach, make_costed_move
from shortest.costed_moves cimport write_macro_move
from shortest.lower_bound cimport LowerBound, detour_bound, within_full_bound


cdef enum:
    MAX_THRESHOLD = 1023
    POLL_VISITS = 1 << 13

# A position that waits its turn.
cdef struct Branch:
    Position position
    Packed packed
    MacroMove move
    int threshold

cdef struct IdaStar:
    LowerBound* bound
    const BaseTable* bases
    Budget* budget
    ClosedSet closed  # An entry's `link` is its threshold, and `parent` whether the bound has let it by.
    Block branches  # A stack. It may move as it grows.
    int64_t visits
    Reach reach  # This and `moves` would make the frames of a deep recursion too large.
    MacroMove moves[MAX_COSTED_MOVES]
    MacroMove path[MAX_THRESHOLD + DECK_SIZE]  # Of a win, last move first. Each is a detour or goes home.
    int path_size


cdef inline bint is_open(Rules rules, IdaStar* search, const Branch* branch) noexcept nogil:
    """Record a visit. Return whether the branch is new at its threshold, and the whole bound allows it."""
    cdef ClosedSet* closed = &search.closed
    cdef uint64_t code = packed_hash(branch.packed)
    cdef Entry* known
    if not reserve(closed, 1, search.budget):
        return False
    if add(closed, branch.packed, code, False):
        known = entry(closed, closed.count)
        if not count_state(search.budget):
            return False
    else:
        known = stored(closed, branch.packed, code)
        if known.link >= <uint32_t>branch.threshold:
            return False
    known.link = branch.threshold
    if not known.parent:
        known.parent = within_full_bound(rules, search.bound, &branch.position, branch.threshold)
    return known.parent


cdef inline int list_branches(
    Rules rules, IdaStar* search, const Position* position, int threshold, Branch* branches
) noexcept nogil:
    """List the macro moves after which the bound still allows a win."""
    cdef Reach* reach = &search.reach
    cdef MacroMove* moves = search.moves
    cdef Branch* branch = branches
    cdef int i
    init_reach(rules, search.bases, position, search.bound.by_length, reach)
    for i in range(generate_costed(rules, position, reach, moves)):
        branch.position, branch.move = position[0], moves[i]
        branch.threshold = threshold
        branch.threshold -= make_costed_move(rules, search.bases, reach, moves[i], &branch.position)
        if detour_bound(rules, search.bound, &branch.position, branch.threshold) <= branch.threshold:
            branch.packed = pack(rules, &branch.position)
            prefetch_slot(&search.closed, packed_hash(branch.packed))
            branch += 1
    return branch - branches


cdef inline bint descend(Rules rules, IdaStar* search, size_t at, size_t first_free) noexcept nogil:
    """Search from a branch on the stack. If it wins, add its macro moves to the path."""
    cdef Budget* budget = search.budget
    if (first_free + MAX_COSTED_MOVES) * sizeof(Branch) > search.branches.size:
        if not resize(&search.branches, 2 * (first_free + MAX_COSTED_MOVES) * sizeof(Branch), budget):
            return False
    cdef Branch* stack = <Branch*>search.branches.data
    if is_won(&stack[at].position):
        return True
    search.visits += 1
    if search.visits % POLL_VISITS == 0 and not poll(budget):
        return False
    cdef size_t i, end = first_free
    end += list_branches(rules, search, &stack[at].position, stack[at].threshold, stack + first_free)
    for i in range(first_free, end):
        stack = <Branch*>search.branches.data
        if is_open(rules, search, &stack[i]) and descend(rules, search, i, end):
            search.path[search.path_size] = (<Branch*>search.branches.data)[i].move
            search.path_size += 1
            return True
        if budget.limit != NO_LIMIT:
            break
    return False


cdef inline Verdict ida_star(
    IdaStar* search, const GameState* start, int threshold, Solution* solution
) noexcept nogil:
    """Decide whether a state, whose safe cards are home, can be won with at most `threshold` detours.

    If it can, append the moves to `solution`. The closed set must hold only this start's iterations.
    """
    cdef GameState state = start[0]
    cdef Budget* budget = search.budget
    if not search.branches.size and not resize(&search.branches, sizeof(Branch), budget):
        return UNKNOWN
    cdef Branch* root = <Branch*>search.branches.data
    root.position, root.threshold = start.position, threshold
    search.bases, search.path_size = &start.bases, 0
    if not descend(start.rules, search, 0, 1):
        return UNSOLVABLE if budget.limit == NO_LIMIT else UNKNOWN
    if not make_room(solution, threshold + DECK_SIZE):
        budget.limit = MEMORY
        return UNKNOWN
    while search.path_size:
        search.path_size -= 1
        write_macro_move(&state, search.path[search.path_size], search.bound.by_length, solution)
    return SOLVED


cdef inline void free_ida_star(IdaStar* search) noexcept nogil:
    free_closed(&search.closed, search.budget)
    release(&search.branches, search.budget)
