"""The score of `--difficulty`."""

from statistics import mean

import pytest

import freecell
from freecell import GAMES, Board


def scores(deals, **options):
    return [result.difficulty for result in freecell.analyze(deals, difficulty=True, jobs=1, **options)]


def test_it_tells_the_deals_that_players_call_easy_from_the_hard(shared):
    lines = (shared / "truth/rated-by-players.txt").read_text().splitlines()
    rated = [line.split() for line in lines]
    easy, hard = (scores([int(deal) for deal, word in rated if word == each]) for each in ("easy", "hard"))
    assert mean((low < high) + (low == high) / 2 for low in easy for high in hard) >= 0.97


@pytest.mark.parametrize("rules", [{}, {"game": "seahaven"}, {"cells": 5, "ranks": 9}], ids=str)
def test_it_is_a_percentile_among_random_deals(rules):
    found = scores("shuffle:1-400", **rules)
    for percent in (20, 50, 80):
        assert mean(score < percent for score in found) == pytest.approx(percent / 100, abs=0.08)


def test_only_a_lost_deal_has_100_and_an_unknown_one_has_none():
    results = freecell.analyze("1-60", game="bakers", difficulty=True, jobs=1)
    assert {(result.verdict, result.difficulty == 100) for result in results} == {
        ("solved", False),
        ("unsolvable", True),
    }
    assert scores([11982], max_states=100) == [None]


@pytest.mark.parametrize("game", GAMES)
def test_it_depends_on_the_position_alone_and_leaves_the_solution(game):
    options = {"game": game, "moves": True, "max_states": 5000, "jobs": 1}
    scored = freecell.analyze("1-4", difficulty=True, **options)
    assert [result.moves for result in scored] == [each.moves for each in freecell.analyze("1-4", **options)]
    boards = [Board(**Board.deal(number, game).to_dict(), game=game) for number in (4, 3, 2, 1)]
    assert scores(boards, max_states=5000)[::-1] == [result.difficulty for result in scored]


def test_a_game_nearly_won_is_easy():
    board = Board.deal(617)
    for move in freecell.solve(board).moves[:-10]:
        board.push(move)
    assert scores([board]) == [0]
