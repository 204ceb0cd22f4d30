"""Decks of ace to K."""

import pickle

import pytest

import freecell
from freecell import GAMES, Board, BoardError, IllegalMoveError, InputError

RANKS = "A23456789TJQK"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("ranks", [1, 2, 5, 12])
def test_a_deal_keeps_its_layout_less_the_higher_cards(game, ranks):
    def kept(card):
        return card if card and card[0] in RANKS[:ranks] else None

    for make in (Board.deal, Board.shuffle):
        whole, short = make(7, game), make(7, game, ranks=ranks)
        assert short.columns == tuple(tuple(filter(kept, column)) for column in whole.columns)
        assert short.cells == tuple(map(kept, whole.cells))
        assert short.spares == tuple(map(kept, whole.spares))
        assert (short.ranks, short.foundations) == (ranks, dict.fromkeys("CDHS", 0))


@pytest.mark.parametrize("game", GAMES)
def test_a_win_takes_just_the_deck_home(game):
    board = Board.deal(3, game, ranks=5)
    result = freecell.solve(3, game=game, ranks=5, optimal=True)
    assert (result.ranks, result.to_dict()["ranks"], result.optimal) == (5, 5, True)
    for move in result.moves:
        board.push(move)
        assert eval(repr(board)) == pickle.loads(pickle.dumps(board)) == board
        assert Board(**board.to_dict(), game=game) == board
    assert board.is_won()
    assert board.foundations == dict.fromkeys("CDHS", 5)
    assert sum(move.target == "h" for move in result.moves) == 20


def test_the_top_rank_enters_an_empty_column_where_a_king_would():
    board = Board(["AC 3C", "AD 2C", "2D 3D 2H 3H AH 2S 3S AS", ""], [], game="forecell", ranks=3)
    assert board.moved_cards("14") == ("3C",)
    with pytest.raises(IllegalMoveError, match="top rank, 3, may enter an empty column, not 2C"):
        board.push("24")
    with pytest.raises(IllegalMoveError, match="2C cannot go home before AC"):
        board.push("2h")
    with pytest.raises(IllegalMoveError, match="on AS, which takes no card"):
        board.push("23")


def test_the_parts_must_make_the_deck():
    with pytest.raises(BoardError, match="2C is not in a deck of 1 ranks"):
        Board(["AC", "AD", "AH", "AS 2C"], ranks=1)
    with pytest.raises(BoardError, match="foundation C must be from 0 to 1"):
        Board(["", "AD", "AH", "AS"], None, {"C": 2}, ranks=1)
    with pytest.raises(InputError, match="ranks must be from 1 to 13"):
        Board.deal(1, ranks=0)


def test_a_short_deck_differs_from_the_end_of_a_whole_one():
    won = {"C": 12, "D": 12, "H": 12, "S": 12}
    assert Board(["AC", "AD", "AH", "AS"], ranks=1) != Board(["KC", "KD", "KH", "KS"], None, won)
    assert "ranks" not in freecell.solve(1).to_dict()
    with pytest.raises(InputError, match="short deck"):
        freecell.identify(Board.deal(1, ranks=12))
