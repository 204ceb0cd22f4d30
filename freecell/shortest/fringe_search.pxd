# Fringe search (Björnsson, Enzenberger, Holte and Schaeffer, 2005). As in IDA*, an iteration is a complete
# search for a win within a threshold of detours. But it starts from the positions that the last one
# refused, so a position is expanded just once, unless a cheaper way to it turns up.
#
# Each position is stored whole, with the fewest detours that are known to reach it. Each of its moves has
# been made with that count, or else waits in the fringe. On a shortest solution, the first move that waits
# starts from a position with its least count, so an iteration whose threshold allows that solution cannot
# refuse it.
#
# A move with setbacks (setbacks.pxd) waits for the iteration that can afford them, as in partial-expansion
# A*. Positions are expanded in batches, so that the look-ups of their children wait for memory together.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from platform.assertions cimport check
from game.cards cimport DECK_SIZE, NO_CARD, Cards, card_bit
from game.position cimport Position, is_won
from game.rules cimport Rules, freecell_rules, is_freecell
from game.solution cimport Solution, make_room
from game.state cimport GameState
from search.budget cimport MEMORY, NO_LIMIT, SOLVED, UNKNOWN, UNSOLVABLE, Budget, Verdict, count_state, poll
from search.budget cimport release, set_limit
from search.closed_set cimport ClosedSet, Entry, add, entry, free_closed, packed_hash, prefetch_entry
from search.closed_set cimport prefetch_slot, reserve, stored
from search.geometry cimport OFF_TABLE, MacroMove
from search.packing cimport DealtColumns, Packed, init_dealt_columns, pack, same_position, unpack
from shortest.agenda cimport CHECKED, MAX_THRESHOLD, NEVER, RESUMED, UNCHECKED, Agenda, Label, estimate_of
from shortest.agenda cimport label_of, list_due, pop_due, push_due, reserve_agenda, set_label
from shortest.costed_moves cimport MAX_COSTED_MOVES, Reach, carried_by, generate_costed, init_reach
from shortest.costed_moves cimport make_costed_move, parked_by, write_macro_move
from shortest.full_bound cimport FullBound, size_caches, within_full_bound
from shortest.gridlock cimport is_gridlocked
from shortest.lower_bound cimport BoundTerms, bound_terms, cycle_bound, detour_bound, init_bound
from shortest.setbacks cimport setbacks_of


cdef enum:
    BATCH = 48  # Children. A batch ends with the position that brings it so far.
    MAX_CHILDREN = BATCH + MAX_COSTED_MOVES
    POLL_EXPANSIONS = 1 << 12
    FIRST_CACHE_BITS = 6
    LAST_CACHE_BITS = 12  # Larger caches have more hits, but outgrow the processor's own.
    STATES_PER_STAGE = 2  # Beyond that, the bound's caches grow.

cdef struct Child:
    Position position
    Packed packed
    uint64_t hash
    uint32_t parent
    Label label

cdef struct FringeSearch:
    Budget* budget
    const GameState* start
    bint by_length
    FullBound bound
    DealtColumns dealt
    ClosedSet closed
    Agenda agenda
    Child children[MAX_CHILDREN]
    int child_count
    int threshold
    bint is_last  # No iteration will follow this one, so a position that is not due need not be stored.
    int64_t expansions


cdef inline Label checked(
    Rules rules, FringeSearch* search, const Position* position, Label label
) noexcept nogil:
    """A position's label, put off as far as the bounds show. Each is asked only if the position is still due.

    The full bound is asked just once, and can put it off by one iteration. Asking again then would take more
    time than it saves.
    """
    if label.due > search.threshold:
        return label
    cdef BoundTerms terms = bound_terms(rules, &search.bound.dealt, position)
    cdef int certain = label.spent + label.setbacks + terms.doomed, spare = search.threshold - certain
    label.due = max(label.due, certain + cycle_bound(&search.bound.dealt, terms.suspects, spare))
    if label.due > search.threshold:
        return label
    label.progress = CHECKED
    if not within_full_bound(rules, &search.bound, position, terms.suspects, spare):
        label.due = search.threshold + 1
    return label


cdef inline bint wastes_landing(const Reach* reach, MacroMove move, int landed) noexcept nogil:
    """Whether a macro move takes on the card that has just landed, where it could have gone at once.

    No cell has come free since that card landed. So if this move parks it, it could have been parked then,
    and if this move takes it elsewhere with no parks, it could have gone there. Either saves a detour, so
    no shortest solution has this move after that one, nor after any other way here that costs as much.
    """
    cdef Cards parked = parked_by(reach, move)
    return ((parked if parked else card_bit(move.card)) & card_bit(landed)) != 0


