import json
import random

import pytest

import freecell
from freecell import GAMES, Board, Move, solve
from freecell._core import advise_board
from freecell.assist.hints import find_loss, hint
from freecell.formats.solutions.conventions import replay
from freecell.solver.engine import decide
from freecell.solver.options import Limits
from freecell.solver.solver_pool import solver_for

LIMITS = Limits(100_000)


def rearranged(board, rng):
    columns, cells = (rng.sample(places, len(places)) for places in (board.columns, board.cells))
    return Board(columns, cells, board.foundations, board.spares, game=board.game)


def follow_hints(board):
    """Play by hints alone, as a player who types the board in a new order each time."""
    rng, seen = random.Random(0), set()
    while not board.is_won():
        assert board.key() not in seen, "the hints went round in a circle"
        seen.add(board.key())
        board = rearranged(board, rng)
        board.push(hint(board, LIMITS).move)
    assert hint(board, LIMITS) == ("solved", None, None)


def winnable(game):
    return next(Board.deal(n, game) for n in range(1, 50) if solve(n, game=game, max_states=2000).moves)


@pytest.mark.parametrize("game", GAMES)
def test_hint_after_hint_wins(game):
    follow_hints(winnable(game))


def plain_advice(board):
    with solver_for(LIMITS) as solver:
        return advise_board(solver, board, by_length=False)[1]


def first_move(board):
    return decide(board, LIMITS).moves[0]


def circles(board, advice):
    rng, seen = random.Random(0), set()
    while not board.is_won() and board.key() not in seen:
        seen.add(board.key())
        board = rearranged(board, rng)
        board.push(advice(board))
    return not board.is_won()


def test_the_advice_wins_where_the_solvers_first_moves_circle():
    boards = [Board.deal(deal) for deal in range(1, 101)]
    assert sum(circles(board, first_move) for board in boards) > 10
    assert not any(circles(board, plain_advice) for board in boards)


@pytest.mark.parametrize("game", GAMES)
def test_the_advised_move_keeps_the_win_in_any_order_of_columns_and_cells(game):
    rng, board = random.Random(0), winnable(game)
    for move in solve(board).moves[:8]:
        board.push(move)
        for twin in (rearranged(board, rng) for _ in range(3)):
            twin.push(plain_advice(twin))
            assert solve(twin).verdict == "solved"


def lost_game(deal):
    """Random moves that lose, and the number of the one that did it."""
    rng, board, losing = random.Random(deal), Board.deal(deal), None
    while len(board.history) < 30 and (moves := board.legal_moves(distinct=True)):
        board.push(rng.choice(moves))
        if losing is None and solve(board).verdict == "unsolvable":
            losing = len(board.history)
    return board.history, losing


def test_the_move_that_lost(cli):
    games = [(deal, *lost_game(deal)) for deal in range(1, 9)]
    assert sum(bool(losing) for _, _, losing in games) >= 4
    for deal, moves, losing in games:
        text = " ".join(map(str, moves))
        outcome = cli("hint", deal, "--moves", text, "--json")
        answer = json.loads(outcome.out)
        assert (outcome.status, answer["losing_move"]) == (bool(losing), losing)
        ours = freecell.hint(replay(Board.deal(deal), moves, "standard").board)
        assert ours.losing_move == losing
        if losing:
            assert ours.better_move == Move(answer["better_move"])
            assert f"Move {losing} lost it" in cli("hint", deal, "--moves", text).out
            assert solve(
                replay(
                    Board.deal(deal), [*moves[: losing - 1], Move(answer["better_move"])], "standard"
                ).board
            ).moves


def test_limits_widen_the_blame_and_never_shift_it():
    for deal in range(1, 9):
        moves, losing = lost_game(deal)
        if losing:
            could_win, lost, *_ = find_loss(replay(Board.deal(deal), moves, "standard"), Limits(3))
            assert (could_win or 0) < losing <= lost


def test_statuses(cli):
    assert cli("hint", 617).out.startswith("The game can be won. Next: Move ")
    never = cli("hint", 11982, "--moves", "1a")
    assert never.status == 1 and "from the start" in never.out
    assert cli("hint", 11982, "--max-states", 50).status == 3
