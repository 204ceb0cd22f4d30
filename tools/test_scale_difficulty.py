import pytest

from freecell import GAMES
from scale_difficulty import scale_of
from weight_files import read_weights


@pytest.mark.parametrize("game", GAMES)
def test_the_scale_is_that_of_todays_searches(game):
    stored = read_weights("difficulty")["games"][GAMES.index(game)]
    assert stored["_game"] == game
    assert stored["_fingerprint"] == scale_of(game, 1)["_fingerprint"], "run tools/scale_difficulty.py"
