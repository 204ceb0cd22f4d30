# Fringe search (Björnsson, Enzenberger, Holte and Schaeffer, 2005). As in IDA*, an iteration is a complete
# depth-first search for a win within a threshold of detours. But it starts from the positions that the last
# one refused, so a position is expanded just once, unless a cheaper way to it turns up.
#
# Each position is stored whole, with the fewest detours that are known to reach it. Either it has been
# expanded with that count, or it waits in the fringe. On a shortest solution, the first position that waits
# has its least count, so an iteration whose threshold allows that solution cannot refuse it.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from game.cards cimport DECK_SIZE, Cards
from game.position cimport BaseTable, Position, base_of, is_won
from game.rules cimport Rules, freecell_rules, is_freecell
from game.solution cimport Solution, make_room
from game.state cimport GameState
from search.budget cimport MEMORY, NO_LIMIT, SOLVED, UNKNOWN, UNSOLVABLE, Block, Budget, Verdict, count_state
from search.budget cimport poll, release, resize
from search.closed_set cimport ClosedSet, Entry, add, entry, free_closed, packed_hash, prefetch_entry
from search.closed_set cimport prefetch_slot, reserve, stored
from search.deal_tables cimport DealTables, init_tables
from search.geometry cimport OFF_TABLE, MacroMove
from search.packing cimport Packed, pack, same_position, unpack
from shortest.costed_moves cimport MAX_COSTED_MOVES, Reach, generate_costed, init_reach, make_costed_move
from shortest.costed_moves cimport write_macro_move
from shortest.full_bound cimport within_full_bound
from shortest.lower_bound cimport LowerBound, detour_bound


cdef enum:
    MAX_THRESHOLD = 1023
    NEVER = MAX_THRESHOLD + 1  # When an expanded position is due.
    POLL_VISITS = 1 << 13

# A position on the stack.
cdef struct Branch:
    Position position
    Packed packed
    uint32_t number  # Of its entry.
    int spent        # Detours so far.
    int due          # The least threshold that may allow it: `spent` and a bound on the rest.

cdef struct FringeSearch:
    LowerBound* bound
    Budget* budget
    const GameState* start
    DealTables tables
    ClosedSet closed  # An entry's `link` is its `schedule`.
    Block stack
    int threshold
    int ceiling       # No later iteration has a higher threshold.
    int64_t visits


cdef inline uint32_t schedule(int spent, int due) noexcept nogil:
    return due << 16 | spent


cdef inline int spent_of(const Entry* known) noexcept nogil:
    return known.link & 0xFFFF


cdef inline int due_of(const Entry* known) noexcept nogil:
    return known.link >> 16


cdef inline int setback(const LowerBound* bound, const Reach* reach, MacroMove move) noexcept nogil:
    """By how much a macro move is sure to raise the sum of the detours made and the bound.

    Every bound here counts cards, or runs, that must leave their columns by a detour, and each just once.
    So it has counted neither a move out of a cell, nor a card's next detour if this one dooms it. A run
    that such a card dooms may have been counted, so where runs count that is left out.
    """
    if move.target == OFF_TABLE:
        return 0
    cdef bint from_cell = (move.source == OFF_TABLE) | (move.source == move.target)
    cdef Cards dooms = bound.piles[base_of(reach.sites[move.onto].column)].dooms
    return from_cell + (0 if bound.by_length else dooms >> move.card & 1)


cdef inline int list_children(
    Rules rules, FringeSearch* search, const Branch* parent, Branch* children
) noexcept nogil:
    """List the positions that follow, but for those that are beyond the ceiling."""
    cdef const BaseTable* bases = &search.start.bases
    cdef Reach reach
    cdef MacroMove[MAX_COSTED_MOVES] moves
    cdef Branch* child = children
    cdef int i, ahead
    init_reach(rules, bases, &parent.position, search.bound.by_length, &reach)
    for i in range(generate_costed(rules, &parent.position, &reach, moves)):
        child.due = parent.due + setback(search.bound, &reach, moves[i])
        if child.due > search.ceiling:
            continue
        child.position = parent.position
        child.spent = parent.spent + make_costed_move(rules, bases, &reach, moves[i], &child.position)
        ahead = detour_bound(rules, search.bound, &child.position, search.ceiling - child.spent)
        child.due = max(child.due, child.spent + ahead)
        if child.due <= search.ceiling:
            child.packed = pack(rules, &child.position)
            prefetch_slot(&search.closed, packed_hash(child.packed))
            child += 1
    return child - children


cdef inline bint is_cheapest(FringeSearch* search, Branch* branch, uint32_t parent) noexcept nogil:
    """Store a branch, and give it its number, unless its position has been reached as cheaply before."""
    cdef ClosedSet* closed = &search.closed
    cdef uint64_t code = packed_hash(branch.packed)
    cdef Entry* known
    if add(closed, branch.packed, code, parent):
        known = entry(closed, closed.count)
        if not count_state(search.budget):
            return False
    else:
        known = stored(closed, branch.packed, code)
        if spent_of(known) <= branch.spent:
            return False
    known.parent, known.link = parent, schedule(branch.spent, branch.due)
    branch.number = known - entry(closed, 0)
    return True


