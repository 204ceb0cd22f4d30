"""A run that keeps some rows, and counts all."""

import json
import os
import pickle
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import freecell
from freecell.analysis.inputs.repeats import without_repeats
from freecell.analysis.inputs.sources import deals_from
from freecell.analysis.storage import census
from freecell.solver.deal_rows import Numbered
from freecell.solver.options import Rules

OPTIONS = {"cells": [1, 3], "max_states": 300}
RUN = "analyze -j 1 --cells 1,3 --max-states 300"
CENSUS = f"{RUN} --only unsolvable --harder-than 200"
every_format = pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.parquet"])


@pytest.fixture(scope="module")
def whole():
    return freecell.analyze("1-150", jobs=1, **OPTIONS)


def kept(results):
    return [row for row in results if row.verdict == "unsolvable" or row.states > 200]


def check(name, whole):
    found = freecell.read_results(name)
    assert list(found) == kept(whole)
    assert found.summary["groups"] == whole.summary["groups"]
    assert (found.summary["kept"], "unfinished" in found.summary) == (len(found), False)


def test_the_rows_kept_and_the_summary(whole):
    results = freecell.analyze("1-150", jobs=2, only=["unsolvable"], harder_than=200, **OPTIONS)
    assert list(results) == kept(whole) and 0 < len(results) < 300
    assert results.summary["groups"] == whole.summary["groups"]
    pickle.loads(pickle.dumps(results)).save("saved.csv")
    check("saved.csv", whole)
    assert results[[True] * len(results)].summary["groups"][0]["share"] is None
    assert len(freecell.analyze("1-5", harder_than=0, jobs=1)) == 5


class StopError(Exception):
    pass


def stopped(name, deals="1-150", after=60):
    def progress(done, _):
        if done > after:
            raise StopError

    with pytest.raises(StopError):
        options = {"only": "unsolvable", "harder_than": 200, "progress": progress}
        freecell.analyze_to_file(deals, name, jobs=1, **options, **OPTIONS)


@every_format
@pytest.mark.parametrize("lags", [False, True])
def test_resuming_and_extending(command, monkeypatch, whole, name, lags):
    with monkeypatch.context() as patch:
        patch.setattr(census, "monotonic", iter(range(0, -999, -1)).__next__ if lags else lambda: 0)
        stopped(name)
    growing = name + ".partial" * name.endswith("parquet")
    with open(growing, "ab") as file:
        file.write(b'{"deal":14' if name == "out.jsonl" else b"14")
    summary = json.loads(command(f"{CENSUS} 1-120 --out {name} --resume --json"))
    assert (summary["deals"], bool(summary["resumed"])) == (240, not lags)
    command(f"{CENSUS} 1-99 100 101-150 --out {name} --resume")
    check(name, whole)
    assert sorted(os.listdir()) == [name, f"{name}.totals.json"]


def test_killing_it(start, wait_for, command):
    line = "analyze --jobs 2 --max-states 30 --only unknown --out"
    process = start("-m", "freecell", *f"{line} out.csv 1-8589934591".split())
    wait_for(lambda: (found := census.load("out.csv")) and found[0].totals.deals > 100)
    process.kill()
    process.wait()
    deals = census.load("out.csv")[0].totals.deals + 500
    resumed = json.loads(command(f"{line} out.csv 1-{deals} --resume --json"))
    unbroken = json.loads(command(f"{line} unbroken.csv 1-{deals} --json"))
    assert (resumed["groups"], resumed["resumed"]) == (unbroken["groups"], deals - 500)
    assert Path("out.csv").read_bytes() == Path("unbroken.csv").read_bytes()


