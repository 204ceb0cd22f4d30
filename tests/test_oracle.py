"""The oracle has the reference game's moves, no more and no fewer."""

import pytest

from oracle import can_be_won, fewest_moves, state_of, successors
from positions import GAMES, seeded_positions
from reference import Position


@pytest.mark.parametrize("single_cards", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_the_oracle_has_the_moves_of_the_reference_game(game, single_cards):
    for position in seeded_positions(game, 126):
        expected = {(move[1] != "h", state_of(after)) for move, after in position.successors(single_cards)}
        assert set(successors(state_of(position), position, single_cards)) == expected, position


def test_the_oracle_on_a_position_that_is_plain_to_see():
    columns = [["TC", "JC", "QC", "KC"], ["QS", "KS"], ["QD", "KD"], ["QH", "KH"]]
    home = {"C": 9, "D": 11, "H": 11, "S": 11}
    no_cell, one_cell = (Position.from_parts(columns, [None] * n, home, game="bakers") for n in (0, 1))
    assert (can_be_won(no_cell), can_be_won(one_cell)) == (False, True)
    # The three clubs on the ten and the other three kings each make one detour.
    assert fewest_moves(one_cell, single_cards=True) == 10 + 6
    assert can_be_won(one_cell, most=3) is fewest_moves(one_cell, True, most=3) is None
