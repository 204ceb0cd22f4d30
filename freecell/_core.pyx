"""The compiled core. The .pxd files hold the engine, and bindings/ holds what Python may call."""

cimport platform.inlining  # no-cython-lint
from freecell.errors import BoardError, IllegalMoveError, InputError

include "bindings/games.pxi"
include "bindings/move.pxi"
include "bindings/parts.pxi"
include "bindings/illegal_moves.pxi"
include "bindings/board.pxi"
include "bindings/board_functions.pxi"
include "bindings/buffers.pxi"
include "bindings/columns.pxi"
include "bindings/lines.pxi"
include "bindings/board_line.pxi"
include "bindings/board_json.pxi"
include "bindings/board_columns.pxi"
include "bindings/portfolio.pxi"
include "bindings/solver.pxi"
include "bindings/bulk.pxi"
include "bindings/certificates.pxi"
include "bindings/identify.pxi"
include "bindings/features.pxi"
include "bindings/advice.pxi"
include "bindings/batch.pxi"
include "bindings/c_functions.pxi"


def __getattr__(name):
    """The oldest pickles name these two."""
    if name not in ("_unpickle_board", "Episodes"):
        raise AttributeError(name)
    from freecell import _old_pickles
    return getattr(_old_pickles, name)
