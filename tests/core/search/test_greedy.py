"""The greedy searches, which win nearly every deal before the complete search starts."""

import random
from statistics import mean

import pytest

from freecell import Board, solve
from positions import GAMES


def test_most_deals_are_won_in_a_few_positions_and_at_most_a_hundred_moves():
    results = [solve(number) for number in range(1, 5001)]
    assert mean(result.length for result in results) <= 100
    assert sum(result.states <= 30 for result in results) > 4500


@pytest.mark.parametrize("columns", [4, 8, 10])
def test_descending_columns_go_home_with_no_search(columns):
    rng = random.Random(columns)
    for _ in range(20):
        deck = [rank + suit for rank in "KQJT98765432A" for suit in "SHDC"]
        cells = [deck.pop(rng.randrange(len(deck))), None, deck.pop(rng.randrange(len(deck)))]
        piles = [[] for _ in range(columns)]
        for card in deck:
            rng.choice(piles).append(card)
        result = solve(Board([" ".join(pile) for pile in piles], cells))
        assert (result.verdict, result.states, result.length) == ("solved", 0, 52)


def test_a_result_does_not_depend_on_the_games_solved_before_it():
    def play(cases):
        results = {(number, game): solve(number, game=game, max_states=2000) for number, game in cases}
        return {case: (result.states, result.moves) for case, result in results.items()}

    cases = [(number, game) for game in GAMES for number in range(1, 16)]
    assert play(cases) == play(random.Random(1).sample(cases, len(cases)))
