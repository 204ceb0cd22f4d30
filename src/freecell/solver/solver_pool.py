"""The core's solvers, set to their limits. Each keeps its memory for the next search."""

from freecell._core import DEFAULT_MAX_STATES, Solver
from freecell.solver.options import Limits
from freecell.support.system import default_memory

# What a worker needs beside its search: the interpreter, the searches' fixed memory and a chunk of rows.
_PROCESS_MEMORY = 40_000_000

_idle_solvers: list[Solver] = []


def memory_for(limits: Limits) -> int:
    memory = limits.max_memory or default_memory(limits.sharers)
    return max(memory - _PROCESS_MEMORY, memory // 8)


class solver_for:
    """Lends a solver to a `with` block. It is a class, as a generator would add a fifth to an easy solve."""

    def __init__(self, limits: Limits) -> None:
        try:
            self._solver = _idle_solvers.pop()
        except IndexError:
            self._solver = Solver()
        max_states = limits.max_states or (None if limits.max_memory else DEFAULT_MAX_STATES)
        self._solver.configure(max_states, memory_for(limits), limits.timeout, limits.stop)

    def __enter__(self) -> Solver:
        return self._solver

    def __exit__(self, *error: object) -> None:
        _idle_solvers.append(self._solver)
