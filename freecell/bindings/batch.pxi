# What lies behind freecell.batch: the batch itself, and what may be asked of it.

cimport cython
from game.cards cimport DECK_SIZE
from game.notation cimport PLACES, MoveCode
from simulation.actions cimport ACTIONS, NO_ACTION, ActionSet, action_for, has_action, legal_actions, move_for
from simulation.episode cimport Episode
from simulation.observation cimport ONE_HOT_WIDTH, TALLEST
from simulation.outer_cards cimport inner_action, outer_action

include "batch_settings.pxi"
include "batch_core.pxi"
include "batch_stepping.pxi"
include "batch_search.pxi"
include "batch_solver.pxi"

ACTION_COUNT = ACTIONS
ONE_HOT_SHAPE = (DECK_SIZE, ONE_HOT_WIDTH)
ONE_HOT_STARTS = (0, PLACES, PLACES + TALLEST)
GAME_BYTES = sizeof(Episode)


@cython.critical_section
def action_of(Board board not None, move):
    cdef MoveCode code = board.checked(move)
    cdef int action = action_for(&board.state, code)
    if action == NO_ACTION:
        raise IllegalMoveError(f"{move_object(code)} only reorders the cells or columns, so it has no action")
    return outer_action(board.state.rules, action)


@cython.critical_section
def move_of(Board board not None, action):
    cdef int outer = checked_int(action, "an action", 0, ACTIONS - 1)
    cdef int number = inner_action(board.state.rules, outer)
    cdef ActionSet legal
    legal_actions(&board.state, &legal)
    if not has_action(&legal, number):
        raise IllegalMoveError(f"action {outer} is illegal on this board")
    return move_object(move_for(&board.state, number))
