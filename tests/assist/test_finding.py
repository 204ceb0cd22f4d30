import json
import re

import pytest

from freecell import GAMES, solve
from freecell.assist.finding import shuffled


@pytest.mark.parametrize(
    ("difficulty", "cells"), [("easy", "01"), ("medium", "2"), ("hard", "3"), ("expert", "4")]
)
def test_difficulty_is_the_published_fewest_cells(cli, shared, difficulty, cells):
    lines = (shared / "truth/min-cells-1-32000.txt").read_text().splitlines()
    fewest = dict(line.split() for line in lines if line[:1].isdigit())
    deals = cli("find", "--difficulty", difficulty, "--count", 3, "--seed", 1).out.split()
    assert len(deals) == 3 and all(fewest[deal] in cells for deal in deals)


def test_a_seed_repeats_the_choice(cli):
    first = cli("find", "-n", 3)
    seed = re.search(r"--seed (\d+)", first.err)[1]
    assert cli("find", "-n", 3, "--seed", seed).out == first.out
    assert cli("find", "-n", 3, "--seed", 1).out != cli("find", "-n", 3, "--seed", 2).out


def test_the_order_is_fixed_and_covers_each_deal_once():
    assert sorted(shuffled([range(1, 40), range(30, 60), range(99, 100)], 5)) == [*range(1, 60), 99]
    assert next(shuffled([range(1, 32001)], 1)) == 4300


@pytest.mark.parametrize("game", GAMES)
def test_every_game(cli, game):
    options = ("--game", game, "--difficulty", "hard", "--deals", "1-9999", "--max-states", 5000)
    found = json.loads(cli("find", "-n", 1, "--seed", 1, "--json", *options, "--cells", 3).out)
    verdicts = [solve(found["deals"][0], game=game, cells=cells).verdict for cells in (3, 2, 1)]
    assert verdicts == ["solved", "solved", "unsolvable"]


def test_too_few_to_choose_from(cli):
    outcome = cli("find", "--deals", "11982", "--difficulty", "expert")
    assert outcome[:2] == (1, "") and "Found 0" in outcome.err


def test_choosing_from_a_file(cli, tmp_path):
    (tmp_path / "mine.txt").write_text("My deals\n1-20\n617\n")
    found = cli("find", "--deals", "@mine.txt", "--seed", 1).out
    assert found and found == cli("find", "--deals", "1-20, 617", "--seed", 1).out
    assert "put @ before" in cli("find", "--deals", "mine.txt").err
