"""No search calls a position unsolvable that can be won. tools/plant_faults.py tests these tests.

A win proves itself, by its replay. A loss has to be confirmed by a search that prunes nothing, or by the
checker of its certificate, which knows neither lazy parks nor the relaxed game.
"""

from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

import freecell
from freecell import Board
from freecell.solver.many import Job, solve_with
from freecell.solver.options import Rules
from oracle import can_be_won
from positions import GAMES, SHAPES, read_positions, tight_positions
from reference import RULES, Position
from searches import FORCED, columns_of, decide, forced_solver

NARROW_WINS = {
    name: case[0] for name, case in read_positions(Path(__file__).with_name("narrow_wins.txt")).items()
}


def assert_every_search_wins(position):
    for search in FORCED:
        verdict, _, moves = decide(search, position.to_board())
        assert verdict == "solved", search
        assert position.replay(moves).is_won(), search


@pytest.mark.parametrize("name", NARROW_WINS)
def test_a_narrow_win_is_found(name):
    assert_every_search_wins(NARROW_WINS[name])


def test_a_win_that_parks_five_cards_at_once_is_found():
    columns = ["JH TC 9H 8C 5S AC 8S 7S TH KH QC", "3C KS QH JS JC TS", "4C 5C KD 9C QS", "2C 6S 7C 6C 9S KC"]
    board = Board(columns, [None] * 6, {"C": 0, "D": 12, "H": 8, "S": 4})
    assert_every_search_wins(Position.from_board(board))


@pytest.mark.parametrize("deal", [173, 414, 558])
def test_a_win_is_found_where_no_route_can_be_followed(deal):
    assert decide("relaxed", Board.deal(deal, cells=1))[0] == "solved"


@pytest.mark.parametrize("game", ["freecell", "relaxed-freecell", "forecell", "bakers"])
@pytest.mark.parametrize(("ranks", "columns", "cells"), [(8, 4, 2), (8, 6, 0), (9, 5, 1), (11, 4, 5)])
def test_every_loss_with_a_small_deck_has_a_certificate(game, ranks, columns, cells):
    """Such deals are tight, and quick to decide. The engine raises if a certificate fails."""
    rules = Rules(game, columns, cells, ranks)
    rows = solve_with(forced_solver("relaxed", rules, 3000), range(1, 401), Job(rules, certify=True))
    assert rows.values("certified").count(True) >= 10


@pytest.mark.parametrize("search", FORCED)
def test_a_limit_is_never_taken_for_a_loss(search):
    limits = [{"max_states": 2**n} for n in range(12)] + [{"max_memory": 2**n} for n in range(10, 20)]
    verdicts = {
        decide(search, position.to_board(), **limit)[0]
        for position in NARROW_WINS.values()
        for limit in limits
    }
    assert verdicts == {"solved", "unknown"}


def checked_verdict(position, replay):
    """The verdict that every search gave and that was confirmed, or None if it is too costly to tell."""
    board = position.to_board()
    results = {search: decide(search, board, max_states=2000) for search in FORCED}
    verdicts = {verdict for verdict, _, _ in results.values()}
    assert not verdicts >= {"solved", "unsolvable"}, (board, results)
    if verdicts == {"solved"}:
        # The solver's verifier has replayed each. The reference game is too slow for more than a sample.
        if replay:
            assert all(position.replay(moves).is_won() for _, _, moves in results.values()), board
        return "solved"
    # Each of a search's cubes stands for dozens of the oracle's positions.
    if verdicts == {"unsolvable"} and results["exact"][1] <= 30:
        winnable = can_be_won(position)
        assert not winnable, board
        return None if winnable is None else "unsolvable"
    return None


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("drawn", [1000, pytest.param(5000, marks=pytest.mark.slow)])
def test_verdicts_on_random_positions_of_every_shape(drawn, game):
    shapes = {"solved": Counter(), "unsolvable": Counter(), None: Counter()}
    for i, position in enumerate(islice(tight_positions(game, seed=drawn), drawn)):
        verdict = checked_verdict(position, replay=i % 100 == 0)
        shapes[verdict][len(position.cells), len(position.columns)] += 1
    won, lost = shapes["solved"], shapes["unsolvable"]
    print(f"{won.total()} wins of {len(won)} shapes and {lost.total()} losses of {len(lost)} checked")
    assert won.total() >= drawn // 3
    assert lost.total() >= drawn // 100
    assert len(won) >= 0.9 * len(SHAPES)
    assert len(lost) >= len(SHAPES) // 8  # With much room, few positions are lost.


@pytest.mark.parametrize("game", GAMES)
def test_losses_too_large_for_the_oracle_have_certificates(game):
    certified = 0
    for position in islice(tight_positions(game, seed=7), 600):
        if not any(position.spares):
            result = freecell.solve(position.to_board(), certify=True, max_states=5000)
            certified += result.certified is True
    assert certified >= 10


@pytest.mark.parametrize("game", [game for game in GAMES if not RULES[game].spares])
def test_whole_deals_with_much_room_are_won(game):
    """Each win digs with many cells, and the verifier would reject a line built on a wrong cube."""
    for cells, columns in [(8, 10), (8, 7), (5, 9), (3, 10), (6, 7)]:
        boards = [Board.deal(number, game, cells=cells, columns=columns) for number in range(1, 7)]
        exact, relaxed = (
            [decide(search, each, 20_000)[0] for each in boards] for search in ("exact", "relaxed")
        )
        assert {"solved", "unsolvable"} not in map(set, zip(exact, relaxed, strict=True))
        assert "solved" in exact
        assert "solved" in relaxed


def test_spares_are_lost_only_if_every_placement_is():
    mixed = 0
    for position in islice(tight_positions("relaxed-seven", cards=20), 1000):
        if sum(map(bool, position.spares)) == 1:
            verdicts = {freecell.solve(after.to_board()).verdict for _, after in position.successors()}
            expected = "solved" if "solved" in verdicts else "unsolvable"
            assert freecell.solve(position.to_board()).verdict == expected, position
            mixed += len(verdicts) == 2
    assert mixed >= 5


@pytest.mark.parametrize(
    ("game", "cells"),
    [("freecell", 0), ("freecell", 1), ("freecell", 2), ("forecell", 4), ("relaxed-freecell", 0)],
)
def test_forgetting_twins_shortens_proofs_and_changes_no_verdict(game, cells):
    exact, relaxed = (
        columns_of(range(1, 151), game, cells, solver=forced_solver(each, Rules(game, 8, cells), 10_000))
        for each in ("exact", "relaxed")
    )
    verdicts = list(zip(exact["verdict"], relaxed["verdict"], strict=True))
    assert {"solved", "unsolvable"} not in map(set, verdicts)
    lost = [i for i, both in enumerate(verdicts) if both == ("unsolvable", "unsolvable")]
    assert sum(relaxed["states"][i] for i in lost) < sum(exact["states"][i] for i in lost)


@pytest.mark.parametrize(("deal", "cells"), [(10_000_426, 2), (10_000_596, 2)])
def test_a_win_of_the_relaxed_game_alone_is_no_win(deal, cells):
    result = freecell.solve(deal, cells=cells, certify=True)
    assert (result.verdict, result.certified) == ("unsolvable", True)
