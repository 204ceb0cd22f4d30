"""The C library's functions as ctypes objects, which Numba can call.

They run in the package's own core. Text is `bytes`, and every pointer is a `c_void_p`: pass a NumPy array as
`array.ctypes`.

Written by tools/write_capi.py from freecell.h, which describes each function.
"""

from ctypes import CFUNCTYPE, Structure, c_char, c_double, c_int, c_int64, c_uint64, c_void_p, string_at
from typing import Any

from freecell._core import c_functions

_ADDRESSES = c_functions()


def _function(name: str, result: Any, *parameters: Any) -> Any:
    return CFUNCTYPE(result, *parameters)(_ADDRESSES[name])


def _text_function(name: str, *parameters: Any) -> Any:
    """Numba has no type for `c_char_p`. It sees the text's address, and Python sees its bytes."""
    function = _function(name, c_void_p, *parameters)
    function.errcheck = lambda address, *_: address and string_at(address)
    return function


FREECELL_SOLVED = 1
FREECELL_UNSOLVABLE = 0
FREECELL_UNKNOWN = -1
FREECELL_OK = 0
FREECELL_BAD_INPUT = -2
FREECELL_NO_MEMORY = -3
FREECELL_BUG = -4
FREECELL_ANY = 0
FREECELL_SHORT = 1
FREECELL_OPTIMAL = 2
FREECELL_SHORTEST = 3
FREECELL_ACTIONS = 290
FREECELL_BOARD_SIZE = 320
FREECELL_POSITION_WORDS = 64


class freecell_position(Structure):
    _fields_ = (("words", c_uint64 * FREECELL_POSITION_WORDS),)


class freecell_step(Structure):
    _fields_ = (
        ("move", c_char * 5),
        ("cards", c_char * 39),
        ("source", c_char),
        ("target", c_char),
    )


freecell_game = _text_function("freecell_game", c_int)
freecell_new = _function("freecell_new", c_void_p, c_void_p, c_int, c_int)
freecell_check_rules = _text_function("freecell_check_rules", c_void_p, c_int, c_int)
freecell_free = _function("freecell_free", None, c_void_p)
freecell_error = _text_function("freecell_error", c_void_p)
freecell_set_ranks = _function("freecell_set_ranks", c_int, c_void_p, c_int)
freecell_set_limits = _function("freecell_set_limits", c_int, c_void_p, c_int64, c_int64, c_double)
freecell_set_goal = _function("freecell_set_goal", c_int, c_void_p, c_int, c_int)
freecell_set_stop = _function("freecell_set_stop", c_int, c_void_p, c_int)
freecell_solve_deal = _function("freecell_solve_deal", c_int, c_void_p, c_uint64)
freecell_solve_board = _function("freecell_solve_board", c_int, c_void_p, c_void_p)
freecell_solve_position = _function("freecell_solve_position", c_int, c_void_p, c_void_p)
freecell_hint = _function("freecell_hint", c_int, c_void_p, c_void_p)
freecell_solution = _text_function("freecell_solution", c_void_p)
freecell_length = _function("freecell_length", c_int, c_void_p)
freecell_card_moves = _function("freecell_card_moves", c_int, c_void_p)
freecell_get_step = _function("freecell_get_step", c_int, c_void_p, c_int, c_void_p)
freecell_get_action = _function("freecell_get_action", c_int, c_void_p, c_int)
freecell_is_optimal = _function("freecell_is_optimal", c_int, c_void_p)
freecell_states = _function("freecell_states", c_int64, c_void_p)
freecell_limit = _text_function("freecell_limit", c_void_p)
freecell_deal = _function("freecell_deal", c_int, c_void_p, c_uint64, c_void_p)
freecell_shuffle = _function("freecell_shuffle", c_int, c_void_p, c_uint64, c_void_p)
freecell_read_board = _function("freecell_read_board", c_int, c_void_p, c_void_p, c_void_p)
freecell_write_board = _function("freecell_write_board", c_int, c_void_p, c_void_p)
freecell_play_move = _function("freecell_play_move", c_int, c_void_p, c_void_p, c_void_p)
freecell_legal_actions = _function("freecell_legal_actions", c_int, c_void_p, c_void_p)
freecell_play = _function("freecell_play", c_int, c_void_p, c_int)
freecell_safe_action = _function("freecell_safe_action", c_int, c_void_p)
freecell_is_won = _function("freecell_is_won", c_int, c_void_p)
freecell_key = _function("freecell_key", c_uint64, c_void_p)
