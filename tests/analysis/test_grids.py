"""Many sets of rules in one run, several files as one, and results that are filtered and saved."""

import json
import pickle
import re
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

import freecell
from freecell.analysis.reporting import comparison
from freecell.analysis.reporting.totals import winnable_interval

RUN = "analyze -j 1 --max-states 400"
GRID = {"game": ["freecell", "bakers"], "columns": (6, 8), "cells": range(1, 4)}
FLAGS = "--game freecell,bakers --columns 6,8 --cells 1-3"
every_format = pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.parquet"])


@pytest.fixture(scope="module")
def grid():
    return freecell.analyze("shuffle:1-12", max_states=400, jobs=2, **GRID)


def content_of(name):
    return pq.read_table(name) if name.endswith(".parquet") else Path(name).read_bytes()


def untimed(summary):
    return {key: value for key, value in summary.items() if key not in ("seconds", "deals_per_second")}


def test_a_grid_is_every_combination(grid):
    combinations = list(product(*GRID.values()))
    assert len(grid) == 12 * len(combinations) and grid.summary["game"] is None
    for place, (rules, group) in enumerate(zip(combinations, grid.summary["groups"], strict=True)):
        alone = freecell.analyze(
            "shuffle:1-12", max_states=400, jobs=1, **dict(zip(GRID, rules, strict=True))
        )
        assert (grid[place :: len(combinations)], [group]) == (list(alone), alone.summary["groups"])
        assert group["share"] == group["solved"] / 12
        assert group["interval"] == list(winnable_interval(group["solved"], group["unknown"], 12))
    assert len(str(grid).split("\n\n")[1].splitlines()[1:]) == len(combinations)


def test_each_game_keeps_its_own_counts():
    results = freecell.analyze(1, game="seahaven,eight-off,seahaven", cells=np.array([4, 4]), max_states=1)
    assert [(row.game, row.columns, row.cells) for row in results] == [
        ("seahaven", 10, 4),
        ("eight-off", 8, 4),
    ]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--cells 0-9", "from 0 to 8, not 9"),
        ("--cells 4-2", "write 2-4"),
        ("--cells x", "'x' is not a number of cells"),
        ("--columns ,", "is empty"),
        ("--game freecell,spider", "no game 'spider'"),
        ("--cells 1-2 --min-cells", "no list of cells"),
        ("--only lost", "among solved, unsolvable, unknown"),
        ("--harder-than -1", "at least 0"),
        ("--out - --resume", "cannot be resumed"),
    ],
)
def test_bad_options(command, flags, cause):
    assert cause in command(f"analyze 1 {flags}", 2)


@every_format
def test_a_grid_in_a_file(command, grid, name):
    command(f"{RUN} shuffle:1-5 {FLAGS} --out {name}")
    if name != "out.parquet":
        Path(name).write_bytes(Path(name).read_bytes()[:-500])
    command(f"{RUN} shuffle:1-12 {FLAGS} --out {name} --resume")
    assert list(freecell.read_results(name)) == list(grid)
    assert json.loads(command(f"report {name} --json")) == untimed(grid.summary)
    assert "--cells" in command(f"{RUN} shuffle:1-12 {FLAGS} --cells 1,3 --out {name} --resume", 2)
    grid.save(f"saved-{name}")
    assert content_of(f"saved-{name}") == content_of(name)
    command(f"analyze --retry saved-{name} --max-states 900 -j 1 --cells 1-3")
    again = freecell.analyze("shuffle:1-12", max_states=900, jobs=1, **GRID)
    assert list(freecell.read_results(f"saved-{name}")) == list(again)
    with pytest.raises(freecell.InputError, match="force=True"):
        grid.save(name)


def test_several_files_read_as_one(command, cli):
    command(f"{RUN} 1-20 --out a.csv")
    command(f"{RUN} 11-30 --moves --out b.jsonl")
    command(f"{RUN} shuffle:1-5 3 --cells 2 --timing --out c.parquet")
    command(f"{RUN} 1-4 --min-cells --out d.csv")
    names = ["a.csv", "b.jsonl", "c.parquet", "d.csv"]
    results = freecell.read_results(names)
    counts = [(group["cells"], group["deals"]) for group in results.summary["groups"]]
    assert (counts, results.summary["duplicates"]) == ([(None, 4), (2, 6), (4, 30)], 10)
    assert [row.deal for row in results[:30]] == list(range(1, 31))
    assert [bool(row.moves) for row in results[19:21]] == [False, True]
    assert json.loads(cli("report", *names, "--json").out) == results.summary
    assert "10 rows left out" in cli("report", *names).out
    results.save("all.csv")
    assert list(freecell.read_results("all.csv")) == list(results)
    assert freecell.read_results("all.csv").summary["groups"] == results.summary["groups"]


