# A batch's edges with a short deck (game/short_deck.pxd): its caller sees actions and observations of ace to
# K. Their shapes stay the same, and the cards that the deck lacks show as home.

from libc.stdint cimport int8_t, int64_t
from libc.string cimport memcpy
from game.cards cimport DECK_SIZE, NO_CARD
from game.movegen cimport MOVE_KINDS
from game.rules cimport Rules
from game.short_deck cimport inner_card
from simulation.actions cimport FIRST_LAYING, NO_ACTION, ActionSet
from simulation.observation cimport Observation


cdef inline int missing_cards(Rules rules) noexcept nogil:
    return 4 * rules.missing_ranks


cdef inline int64_t inner_action(Rules rules, int64_t action) noexcept nogil:
    """The core's action for any number of the caller's."""
    if not rules.missing_ranks or not 0 <= action < FIRST_LAYING:
        return action
    return NO_ACTION if inner_card(rules, action % DECK_SIZE) == NO_CARD else action + missing_cards(rules)


cdef inline int outer_action(Rules rules, int action) noexcept nogil:
    """The caller's action for a legal one of the core's, or for NO_ACTION."""
    return action - missing_cards(rules) if 0 <= action < FIRST_LAYING else action


cdef inline void to_outer_actions(Rules rules, ActionSet* actions) noexcept nogil:
    cdef int kind
    for kind in range(MOVE_KINDS):
        actions.words[kind] >>= missing_cards(rules)


cdef inline void rotate_cards(int8_t* row, const int8_t* source, int first) noexcept nogil:
    """Copy a byte for each card, beginning with `first` and going round."""
    memcpy(row, source + first, DECK_SIZE - first)
    memcpy(row + DECK_SIZE - first, source, first)


cdef inline void outer_observation(Rules rules, const Observation* seen, Observation* shown) noexcept nogil:
    rotate_cards(shown.place, seen.place, missing_cards(rules))
    rotate_cards(shown.under, seen.under, missing_cards(rules))
    rotate_cards(shown.over, seen.over, missing_cards(rules))
