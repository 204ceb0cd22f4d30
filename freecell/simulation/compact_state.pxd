# The state of a batch's game, which actions change without a branch on their kind.
#
# Stepping and cloning thousands of games is bound by memory. So where a GameState has a word for each buried
# card, this has a byte, and the observation does the work of its named cells.

from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove, memset
from platform.bits cimport lsb_index, only_if, popcount
from platform.lanes cimport lanes_below
from game.cards cimport DECK, DECK_SIZE, NO_CARD, Cards, card_bit, is_red, rank_of, suit_up_to
from game.hashing cimport AS_SPARE, AT_HOME, IN_CELL, ON_TABLE, card_key
from game.movegen cimport ONTO_CLUB_OR_DIAMOND, TO_CELL, TO_EMPTY_COLUMN, TO_HOME
from game.movegen cimport ready_for_home, sort_movers
from game.notation cimport FIRST_CELL, FIRST_SPARE, HOME, is_column
from game.position cimport BASES, BaseTable, Column, Position, base_of, free_cells, laid_on, run_from, run_of
from game.position cimport run_on
from game.rules cimport MAX_CELLS, MAX_COLUMNS, MAX_RUN, MAX_SPARES, Rules, run_limit
from game.setup cimport Setup
from game.state cimport GameState, play, to_setup
from simulation.actions cimport FIRST_LAYING, Action, ActionSet, action_numbered, move_for, only_layings
from simulation.observation cimport PADDED_DECK, Observation, observe_move


cdef enum:
    BUILT = 64  # Added to a support that is the card's parent.
    COLUMN_PLACES = (1 << MAX_COLUMNS) - 1
    CELL_PLACES = ((1 << MAX_CELLS) - 1) << FIRST_CELL

cdef struct CompactState:
    Observation seen
    int8_t supports[PADDED_DECK]  # As hashing.pxd numbers them, and perhaps BUILT. NO_CARD lies ON_TABLE.
    Position position
    uint64_t key                  # The same as `state_key`.
    uint32_t vacant               # A bit for the place of each empty column and each free cell.
    uint8_t spares[MAX_SPARES]    # NO_CARD once laid.


cdef inline void load_column(
    Rules rules, CompactState* state, int place, const uint8_t* cards, int count
) noexcept nogil:
    cdef BaseTable unused
    cdef Column column = 0
    cdef uint64_t key = 0
    cdef int height, card, support = ON_TABLE
    for height in range(count):
        card = cards[height]
        column = laid_on(rules, &unused, column, support - 1, card) if height else card_bit(card)
        state.seen.place[card], state.seen.under[card] = place, height
        state.seen.over[card] = count - 1 - height
        state.supports[card] = support + only_if(base_of(column) != support, BUILT)
        key += card_key(card, support)
        support = card + 1
    state.position.columns[place] = column
    state.key += key
    state.vacant |= only_if(count == 0, 1U << place)


cdef inline void load_held_card(CompactState* state, int place, int card, int support) noexcept nogil:
    state.seen.place[card], state.supports[card] = place, support
    state.key += card_key(card, support)


cdef inline void load_compact(Rules rules, CompactState* state, const Setup* setup) noexcept nogil:
    cdef int i
    memset(state, 0, sizeof(CompactState))
    memset(state.seen.place, HOME, PADDED_DECK)
    memset(state.supports, AT_HOME, DECK_SIZE)
    memcpy(state.spares, setup.spares, MAX_SPARES)
    for i in range(rules.columns):
        load_column(rules, state, i, setup.columns[i], setup.heights[i])
    for i in range(rules.cells):
        if setup.cells[i] == NO_CARD:
            state.vacant |= 1U << (FIRST_CELL + i)
        else:
            state.position.cells |= card_bit(setup.cells[i])
            load_held_card(state, FIRST_CELL + i, setup.cells[i], IN_CELL)
    for i in range(rules.spares):
        if setup.spares[i] != NO_CARD:
            load_held_card(state, FIRST_SPARE + i, setup.spares[i], AS_SPARE)
    for i in range(4):
        state.position.home |= suit_up_to(i, setup.home[i])


cdef inline void copy_compact(CompactState* state, const CompactState* source) noexcept nogil:
    # For an assignment or `memcpy` of this size, gcc writes a `rep movs`, which takes twice as long.
    memmove(state, source, sizeof(CompactState))


cdef inline Column uncovered_by(const CompactState* state, int base) noexcept nogil:
    """What a BaseTable holds for the base of some run."""
    cdef int card = <unsigned>(base - 1) % PADDED_DECK  # NO_CARD for the table.
    cdef Cards run = card_bit(base) >> 1
    while state.supports[card] & BUILT:
        card = state.supports[card] - BUILT - 1
        run |= card_bit(card)
    return run_on(run, state.supports[card])


cdef inline void unpack_compact(Rules rules, const CompactState* state, GameState* whole) noexcept nogil:
    cdef Cards cells = state.position.cells
    cdef int i, base
    whole.rules, whole.position = rules, state.position
    memset(&whole.bases, 0, sizeof(BaseTable))
    for i in range(rules.columns):
        base = base_of(state.position.columns[i])
        while base:
            whole.bases.uncovered[base] = uncovered_by(state, base)
            base = base_of(whole.bases.uncovered[base])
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


cdef inline Cards top_runs(Rules rules, const Position* position) noexcept nogil:
    cdef Column columns = 0
    cdef int i
    for i in range(rules.columns):
        columns |= position.columns[i]
    return run_of(columns)


cdef inline Cards broken_cards(const CompactState* state) noexcept nogil:
    """The cards that lie on a card which is not their parent. None of them has ever moved."""
    return lanes_below(state.supports, BASES) & ~lanes_below(state.supports, ON_TABLE + 1)


