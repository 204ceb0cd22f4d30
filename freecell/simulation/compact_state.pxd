# The state of a batch's game, which actions change without a branch on their kind.
#
# Stepping and cloning thousands of games is bound by memory. So where a GameState has a word for each buried
# card, this has a byte, and the observation does the work of its named cells.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove, memset
from platform.bits cimport lsb_index, popcount
from platform.lanes cimport lanes_below
from game.cards cimport DECK, DECK_SIZE, NO_CARD, Cards, card_bit
from game.hashing cimport avalanche, chain_key, holding_key
from game.movegen cimport ONTO_CLUB_OR_DIAMOND, TO_CELL, TO_EMPTY_COLUMN, TO_HOME, parent_suits
from game.movegen cimport ready_for_home, sort_movers
from game.moves cimport empty_column_places, free_cell_places
from game.notation cimport FIRST_CELL, HOME, is_column
from game.position cimport BASES, Column, Position, base_of, free_cells, head_of, run_from, run_of, run_on
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MAX_RUN, MAX_SPARES, Rules, children, parents, run_limit
from game.setup cimport Setup
from game.state cimport GameState, load_setup, play, to_setup
from simulation.actions cimport FIRST_LAYING, ActionSet, move_for, only_layings
from simulation.observation cimport Observation, observe, observe_move


cdef enum:
    BUILT = 128  # In a link: the card lies on a parent.
    COLUMN_PLACES = (1 << MAX_COLUMNS) - 1
    CELL_PLACES = ((1 << MAX_CELLS) - 1) << FIRST_CELL

cdef struct CompactState:
    Observation seen
    Position position
    uint8_t links[BASES]        # For each base, the base under it at the start, and perhaps BUILT.
    uint8_t spares[MAX_SPARES]  # NO_CARD once laid.
    uint32_t vacant             # A bit for the place of each empty column and each free cell.
    uint32_t stale              # A bit for each column that has changed since its key was made.
    uint64_t column_keys[MAX_COLUMNS]


cdef inline void load_compact(Rules rules, CompactState* state, const Setup* setup) noexcept nogil:
    cdef GameState whole
    cdef int i, height, card, base
    load_setup(&whole, rules, setup)
    observe(rules, &state.seen, setup)
    state.position, state.stale = whole.position, card_bit(rules.columns) - 1
    state.vacant = empty_column_places(&whole) | free_cell_places(&whole)
    memcpy(state.spares, setup.spares, MAX_SPARES)
    memset(state.links, 0, BASES)
    for i in range(rules.columns):
        for height in range(1, setup.heights[i]):
            card, base = setup.columns[i][height], setup.columns[i][height - 1] + 1
            state.links[card + 1] = base | (BUILT if children(rules, card_bit(base - 1)) >> card & 1 else 0)


cdef inline void copy_compact(CompactState* state, const CompactState* source) noexcept nogil:
    # For an assignment or `memcpy` of this size, gcc writes a `rep movs`, which takes twice as long.
    memmove(state, source, sizeof(CompactState))


cdef inline Column uncovered_by(const CompactState* state, int base) noexcept nogil:
    """What a BaseTable holds for this base."""
    cdef Cards run = card_bit(base) >> 1
    cdef int link = state.links[base]
    while link & BUILT:
        run |= card_bit(link ^ BUILT) >> 1
        link = state.links[link ^ BUILT]
    return run_on(run, link)


cdef inline void unpack_compact(Rules rules, const CompactState* state, GameState* whole) noexcept nogil:
    cdef Cards cells = state.position.cells
    cdef int base
    whole.rules, whole.position = rules, state.position
    for base in range(BASES):
        whole.bases.uncovered[base] = uncovered_by(state, base)
    memcpy(whole.spares, state.spares, MAX_SPARES)
    memset(whole.cells, NO_CARD, MAX_CELLS)
    while cells:
        whole.cells[state.seen.place[lsb_index(cells)] - FIRST_CELL] = lsb_index(cells)
        cells &= cells - 1


cdef inline Cards unlaid_spares(Rules rules, const CompactState* state) noexcept nogil:
    cdef Cards cards = 0
    cdef int i
    for i in range(rules.spares):
        cards |= card_bit(state.spares[i])
    return cards & DECK


cdef inline void compact_actions(Rules rules, const CompactState* state, ActionSet* legal) noexcept nogil:
    """The same as `legal_actions`. The observation tells at once how many cards lie on each."""
    cdef const Position* position = &state.position
    cdef const Observation* seen = &state.seen
    if only_layings(rules, state.spares, legal):
        return
    cdef int i, free = free_cells(rules, position), empty = popcount(state.vacant & COLUMN_PLACES)
    cdef Cards in_runs = 0
    for i in range(rules.columns):
        in_runs |= position.columns[i]
    in_runs &= DECK
    cdef int limit = min(run_limit(rules, free, empty), <int>MAX_RUN)
    cdef int limit_to_empty = min(run_limit(rules, free, max(empty - 1, 0)), <int>MAX_RUN) & -(empty != 0)
    cdef Cards starters = position.cells | in_runs & ~lanes_below(seen.under, 1)
    sort_movers(
        rules,
        position,
        in_runs & lanes_below(seen.over, 1),
        (in_runs | position.cells) & lanes_below(seen.over, limit),
        starters & lanes_below(seen.over, limit_to_empty),
        legal.words,
    )