cdef inline int choose_moves(
    const FringeSearch* search, const Reach* reach, Entry* known, MacroMove* moves, int count
) noexcept nogil:
    """Keep the moves that are due, and return their number. Label the position for those that must wait."""
    cdef Label label = label_of(known)
    cdef int i, setbacks, kept = 0, estimate = estimate_of(label)
    cdef int first = label.setbacks if label.progress == RESUMED else 0, last = search.threshold - estimate
    cdef int soonest = NEVER
    for i in range(count):
        setbacks = setbacks_of(&search.bound.dealt, reach, moves[i])
        setbacks = NEVER if wastes_landing(reach, moves[i], label.landed) else setbacks
        soonest = min(soonest, setbacks if setbacks > last else NEVER)
        moves[kept] = moves[i]
        kept += (first <= setbacks) & (setbacks <= last)
    if soonest == NEVER:
        label.due = NEVER
    else:
        label.due, label.setbacks, label.progress = estimate + soonest, soonest, RESUMED
    set_label(known, label)
    return kept


cdef inline void expand(
    Rules rules, bint by_length, FringeSearch* search, uint32_t number, const Position* position
) noexcept nogil:
    """Add to the batch those of a position's children that are due, as far as their moves tell."""
    cdef Entry* known = entry(&search.closed, number)
    cdef Label label = label_of(known)
    cdef Reach reach
    cdef MacroMove[MAX_COSTED_MOVES] moves
    cdef MacroMove move
    cdef Child* child
    cdef bint lands_alone
    init_reach(rules, &search.start.bases, position, by_length, &reach)
    cdef int i, detours, spare, spent, setbacks, owed, estimate, landed
    cdef int count = generate_costed(rules, position, &reach, moves)
    for i in range(choose_moves(search, &reach, known, moves, count)):
        move, child = moves[i], &search.children[search.child_count]
        child.position, child.parent = position[0], number
        detours = make_costed_move(rules, &search.start.bases, &reach, move, &child.position)
        setbacks = setbacks_of(&search.bound.dealt, &reach, move)
        estimate = estimate_of(label) + setbacks
        owed = max(label.setbacks - setbacks, 0)  # A gridlock lasts until a move with a setback.
        if by_length and search.is_last:  # Card by card, this bound refuses too few to repay its time.
            spare = search.threshold - label.spent - detours
            if detour_bound(rules, &search.bound.dealt, &child.position, spare) > spare:
                continue
        lands_alone = (
            (move.target != OFF_TABLE)
            & (carried_by(&reach, move) == card_bit(move.card))
            & (child.position.home == position.home)
        )
        spent, landed = label.spent + detours, move.card if lands_alone else NO_CARD
        child.label = Label(spent, max(estimate, spent) + owed, owed, landed, UNCHECKED)
        child.packed = pack(rules, &child.position)
        child.hash = packed_hash(child.packed)
        prefetch_slot(&search.closed, child.hash)
        search.child_count += 1


cdef inline uint32_t fill_batch(Rules rules, bint by_length, FringeSearch* search) noexcept nogil:
    """Expand the next positions of the agenda. Return the number of a won one, or 0."""
    cdef Position position = search.start.position
    cdef Entry* known
    cdef uint32_t number
    search.child_count = 0
    while search.agenda.size and search.child_count < BATCH:
        search.expansions += 1
        if search.expansions % POLL_EXPANSIONS == 0 and not poll(search.budget):
            break
        number = pop_due(&search.agenda, &search.closed)
        known = entry(&search.closed, number)
        if label_of(known).due > search.threshold:  # A cheaper way to it has listed it again, or put it off.
            continue
        unpack(rules, &search.dealt, known.position, &position)
        if is_won(&position):
            return number
        if label_of(known).progress == UNCHECKED:
            set_label(known, checked(rules, search, &position, label_of(known)))
        if label_of(known).due <= search.threshold:
            expand(rules, by_length, search, number, &position)
    return 0


cdef inline Entry* store_if_cheapest(FringeSearch* search, const Child* child) noexcept nogil:
    """The entry of a child, unless its position has been reached as cheaply before."""
    cdef ClosedSet* closed = &search.closed
    if add(closed, child.packed, child.hash, child.parent):
        return entry(closed, closed.count) if count_state(search.budget) else NULL
    cdef Entry* known = stored(closed, child.packed, child.hash)
    if label_of(known).spent <= child.label.spent:
        return NULL
    known.parent = child.parent
    return known


