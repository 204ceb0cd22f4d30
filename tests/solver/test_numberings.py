"""Shuffles against NumPy's generator and against chance, and PySolFC's deals against its library."""

import pickle
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from freecell import GAMES, Board, InputError
from freecell.solver.numberings import board_named
from freecell.solver.options import Rules


def order_of(board):
    return [board.columns[place % 8][place // 8] for place in range(52)]


@pytest.mark.parametrize("number", [1, 5, 2**32, 2**63 - 1])
def test_a_shuffle_follows_its_recipe(number):
    deck, dealt = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"], []
    for word in np.random.Philox(key=number).random_raw(52).tolist():
        pick = word * len(deck) >> 64
        dealt.append(deck[pick])
        deck[pick] = deck[-1]
        deck.pop()
    assert order_of(Board.shuffle(number)) == dealt


def test_shuffles_look_uniform():
    orders = [order_of(Board.shuffle(number)) for number in range(1, 5001)]
    for pairs, kinds in [
        ((pair for order in orders for pair in enumerate(order)), 52 * 52),
        ((pair for order in orders for pair in pairwise(order)), 52 * 51),
        ((pair for one, other in pairwise(orders) for pair in zip(one, other, strict=True)), 52 * 52),
    ]:
        counts = Counter(pairs)
        expected = counts.total() / kinds
        chi_square = sum((count - expected) ** 2 / expected for count in counts.values())
        assert len(counts) == kinds and 0.87 < chi_square / kinds < 1.11  # Four deviations each way.


@pytest.mark.parametrize("game", GAMES)
def test_a_shuffle_is_a_whole_board_of_any_game(game):
    board = Board.shuffle(5, game, cells=6, columns=9)
    assert board == Board(**board.to_dict(), game=game) == eval(repr(board))
    assert board == board_named("Shuffle:5", Rules(game, 9, 6))
    assert (board.deal_number, pickle.loads(pickle.dumps(board))._name) == (None, "shuffle:5")
    board.push(board.legal_moves()[0])
    assert board._name is board.copy(history=False)._name is None


@pytest.mark.parametrize("number", [617, 31999, 32001, 146692, 98765432109876543210])
@pytest.mark.parametrize(("game", "theirs"), [("freecell", "freecell"), ("seahaven", "seahaven_towers")])
def test_pysol_deals(number, game, theirs):
    lines = Game(theirs, number, RandomBase.DEALS_PYSOLFC).calc_layout_string(CardRenderer(True)).splitlines()
    board = board_named(f"pysol:{number}", Rules.checked(game))
    assert list(map(" ".join, board.columns)) == lines[-len(board.columns) :]


def test_pysol_deals_as_microsoft_does_only_below_32000():
    assert board_named("pysol:32000", Rules()).columns[0][:2] == ("7S", "JC")


def test_names():
    assert {board_named(name, Rules()).deal_number for name in ("617", "ms617", "MS617", "#617")} == {617}
    assert {board_named(text, Rules()) for text in ("ms.txt", "shuffle:", "shuffle:1-5", "board")} == {None}
    for name in ("ms0", "shuffle:0", f"shuffle:{2**63}", "pysol:" + "9" * 5000):
        with pytest.raises(InputError, match="from 1 to"):
            board_named(name, Rules())
