"""The core's solvers, set to their limits. Each keeps its memory for the next search."""

from collections.abc import Iterator
from contextlib import contextmanager

from freecell._core import DEFAULT_MAX_STATES, Solver
from freecell.solver.options import Limits
from freecell.support.system import default_memory

# What a worker needs beside its search: the interpreter, the searches' fixed memory and a chunk of rows.
_PROCESS_MEMORY = 40_000_000

_idle_solvers: list[Solver] = []


def memory_for(limits: Limits) -> int:
    memory = limits.max_memory or default_memory(limits.sharers)
    return max(memory - _PROCESS_MEMORY, memory // 8)


@contextmanager
def solver_for(rules: object, limits: Limits) -> Iterator[Solver]:
    max_states = limits.max_states or (None if limits.max_memory else DEFAULT_MAX_STATES)
    try:
        solver = _idle_solvers.pop()
    except IndexError:
        solver = Solver()
    solver.configure(max_states, memory_for(limits), limits.timeout, limits.stop)
    try:
        yield solver
    finally:
        _idle_solvers.append(solver)