cdef inline void store_batch(Rules rules, FringeSearch* search) noexcept nogil:
    """Store and label the children, and put those that are due on the agenda. There must be room."""
    cdef Child* child
    cdef Entry* known
    cdef Label label
    cdef int i
    for i in range(search.child_count):
        prefetch_entry(&search.closed, search.children[i].hash)
    for i in range(search.child_count):
        child = &search.children[i]
        known = store_if_cheapest(search, child)
        if known == NULL:
            continue
        label = child.label
        if not label.setbacks:
            label.setbacks = is_gridlocked(rules, &search.bound.dealt, &search.start.bases, &child.position)
            label.due += label.setbacks
        label = checked(rules, search, &child.position, label)
        set_label(known, label)
        if label.due <= search.threshold:
            push_due(&search.agenda, known - entry(&search.closed, 0))


cdef inline bint prepare_batch(FringeSearch* search) noexcept nogil:
    """Make room for a batch. The bound's caches grow with the search, so that a small one clears little."""
    cdef Budget* budget = search.budget
    cdef int bits = search.bound.stage_bits
    if bits < LAST_CACHE_BITS and search.closed.count > (<uint32_t>STATES_PER_STAGE << bits):
        size_caches(&search.bound, bits + 2, budget)
    if budget.limit != NO_LIMIT or not reserve(&search.closed, MAX_CHILDREN, budget):
        return False
    return reserve_agenda(&search.agenda, MAX_CHILDREN, budget)


cdef inline uint32_t iterate(Rules rules, bint by_length, FringeSearch* search) noexcept nogil:
    """Expand each position that is due. Return the number of a won one, or 0."""
    cdef uint32_t won
    while search.agenda.size and prepare_batch(search):
        won = fill_batch(rules, by_length, search)
        if won:
            return won
        store_batch(rules, search)
    return 0


cdef extern from *:
    """static uint32_t iterate_specialised(void *search) FC_FLATTEN;"""


cdef inline uint32_t iterate_specialised "iterate_specialised"(void* pointer) noexcept nogil:
    """Constant rules let the compiler make its own versions for standard FreeCell."""
    cdef FringeSearch* search = <FringeSearch*>pointer
    cdef Rules rules = search.start.rules
    if not is_freecell(rules):
        return iterate(rules, search.by_length, search)
    if search.by_length:
        return iterate(freecell_rules(rules.cells), True, search)
    return iterate(freecell_rules(rules.cells), False, search)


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
    check(least < NEVER)
    return moves[best]


cdef inline void write_path(FringeSearch* search, uint32_t number, Solution* solution) noexcept nogil:
    """Append the moves from the start to an entry. The solution must have room."""
    cdef Packed[MAX_THRESHOLD + DECK_SIZE] path  # Each macro move is a detour or takes a card home.
    cdef GameState state = search.start[0]
    cdef bint by_length = search.by_length
    cdef int size = 0
    while entry(&search.closed, number).parent:
        path[size], number = entry(&search.closed, number).position, entry(&search.closed, number).parent
        size += 1
    while size:
        size -= 1
        write_macro_move(&state, cheapest_move(&state, path[size], by_length), by_length, solution)


cdef inline bint store_start(FringeSearch* search) noexcept nogil:
    """Make the start the one position of the fringe."""
    cdef const GameState* start = search.start
    cdef Packed packed = pack(start.rules, &start.position)
    if not size_caches(&search.bound, FIRST_CACHE_BITS, search.budget):
        return False
    if not reserve(&search.closed, 1, search.budget):
        return False
    search.bound.dealt.by_length = search.by_length
    init_bound(start.rules, &search.bound.dealt, &start.bases, &start.position)
    init_dealt_columns(start.rules, &search.dealt, &start.bases, &start.position)
    add(&search.closed, packed, packed_hash(packed), 0)
    set_label(entry(&search.closed, 1), Label(0, 0, 0, NO_CARD, UNCHECKED))
    return True


cdef inline Verdict fringe_search(
    FringeSearch* search, const GameState* start, int threshold, Solution* solution
) noexcept nogil:
    """Decide whether a state, whose safe cards are home, can be won with at most `threshold` detours.

    If it can, append the moves to `solution`. The closed set must be empty, or hold this start's earlier
    iterations.
    """
    cdef Budget* budget = search.budget
    check(0 <= threshold <= MAX_THRESHOLD)
    search.start, search.threshold = start, threshold
    if not search.closed.count and not store_start(search):
        return UNKNOWN
    if not list_due(&search.agenda, &search.closed, threshold, budget):
        return UNKNOWN
    cdef uint32_t won = iterate_specialised(search)
    if not won:
        return UNSOLVABLE if budget.limit == NO_LIMIT else UNKNOWN
    if not make_room(solution, threshold + DECK_SIZE):
        set_limit(budget, MEMORY)
        return UNKNOWN
    write_path(search, won, solution)
    return SOLVED


cdef inline void free_fringe_search(FringeSearch* search) noexcept nogil:
    free_closed(&search.closed, search.budget)
    release(&search.agenda.numbers, search.budget)
    release(&search.bound.caches, search.budget)
