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
include "bindings/solver.pxi"
include "bindings/bulk.pxi"
include "bindings/shortening.pxi"
include "bindings/training.pxi"
include "bindings/policy_training.pxi"
include "bindings/identify.pxi"
include "bindings/batch.pxi"
