# The fixed action space. An action is kind * 52 + card, for the kinds of movegen.pxd; after those come the
# layings of spares, as spare * 10 + column. No action only reorders the cells or the columns.

from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset
from platform.bits cimport lsb_index, msb_index, popcount
from platform.lanes cimport spread_bits
from game.cards cimport DECK_SIZE, NO_CARD, Cards, card_bit, first_card
from game.movegen cimport MOVE_KINDS, ONTO_CLUB_OR_DIAMOND, ONTO_HEART_OR_SPADE, TO_CELL, TO_EMPTY_COLUMN
from game.movegen cimport TO_HOME, generate_moves, parent_suits
from game.moves cimport empty_column_places, free_cell_places, place_of
from game.notation cimport FIRST_SPARE, HOME, MoveCode, is_cell, is_spare, move_code, run_to_empty, source_of
from game.notation cimport target_of
from game.position cimport column_holding, exposed_of, run_from
from game.rules cimport MAX_COLUMNS, MAX_SPARES, Rules, parents
from game.state cimport GameState, moved_cards
from simulation.splitmix cimport random_below


cdef enum:
    FIRST_LAYING = MOVE_KINDS * DECK_SIZE
    LAYINGS = MAX_SPARES * MAX_COLUMNS
    ACTIONS = FIRST_LAYING + LAYINGS
    NO_ACTION = -1

# Action a is bit a % 52 of word a // 52.
cdef struct ActionSet:
    uint64_t words[MOVE_KINDS + 1]

# An action, taken apart.
cdef struct Action:
    int kind
    int card


