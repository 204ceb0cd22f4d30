"""Runs in parts: they make the whole, and nothing less passes for it."""

import json
import os
from itertools import count
from pathlib import Path

import pytest

import freecell

RUN = "analyze -j 1 --cells 1,2 --max-states 200"
every_format = pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet"])


def run_shards(command, deals, shards, ending="csv", flags="", numbers=None):
    names = {number: f"part-{number}.{ending}" for number in numbers or range(1, shards + 1)}
    for number, name in names.items():
        command(f"{RUN} {deals} {flags} --shard {number}/{shards} --out {name}")
    return " ".join(names.values())


@every_format
@pytest.mark.parametrize(("deals", "shards"), [("30-40 shuffle:1-9 7", 4), ("1-2", 5)])
def test_the_shards_make_the_whole(command, ending, deals, shards):
    names = run_shards(command, deals, shards, ending)
    command(f"{RUN} {deals} --out whole.csv")
    merged = json.loads(command(f"report {names} --out all.csv --json"))
    assert Path("all.csv").read_bytes() == Path("whole.csv").read_bytes()
    assert merged == json.loads(command("report whole.csv --json")) and "unfinished" not in merged
    command(f"report {names} --out all.{ending} --force")
    assert list(freecell.read_results(f"all.{ending}")) == list(freecell.read_results("whole.csv"))
    assert "--force" in command(f"report {names} --out all.csv", 2)


def test_shards_from_python_are_disjoint():
    parts = [freecell.analyze("5-9 1-7 6", shard=shard, jobs=1) for shard in ("1/3", (2, 3), [3, 3])]
    assert [[row.deal for row in part] for part in parts] == [[5, 6, 7], [8, 9, 1], [2, 3, 4]]
    assert parts[1].summary["shard"] == "2/3"
    assert next(freecell.analyze_iter("1-8589934590", shard="2/2", jobs=1)).deal == 2**32
    with pytest.raises(freecell.InputError, match="known number"):
        freecell.analyze(count(1), shard="1/2")


@pytest.mark.parametrize("shard", ["0/4", "5/4", "3", "a/b", "1/0"])
def test_what_is_no_shard(command, shard):
    assert "K from 1 to N" in command(f"analyze 1-9 --shard {shard}", 2)


def test_a_missing_shard_is_named_even_after_a_merge(command, cli):
    names = run_shards(command, "1-20", 4, numbers=[1, 2, 4])
    assert "shard 3/4 is missing" in cli("report", *names.split(), "--out", "most.parquet").err
    for files in (names, "most.parquet"):
        summary = json.loads(command(f"report {files} --json"))
        assert (summary["unfinished"], summary["gaps"]) == (True, ["shard 3/4 is missing"])
    assert freecell.read_results("part-1.csv").summary["unfinished"]
    run_shards(command, "1-20", 4, numbers=[3])
    summary = json.loads(command("report most.parquet part-3.csv part-1.csv --json"))
    assert (summary["deals"], "unfinished" in summary) == (40, False)


@pytest.mark.parametrize("cut", [0, 9])
def test_a_killed_shard_is_named_and_resumed(command, cut):
    names = run_shards(command, "1-20", 2)
    whole = Path("part-2.csv").read_bytes()
    Path("part-2.csv").write_bytes(b"".join(whole.splitlines(keepends=True)[:6])[: -cut or None])
    assert f"shard 2/2 in part-2.csv is unfinished, with {4 if cut else 5} of its 20" in command(
        f"report {names}"
    )
    assert "--shard 2/2, but this run has --shard 1/2" in command(
        f"{RUN} 1-20 --shard 1/2 --out part-2.csv --resume", 2
    )
    assert "shard of other deals" in command(f"{RUN} 1-21 --shard 2/2 --out part-2.csv --resume", 2)
    command(f"{RUN} 1-20 --shard 2/2 --out part-2.csv --resume")
    assert Path("part-2.csv").read_bytes() == whole
    command("analyze --retry part-2.csv --max-states 900 -j 1")
    assert "Unfinished" not in command(f"report {names}")


@pytest.mark.parametrize("other", ["1-31", "1-30 --cells 3,4", "1-30 --max-states 9", "1-30 --moves"])
def test_a_shard_of_another_run_is_named(command, other):
    names = run_shards(command, "1-30", 3, numbers=[1, 3])
    command(f"{RUN} {other} --shard 2/3 --out other.csv")
    summary = json.loads(command(f"report {names} other.csv --json"))
    assert summary["unfinished"] and "shard 2/3 in other.csv does not match" in summary["gaps"][1]


@every_format
def test_shards_of_a_census_add_up(command, ending):
    deals, only = " ".join(str(deal * 7 % 31) for deal in range(1, 31)), "--only unsolvable"
    names = run_shards(command, deals, 3, ending, only)
    whole = json.loads(command(f"{RUN} {deals} {only} --out whole.csv --json"))
    command(f"report {names} --out all.parquet")
    for files in (names, "all.parquet"):
        summary = json.loads(command(f"report {files} --json"))
        assert (summary["groups"], "unfinished" in summary) == (whole["groups"], False)
    os.remove(f"part-2.{ending}")
    assert "shard 2/3 is missing" in command(f"report part-1.{ending} part-3.{ending}")
