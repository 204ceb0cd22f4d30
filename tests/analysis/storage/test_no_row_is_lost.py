"""Exit 0 means that every row is in the file, nothing of the user's is dropped, and advice works."""

import builtins
import csv
import json
import os
from pathlib import Path

import pandas as pd
import pytest

import freecell
from freecell.analysis.execution import schedule
from freecell.analysis.reporting import stamps
from freecell.analysis.storage import locking, streaming
from freecell.analysis.storage.retrying import better_row
from systems import needs_posix

RUN = "analyze -j 1 --max-states 200"


def deals_in(name):
    return [result.deal for result in freecell.read_results(name)]


def replace(path):
    Path("copy").write_bytes(Path(path).read_bytes())
    os.replace("copy", path)


UNLINKING = [pytest.param(way, marks=needs_posix("unlinking of open files")) for way in (replace, os.remove)]


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.parquet"])
@pytest.mark.parametrize("meddle", [*UNLINKING, lambda path: os.truncate(path, 0)])
@pytest.mark.parametrize("at_the_end", [False, True])
def test_a_file_that_is_changed_during_its_run(name, meddle, at_the_end):
    def progress(done, total):
        if (done == total) == at_the_end:
            meddle(name + ".partial" * name.endswith("parquet"))

    with pytest.raises(freecell.WriteError, match="another program changed"):
        freecell.analyze_to_file("1-99", name, jobs=1, max_states=9, progress=progress)
    freecell.analyze_to_file("1-99", name, jobs=1, max_states=9, resume=True)
    assert deals_in(name) == list(range(1, 100))


@pytest.mark.parametrize("line", ["checked on Monday", "Total,,,,,570,,,,,", "570", "6,bakers", "5,free"])
@pytest.mark.parametrize("last", [5, 9])
def test_a_users_last_line_is_not_torn(command, line, last):
    command(f"{RUN} 1-5 --out out.csv")
    Path("out.csv").write_text(text := Path("out.csv").read_text() + line + "\n")
    assert "line" in command(f"{RUN} 1-{last} --out out.csv --resume", 2)
    assert (os.listdir(), Path("out.csv").read_text()) == (["out.csv"], text)


def test_a_note_of_several_lines(command):
    command(f"{RUN} 1-5 --out out.csv")
    rows = list(csv.reader(Path("out.csv").read_text().splitlines()))
    notes = ["note", "", "try:\n```\n3a 32\n```", "", "", ""]
    with open("out.csv", "w", newline="") as file:
        csv.writer(file).writerows([*row, note] for row, note in zip(rows, notes, strict=True))
    assert deals_in("out.csv") == [1, 2, 3, 4, 5]
    Path("out.csv").write_text(Path("out.csv").read_text().replace('```"', "```"))
    assert "line 3: a quote opens here and never closes" in command("report out.csv", 2)


@needs_posix("FIFOs")
def test_a_named_pipe(command, start, monkeypatch):
    os.mkfifo("out.csv")
    with monkeypatch.context() as patch:
        patch.setattr(streaming, "_SECONDS_FOR_A_READER", 0)
        assert "nothing reads it" in command(f"{RUN} 1-5 --out out.csv", 2)
    reader = start("-c", "print(len(open('out.csv').readlines()))")
    command(f"{RUN} 1-5 --out out.csv")
    assert reader.communicate(timeout=60)[0] == "6\n"
    start("-c", "open('out.csv').readline()")
    error = command(f"{RUN} 1-8589934591 --out out.csv", 2)
    assert "its reader left" in error and "--resume" not in error


