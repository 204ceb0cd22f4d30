# A game's trail: the positions that it has left since its last irreversible action. No earlier position can
# come again, so the trail stays short. It starts as all zeros.
#
# An action leads back only if it puts its card where that has lain before, so few need to be looked up.

from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memmove, memset
from platform.bits cimport lsb, lsb_index, only_if
from platform.memory cimport prefetch
from game.cards cimport DECK, Cards, card_bit, suit_of
from game.hashing cimport IN_CELL
from game.movegen cimport MOVE_KINDS, ONTO_CLUB_OR_DIAMOND, TO_CELL, TO_EMPTY_COLUMN
from game.rules cimport Rules
from engine.containers cimport WordSet, add_word, clear_set, copy_set, has_word
from simulation.actions cimport Action, ActionSet, action_numbered
from simulation.compact_state cimport BUILT, CompactState, key_after, take_action


cdef enum:
    FIRST_KEYS = 16  # Most trails are no longer, and need no memory of their own.

cdef struct Trail:
    uint64_t first_keys[FIRST_KEYS]  # Beyond `length`, 0 or the keys of positions that cannot come again.
    Py_ssize_t length
    WordSet later_keys
    Cards returns[MOVE_KINDS]        # For each kind of action, the cards that it may put back.
    Cards last_card                  # That the last action moved; none if it was irreversible.
    int undo_kind                    # Of the action that would put that card back.


cdef inline void cut_trail(Trail* trail) noexcept nogil:
    """After an irreversible action."""
    trail.length = trail.last_card = 0
    clear_set(&trail.later_keys)
    memset(trail.returns, 0, sizeof(trail.returns))


cdef inline void clear_trail(Trail* trail) noexcept nogil:
    """For a new game."""
    cut_trail(trail)
    memset(trail.first_keys, 0, sizeof(trail.first_keys))


cdef inline void free_trail(Trail* trail) noexcept nogil:
    free(trail.later_keys.slots.items)


cdef inline void prefetch_trail(const Trail* trail) noexcept nogil:
    cdef size_t offset
    for offset in range(0, sizeof(Trail), 64):
        prefetch(<const char*>trail + offset)


cdef inline bint copy_trail(Trail* trail, const Trail* source) noexcept nogil:
    cdef WordSet own = trail.later_keys
    if not copy_set(&own, &source.later_keys):
        return False
    memmove(trail, source, sizeof(Trail))
    trail.later_keys = own
    return True


cdef inline bint add_key(Trail* trail, uint64_t key) noexcept nogil:
    trail.length += 1
    if trail.length > FIRST_KEYS:
        return add_word(&trail.later_keys, key)
    trail.first_keys[trail.length - 1] = key
    return True


cdef inline bint has_key(const Trail* trail, uint64_t key) noexcept nogil:
    cdef uint64_t found = 0
    cdef int i
    for i in range(FIRST_KEYS):
        found |= trail.first_keys[i] == key
    return found | has_word(&trail.later_keys, key)


cdef inline bint collect_keys(const Trail* trail, WordSet* keys) noexcept nogil:
    """Make a set of all the keys."""
    cdef bint fits = copy_set(keys, &trail.later_keys)
    cdef int i
    for i in range(min(trail.length, <Py_ssize_t>FIRST_KEYS)):
        fits &= add_word(keys, trail.first_keys[i])
    return fits


cdef inline bint restore_key(Trail* trail, uint64_t key) noexcept nogil:
    """Add a position to a trail whose actions are not known."""
    cdef int kind
    for kind in range(<int>TO_CELL, <int>MOVE_KINDS):
        trail.returns[kind] = DECK
    return add_key(trail, key)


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
        cut_trail(trail)
        return True
    trail.returns[trail.undo_kind] |= trail.last_card
    trail.undo_kind, trail.last_card = kind_onto(support), card_bit(card)
    return add_key(trail, key)


cdef inline void drop_repeats(
    Rules rules, const CompactState* state, const Trail* trail, ActionSet* legal
) noexcept nogil:
    """Autoplay may be ignored: where it takes a card home, the position before that is on no trail either."""
    cdef Cards suspects = 0, card
    cdef bint repeats
    cdef int kind, kinds
    for kind in range(MOVE_KINDS):
        suspects |= legal.words[kind] & trail.returns[kind]
    legal.words[trail.undo_kind] &= ~trail.last_card
    while suspects:
        card = lsb(suspects)
        kinds = 0
        for kind in range(<int>TO_CELL, <int>MOVE_KINDS):
            kinds |= ((legal.words[kind] & trail.returns[kind] & card) != 0) << kind
        while kinds:
            kind = lsb_index(kinds)
            repeats = has_key(trail, key_after(rules, state, Action(kind, lsb_index(card))))
            legal.words[kind] ^= only_if(repeats, card)
            kinds &= kinds - 1
        suspects ^= card
