# What a player may ask about one board: the next move, and the verdict on each move.

from game.moves cimport MAX_MOVES, legal_moves
from game.notation cimport MoveCode
from game.state cimport GameState, load_setup
from search.budget cimport Verdict
from engine.advice cimport advise, rate_moves, win_goal
from engine.problem cimport Goal, Problem, Result


def advise_board(Solver solver not None, Board board not None, bint by_length):
    """Return the verdict, the next move or None, and any limit reached."""
    cdef Problem problem = board.problem()
    cdef Goal goal = win_goal(by_length, 0)
    cdef Result result
    with nogil:
        advise(solver.engine, &problem, &goal, &solver.limits, NULL, &result)
    solver.check(&result)
    move = move_object(solver.engine.solution.moves[0]) if result.length > 0 else None
    return VERDICT_NAMES[<int>result.verdict], move, LIMIT_NAMES[<int>result.limit]


def rate_board_moves(Solver solver not None, Board board not None):
    """Return a dict from each legal move to the verdict after it."""
    cdef Problem problem = board.problem()
    cdef GameState state
    cdef MoveCode[MAX_MOVES] moves
    cdef Verdict[MAX_MOVES] verdicts
    cdef Result result
    load_setup(&state, problem.rules, &problem.setup)
    cdef int count = legal_moves(&state, False, moves)
    with nogil:
        rate_moves(solver.engine, &state, &solver.limits, moves, count, verdicts, &result)
    solver.check(&result)
    return {move_object(moves[i]): VERDICT_NAMES[<int>verdicts[i]] for i in range(count)}
