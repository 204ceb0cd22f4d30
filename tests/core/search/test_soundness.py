"""The search's verdicts, against a search that prunes nothing and plays nothing automatically."""

import random

import pytest

import freecell
from reference import endgame
from searches import columns_of, exhaustive_solver

POSITIONS = 2500


def can_be_won(board, most=4000):
    """Try every legal move. Return None if that takes more than `most` positions."""
    board = board.copy()
    seen, stack = {board.key()}, [board.legal_moves(distinct=True)[::-1]]
    while stack and len(seen) < most:
        if board.is_won():
            return True
        if not stack[-1]:
            stack.pop()
            if stack:
                board.pop()
            continue
        board.push(stack[-1].pop())
        if board.key() in seen:
            board.pop()
        else:
            seen.add(board.key())
            stack.append(board.legal_moves(distinct=True)[::-1])
    return None if stack else False


def tight_position(seed, game):
    """A small position with so little room that it is often lost, or won by just one line."""
    rng = random.Random(seed)
    cells = rng.choice([0, 0, 1, 1, 1, 2, 2, 3])
    columns = rng.choice([4, 4, 4, 5, 6, 8] if cells < 2 else [4, 4, 5])
    cards = min(52, rng.randint(14, 24) + 4 * cells + 4 * (columns - 4))
    return endgame(seed, game, cards=cards, cells=cells, columns=columns, order=rng.choice([0, 0.2, 0.5]))


@pytest.mark.parametrize("game", freecell.GAMES)
def test_verdicts_equal_those_of_an_unpruned_search(game):
    # With no patience, each search begins with the game in which twins are alike.
    solver, impatient, outcomes = exhaustive_solver(), exhaustive_solver(patience=0), []
    for seed in range(POSITIONS):
        position = tight_position(seed, game)
        board = position.to_board()
        truth = can_be_won(board)
        if truth is None:
            continue
        expected = "solved" if truth else "unsolvable"
        assert solver.solve(board)[0] == expected, position
        assert impatient.solve(board)[0] == expected, position
        result = freecell.solve(board)
        assert result.verdict == expected, position
        if truth and seed % 25 == 0:
            assert position.replay(result.moves).is_won()
        outcomes.append(truth)
    assert len(outcomes) >= 2000
    assert min(outcomes.count(True), outcomes.count(False)) >= 200


@pytest.mark.parametrize("game", freecell.GAMES)
def test_the_complete_search_wins_with_any_cells_and_columns(game):
    """Each win unpacks many stored positions, and the verifier would reject a line built on a wrong one."""
    solver = exhaustive_solver(20_000)
    for cells, columns in [(8, 10), (8, 4), (8, 6), (5, 9), (3, 10), (6, 7)]:
        proved = columns_of(range(1, 21), game, cells, columns, solver=solver)["verdict"]
        for deal, verdict in enumerate(proved, 1):
            staged = freecell.solve(deal, game=game, cells=cells, columns=columns, max_states=20_000).verdict
            assert {verdict, staged} != {"solved", "unsolvable"}
        assert "solved" in proved or columns < 7


def test_spares_are_lost_only_if_every_placement_is():
    mixed = 0
    for seed in range(400):
        board = tight_position(seed, "relaxed-seven").to_board()
        if sum(card is not None for card in board.spares) != 1:
            continue
        verdicts = set()
        for move in board.legal_moves():
            board.push(move)
            verdicts.add(freecell.solve(board).verdict)
            board.pop()
        assert freecell.solve(board).verdict == ("solved" if "solved" in verdicts else "unsolvable")
        mixed += len(verdicts) == 2
    assert mixed >= 5


@pytest.mark.parametrize(("game", "cells"), [("freecell", 1), ("freecell", 2), ("forecell", 4)])
def test_taking_twins_as_alike_shortens_proofs_and_changes_no_verdict(game, cells):
    plain, loose = (
        columns_of(range(1, 301), game, cells, solver=exhaustive_solver(20_000, patience))
        for patience in (10**9, 0)
    )
    shorter = 0
    for i, verdicts in enumerate(zip(plain["verdict"], loose["verdict"], strict=True)):
        assert set(verdicts) != {"solved", "unsolvable"}
        shorter += verdicts[1] == "unsolvable" and loose["states"][i] < plain["states"][i]
    assert shorter >= 3


def test_a_proof_of_over_a_hundred_million_real_positions_takes_about_one_million():
    assert freecell.solve(982, cells=2, max_states=2_000_000).verdict == "unsolvable"
