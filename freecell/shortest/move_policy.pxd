# The policy: it guesses how a macro move will change the value network's score, without making the move.
#
# The guess is linear in counts of cards. Each class of move has its own weights.

from platform.bits cimport only_if, popcount
from game.autoplay cimport ranks_above, safe_cards
from game.cards cimport DECK, KINGS, Cards, card_bit
from game.position cimport BaseTable, Column, Position, base_of, exposed_of, next_home, peeled
from game.rules cimport Rules
from search.geometry cimport OFF_TABLE, ONTO_CELL, ONTO_HOME, ONTO_TABLE, MacroMove
from shortest.costed_moves cimport Reach, Site, carried_by, parked_by
from shortest.value_net cimport Landmarks, ValueNet


cdef enum:
    ROOMS = 4                 # A move leaves 0, 1, 2 or more cells and columns empty.
    MOVE_CLASSES = 3 * ROOMS  # For moves onto a card, moves home, and moves to a free place.

# Each is a count, in the terms of value_net.pxd. A card is "lifted" if it is parked or moved.
cdef struct MoveFeatures:
    int one
    int in_play
    int parks
    int parked_kings
    int parked_far         # The change in parked cards at least four ranks above a wanted one.
    int from_cell
    int from_disorder
    int into_disorder
    int safe               # 1 if the card could go home safely.
    int lifted_doomed
    int lifted_cover
    int unburied
    int unburied_disorder
    int empties_column
    int uncovers_wanted
    int uncovers_two_safe  # 1 if it uncovers a safe card, and the next of that suit is at hand.

cdef struct PolicyWeights:
    MoveFeatures by_class[MOVE_CLASSES]


cdef inline int describe_move(
    Rules rules,
    const ValueNet* net,
    const BaseTable* bases,
    const Position* position,
    const Landmarks* marks,
    const Reach* reach,
    MacroMove move,
    MoveFeatures* f,
) noexcept nogil:
    """Count the features of a move, and return its class."""
    cdef const Site* source = &reach.sites[move.card]
    cdef Column left = peeled(bases, source.column), target = reach.sites[move.onto].column
    cdef Cards card = card_bit(move.card), carried = carried_by(reach, move), parked = parked_by(reach, move)
    cdef Cards cells = ((position.cells | parked) & ~card) | only_if(move.onto == ONTO_CELL, card)
    cdef Cards home = position.home, safe = safe_cards(rules, home), far = ~ranks_above(home, 4)
    cdef Cards lifted = parked | carried, unburied = marks.buried & (lifted | left | target)
    f.one, f.in_play = 1, popcount(DECK ^ home)
    f.parks, f.parked_kings = popcount(parked), popcount(parked & KINGS)
    f.parked_far = popcount(cells & far) - popcount(position.cells & far)
    f.from_cell, f.from_disorder = move.source == OFF_TABLE, popcount(card & marks.disorder)
    f.into_disorder, f.safe = popcount(carried & net.outranking[base_of(target)]), popcount(card & safe)
    f.lifted_doomed, f.lifted_cover = popcount(lifted & marks.doomed), popcount(lifted & marks.cover)
    f.unburied, f.unburied_disorder = popcount(unburied), popcount(unburied & marks.disorder)
    f.empties_column, f.uncovers_wanted = source.column == card, popcount(exposed_of(left) & next_home(home))
    f.uncovers_two_safe = popcount(((exposed_of(left) & safe) << 4) & (cells | marks.exposed))
    cdef int to_table = move.onto == ONTO_TABLE
    cdef int to_home = move.onto == ONTO_HOME, to_free_place = to_table | (move.onto == ONTO_CELL)
    cdef int kind = to_home + 2 * to_free_place
    cdef int room = rules.cells - popcount(cells) + reach.empty + f.empties_column - to_table
    return kind * ROOMS + min(room, ROOMS - 1)


cdef inline int guess_change(const MoveFeatures* w, const MoveFeatures* f) noexcept nogil:
    """The sum is spelled out, since a loop's vector code would stall on the counts that were just stored."""
    return (
        w.one * f.one + w.in_play * f.in_play
        + w.parks * f.parks + w.parked_kings * f.parked_kings + w.parked_far * f.parked_far
        + w.from_cell * f.from_cell + w.from_disorder * f.from_disorder + w.into_disorder * f.into_disorder
        + w.safe * f.safe + w.lifted_doomed * f.lifted_doomed + w.lifted_cover * f.lifted_cover
        + w.unburied * f.unburied + w.unburied_disorder * f.unburied_disorder
        + w.empties_column * f.empties_column + w.uncovers_wanted * f.uncovers_wanted
        + w.uncovers_two_safe * f.uncovers_two_safe
    )
