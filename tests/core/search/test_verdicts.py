"""Verdicts on numbered deals, against published results."""

import pytest

import freecell
from reference import deal
from searches import columns_of


def published(shared, name):
    return [int(word) for word in (shared / "truth" / name).read_text().split()]


def decide(deals, **options):
    """The deals, grouped by verdict."""
    groups = {"solved": [], "unsolvable": [], "unknown": []}
    for number, verdict in zip(deals, columns_of(deals, **options)["verdict"], strict=True):
        groups[verdict].append(number)
    return groups


def test_of_the_microsoft_deals_only_11982_is_lost():
    rows = columns_of(range(1, 32001))
    assert [(n, v) for n, v in enumerate(rows["verdict"], 1) if v != "solved"] == [(11982, "unsolvable")]
    assert sum(filter(None, rows["length"])) / 31999 <= 100


def test_the_published_unsolvable_deals_are_proved_so(shared):
    lost = published(shared, "unsolvable-4-cells-1-10000000.txt")[:30]
    assert decide(lost)["unsolvable"] == lost


def test_three_cells(shared):
    lost = [number for number in published(shared, "unsolvable-3-cells-1-100000.txt") if number <= 4000]
    groups = decide(range(1, 4001), cells=3)
    assert (groups["unsolvable"], groups["unknown"]) == (lost, [])


def test_no_cells(shared):
    won = [number for number in published(shared, "solvable-0-cells-1-500000.txt") if number <= 100_000]
    assert decide(won, cells=0, max_states=100_000)["unsolvable"] == []
    groups = decide(range(1, 8001), cells=0, max_states=100_000)
    assert set(groups["solved"]) <= set(won)
    assert len(groups["unknown"]) < 16


def test_fewest_cells(shared):
    fewest = published(shared, "min-cells-1-32000.txt")[1::2][:400]
    rows = columns_of(range(1, 401), min_cells=True, max_states=20_000)
    for truth, lower, upper, exact in zip(
        fewest, rows["min_cells_lower"], rows["min_cells_upper"], rows["min_cells"], strict=True
    ):
        assert lower <= truth <= upper
        assert exact == (truth if lower == upper else None)
    assert 0 < rows["min_cells"].count(None) < 40


@pytest.mark.parametrize(("number", "cells"), [(210, 1), (333, 2), (1941, 4), (98714, 4)])
def test_deals_that_incomplete_searches_call_lost(number, cells):
    result = freecell.solve(number, cells=cells)
    start = deal(number)._replace(cells=(None,) * cells)
    assert start.replay(result.moves).is_won()


@pytest.mark.parametrize(("number", "cells"), [(164, 0), (2, 1), (11982, 5), (14720822, 6)])
def test_the_fewest_cells_come_with_a_solution(number, cells):
    result = freecell.min_cells(number)
    assert (result.min_cells, result.min_cells_lower, result.min_cells_upper) == (cells,) * 3
    assert (result.verdict, result.cells) == ("solved", cells)
    assert deal(number)._replace(cells=(None,) * cells).replay(result.moves).is_won()


@pytest.mark.parametrize("game", freecell.GAMES)
def test_every_game_s_solutions_replay_in_the_reference_game(game):
    results = [freecell.solve(number, game=game) for number in range(1, 21)]
    solved = [result for result in results if result.verdict == "solved"]
    assert len(solved) >= (7 if game == "kings-only-bakers" else 10)
    for result in solved:
        assert deal(result.deal, game).replay(result.moves).is_won()
        assert result.length == len(result.moves) <= result.card_moves


@pytest.mark.parametrize("game", ["bakers", "relaxed-seven", "seahaven", "forecell"])
def test_the_fewest_cells_agree_with_solving_at_each_count(game):
    for number in (1, 2, 3):
        cells = freecell.solve(number, game=game, min_cells=True).min_cells
        verdicts = [freecell.solve(number, game=game, cells=n).verdict for n in range(cells + 1)]
        assert verdicts == ["unsolvable"] * cells + ["solved"]


def test_a_result_does_not_depend_on_the_deals_before_it():
    deals = [*range(1, 1500), 11982]
    forward = columns_of(deals, moves=True)
    backward = columns_of(deals[::-1], moves=True)
    assert forward == {field: values[::-1] for field, values in backward.items()}