cdef inline Action action_numbered(unsigned number) noexcept nogil:
    return Action(number // DECK_SIZE, number % DECK_SIZE)


cdef inline int number_of(Action action) noexcept nogil:
    return action.kind * DECK_SIZE + action.card


cdef inline bint only_layings(Rules rules, const uint8_t* spares, ActionSet* legal) noexcept nogil:
    """Fill in the layings of spares, and return whether there are any. Then no other action is legal."""
    cdef uint64_t layings = 0, columns = card_bit(rules.columns) - 1
    cdef int spare
    for spare in range(rules.spares):
        if spares[spare] != NO_CARD:
            layings |= columns << (spare * MAX_COLUMNS)
    if layings:
        memset(legal, 0, sizeof(ActionSet))
    legal.words[MOVE_KINDS] = layings
    return layings != 0


cdef inline void legal_actions(const GameState* state, ActionSet* legal) noexcept nogil:
    if not only_layings(state.rules, state.spares, legal):
        generate_moves(state.rules, &state.position, True, legal.words)


cdef inline bint has_action(const ActionSet* actions, uint64_t action) noexcept nogil:
    cdef Action parts = action_numbered(action)
    return action < ACTIONS and (actions.words[parts.kind] >> parts.card) & 1


cdef inline bint is_empty(const ActionSet* actions) noexcept nogil:
    cdef uint64_t either = 0
    cdef int kind
    for kind in range(MOVE_KINDS + 1):
        either |= actions.words[kind]
    return either == 0


cdef inline int count_actions(const ActionSet* actions) noexcept nogil:
    cdef int kind, count = 0
    for kind in range(MOVE_KINDS + 1):
        count += popcount(actions.words[kind])
    return count


cdef inline int list_kind(const ActionSet* actions, int kind, int usual, int16_t* numbers) noexcept nogil:
    """The first `usual` are written whether they are there or not, which spares a mispredicted branch."""
    cdef uint64_t word = actions.words[kind]
    cdef int i, count = popcount(word)
    for i in range(usual):
        numbers[i] = kind * DECK_SIZE + first_card(word)
        word &= word - 1
    for i in range(usual, count):
        numbers[i] = kind * DECK_SIZE + lsb_index(word)
        word &= word - 1
    return count


cdef inline int unpack_actions(const ActionSet* actions, int16_t* numbers) noexcept nogil:
    """Write the actions of a set in order, and return their count. `numbers` has room for ACTIONS."""
    cdef int count = list_kind(actions, TO_HOME, 2, numbers)
    count += list_kind(actions, TO_CELL, 0, numbers + count)
    count += list_kind(actions, TO_EMPTY_COLUMN, 0, numbers + count)
    count += list_kind(actions, ONTO_CLUB_OR_DIAMOND, 3, numbers + count)
    count += list_kind(actions, ONTO_HEART_OR_SPADE, 3, numbers + count)
    return count + list_kind(actions, MOVE_KINDS, 0, numbers + count)


cdef inline int nth_lowest(uint64_t word, int index) noexcept nogil:
    # The first few steps have no branch to mispredict, and are nearly always enough.
    cdef int i
    for i in range(3):
        word &= word - (i < index)
    for _ in range(3, index):
        word &= word - 1
    return lsb_index(word)


cdef inline Action nth_action(const ActionSet* actions, int index) noexcept nogil:
    """The action that has `index` lower ones in the set. There must be one."""
    cdef int i, kind = 0, total = 0, before = 0
    for i in range(MOVE_KINDS):
        total += popcount(actions.words[i])
        kind += total <= index
        before = total if total <= index else before
    return Action(kind, nth_lowest(actions.words[kind], index - before))


cdef inline Action pick_action(const ActionSet* actions, uint64_t* stream) noexcept nogil:
    return nth_action(actions, random_below(stream, count_actions(actions)))


cdef inline int random_action(const ActionSet* actions, uint64_t* stream) noexcept nogil:
    if not count_actions(actions):
        return NO_ACTION
    return number_of(pick_action(actions, stream))


cdef inline MoveCode move_for(const GameState* state, int action) noexcept nogil:
    """The move that a legal action makes. It takes the first free cell or the first empty column."""
    cdef int kind = action // DECK_SIZE, card = action % DECK_SIZE
    if kind == MOVE_KINDS:
        return move_code(FIRST_SPARE + card // MAX_COLUMNS, card % MAX_COLUMNS)
    cdef int source = place_of(state, card), count
    if kind == TO_HOME:
        return move_code(source, HOME)
    if kind == TO_CELL:
        return move_code(source, lsb_index(free_cell_places(state)))
    if kind == TO_EMPTY_COLUMN:
        count = 1 if is_cell(source) else popcount(run_from(state.position.columns[source], card))
        return run_to_empty(source, lsb_index(empty_column_places(state)), count)
    cdef Cards parent = parents(state.rules, card_bit(card)) & parent_suits(kind)
    return move_code(source, column_holding(state.rules, &state.position, parent))


cdef inline int action_for(const GameState* state, MoveCode move) noexcept nogil:
    """The action with the outcome of a legal move, or NO_ACTION if the move only reorders."""
    cdef int source = source_of(move), target = target_of(move), kind
    cdef ActionSet legal
    if is_spare(source):
        return FIRST_LAYING + (source - FIRST_SPARE) * MAX_COLUMNS + target
    if target == HOME:
        kind = TO_HOME
    elif is_cell(target):
        kind = TO_CELL
    elif not state.position.columns[target]:
        kind = TO_EMPTY_COLUMN
    elif exposed_of(state.position.columns[target]) & parent_suits(ONTO_CLUB_OR_DIAMOND):
        kind = ONTO_CLUB_OR_DIAMOND
    else:
        kind = ONTO_HEART_OR_SPADE
    cdef int action = kind * DECK_SIZE + msb_index(moved_cards(state, move))
    legal_actions(state, &legal)
    return action if has_action(&legal, action) else NO_ACTION


cdef inline void write_mask(const ActionSet* actions, uint8_t* mask) noexcept nogil:
    cdef int kind
    # Each word spills zeros over the start of the next, and the last starts early so as to spill nothing.
    for kind in range(MOVE_KINDS):
        spread_bits(<uint32_t>actions.words[kind], mask + kind * DECK_SIZE)
        spread_bits(<uint32_t>(actions.words[kind] >> 32), mask + kind * DECK_SIZE + 32)
    cdef int early = 32 - LAYINGS
    cdef uint64_t last = actions.words[MOVE_KINDS - 1] >> (DECK_SIZE - early)
    spread_bits(<uint32_t>(last | (actions.words[MOVE_KINDS] << early)), mask + FIRST_LAYING - early)
