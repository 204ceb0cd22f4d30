import json
import subprocess
import sys

import pytest

import freecell
from freecell.benchmarking import peer


def test_the_figures_describe_the_deals_asked_for(cli):
    figures = json.loads(cli("bench", "11901-12000", "--json", "--jobs", 2, "--no-peer").out)
    results = [freecell.solve(number) for number in range(11901, 12001)]
    assert (figures["solved"], figures["unsolvable"], figures["unknown"]) == (99, 1, 0)
    assert figures["signature"] == sum(result.states for result in results)
    assert figures["mean_length"] == pytest.approx(sum(result.length or 0 for result in results) / 99)
    times = figures["seconds_per_deal"]
    assert 0 < times["median"] <= times["p99"] <= times["worst"]
    assert [row["workers"] for row in figures["scaling"]] == [1, 2]
    assert figures["solvers"]["freecell"]["solved"] == 99


def test_it_says_how_to_get_a_missing_peer(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    out = cli("bench", "1-50", "--jobs", 1).out
    assert "freecell-solver-bin" in out
    assert all(label in out for label in ("deals a second", "99th percentile", "signature", "machine"))


@pytest.mark.skipif(not peer.is_installed(), reason="fc-solve is not installed")
def test_it_runs_the_peer_on_the_same_deals(cli):
    compared = json.loads(cli("bench", "11981-11990", "--json", "--jobs", 1).out)["fc_solve"]
    assert (compared["solved"], compared["unsolvable"]) == (9, 1)
    assert compared["ratio"] == pytest.approx(compared["cpu_seconds"] / compared["our_cpu_seconds"])


def test_two_versions_are_compared_on_the_same_work(checkout):
    words = [checkout / "bench/compare.py", "--against", sys.executable, "--runs", "2", "11981-11990"]
    row = subprocess.check_output([sys.executable, *words], text=True).splitlines()[-1].split(" | ")
    assert row[1] == row[4] == "9 / 1 / 0" and row[2] == row[5] and float(row[7].split()[0]) > 0


@pytest.mark.parametrize(("words", "cause"), [(["1-"], "1-"), (["0"], "deal"), (["-j", "0"], "--jobs")])
def test_bad_input(cli, words, cause):
    status, _, err = cli("bench", *words)
    assert status == 2 and cause in err
