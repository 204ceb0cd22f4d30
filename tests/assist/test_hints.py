import json
import random

import pytest

from freecell import GAMES, Board, Move, solve
from freecell.assist import hints
from freecell.assist.hints import find_loss, hint
from freecell.formats.solutions.conventions import replay
from freecell.solver.engine import decide
from freecell.solver.options import Limits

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


def test_hints_win_even_if_the_solver_dawdles(monkeypatch):
    """Here each solution begins with a move and its undoing, wherever there is one, so its advice circles."""
    dawdled = []

    def dawdling_solve(board, goal, limits):
        result = decide(board, limits)
        for move in board.legal_moves() if result.moves else ():
            after = board.copy()
            after.push(move)
            for back in after.legal_moves():
                after.push(back)
                if after == board:
                    dawdled.append(move)
                    return result._replace(moves=[move, back, *result.moves])
                after.pop()
        return result

    monkeypatch.setattr(hints, "solve_board", dawdling_solve)
    follow_hints(Board.deal(2))
    assert len(dawdled) > 50


@pytest.mark.parametrize("game", GAMES)
def test_no_move_adds_to_the_work_left(game):
    rng = random.Random(game)
    for deal in range(1, 20):
        board = Board.deal(deal, game)
        while len(board.history) < 30 and (moves := board.legal_moves()):
            before = hints._work_left(board)
            board.push(rng.choice(moves))
            assert hints._work_left(board) <= before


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
        if losing:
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
            could_win, lost = find_loss(replay(Board.deal(deal), moves, "standard"), Limits(3))
            assert (could_win or 0) < losing <= lost


def test_statuses(cli):
    assert cli("hint", 617).out.startswith("The game can be won. Next: Move ")
    never = cli("hint", 11982, "--moves", "1a")
    assert never.status == 1 and "from the start" in never.out
    assert cli("hint", 11982, "--max-states", 50).status == 3
