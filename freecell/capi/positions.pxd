# The C library's positions. freecell.h describes each function.

from libc.stdint cimport INT64_MAX, int16_t, uint64_t
from libc.string cimport memset, strlen
from game.cards cimport Cards, first_card
from game.dealing cimport LAST_DEAL, deal, deal_shuffle
from game.moves cimport Fault, fault_of
from game.notation cimport MoveCode, place_names, run_to_empty
from game.position cimport is_won
from game.rules cimport Rules, freecell_rules, is_freecell, is_playable
from game.setup cimport Setup
from game.short_deck cimport outer_card, rank_count
from game.state cimport GameState, play, to_setup
from simulation.actions cimport NO_ACTION, ActionSet, has_action, unpack_actions
from simulation.compact_state cimport CompactState, compact_actions, load_compact, safe_for_home
from simulation.compact_state cimport take_action, unpack_compact
from simulation.outer_cards cimport inner_action, to_outer_actions
from capi.board_text cimport letter_index, read_board, write_board
from capi.header cimport FREECELL_BAD_INPUT, FREECELL_OK, freecell_position
from capi.solver cimport CSolver, refuse
cimport game.moves as legality


# What a freecell_position holds.
cdef struct CPosition:
    CompactState state
    ActionSet legal  # In the player's cards.
    Rules rules

cdef extern from *:
    """
    #define fc_must_fit(inner, outer) ((void) sizeof(char[(inner) <= (outer) ? 1 : -1]))
    static int fc_api_play(freecell_position *position, int action) FC_FLATTEN;
    """
    void must_fit "fc_must_fit"(size_t inner, size_t outer) noexcept nogil  # Or the build fails.


cdef inline void list_actions(Rules rules, CPosition* position) noexcept nogil:
    compact_actions(rules, &position.state, &position.legal)
    to_outer_actions(rules, &position.legal)


cdef inline int set_position(freecell_position* out, Rules rules, const Setup* setup) noexcept nogil:
    cdef CPosition* position = <CPosition*>out
    must_fit(sizeof(CPosition), sizeof(freecell_position))
    memset(out, 0, sizeof(freecell_position))
    position.rules = rules
    load_compact(rules, &position.state, setup)
    list_actions(rules, position)
    return FREECELL_OK


cdef inline bint get_state(const freecell_position* given, GameState* state) noexcept nogil:
    """Return False for NULL, and for a position of zeros, which nothing has filled in."""
    cdef const CPosition* position = <const CPosition*>given
    if position == NULL:
        return False
    if not is_playable(position.rules.columns, position.rules.cells, rank_count(position.rules)):
        return False
    unpack_compact(position.rules, &position.state, state)
    return True


cdef inline int refuse_position(CSolver* solver) noexcept nogil:
    return refuse(solver, "the position is NULL, or was never filled in")


cdef inline int deal_setup(CSolver* solver, uint64_t number, Setup* setup) noexcept nogil:
    if not 1 <= number <= LAST_DEAL:
        return refuse(solver, "a deal number must be from 1 to 8,589,934,591")
    deal(solver.rules, number, setup)
    return FREECELL_OK


cdef inline int read_setup(CSolver* solver, const char* board, Setup* setup) noexcept nogil:
    if board == NULL:
        return refuse(solver, "the board is NULL")
    return FREECELL_OK if read_board(solver.rules, board, setup, solver.error) else FREECELL_BAD_INPUT


cdef inline int api_deal "fc_api_deal"(
    CSolver* solver, uint64_t number, freecell_position* position
) noexcept nogil:
    cdef Setup setup
    if solver == NULL or position == NULL:
        return refuse_position(solver)
    if deal_setup(solver, number, &setup) != FREECELL_OK:
        return FREECELL_BAD_INPUT
    return set_position(position, solver.rules, &setup)


cdef inline int api_shuffle "fc_api_shuffle"(
    CSolver* solver, uint64_t number, freecell_position* position
) noexcept nogil:
    cdef Setup setup
    if solver == NULL or position == NULL:
        return refuse_position(solver)
    if not 1 <= number <= <uint64_t>INT64_MAX:
        return refuse(solver, "a shuffle's number must be from 1 to 2^63 - 1")
    deal_shuffle(solver.rules, number, &setup)
    return set_position(position, solver.rules, &setup)


cdef inline int api_read_board "fc_api_read_board"(
    CSolver* solver, const char* board, freecell_position* position
) noexcept nogil:
    cdef Setup setup
    if solver == NULL or position == NULL:
        return refuse_position(solver)
    if read_setup(solver, board, &setup) != FREECELL_OK:
        return FREECELL_BAD_INPUT
    return set_position(position, solver.rules, &setup)