def test_a_resume_does_not_go_through_the_deals_again(command):
    """With the last checkpoint moved eight billion deals on, it would otherwise never end."""
    command("analyze 1-10 --only unsolvable --out out.csv -j 1")
    (checkpoint,), coverage = census.load("out.csv"), census.Coverage()
    for part in deals_from("1-8000000000").parts():
        coverage.add(part)
    (tally,) = checkpoint.totals.groups.values()
    checkpoint.totals.deals = tally.deals = tally.verdicts["solved"] = 8_000_000_000
    census.save("out.csv", checkpoint._replace(digest=coverage.digest))
    line = "analyze 1-8000000003 --only unsolvable --out out.csv -j 1 --resume --json"
    assert json.loads(command(line))["deals"] == 8_000_000_003


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{CENSUS} 2-150", "deals, or their rules, are not this run's"),
        (f"{CENSUS} 1-10", "deals, or their rules, are not this run's"),
        (f"{CENSUS} 1-150 --cells 3,1", "deals, or their rules, are not this run's"),
        (
            f"{CENSUS} 1-150 --only solved,unknown",
            "--only unsolvable, but this run has --only solved,unknown",
        ),
        (f"{CENSUS} 1-150 --moves", "no --moves"),
        (f"{RUN} 1-150", "but this run has no --only"),
    ],
)
def test_resuming_another_run_is_refused(command, line, cause):
    command(f"{CENSUS} 1-20 --out out.csv")
    before = {name: Path(name).read_bytes() for name in os.listdir()}
    assert cause in command(f"{line} --out out.csv --resume", 2)
    assert {name: Path(name).read_bytes() for name in os.listdir()} == before


@every_format
def test_a_census_that_keeps_nothing(command, name):
    line = f"analyze -j 1 --only unsolvable --out {name}"
    command(f"{line} 1-20")
    assert "exists" in command(f"{line} 1-20", 2)
    assert "no --only" in command(f"analyze 1-20 --out {name} --resume", 2)
    assert "after 20 deals" in command(f"{line} 1-30 --resume")
    assert json.loads(command(f"report {name} --json"))["solved"] == 30
    command(f"analyze 1-3 --out {name} --force -j 1")
    assert os.listdir() == [name]


def test_the_kept_rows_are_never_a_sample(command, whole):
    command(f"{CENSUS} 1-150 --out out.csv")
    top, *rows = Path("out.csv").read_text().splitlines(keepends=True)
    Path("out.csv").write_text("".join([top, *rows[::-1]]).replace(",", ";"))
    assert freecell.read_results("out.csv").summary["groups"] == whole.summary["groups"]
    Path("copy.csv").write_text("".join([top, *rows]))
    Path("out.csv").write_text("".join([top, *rows[1:]]))
    for name in ("out.csv", "copy.csv"):
        summary = freecell.read_results(name).summary
        assert summary["selection"] and {group["share"] for group in summary["groups"]} == {None}
        assert "not a sample" in (text := command(f"report {name}")) and "%" not in text.replace("95%", "")
        assert "--force in place of --resume" in command(f"{CENSUS} 1-150 --out {name} --resume", 2)


def test_a_stopped_census_says_so(command):
    stopped("out.csv")
    assert "Unfinished" in command("report out.csv")
    assert "finish it with --resume" in command("analyze --retry out.csv", 2)


@pytest.mark.parametrize("line", ["checked on Monday\n", "14"])
def test_a_users_line_is_never_dropped(command, line):
    command(f"{CENSUS} 1-20 --out out.csv")
    Path("out.csv").write_text(text := Path("out.csv").read_text() + line)
    assert "line" in command(f"{CENSUS} 1-30 --out out.csv --resume", 2)
    assert Path("out.csv").read_text() == text


def test_another_file_in_the_place_of_the_totals(command):
    Path("out.csv.totals.json").write_text("mine")
    assert "another file" in command(f"{CENSUS} 1-2 --out out.csv --force", 2)
    command(f"{RUN} 1-2 --out out.csv")
    assert Path("out.csv.totals.json").read_text() == "mine"


@every_format
def test_a_retry_mends_the_totals(command, name):
    command(f"{RUN} 1-60 --only unknown --out {name}")
    summary = json.loads(command(f"analyze --retry {name} --max-states 2000 -j 1 --json"))
    expected = freecell.analyze("1-60", cells=[1, 3], max_states=2000, jobs=1).summary
    assert summary["groups"] == freecell.read_results(name).summary["groups"]
    for found, wanted in zip(summary["groups"], expected["groups"], strict=True):
        assert found | {"unsolvable_deals": sorted(found["unsolvable_deals"])} == wanted
    assert "after 120 deals" in command(f"{RUN} 1-70 --only unknown --out {name} --resume")


