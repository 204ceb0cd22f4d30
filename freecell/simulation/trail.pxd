# A game's trail: the positions that it has left since its last irreversible action. No earlier position can
# come again, so the trail stays short. It starts as all zeros.

from libc.stdlib cimport free
from platform.bits cimport lsb_index
from platform.memory cimport prefetch
from game.cards cimport Cards, card_bit
from game.movegen cimport MOVE_KINDS, TO_CELL
from game.rules cimport Rules
from simulation.actions cimport Action, ActionSet, action_numbered
from simulation.compact_state cimport CompactState, key_after, take_action
from engine.containers cimport FEWEST_SLOTS, WordSet, add_word, clear_set, copy_set, has_word


cdef struct Trail:
    WordSet keys
    Cards moved  # Holds each card that has moved along it. Only a move of one of those can lead back.


cdef inline void clear_trail(Trail* trail) noexcept nogil:
    clear_set(&trail.keys)
    trail.moved = 0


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
    trail.moved = source.moved
    return True


cdef inline bint take_on_trail(
    Rules rules, bint autoplay, CompactState* state, Trail* trail, int action
) noexcept nogil:
    """Take a legal action. Return False, and change nothing, if there is no memory for that."""
    if not add_word(&trail.keys, state.key):
        return False
    trail.moved |= card_bit(action_numbered(action).card)
    if take_action(rules, autoplay, state, action):
        clear_trail(trail)
    return True


cdef inline void drop_repeats(
    Rules rules, const CompactState* state, const Trail* trail, ActionSet* legal
) noexcept nogil:
    """Autoplay may be ignored: where it takes a card home, the position before that is on no trail either."""
    cdef Cards cards
    cdef int kind, card
    for kind in range(<int>TO_CELL, <int>MOVE_KINDS):
        cards = legal.words[kind] & trail.moved
        while cards:
            card = lsb_index(cards)
            if has_word(&trail.keys, key_after(rules, state, Action(kind, card))):
                legal.words[kind] ^= card_bit(card)
            cards &= cards - 1
