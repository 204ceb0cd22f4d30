# A game's trail: the positions that it has left since its last irreversible action. No earlier position can
# come again, so the trail stays short. It starts as all zeros.
#
# An action leads back only if it puts its card where that has lain before, so few need to be looked up.

from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy
from platform.bits cimport lsb, lsb_index
from platform.memory cimport prefetch
from game.cards cimport DECK, Cards, card_bit, suit_of
from game.hashing cimport IN_CELL
from game.movegen cimport MOVE_KINDS, ONTO_CLUB_OR_DIAMOND, TO_CELL, TO_EMPTY_COLUMN
from game.rules cimport Rules
from engine.containers cimport FEWEST_SLOTS, WordSet, add_word, clear_set, copy_set, has_word
from simulation.actions cimport Action, ActionSet, action_numbered
from simulation.compact_state cimport BUILT, CompactState, key_after, only_if, take_action


cdef struct Trail:
    WordSet keys
    Cards returns[MOVE_KINDS]  # For each kind of action, the cards that it may put back where they have lain.
    Action undo                # Of the last action. It leads back for certain.


cdef inline void clear_trail(Trail* trail) noexcept nogil:
    cdef int kind
    clear_set(&trail.keys)
    for kind in range(MOVE_KINDS):
        trail.returns[kind] = 0


cdef inline void free_trail(Trail* trail) noexcept nogil:
    free(trail.keys.slots.items)


cdef inline void prefetch_trail(const Trail* trail) noexcept nogil:
    if trail.keys.slots.items:
        prefetch(trail.keys.slots.items)
        prefetch(trail.keys.slots.items + FEWEST_SLOTS // 2)
        prefetch(trail.keys.slots.items + FEWEST_SLOTS - 1)


cdef inline bint copy_trail(Trail* trail, const Trail* source) noexcept nogil:
    if not copy_set(&trail.keys, &source.keys):
        return False
    memcpy(trail.returns, source.returns, sizeof(trail.returns))
    trail.undo = source.undo
    return True


cdef inline bint restore_key(Trail* trail, uint64_t key) noexcept nogil:
    """Add a position to a trail whose actions are not known."""
    cdef int kind
    for kind in range(<int>TO_CELL, <int>MOVE_KINDS):
        trail.returns[kind] = DECK
    return add_word(&trail.keys, key)


cdef inline int kind_onto(int support) noexcept nogil:
    """The kind of action that puts a card in a cell, on the table or on a parent."""
    cdef int onto_parent = ONTO_CLUB_OR_DIAMOND + (suit_of(support - 1) >> 1)
    cdef int elsewhere = TO_CELL if support == IN_CELL else TO_EMPTY_COLUMN
    return onto_parent if support & BUILT else elsewhere


cdef inline bint take_on_trail(
    Rules rules, bint autoplay, CompactState* state, Trail* trail, int action
) noexcept nogil:
    """Take a legal action. Return False if there is no memory to note the position that it leaves."""
    cdef int card = action_numbered(action).card, support = state.supports[card]
    cdef uint64_t key = state.key
    if take_action(rules, autoplay, state, action):
        clear_trail(trail)
        return True
    trail.undo = Action(kind_onto(support), card)
    trail.returns[trail.undo.kind] |= card_bit(card)
    return add_word(&trail.keys, key)


cdef inline void drop_repeats(
    Rules rules, const CompactState* state, const Trail* trail, ActionSet* legal
) noexcept nogil:
    """Autoplay may be ignored: where it takes a card home, the position before that is on no trail either."""
    cdef Cards suspects = 0, card
    cdef bint repeats
    cdef int kind, kinds
    legal.words[trail.undo.kind] &= ~(card_bit(trail.undo.card) & trail.returns[trail.undo.kind])
    for kind in range(<int>TO_CELL, <int>MOVE_KINDS):
        suspects |= legal.words[kind] & trail.returns[kind]
    while suspects:
        card = lsb(suspects)
        kinds = 0
        for kind in range(<int>TO_CELL, <int>MOVE_KINDS):
            kinds |= ((legal.words[kind] & trail.returns[kind] & card) != 0) << kind
        while kinds:
            kind = lsb_index(kinds)
            repeats = has_word(&trail.keys, key_after(rules, state, Action(kind, lsb_index(card))))
            legal.words[kind] ^= only_if(repeats, card)
            kinds &= kinds - 1
        suspects ^= card
