"""The cubes of the layered search are exact: they hold every position that play can reach, and no other."""

from io import BytesIO
from itertools import islice, product

import pytest

import freecell
from certificates import PLAIN, records_of
from freecell import Board
from positions import GAMES, tight_positions
from searches import decide


def number(card):
    return 4 * "A23456789TJQK".index(card[0]) + "CDHS".index(card[1])


def what_lies_on_what(position):
    pairs = {(number(card), "cell") for card in position.cells if card}
    for column in position.columns:
        pairs |= set(zip(map(number, column), ["table", *map(number, column)], strict=False))
    return frozenset(pairs)


def positions_in_cubes(board, records):
    columns = tuple(bytes(map(number, column)) for column in board.columns)
    game = PLAIN["Game"]((len(columns), len(board.cells), *PLAIN["GAMES"][board.game]), columns)
    data = b"".join(payload for tag, payload in records if tag == b"S")
    file, found = BytesIO(data), set()
    while file.tell() < len(data):
        for entry in game.read_stratum(file):
            dealt = [
                pair
                for column, count in zip(columns, entry.dealt, strict=True)
                for pair in zip(column[:count], ["table", *column], strict=False)
            ]
            choices = [[place] if isinstance(place, str) else place for place in entry.places.values()]
            for chosen in product(*choices):
                parents = [place for place in chosen if not isinstance(place, str)]
                if len(set(parents)) == len(parents):
                    found.add(frozenset([*dealt, *zip(entry.places, chosen, strict=True)]))
    return game, found


def reachable(start, game, autoplay, most=1500):
    """By the reference game's moves, with or without safe autoplay. None if there are too many."""

    def settled(position):
        home = tuple(position.foundations[suit] for suit in "CDHS")
        for move, after in position.successors(single_cards=True) if autoplay else ():
            gone = what_lies_on_what(position) - what_lies_on_what(after)
            if move[1] == "h" and game.is_safe(next(iter(gone))[0], home):
                return settled(after)
        return position

    todo, seen = [start], set()
    while todo and len(seen) < most:
        position = settled(todo.pop())
        if (pairs := what_lies_on_what(position)) not in seen:
            seen.add(pairs)
            todo += [after for _, after in position.successors(single_cards=not game.unlimited_runs)]
    return None if todo else seen


@pytest.mark.parametrize("name", ["freecell", "bakers", "forecell", "relaxed-freecell"])
def test_the_cubes_hold_what_play_reaches_and_nothing_else(name):
    compared = 0
    for position in islice(tight_positions(name, seed=3), 500):
        board = position.to_board()
        if decide("exact", board, 40)[0] == "unsolvable" and (records := records_of(board, 150)):
            game, held = positions_in_cubes(board, records)
            if everything := reachable(position, game, autoplay=False, most=400):
                assert reachable(position, game, autoplay=True) <= held <= everything, board
                compared += len(held) > 5
    assert compared >= 10


@pytest.mark.parametrize("game", GAMES)
def test_wins_through_cubes_replay_on_whole_deals(game):
    """The solver's verifier checks each: the twins that moves left open were all chosen rightly."""
    verdicts = [
        decide("relaxed", Board.deal(deal, game, cells=cells), 30_000)[0]
        for deal in range(1, 13)
        for cells in (1, 2, 4)
    ]
    assert "solved" in verdicts


def test_wins_through_cubes_are_short_enough_to_play():
    lengths = [
        len(moves) for deal in range(1, 101) if (moves := decide("relaxed", Board.deal(deal, cells=2))[2])
    ]
    assert sum(lengths) / len(lengths) < 120
    assert max(lengths) < 180


@pytest.mark.parametrize(
    ("deal", "cells", "most"),
    [(798194, 0, 50_000), (138026, 3, 50_000), (8983, 1, 200_000), (982, 2, 200_000)],
)
def test_losses_that_are_beyond_a_search_of_single_positions(deal, cells, most):
    result = freecell.solve(deal, cells=cells, certify=True)
    assert (result.verdict, result.certified) == ("unsolvable", True)
    assert result.states < most
