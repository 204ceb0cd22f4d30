# The features of many deals in one call, into typed columns.

from libc.stdint cimport int32_t
from game.state cimport GameState, load_setup
from engine.features cimport BoardFeatures, count_features
from engine.problem cimport Problem


cdef enum:
    FEATURE_COUNT = 11  # The fields of BoardFeatures.


def count_deal_features(dict arrays not None, columns):
    """Fill in a column for each feature, in the order of BoardFeatures. `arrays` are as for `solve_deals`."""
    cdef Buffers row_buffers = Buffers(), buffers = Buffers()
    cdef Py_ssize_t row, i, count = len(arrays["deal"])
    if not count:
        return
    cdef RowArrays rows = borrow_rows(row_buffers, arrays, count)
    cdef int32_t* counts[FEATURE_COUNT]
    cdef Problem problem
    cdef GameState state
    cdef BoardFeatures features
    for i in range(FEATURE_COUNT):
        counts[i] = <int32_t*>buffers.borrow(columns[i], count, 4)
    for row in range(count):
        if not set_up_row(&rows, row, &problem):
            raise BoardError("a row names no deal, and holds no board that fits its rules")
        load_setup(&state, problem.rules, &problem.setup)
        count_features(&state, &features)
        for i in range(FEATURE_COUNT):
            counts[i][row] = (<int*>&features)[i]
