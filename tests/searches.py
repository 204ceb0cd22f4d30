"""Runs the searches below the public API."""

from functools import cache

from freecell._core import BEAM_FEATURES, MOVE_FEATURES, Network, Portfolio, Solver, shorten_solution
from freecell.solver.many import Job, solve_deals, solve_in_core
from freecell.solver.options import Goal, Limits, Rules
from freecell.solver.weights import portfolio_for, read_weights, schedule_for, search_family

# Each way to a verdict, as changes to the tuned portfolio. One search's win would hide a move that another
# lacks, so every search that may say `unsolvable` needs an entry that runs it first. The soundness tests
# take them all.
_CUBES = schedule_for(Rules())
FORCED = {
    "exhaustive": {"greedy": [], "patience": 10**9},
    # It leaves a win to the exhaustive search.
    "layered": {"greedy": [], "schedule": _CUBES | {"phases": [(0, 1, 10**6, 0)]}},
    "best-first": {"greedy": [], "schedule": _CUBES | {"phases": [(0, 1, 0, 10**6)]}},
    "in-turns": {"greedy": [], "schedule": _CUBES | {"phases": [(1, 1, 1, 0), (200, 1, 1, 1)]}},
    "portfolio": {},
}

# Guides a beam to the worst positions, so that the proof has to find the best solution by itself.
_PERVERSE = Network(
    {name: [-4000 * (name == "doomed")] + [0] * 16 for name in BEAM_FEATURES},
    {name: [4000 * (name == "lifted_doomed")] * 12 for name in MOVE_FEATURES},
)
_SOLVER = Solver()


def columns_of(deals, game=None, cells=None, columns=None, moves=False, max_states=None, solver=None, **goal):
    """A list for each field."""
    job = Job(Rules.checked(game, columns, cells), Goal.checked(**goal), Limits(max_states), moves)
    rows = solve_in_core(solver, deals, job) if solver else solve_deals(deals, job)
    return {name: rows.values(name) for name in rows.columns}


@cache
def _forced_portfolio(search, family):
    return Portfolio(**read_weights(f"search-{family}") | FORCED[search])


def forced_solver(search, rules, max_states=None, max_memory=None):
    """A solver for one of FORCED, good until the next call. It is reused, as the product's are."""
    portfolio = _forced_portfolio(search, search_family(rules)) if FORCED[search] else portfolio_for(rules)
    _SOLVER.configure(portfolio, max_states, max_memory, None, None)
    return _SOLVER


def decide(search, board, max_states=None, max_memory=None):
    """The verdict of one of FORCED, its count of states, and its solution."""
    verdict, _, states, _, moves = forced_solver(search, Rules.of(board), max_states, max_memory).solve(board)
    return verdict, states, moves


def improve(board, moves, by_length, prove=True, max_states=None, max_memory=None):
    """Shorten a solution with the proof, and a beam that is no help. Return the lower bound, count and moves.

    Without `prove` the bound is that of the start, and the count what the proof has to beat.
    """
    solver = forced_solver("portfolio", Rules.of(board), max_states, max_memory)
    _, _, card_moves, moves, lower = shorten_solution(solver, board, moves, _PERVERSE, by_length, prove, 1)
    return lower, len(moves) if by_length else card_moves, moves
