# sample_difficulty: the scale of a game's difficulty, for tools/scale_difficulty.py.

from engine.difficulty cimport sample_scale
from engine.weights cimport Scale


def sample_difficulty(Solver solver not None, game, deals):
    """The effort at each percentile of so many deals."""
    cdef int count = checked_int(deals, "the number of deals", 1, 10_000_000)
    cdef bytearray efforts = bytearray(count * sizeof(int))
    cdef Rules rules = make_rules(game, None, None)
    cdef Scale scale
    if not sample_scale(solver.engine, rules, &solver.limits, <int*><char*>efforts, count, &scale):
        raise solver.error or MemoryError
    return scale
