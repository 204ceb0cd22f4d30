"""The replay that every solution must pass before it is reported."""

import random

import pytest

import reference
from freecell import Board, solve
from freecell._core import verify_solution, verify_text
from positions import GAMES, PLACES


def wins(position, moves):
    try:
        return position.replay(moves).is_won()
    except ValueError:
        return False


def solved_endgames(game, count):
    for seed in range(count):
        position = reference.endgame(seed, game, cards=14 + seed % 12, order=0.5)
        if moves := solve(position.to_board(), max_states=5000).moves:
            yield position, [str(move) for move in moves]


@pytest.mark.parametrize("game", GAMES)
def test_solutions_replay_in_the_reference_game_at_the_stated_cost(game):
    results = [solve(number, game=game, max_states=20_000) for number in range(1, 13)]
    solved = [result for result in results if result.verdict == "solved"]
    assert len(solved) >= 2
    for result in solved:
        assert wins(reference.deal(result.deal, game), result.moves)
        board, singles = Board.deal(result.deal, game), 0
        assert verify_solution(board, result.moves) == result.card_moves
        assert verify_text(board, " ".join(map(str, result.moves))) == (result.length, result.card_moves)
        for move in result.moves:
            singles += len(board.single_moves(move))
            board.push(move)
        assert singles == result.card_moves


@pytest.mark.parametrize("game", GAMES)
def test_a_damaged_solution_passes_only_if_it_still_wins(game):
    rng, rejected = random.Random(game), 0
    for position, moves in solved_endgames(game, 25):
        board = position.to_board()
        for _ in range(25):
            i, j, place = rng.randrange(len(moves)), rng.randrange(len(moves)), rng.choice(PLACES)
            before, move, after = moves[:i], moves[i], moves[i + 1 :]
            swapped = list(moves)
            swapped[i], swapped[j] = moves[j], move
            damaged = rng.choice(
                [
                    before,
                    before + after,
                    swapped,
                    [*moves, move],
                    [*before, place + move[1], *after],
                    [*before, move[0] + place, *after],
                ]
            )
            accepted = verify_solution(board, damaged) is not None
            assert accepted == wins(position, damaged), (board, damaged)
            rejected += not accepted
    assert rejected > 200


@pytest.mark.parametrize(
    ("empty", "cells", "game", "moves", "cost"),
    [
        (0, 1, "freecell", "12 2h 2h 1a 1h ah", 11),
        (0, 0, "relaxed-seven", "12 2h 2h 3h 13 1h 3h", 9),
        (0, 0, "freecell", "12 2h 2h 3h 13 1h 3h", None),
        (0, 1, "bakers", "12 2h 2h 1a 1h ah", None),
        (0, 1, "freecell", "12v3 2h 2h 1a 1h ah", None),
        (1, 1, "freecell", "15v2 5h 5h 1a 1h ah", 11),
        (1, 1, "forecell", "15v2 5h 5h 1a 1h ah", None),
        (1, 1, "freecell", "15v3 5h 5h 1h 5h", None),
        (1, 2, "freecell", "15v3 5h 5h 1h 5h", 12),
        (1, 8, "freecell", "15v4 5h 5h 5a 5h ah", None),
    ],
)
def test_each_rule_of_a_supermove_is_enforced(empty, cells, game, moves, cost):
    columns = ["QC KS QH JC", "KC", "KH", "KD", *[""] * empty]
    board = Board(columns, [None] * cells, {"C": 10, "D": 12, "H": 11, "S": 12}, game=game)
    kings = ["2h", "4h"] + ["3h"] * ("3h" not in moves)
    assert verify_solution(board, moves.split() + kings) == cost


def test_the_spares_must_be_laid_first_and_on_columns():
    board = Board(["KC", "KD", "KH", ""], [None], dict.fromkeys("CDHS", 12), ["KS"], game="relaxed-seven")
    assert verify_solution(board, ["x1", "1h", "1h", "2h", "3h"]) == 5
    assert verify_solution(board, ["1h", "x1", "1h", "2h", "3h"]) is None
    assert verify_solution(board, ["xh", "1h", "2h", "3h"]) is None


def test_the_verifier_of_text_takes_only_standard_notation():
    board, text = Board.deal(1), " ".join(map(str, solve(1).moves))
    assert verify_text(board, f"\t{text}\r\n")
    for ending in ("3", " 3", " 1hv", " 12v0", " 12ve", "\0", " é", " \ud800", " 1h"):
        assert verify_text(board, text + ending) is None
    assert verify_text(board, text.replace(" ", "", 1)) is None
    assert verify_text(board, "") is None
