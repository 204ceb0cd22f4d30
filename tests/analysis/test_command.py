"""`freecell analyze` at the terminal."""

import json
import os
import sys

import pexpect
import pytest

from systems import needs_posix


def test_the_summary(command):
    lines = command("analyze 11980-11983 617").splitlines()
    assert lines[:3] == [
        "5 deals of freecell (8 columns, 4 cells)",
        "  Verdicts    4 solved, 1 unsolvable, 0 unknown",
        "  Unsolvable  11982",
    ]
    assert [line.split()[0] for line in lines[3:]] == ["Winnable", "Length", "Card", "Hardest", "Time"]
    summary = json.loads(command("analyze 11982 --max-states 10 --json"))
    assert (summary["deals"], summary["unknown"], summary["limits"]) == (1, 1, {"states": 1})
    assert summary["seconds"] > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("0", "no deal 0"),
        ("1-32,000", "ambiguous"),
        ("--jobs 0", "--jobs must be"),
        ("@none.txt", "cannot read none.txt"),
        ("1 @none.txt", "one @FILE"),
        ("1-8589934591 --out no/out.csv", "folder does not exist"),
        ("1-8589934591 --out no/out.parquet", "folder does not exist"),
        ("--out out.txt", ".csv, .jsonl or .parquet"),
        ("--out .", "it is a folder"),
        ("--resume", "needs --out"),
        ("--retry none.csv", "cannot read none.csv"),
        ("1 --retry none.csv", "give no others"),
    ],
)
def test_bad_input(command, arguments, cause):
    assert cause in command(f"analyze {arguments}", 2)
    assert not os.listdir()


def test_a_closed_pipe_ends_it_quietly(start):
    reader, writer = os.pipe()
    os.close(reader)
    process = start("-m", "freecell", "analyze", "1-3", stdout=writer)
    os.close(writer)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)


def test_one_job_imports_nothing_heavy(start):
    code = "import sys; from freecell.cli import main; main(); print(*sys.modules, file=sys.stderr)"
    process = start("-c", code, "analyze", "1-3", "--jobs", "1", "--moves", "--out", "out.csv")
    modules = set(process.communicate(timeout=60)[1].split())
    assert "freecell._core" in modules
    assert not modules & {
        "multiprocessing",
        "rich",
        "dataclasses",
        "typing",
        "pathlib",
        "numpy",
        "json",
        "csv",
        "decimal",
    }


@needs_posix("pseudo-terminals")
def test_the_progress_bar_on_a_terminal():
    arguments = ["-m", "freecell", "analyze", "1-8589934591", "--max-states", "300"]
    terminal = pexpect.spawn(sys.executable, arguments, env=os.environ | {"TERM": "xterm"}, encoding="utf-8")
    with terminal:
        terminal.expect(r"/8,589,934,591 +[\d,.]+ deals/s +[\dd, :]+ left")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 130
    assert "\x1b[?25h" in terminal.before  # The cursor is back.


def test_in_a_pipe(cli):
    first = cli("analyze", "@-", "--out", "-", "--json", "-j", 1, stdin="Mine:\n617\nshuffle:1-2\n11982\n")
    rows = [json.loads(line) for line in first.out.splitlines()]
    assert [row["deal"] or row["name"] for row in rows] == [617, "shuffle:1", "shuffle:2", 11982]
    assert json.loads(first.err)["deals"] == 4
    second = cli("analyze", "@-", "--out", "-", "--only", "unsolvable", "-j", 1, stdin=first.out)
    assert json.loads(second.out)["deal"] == 11982 and second.err.startswith("4 deals")
    board = cli("show", 617, "--json").out
    assert json.loads(cli("analyze", "--boards", "-", "--out", "-", stdin=board).out)["name"] == "stdin:1"
    assert "standard input, line 2" in cli("analyze", "@-", stdin="1\nx\n").err


def test_an_endless_pipe(start):
    numbers = start("-c", "import itertools; any(map(print, itertools.count(1)))")
    process = start("-m", "freecell", "analyze", "@-", "--out", "-", "-j", "2", stdin=numbers.stdout)
    assert json.loads(process.stdout.readline())["deal"] == 1
    process.stdout.close()
    assert (process.wait(60), process.stderr.read()) == (0, "")