cdef inline int api_write_board "fc_api_write_board"(
    const freecell_position* position, char* board
) noexcept nogil:
    cdef GameState state
    cdef Setup setup
    if board == NULL or not get_state(position, &state):
        return FREECELL_BAD_INPUT
    to_setup(&state, &setup)
    return write_board(state.rules, &setup, board)


cdef inline bint read_move(const char* text, MoveCode* move) noexcept nogil:
    cdef size_t length = 0 if text == NULL else strlen(text)
    cdef int count = 1
    if length == 4 and text[2] == c"v":
        count = letter_index("123456789abcd", text[3]) + 1
    elif length != 2:
        return False
    cdef int source = letter_index(place_names(), text[0]), target = letter_index(place_names(), text[1])
    if source < 0 or target < 0 or count == 0:
        return False
    move[0] = run_to_empty(source, target, count)
    return True


cdef inline const char* fault_cause(Fault fault) noexcept nogil:
    if fault == legality.NO_SUCH_SOURCE or fault == legality.NO_SUCH_TARGET:
        return "this game has no such place"
    if fault == legality.SAME_PLACE:
        return "the move starts and ends at the same place"
    if fault == legality.LEAVES_HOME:
        return "a card never leaves home"
    if fault == legality.SPARES_FIRST:
        return "the spares must be laid first"
    if fault == legality.SPARE_OFF_COLUMNS:
        return "a spare must be laid on a column"
    if fault == legality.EMPTY_SOURCE:
        return "there is no card to move"
    if fault == legality.CELL_TAKEN:
        return "that cell already holds a card"
    if fault == legality.NOT_NEXT_HOME:
        return "a lower card of that suit must go home first"
    if fault == legality.NOT_A_KING:
        return "only the top rank may enter an empty column"
    if fault == legality.WRONG_COUNT:
        return "those cards are no run that could make the move"
    if fault == legality.RUN_TOO_LONG:
        return "there is not room enough to move a run that long"
    return "the card does not go on that column"


cdef inline int api_play_move "fc_api_play_move"(
    CSolver* solver, freecell_position* position, const char* text
) noexcept nogil:
    cdef GameState state
    cdef Setup setup
    cdef MoveCode move = 0
    if solver == NULL or not get_state(position, &state):
        return refuse_position(solver)
    if not read_move(text, &move):
        return refuse(solver, "that is not a move; moves look like 3a, a7, 1h or 84v3")
    cdef Fault fault = fault_of(&state, move)
    if fault != legality.LEGAL:
        return refuse(solver, fault_cause(fault))
    play(&state, move)
    to_setup(&state, &setup)
    return set_position(position, state.rules, &setup)


cdef inline int api_legal_actions "fc_api_legal_actions"(
    const freecell_position* position, int16_t* actions
) noexcept nogil:
    if position == NULL or actions == NULL:
        return FREECELL_BAD_INPUT
    return unpack_actions(&(<const CPosition*>position).legal, actions)


cdef inline void advance(Rules rules, CPosition* position, int action) noexcept nogil:
    take_action(rules, False, &position.state, inner_action(rules, action))
    list_actions(rules, position)


cdef inline int api_play "fc_api_play"(freecell_position* given, int action) noexcept nogil:
    cdef CPosition* position = <CPosition*>given
    if position == NULL or not has_action(&position.legal, action):
        return FREECELL_BAD_INPUT
    cdef Rules rules = position.rules
    # Constant rules let the compiler make its own version for FreeCell.
    if is_freecell(rules) and not rules.spares and not rules.missing_ranks:
        advance(freecell_rules(rules.cells), position, action)
    else:
        advance(rules, position, action)
    return FREECELL_OK


cdef inline int api_safe_action "fc_api_safe_action"(const freecell_position* given) noexcept nogil:
    cdef const CPosition* position = <const CPosition*>given
    if position == NULL:
        return FREECELL_BAD_INPUT
    cdef Cards safe = safe_for_home(position.rules, &position.state)
    return outer_card(position.rules, first_card(safe)) if safe else <int>NO_ACTION


cdef inline int api_is_won "fc_api_is_won"(const freecell_position* position) noexcept nogil:
    return position != NULL and is_won(&(<const CPosition*>position).state.position)


cdef inline uint64_t api_key "fc_api_key"(const freecell_position* position) noexcept nogil:
    return 0 if position == NULL else (<const CPosition*>position).state.key