def test_a_forced_run_that_is_stopped_before_its_first_row(command, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    command(f"{RUN} 1-5 --out out.csv")
    monkeypatch.setattr(schedule, "run_chunk", interrupt)
    assert command(f"{RUN} 1-5 --cells 2 --out out.csv --force", 130).endswith("the same command again\n")
    assert "with --resume" in command(f"{RUN} 1-9 --out out.csv --resume", 130)
    assert deals_in("out.csv") == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("cut", [3, 4, 20])
def test_a_torn_file_with_windows_line_ends(command, name, mark, cut):
    command(f"{RUN} 1-5 --out {name}")
    whole = Path(name).read_bytes()
    Path(name).write_bytes(mark + whole.replace(b"\n", b"\r\n")[:-cut])
    assert "--resume" in command(f"report {name}", 2)
    command(f"{RUN} 1-5 --out {name} --resume")
    assert Path(name).read_bytes() == whole


def test_resuming_is_not_advised_where_it_would_be_refused(command):
    command(f"{RUN} 1-5 --out out.csv")
    Path("out.csv").write_text(Path("out.csv").read_text().replace(",", ";")[:-20])
    error = command("report out.csv", 2)
    assert "line 6: the row is cut short" in error and "--resume" not in error


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
@pytest.mark.parametrize("order", [1, -1])
def test_joined_files_with_different_columns(command, suffix, order):
    command(f"{RUN} 1-3 --out a.{suffix}")
    command(f"{RUN} 4-6 --moves --out b.{suffix}")
    names = [f"a.{suffix}", f"b.{suffix}"][::order]
    Path(f"both.{suffix}").write_text("".join(Path(name).read_text() for name in names))
    expected = [result for name in names for result in freecell.read_results(name)]
    assert list(freecell.read_results(f"both.{suffix}")) == expected


@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
def test_a_locking_is_never_opened_again(command, monkeypatch, name):
    def as_on_smb(path, *arguments, open=builtins.open, **options):
        if isinstance(path, str) and os.path.exists(path):
            assert not any(os.path.samestat(os.stat(path), os.fstat(held)) for held in locking._held)
        return open(path, *arguments, **options)

    command(f"{RUN} 1-5 --cells 1 --out {name}")
    if name == "out.csv":
        Path(name).write_text(Path(name).read_text().replace(",", ";"))
    monkeypatch.setattr(builtins, "open", as_on_smb)
    command(f"{RUN} 1-9 --cells 1 --out {name} --resume")
    command(f"analyze --retry {name} --max-states 300 -j 1")
    assert len(deals_in(name)) == 9


def test_a_retry_with_lower_limits_makes_no_field_worse(command):
    command("analyze 35 70 -j 1 --short --optimal --moves --max-states 6000 --out out.csv")
    before = freecell.read_results("out.csv")
    command("analyze --retry out.csv --max-states 4000 -j 1")
    assert any(old.limit for old in before)
    for old, new in zip(before, freecell.read_results("out.csv"), strict=True):
        assert len(new.moves) == new.length <= old.length and new.card_moves_lower >= old.card_moves_lower


def test_two_rows_give_the_best_of_each():
    base = {"verdict": "solved", "cells": 4, "limit": "time", "states": 9, "optimal": False}
    old = base | {"length": 83, "card_moves": 99, "moves": "old", "card_moves_lower": 72}
    new = base | {"length": 85, "card_moves": 90, "moves": "new", "card_moves_lower": 74}
    assert better_row(old, new, short=True) == old | {"card_moves_lower": 74}
    proved = {"card_moves_lower": 90, "optimal": True, "limit": None}
    assert better_row(old | {"card_moves_lower": 90}, new, short=False) == new | proved
    old |= {"cells": 3, "min_cells": None, "min_cells_lower": 1, "min_cells_upper": 3}
    new |= {"cells": 4, "min_cells": None, "min_cells_lower": 3, "min_cells_upper": 4}
    assert better_row(old, new, short=False) == old | {"min_cells": 3, "min_cells_lower": 3}


@pytest.mark.parametrize("line", ["analyze --retry out.csv", f"{RUN} 11981-11984 --out out.csv --resume"])
@pytest.mark.parametrize(
    ("layout", "notes"),
    [
        ("{row},{note}", ["", "", "took me a week", ""]),
        ("{note},{row}", ["", "", "took me a week", ""]),
        ("{note},{row}", ["", "", "5", ""]),
        ("{row},,{note}", ["", "1", "2", "3"]),
        ("{row},{note}", ["?", "", "x", ""]),
    ],
)
def test_a_note_beside_the_table_is_never_dropped(command, line, layout, notes):
    command(f"{RUN} 11981-11983 --out out.csv")
    rows = zip(Path("out.csv").read_text().splitlines(), notes, strict=True)
    Path("out.csv").write_text(
        text := "".join(layout.format(row=row, note=note) + "\n" for row, note in rows)
    )
    assert deals_in("out.csv") == [11981, 11982, 11983]
    assert "would lose" in command(line, 2)
    assert (os.listdir(), Path("out.csv").read_text()) == (["out.csv"], text)


def test_the_index_that_pandas_writes_is_no_note(command):
    command(f"{RUN} 11981-11983 --out out.csv")
    pd.read_csv("out.csv").to_csv("out.csv")
    assert "1 unsolvable" in command("analyze --retry out.csv -j 1")


@pytest.mark.parametrize("flag", ["--force", "--resume"])
@pytest.mark.parametrize("source", ["@my.csv", "@./link.csv", "--boards my.csv", "--boards ."])
def test_no_input_is_overwritten(command, source, flag):
    text = "deal\n1\n" if "@" in source else str(freecell.Board.deal(1))
    Path("my.csv").write_text(text)
    os.link("my.csv", "link.csv")
    assert "both the input and the output" in command(f"analyze {source} --out my.csv {flag}", 2)
    assert Path("my.csv").read_text() == text


def test_standard_input_is_not_overwritten(start):
    Path("my.csv").write_text("deal\n1\n")
    with open("my.csv") as file:
        run = start("-m", "freecell", "analyze", "@-", "--out", "my.csv", "--force", stdin=file)
    assert "both the input and the output" in run.communicate(timeout=60)[1]


def test_a_parquet_file_whose_extension_was_killed(command):
    def stop(done, _):
        raise KeyboardInterrupt

    command(f"{RUN} 1-5 --out out.parquet")
    with pytest.raises(KeyboardInterrupt):
        freecell.analyze_to_file("1-99", "out.parquet", resume=True, max_states=200, jobs=1, progress=stop)
    summary = json.loads(command("report out.parquet --json"))
    assert summary["unfinished"] and "out.parquet.partial" in summary["gaps"][0] and summary["deals"] > 5
    assert "out.parquet.partial" in command("analyze @out.parquet", 2)


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.parquet"])
def test_each_row_names_the_version_that_decided_it(command, monkeypatch, name):
    with monkeypatch.context() as patch:
        patch.setattr(stamps, "__version__", "0.1.9")
        command(f"{RUN} 1 11982 --out {name}")
    command(f"{RUN} 1 11982 2 --out {name} --resume")
    command(f"analyze --retry {name} -j 1")
    command(f"report {name} --out copy.csv")
    assert list(pd.read_csv("copy.csv").freecell_version) == ["0.1.9", *[freecell.__version__] * 2]
