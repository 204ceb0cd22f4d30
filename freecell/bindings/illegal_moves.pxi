# Why a move is illegal, in a player's words.

from platform.bits cimport lsb_index, msb_index, popcount
from game.cards cimport CLUBS, DECK, Cards, card_bit, suit_of
from game.moves cimport Fault, longest_run
from game.notation cimport FIRST_CELL, MoveCode, is_cell, is_column, is_spare, source_of, stated_count
from game.notation cimport target_of
from game.position cimport empty_columns, free_cells, next_home, run_of
from game.rules cimport Rules, children
from game.short_deck cimport rank_count
from game.state cimport GameState, moved_cards, spare_cards
cimport game.moves as legality


cdef str place_words(int place):
    if is_column(place):
        return f"column {place + 1}"
    return f"{'cell' if is_cell(place) else 'spare'} {PLACE_NAMES[place]}"


cdef str counted(int count, str noun):
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


cdef str misfit_words(const GameState* state, int source, int target):
    cdef Rules rules = state.rules
    cdef int onto = lsb_index(state.position.columns[target])
    cdef Cards offered = run_of(state.position.columns[source]) if is_column(source) else (
        <Cards>1 << state.cells[source - FIRST_CELL]
    )
    cdef Cards in_deck = DECK << (4 * rules.missing_ranks)
    wanted = " or ".join(sorted(run_names(rules, children(rules, card_bit(onto)) & in_deck))) or "no card"
    names = " ".join(run_names(rules, offered))
    subject = f"{names} does not go" if popcount(offered) == 1 else f"no card of the run {names} goes"
    return f"{subject} on {card_name(rules, onto)}, which takes {wanted}"


cdef str too_long_words(const GameState* state, Cards cards, int target):
    cdef Rules rules = state.rules
    cdef bint to_empty = not state.position.columns[target]
    room = counted(free_cells(rules, &state.position), "free cell")
    if not rules.kings_only:
        others = empty_columns(rules, &state.position) - to_empty
        room += " and " + counted(others, "other empty column" if to_empty else "empty column")
    return (
        f"{' '.join(run_names(rules, cards))} is a run of {popcount(cards)}, "
        f"and with {room} only {longest_run(state, to_empty)} can move"
    )


cdef str fault_words(const GameState* state, MoveCode move, Fault fault):
    cdef Rules rules = state.rules
    cdef int source = source_of(move), target = target_of(move)
    if fault == legality.LEAVES_HOME:
        return "a card never leaves home"
    if fault == legality.NO_SUCH_SOURCE:
        return f"there is no {place_words(source)}"
    if fault == legality.NO_SUCH_TARGET:
        return "no card can become a spare" if is_spare(target) else f"there is no {place_words(target)}"
    if fault == legality.SAME_PLACE:
        return f"it starts and ends at {place_words(source)}"
    if fault == legality.SPARES_FIRST:
        return f"the spares must be laid first: {' '.join(run_names(rules, spare_cards(state)))}"
    if fault == legality.EMPTY_SOURCE:
        return f"{place_words(source)} is {'laid already' if is_spare(source) else 'empty'}"
    if fault == legality.DOES_NOT_FIT:
        return misfit_words(state, source, target)
    cdef Cards cards = moved_cards(state, move)
    if fault == legality.WRONG_COUNT:
        if not is_column(source) or not is_column(target):
            return "a run moves only from one column to another"
        cards = cards or run_of(state.position.columns[source])
        return f"the run is {' '.join(run_names(rules, cards))}, not {stated_count(move)} cards"
    if fault == legality.RUN_TOO_LONG:
        return too_long_words(state, cards, target)
    cdef int head = msb_index(cards)
    if fault == legality.SPARE_OFF_COLUMNS:
        return f"the spare {card_name(rules, head)} must be laid on a column"
    if fault == legality.CELL_TAKEN:
        return f"{place_words(target)} already holds {card_name(rules, state.cells[target - FIRST_CELL])}"
    if fault == legality.NOT_A_KING:
        top = f"a card of the top rank, {rank_count(rules)}," if rules.missing_ranks else "a king"
        return f"only {top} may enter an empty column, not {card_name(rules, head)}"
    cdef int wanted = lsb_index(next_home(state.position.home) & (CLUBS << suit_of(head)))
    return f"{card_name(rules, head)} cannot go home before {card_name(rules, wanted)}"


cdef illegal_move(GameState state, MoveCode move, Fault fault):
    """The error for a move. It works on a copy, which no finalizer that runs meanwhile can change."""
    return IllegalMoveError(f"{moves_text(&move, 1)} is illegal: {fault_words(&state, move, fault)}")