cdef inline void move_card(Rules rules, CompactState* state, int kind, int card) noexcept nogil:
    """Make a legal move of one of the kinds of movegen.pxd, to the place that `move_for` would choose."""
    cdef Position* position = &state.position
    cdef Cards one = card_bit(card)
    cdef int parent = lsb_index(parents(rules, one) & parent_suits(kind) | card_bit(NO_CARD))
    cdef uint32_t builds = -<uint32_t>(kind >= ONTO_CLUB_OR_DIAMOND)
    cdef int source = state.seen.place[card], target = lsb_index(
        state.vacant & CELL_PLACES & -<uint32_t>(kind == TO_CELL)
        | state.vacant & COLUMN_PLACES & -<uint32_t>(kind == TO_EMPTY_COLUMN)
        | 1U << state.seen.place[parent] & builds
        | 1U << HOME
    )
    # A place that is no column stands in as column 0, which loses and gains no cards.
    cdef Cards from_column = -<Cards>is_column(source), to_column = -<Cards>is_column(target)
    cdef Column column = position.columns[source & from_column]
    cdef Cards lifted = run_from(column, card) & from_column
    cdef Column rest = column ^ lifted, below = uncovered_by(state, base_of(column))
    rest ^= (rest ^ below) & -<Cards>(run_of(rest) == 0)
    position.columns[source & from_column] = rest
    position.columns[target & to_column] |= (lifted | one) & to_column
    position.cells = position.cells & ~one | one & -<Cards>(kind == TO_CELL)
    position.home |= one & -<Cards>(kind == TO_HOME)
    state.vacant = (state.vacant | <uint32_t>(rest & from_column == 0) << source) & ~(1U << target)
    state.stale |= (1U << source | 1U << target) & COLUMN_PLACES
    observe_move(&state.seen, card, target, (state.seen.under[parent] + 1) & builds)


cdef inline void lay_spare(Rules rules, CompactState* state, int action) noexcept nogil:
    """It buries cards, so the state is loaded afresh."""
    cdef GameState whole
    cdef Setup setup
    unpack_compact(rules, state, &whole)
    play(&whole, move_for(&whole, action))
    to_setup(&whole, &setup)
    load_compact(rules, state, &setup)


cdef inline void play_safe_moves(Rules rules, CompactState* state) noexcept nogil:
    cdef Cards ready = 0 if unlaid_spares(rules, state) else ready_for_home(rules, &state.position)
    while ready:
        move_card(rules, state, TO_HOME, lsb_index(ready))
        ready = ready_for_home(rules, &state.position)


cdef inline bint take_action(Rules rules, bint autoplay, CompactState* state, int action) noexcept nogil:
    """Take a legal action. Return whether it is irreversible: no earlier position can come again."""
    cdef Cards home = state.position.home
    cdef bint irreversible = is_irreversible(state, action)
    if rules.spares and action >= FIRST_LAYING:
        lay_spare(rules, state, action)
    else:
        move_card(rules, state, <unsigned>action // DECK_SIZE, <unsigned>action % DECK_SIZE)
    if autoplay:
        play_safe_moves(rules, state)
    return irreversible or state.position.home != home


cdef inline bint is_irreversible(const CompactState* state, int action) noexcept nogil:
    """Whether a legal action takes a card home, lays a spare, or takes a run off a card that is no parent."""
    if action // DECK_SIZE == TO_HOME or action >= FIRST_LAYING:
        return True
    cdef int card = action % DECK_SIZE, place = state.seen.place[card]
    cdef Column column = state.position.columns[place] if is_column(place) else 0
    return base_of(column) and head_of(column) == card


cdef inline uint64_t compact_key(Rules rules, CompactState* state) noexcept nogil:
    """The same as `state_key`. It hashes again only the columns that have changed."""
    cdef uint64_t key
    cdef Column column
    cdef uint32_t stale = state.stale
    while stale:
        key, column = 0, state.position.columns[lsb_index(stale)]
        while column:
            key = chain_key(key, avalanche(column))
            column = uncovered_by(state, base_of(column))
        state.column_keys[lsb_index(stale)] = avalanche(key)
        stale &= stale - 1
    state.stale = 0
    return summed_key(rules, state)


cdef inline uint64_t summed_key(Rules rules, const CompactState* state) noexcept nogil:
    """The key of a state that has no stale column."""
    cdef uint64_t key = holding_key(state.position.cells, unlaid_spares(rules, state))
    cdef int i
    for i in range(rules.columns):
        key += state.column_keys[i]
    return key


cdef inline uint64_t key_after(
    Rules rules, bint autoplay, const CompactState* state, int action
) noexcept nogil:
    cdef CompactState child
    copy_compact(&child, state)
    take_action(rules, autoplay, &child, action)
    return compact_key(rules, &child)