def test_a_deal_twice_in_one_file(command):
    command(f"{RUN} 5 5 shuffle:5 shuffle:5 --out out.csv")
    assert len(freecell.read_results("out.csv")) == len(freecell.read_results(["out.csv"])) == 4
    summary = json.loads(command("report out.csv --json"))
    assert (summary["deals"], summary["duplicates"]) == (2, 2)


@pytest.mark.parametrize("order", [1, -1])
def test_a_verdict_outweighs_unknown(command, cli, order):
    command("analyze 11981-11983 --max-states 1 --out low.csv -j 1")
    command("analyze 11981-11982 --out high.csv -j 1")
    names = ["low.csv", "high.csv"][::order]
    verdicts = {row.deal: row.verdict for row in freecell.read_results(names)}
    assert verdicts == {11981: "solved", 11982: "unsolvable", 11983: "unknown"}
    piped = cli("report", "-", names[1], "--json", stdin=Path(names[0]).read_text())
    assert json.loads(piped.out)["unknown_deals"] == [11983]


def test_verdicts_that_contradict(command):
    command(f"{RUN} 1-3 --out a.csv")
    Path("b.csv").write_text("deal,game,columns,cells,verdict,states\n2,freecell,8,4,unsolvable,9\n")
    cause = "deal 2 of freecell (8 columns, 4 cells) is unsolvable in b.csv, and solved in a.csv"
    assert cause in command("report a.csv b.csv", 2)


def test_boards_are_the_same_by_name_and_cards():
    for name, number in [("a.csv", 1), ("b.csv", 1), ("c.csv", 11982)]:
        freecell.analyze_to_file([("mine", freecell.Board.deal(number))], name, jobs=1)
    assert [row.verdict for row in freecell.read_results(["a.csv", "b.csv", "c.csv"])] == [
        "solved",
        "unsolvable",
    ]


def test_a_mask(grid):
    expected = [row for row in grid if (row.length or 0) > 95]
    arrays, frame = grid.to_numpy(), grid.to_pandas()
    for mask in (arrays["length"] > 95, frame["length"] > 95, [row in expected for row in grid]):
        assert list(grid[mask]) == expected and grid[mask].summary["solved"] == len(expected) > 0
    assert list(pickle.loads(pickle.dumps(grid[mask]))) == expected
    assert len(grid[np.zeros(len(grid), bool)]) == 0 and grid[np.int64(1)] == grid[1]
    for wrong in ([True], list(range(len(grid))), "verdict"):
        with pytest.raises(freecell.InputError, match="mask"):
            grid[wrong]


def test_a_mask_is_no_sample_even_once_saved(command):
    results = freecell.analyze("1-20", cells=1, max_states=400, jobs=1)
    lost = results[[row.verdict == "unsolvable" for row in results]]
    lost.save("lost.csv")
    for summary in (lost.summary, json.loads(command("report lost.csv --json"))):
        assert summary["selection"] and summary["groups"][0]["share"] is None
    assert "%" not in command("report lost.csv")


def compared_plainly(results, first, second):
    def verdicts(rules):
        return [row.verdict for row in results if all(getattr(row, name) == rules[name] for name in rules)]

    pairs = [pair for pair in zip(verdicts(first), verdicts(second), strict=True) if "unknown" not in pair]
    only = [pairs.count(pair) for pair in [("solved", "unsolvable"), ("unsolvable", "solved")]]
    return {
        "first": first,
        "second": second,
        "deals": len(pairs),
        "only_first": only[0],
        "only_second": only[1],
    }


def test_neighbouring_rules_are_compared(grid):
    found = grid.summary["comparisons"]
    assert found == [compared_plainly(grid, pair["first"], pair["second"]) for pair in found]
    steps = Counter(name for pair in found for name in GRID if pair["first"][name] != pair["second"][name])
    assert steps == {"cells": 8, "columns": 6, "game": 6}
    assert all(any(pair[side] for pair in found) for side in ("only_first", "only_second"))
    (pair,) = freecell.analyze("1-3", game="freecell,eight-off", jobs=1).summary["comparisons"]
    assert (pair["second"]["cells"], pair["deals"]) == (8, 3)


def test_a_comparison_does_not_depend_on_the_order_or_the_files(command, monkeypatch):
    monkeypatch.setattr(comparison, "_MOST_PAGES", 1)
    results = freecell.analyze("1-300", cells=[1, 2, 3], max_states=100, jobs=1)
    found = results.summary["comparisons"]
    assert found == [compared_plainly(results, pair["first"], pair["second"]) for pair in found] != []
    for cells in (1, 2, 3):
        command(f"analyze 1-300 --cells {cells} --max-states 100 -j 1 --out {cells}.csv")
    assert json.loads(command("report 3.csv 1.csv 2.csv --json"))["comparisons"] == found


def test_a_table_has_one_number_of_decimals():
    text = str(freecell.analyze("1-400", cells=[2, 4], max_states=300, jobs=1))
    assert len({len(decimals) for decimals in re.findall(r"\.(\d+)%", text)}) == 1
