"""Runs the searches below the public API."""

from freecell._core import Portfolio, Solver
from freecell.solver.many import Job, solve_deals, solve_in_core
from freecell.solver.options import Goal, Limits, Rules
from freecell.solver.weights import read_weights


def columns_of(deals, game=None, cells=None, columns=None, moves=False, max_states=None, solver=None, **goal):
    """A list for each field."""
    job = Job(Rules.checked(game, columns, cells), Goal.checked(**goal), Limits(max_states), moves)
    rows = solve_in_core(solver, deals, job) if solver else solve_deals(deals, job)
    return {name: rows.values(name) for name in rows.columns}


def exhaustive_solver(max_states=None, patience=10**9):
    """The exhaustive search alone: a greedy search's win would hide a move that it lacks."""
    solver, weights = Solver(), read_weights("search-standard") | {"greedy": [], "patience": patience}
    solver.configure(Portfolio(**weights), max_states, None, None, None)
    return solver
