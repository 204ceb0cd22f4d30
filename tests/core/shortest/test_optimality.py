"""No lower bound exceeds the fewest moves, so `optimal` is true. tools/plant_faults.py tests these tests.

A move that the proof lacks, or a bound that overstates, shows only where it starts from a longer solution.
"""

from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

import freecell
from freecell import Board
from oracle import fewest_moves
from positions import GAMES, SHAPES, read_positions, tight_positions
from searches import improve

NARROW_OPTIMA = read_positions(Path(__file__).with_name("narrow_optima.txt"))
COUNTS = ["card_moves", "length"]


def assert_proves(position, moves, count, fewest):
    """The proof gets from a solution to the fewest moves, and a limit leaves a true bound on them."""
    board, by_length = position.to_board(), count == "length"
    lower, best, shortest = improve(board, moves, by_length)
    assert lower == best == fewest, board
    assert position.replay(shortest).is_won(), board
    for max_states in (0, 20, 60):
        lower, best, _ = improve(board, moves, by_length, max_states=max_states)
        assert lower <= fewest <= best, (board, max_states)


def optimum(board, count, max_states=None):
    """What the product proves, or None."""
    result = freecell.solve(board, optimal=True, short=count == "length", max_states=max_states)
    return getattr(result, count) if result.optimal else None


@pytest.mark.parametrize("name", NARROW_OPTIMA)
def test_a_narrow_optimum_is_found(name):
    position, (count, fewest, moves) = NARROW_OPTIMA[name]
    assert_proves(position, moves.split(), count, int(fewest))


@pytest.mark.slow
def test_the_narrow_optima_equal_breadth_first_search():
    truths = {
        name: (fewest_moves(position, count == "card_moves", most=50_000), int(fewest))
        for name, (position, (count, fewest, _)) in NARROW_OPTIMA.items()
    }
    assert [name for name, (truth, fewest) in truths.items() if truth not in (None, fewest)] == []
    assert sum(truth is None for truth, _ in truths.values()) <= len(truths) // 4


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("drawn", [400, pytest.param(1600, marks=pytest.mark.slow)])
def test_optimal_equals_breadth_first_search(drawn, game):
    checked, beaten = Counter(), 0
    for i, position in enumerate(islice(tight_positions(game, cards=10, seed=drawn), drawn)):
        board, count = position.to_board(), COUNTS[i % 2]
        moves = freecell.solve(board).moves
        # A win with no detour is shortest, whatever the searches do.
        if moves is None or len(moves) == 52 - sum(position.home):
            continue
        # The oracle is slow. Where the bound alone settles the count, a sample must do.
        lower, unproved, _ = improve(board, moves, count == "length", prove=False)
        if lower == unproved and i % 5:
            continue
        if (fewest := fewest_moves(position, count == "card_moves", most=600)) is not None:
            assert optimum(board, count) == fewest, board
            assert_proves(position, moves, count, fewest)
            checked[len(position.cells), len(position.columns)] += 1
            beaten += unproved > fewest
    print(f"{checked.total()} optima of {len(checked)} shapes checked; the proof had to find {beaten}")
    assert checked.total() >= drawn // 10 and beaten >= drawn // 100
    assert len(checked) >= len(SHAPES) // 3


@pytest.mark.parametrize("game", GAMES)
def test_no_move_leads_to_a_win_that_beats_the_optimum(game):
    """Bellman's equation, over the reference game's moves, for positions too large for the oracle."""
    checked = beaten = 0
    for i, position in enumerate(islice(tight_positions(game, cards=18), len(SHAPES))):
        board, count = position.to_board(), COUNTS[i % 2]
        if any(position.spares) or not (fewest := optimum(board, count, max_states=5000)):
            continue
        following = {after.canonical(): after for _, after in position.successors(count == "card_moves")}
        optima = [optimum(after.to_board(), count) for after in following.values()]
        assert fewest == 1 + min(value for value in optima if value is not None), board
        moves = freecell.solve(board).moves
        assert_proves(position, moves, count, fewest)
        checked += 1
        beaten += improve(board, moves, count == "length", prove=False)[1] > fewest
    print(f"{checked} optima checked; the proof had to find {beaten}")
    assert checked >= 15 and beaten >= 5


@pytest.mark.parametrize("game", GAMES)
def test_the_proof_agrees_with_the_beam_late_in_real_deals(game):
    """A bound that overstates would make the proof miss what a beam finds."""
    for number in range(1, 7):
        board = Board.deal(number, game)
        moves = freecell.solve(board, short=True, max_states=50_000).moves or []
        for move in moves[: len(moves) // 4]:
            board.push(move)
        if moves:
            lower, best, _ = improve(board, freecell.solve(board).moves, by_length=True)
            assert best == lower <= len(moves) - len(moves) // 4


@pytest.mark.parametrize(
    ("game", "number", "fewest"), [("seahaven", 25, 77), ("seahaven", 40, 74), ("bakers", 47, 78)]
)
def test_the_proof_alone_finds_the_optimum_of_a_whole_deal(game, number, fewest):
    """An endgame has too few sets of suspects for two to share a slot of the bound's cache."""
    board = Board.deal(number, game)
    assert improve(board, freecell.solve(board).moves, by_length=False)[:2] == (fewest, fewest)
    assert optimum(board, "card_moves") == fewest
