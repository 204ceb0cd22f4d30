"""Runs the searches below the public API."""

from freecell._core import Portfolio, Solver
from freecell.solver.many import Job, solve_deals, solve_with
from freecell.solver.options import ANY_WIN, Goal, Limits, Rules
from freecell.solver.outcome import Outcome
from weight_files import read_weights

# Each way to a verdict, as changes to the tuned portfolio. One search's win would hide a move that another
# lacks, so every search that may say `unsolvable` needs an entry that runs it first. The soundness tests
# take them all.
FORCED = {
    "exact": {"greedy": [], "relaxations": 0, "first_share": 1},
    "relaxed": {"greedy": []},
    "portfolio": {},
}
_SOLVER = Solver()


def _perverse_weights():
    """They guide a beam to the worst positions, so that the proof has to find the best solution by itself."""
    weights = read_weights("beam/standard")
    value = weights["value"]
    value["direct"] = [0, -4000] + [0] * (len(value["direct"]) - 2)  # The second feature is `doomed`.
    value["hidden"] = [[0] * len(row) for row in value["hidden"]]
    for features in weights["policy"]["by_class"]:
        features.update(dict.fromkeys(features, 0), lifted_doomed=4000)
    return weights


_PERVERSE = _perverse_weights()


def columns_of(deals, game=None, cells=None, columns=None, moves=False, max_states=None, solver=None, **goal):
    """A list for each field."""
    job = Job(Rules.checked(game, columns, cells), Goal.checked(**goal), Limits(max_states), moves)
    rows = solve_with(solver, deals, job) if solver else solve_deals(deals, job)
    return {name: rows.values(name) for name in rows.columns}


def forced_solver(search, rules, max_states=None, max_memory=None):
    """A solver for one of FORCED, good until the next call. It is reused, as the product's are."""
    _SOLVER.configure(max_states, max_memory, portfolio=Portfolio(rules, **FORCED[search]))
    return _SOLVER


def decide(search, board, max_states=None, max_memory=None):
    """The verdict of one of FORCED, its count of states, and its solution."""
    found = Outcome(*forced_solver(search, Rules.of(board), max_states, max_memory).solve(board, ANY_WIN))
    return found.verdict, found.states, found.moves


def improve(board, moves, by_length, prove=True, max_states=None, max_memory=None):
    """Shorten a solution with the proof, and a beam that is no help. Return the lower bound, count and moves.

    Without `prove` the bound is that of the start, and the count what the proof has to beat.
    """
    _SOLVER.configure(max_states, max_memory)
    lower, fields = _SOLVER.improve(board, moves, _PERVERSE, by_length, prove)
    found = Outcome(*fields)
    return lower, found.length if by_length else found.card_moves, found.moves
