import json
import re

import pytest

from freecell import GAMES, Board, InputError, analyze, find, solve, verify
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
    spans = [("", range(1, 40)), ("", range(30, 60)), ("shuffle:", [5])]
    assert sorted(shuffled(spans, 5)) == [*(("", n) for n in range(1, 60)), ("shuffle:", 5)]
    assert next(shuffled([("", range(1, 32001))], 1)) == ("", 4300)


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


@pytest.mark.parametrize("deals", ["1-32000", "shuffle:1-1000000000000"])
def test_a_pack_has_what_an_app_ships(cli, tmp_path, deals):
    options = ("--score", "80-95", "--deals", deals, "--seed", 1, "-n", 4)
    assert cli("find", *options, "--out", "pack.jsonl").status == 0
    pack = [json.loads(line) for line in (tmp_path / "pack.jsonl").read_text().splitlines()]
    names = [entry.get("deal") or entry["name"] for entry in pack]
    assert list(map(str, names)) == cli("find", *options, "--jobs", 3).out.split()
    assert pack == find(4, score=(80, 95), deals=deals, seed=1, jobs=1)
    for name, entry, result in zip(names, pack, analyze(names, difficulty=True, jobs=1), strict=True):
        layout = json.loads(cli("show", name, "--json").out)
        assert layout.items() <= entry.items()
        assert 80 <= entry["difficulty"] == result.difficulty <= 95
        assert verify(Board(**layout), entry["moves"])
    assert "--force" in cli("find", *options, "--out", "pack.jsonl").err


@pytest.mark.parametrize("score", ["80", "95-80", "0-101", "nan-nan", "-5-20", (1, 2, 3), 50])
def test_a_score_must_be_a_range(score):
    with pytest.raises(InputError, match="such as 80-95"):
        find(score=score)


def test_a_pack_never_replaces_its_own_input(cli, tmp_path):
    (tmp_path / "mine.jsonl").write_text('{"deal": 1}\n')
    assert "both the input" in cli("find", "--deals", "@mine.jsonl", "--out", "mine.jsonl", "--force").err