cdef inline size_t push_children(
    Rules rules, FringeSearch* search, const Branch* parent, size_t height
) noexcept nogil:
    """Store the children, and push those that are due. Return the stack's new height."""
    cdef size_t size = (height + MAX_COSTED_MOVES) * sizeof(Branch)
    if size > search.stack.size and not resize(&search.stack, 2 * size, search.budget):
        return 0
    if not reserve(&search.closed, MAX_COSTED_MOVES, search.budget):
        return 0
    cdef Branch* children = <Branch*>search.stack.data + height
    cdef int i, pushed = 0, count = list_children(rules, search, parent, children)
    for i in range(count):
        prefetch_entry(&search.closed, packed_hash(children[i].packed))
    for i in range(count):
        if is_cheapest(search, &children[i], parent.number) and children[i].due <= search.threshold:
            children[pushed] = children[i]
            pushed += 1
    return height + pushed


cdef inline bint wins_from(Rules rules, FringeSearch* search, Branch* branch) noexcept nogil:
    """Search depth first from a position of the fringe. If it wins, `branch` becomes the won position."""
    cdef Entry* known
    cdef size_t height = 0
    while search.budget.limit == NO_LIMIT:
        search.visits += 1
        if search.visits % POLL_VISITS == 0:
            poll(search.budget)
        known = entry(&search.closed, branch.number)
        if spent_of(known) == branch.spent:
            if not within_full_bound(rules, search.bound, &branch.position, search.threshold - branch.spent):
                known.link = schedule(branch.spent, search.threshold + 1)
            elif is_won(&branch.position):
                return True
            else:
                known.link = schedule(branch.spent, NEVER)
                height = push_children(rules, search, branch, height)
        if not height:
            break
        height -= 1
        branch[0] = (<Branch*>search.stack.data)[height]
    return False


cdef inline uint32_t iterate(Rules rules, FringeSearch* search) noexcept nogil:
    """Take up each position that is due, the newest first. Return the number of a won one, or 0."""
    cdef Branch branch
    cdef const Entry* known
    cdef uint32_t number = search.closed.count
    branch.position = search.start.position
    while number and search.budget.limit == NO_LIMIT:
        known = entry(&search.closed, number)
        if due_of(known) <= search.threshold:
            branch.number, branch.spent, branch.due = number, spent_of(known), due_of(known)
            unpack(rules, &search.tables, known.position, &branch.position)
            if wins_from(rules, search, &branch):
                return branch.number
        number -= 1
    return 0


cdef extern from *:
    """static uint32_t iterate_specialised(void *search) FC_FLATTEN;"""


cdef inline uint32_t iterate_specialised "iterate_specialised"(void* search) noexcept nogil:
    """Constant rules let the compiler make its own version for standard FreeCell."""
    cdef Rules rules = (<FringeSearch*>search).start.rules
    if is_freecell(rules):
        return iterate(freecell_rules(rules.cells), <FringeSearch*>search)
    return iterate(rules, <FringeSearch*>search)


cdef inline MacroMove cheapest_move(const GameState* state, Packed target, bint by_length) noexcept nogil:
    """Of the macro moves that lead to a position, the one with the fewest detours."""
    cdef Reach reach
    cdef MacroMove[MAX_COSTED_MOVES] moves
    cdef Position child
    cdef int i, cost, best = 0, least = NEVER
    init_reach(state.rules, &state.bases, &state.position, by_length, &reach)
    for i in range(generate_costed(state.rules, &state.position, &reach, moves)):
        child = state.position
        cost = make_costed_move(state.rules, &state.bases, &reach, moves[i], &child)
        if cost < least and same_position(pack(state.rules, &child), target):
            best, least = i, cost
    return moves[best]


cdef inline void write_path(FringeSearch* search, uint32_t number, Solution* solution) noexcept nogil:
    """Append the moves from the start to an entry. The solution must have room."""
    cdef Packed[MAX_THRESHOLD + DECK_SIZE] path  # Each macro move is a detour or takes a card home.
    cdef GameState state = search.start[0]
    cdef bint by_length = search.bound.by_length
    cdef int size = 0
    while entry(&search.closed, number).parent:
        path[size], number = entry(&search.closed, number).position, entry(&search.closed, number).parent
        size += 1
    while size:
        size -= 1
        write_macro_move(&state, cheapest_move(&state, path[size], by_length), by_length, solution)


cdef inline Verdict fringe_search(
    FringeSearch* search, const GameState* start, int threshold, int ceiling, Solution* solution
) noexcept nogil:
    """Decide whether a state, whose safe cards are home, can be won with at most `threshold` detours.

    If it can, append the moves to `solution`. The closed set must be empty, or hold this start's earlier
    iterations, none of which had a lower ceiling.
    """
    cdef Budget* budget = search.budget
    cdef Packed root = pack(start.rules, &start.position)
    search.start, search.threshold, search.ceiling = start, threshold, min(ceiling, MAX_THRESHOLD)
    if not search.closed.count:
        if not reserve(&search.closed, 1, budget):
            return UNKNOWN
        add(&search.closed, root, packed_hash(root), 0)
        init_tables(start.rules, &search.tables, &start.bases, &start.position)
    cdef uint32_t won = iterate_specialised(search)
    if not won:
        return UNSOLVABLE if budget.limit == NO_LIMIT else UNKNOWN
    if not make_room(solution, threshold + DECK_SIZE):
        budget.limit = MEMORY
        return UNKNOWN
    write_path(search, won, solution)
    return SOLVED


cdef inline void free_fringe_search(FringeSearch* search) noexcept nogil:
    free_closed(&search.closed, search.budget)
    release(&search.stack, search.budget)