def test_censuses_add_up_unless_they_may_overlap(command, whole):
    for deals, name in [("1-50", "a.csv"), ("51-100", "b.jsonl"), ("1-50", "same.csv"), ("40-60", "c.csv")]:
        command(f"{CENSUS} {deals} --out {name}")
    command(f"{RUN} 101-150 --out plain.csv")
    summary = freecell.read_results(["a.csv", "b.jsonl", "same.csv", "plain.csv"]).summary
    assert (summary["groups"], summary["duplicates"]) == (whole.summary["groups"], 100)
    assert freecell.read_results(["a.csv", "c.csv"]).summary["selection"]
    whole.save("whole.csv")
    assert freecell.read_results(["a.csv", "whole.csv"]).summary["groups"] == whole.summary["groups"]


def test_a_census_of_boards_notices_other_boards():
    boards = [(f"b{number}", freecell.Board.deal(number)) for number in range(1, 41)]
    options = {"jobs": 1, "only": "unsolvable", "resume": True}
    freecell.analyze_to_file(boards[:30], "out.csv", **options)
    assert freecell.analyze_to_file(iter(boards), "out.csv", **options)["resumed"] == 30
    boards[3] = ("b4", freecell.Board.deal(99))
    with pytest.raises(freecell.InputError, match="not this run's"):
        freecell.analyze_to_file(boards, "out.csv", **options)


@pytest.mark.parametrize("damage", ["", "{}", "[]", '{"format_version":1,"checkpoints":[{"totals":7}]}'])
def test_damaged_totals_leave_a_selection(command, damage):
    command(f"{CENSUS} 1-20 --out out.csv")
    Path("out.csv.totals.json").write_text(damage)
    assert freecell.read_results("out.csv").summary["selection"]


@every_format
def test_a_census_forgets_no_unknown_deal(command, name):
    first = json.loads(
        command(f"analyze 1-80 -j 1 --cells 2 --max-states 30 --only unsolvable --out {name} --json")
    )
    retried = json.loads(command(f"analyze --retry {name} -j 1 --json"))
    expected = freecell.analyze("1-80", cells=2, only="unsolvable", jobs=1)
    assert retried["retried"] == first["unknown"] > 0 and retried["unknown"] == 0
    found = freecell.read_results(name)
    assert [row.deal for row in found] == [row.deal for row in expected]
    assert (found.summary["solved"], found.summary["kept"]) == (expected.summary["solved"], len(expected))


@pytest.mark.parametrize("deals", ["1-40 20-60", "1-9000 5000-15000 7 20000 20001 16000-25000 20000"])
def test_a_census_counts_a_deal_once(command, deals):
    run = f"analyze {deals} -j 1 --max-states 1"
    command(f"{run} --out plain.csv")
    for _ in range(2):
        command(f"{run} --only solved --out census.csv --resume")
    plain, census = (json.loads(command(f"report {name}.csv --json")) for name in ("plain", "census"))
    assert census["groups"] == plain["groups"]


@given(st.lists(st.tuples(st.integers(1, 30), st.integers(1, 9), st.booleans())))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_repeats_are_left_out_of_any_ranges_and_lists(spans):
    given = [(list if listed else lambda span: span)(range(at, at + size)) for at, size, listed in spans]
    parts = without_repeats(Numbered("", numbers, (Rules(),)) for numbers in given)
    found = [number for _, pieces in parts for piece in pieces for number in piece.numbers]
    assert found == list(dict.fromkeys(number for numbers in given for number in numbers))


def test_overlapping_censuses_are_called_that(command):
    command(f"{CENSUS} 1-20 --out a.csv")
    command(f"{CENSUS} 11-30 --out b.csv")
    text = command("report a.csv b.csv")
    assert "a.csv, b.csv may overlap" in text and "without their run's totals" not in text