cdef inline void compact_actions(Rules rules, const CompactState* state, ActionSet* legal) noexcept nogil:
    """The same as `legal_actions`. The observation tells at once how many cards lie on each."""
    cdef const Position* position = &state.position
    cdef const Observation* seen = &state.seen
    if only_layings(rules, state.spares, legal):
        return
    cdef int free = free_cells(rules, position), empty = popcount(state.vacant & COLUMN_PLACES)
    cdef int limit = min(run_limit(rules, free, empty), <int>MAX_RUN)
    cdef int limit_to_empty = min(run_limit(rules, free, max(empty - 1, 0)), <int>MAX_RUN)
    cdef Cards in_runs = top_runs(rules, position), on_table = lanes_below(seen.under, 1)
    cdef Cards exposed = in_runs & lanes_below(seen.over, 1)
    cdef Cards movable = (in_runs | position.cells) & lanes_below(seen.over, limit)
    cdef Cards starters = ((in_runs & ~on_table) | position.cells) & lanes_below(seen.over, limit_to_empty)
    sort_movers(rules, position, exposed, movable, only_if(empty != 0, starters), legal.words)


cdef inline int parent_for(Rules rules, Action action) noexcept nogil:
    """The card that an action builds on. For the other kinds it is some number below PADDED_DECK."""
    if rules.by_suit:
        return action.card + 4
    # A black card goes on the diamond (1) or the heart (2), and a red one on the club (0) or the spade (3).
    cdef int suit = (action.kind - ONTO_CLUB_OR_DIAMOND + 1) ^ is_red(action.card)
    return 4 * (rank_of(action.card) + 1) + (suit & 3)


cdef inline int support_after(Rules rules, Action action) noexcept nogil:
    return (
        only_if(action.kind == TO_HOME, AT_HOME)
        | only_if(action.kind == TO_CELL, IN_CELL)
        | only_if(action.kind >= ONTO_CLUB_OR_DIAMOND, BUILT + parent_for(rules, action) + 1)
    )


cdef inline uint64_t key_after(Rules rules, const CompactState* state, Action action) noexcept nogil:
    """The key after a legal action that lays no spare, before any autoplay."""
    cdef uint64_t left = card_key(action.card, state.supports[action.card] & ~BUILT)
    cdef uint64_t reached = card_key(action.card, support_after(rules, action) & ~BUILT)
    return state.key - left + only_if(action.kind != TO_HOME, reached)


cdef inline void move_card(Rules rules, CompactState* state, Action action) noexcept nogil:
    """Take a legal action that lays no spare, to the place that `move_for` would choose."""
    cdef Position* position = &state.position
    cdef int kind = action.kind, card = action.card, parent = parent_for(rules, action)
    cdef bint builds = kind >= ONTO_CLUB_OR_DIAMOND
    cdef int source = state.seen.place[card]
    cdef int target = lsb_index(
        only_if(kind == TO_CELL, state.vacant & CELL_PLACES)
        | only_if(kind == TO_EMPTY_COLUMN, state.vacant & COLUMN_PLACES)
        | only_if(builds, 1U << state.seen.place[parent])
        | (1U << HOME)
    )
    # A place that is no column stands in as column 0, which loses and gains no cards.
    cdef bint from_column = is_column(source), to_column = is_column(target)
    cdef Column column = position.columns[only_if(from_column, source)]
    cdef Cards one = card_bit(card), lifted = only_if(from_column, run_from(column, card))
    cdef Column rest = column ^ lifted
    cdef bint run_is_gone = run_of(rest) == 0
    rest = only_if(not run_is_gone, rest) | only_if(run_is_gone, uncovered_by(state, base_of(column)))
    position.columns[only_if(from_column, source)] = rest
    position.columns[only_if(to_column, target)] |= only_if(to_column, lifted | one)
    position.cells = (position.cells & ~one) | only_if(kind == TO_CELL, one)
    position.home |= only_if(kind == TO_HOME, one)
    state.vacant |= only_if(only_if(from_column, rest) == 0, 1U << source)
    state.vacant &= ~(1U << target)
    state.key = key_after(rules, state, action)
    state.supports[card] = support_after(rules, action)
    observe_move(&state.seen, card, target, only_if(builds, state.seen.under[parent] + 1))


cdef inline void lay_spare(Rules rules, CompactState* state, int action) noexcept nogil:
    """It buries cards, so the state is loaded afresh."""
    cdef GameState whole
    cdef Setup setup
    unpack_compact(rules, state, &whole)
    play(&whole, move_for(&whole, action))
    to_setup(&whole, &setup)
    load_compact(rules, state, &setup)


cdef inline Cards safe_for_home(Rules rules, const CompactState* state) noexcept nogil:
    return 0 if unlaid_spares(rules, state) else ready_for_home(rules, &state.position)


cdef inline void play_safe_moves(Rules rules, CompactState* state) noexcept nogil:
    cdef Cards ready = safe_for_home(rules, state)
    while ready:
        move_card(rules, state, Action(TO_HOME, lsb_index(ready)))
        ready = ready_for_home(rules, &state.position)


cdef inline bint take_action(Rules rules, bint autoplay, CompactState* state, int number) noexcept nogil:
    """Take a legal action. Return whether it is irreversible: no earlier position can come again.

    That is so if it lays a spare, takes a card home, or takes a run off a card that is not its parent.
    """
    cdef Cards home = state.position.home
    cdef Action action = action_numbered(number)
    cdef bint irreversible = True
    if rules.spares and number >= FIRST_LAYING:
        lay_spare(rules, state, number)
    else:
        irreversible = ON_TABLE < state.supports[action.card] < BASES
        move_card(rules, state, action)
    if autoplay:
        play_safe_moves(rules, state)
    return irreversible | (state.position.home != home)
