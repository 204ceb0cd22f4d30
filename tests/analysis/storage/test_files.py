"""Writing, resuming, retrying and reading results files, within this process."""

import csv
import json
import os
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

import freecell
from systems import needs_posix

RUN = "analyze -j 1 --cells 1 --max-states 1500 --moves"
every_format = pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.parquet"])
text_formats = pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])


@pytest.fixture(scope="module")
def expected():
    return list(freecell.analyze("1-40", jobs=1, cells=1, max_states=1500, moves=True))


def rows_of(name):
    return list(freecell.read_results(name))


def test_plain_readers_see_one_row_a_deal(command, expected):
    for suffix in ("csv", "jsonl", "parquet"):
        command(f"{RUN} 1-40 --out out.{suffix}")
    stamp = {"options": "max_states=1500", "freecell_version": freecell.__version__, "format_version": 1}
    rows = [result.to_dict() | stamp for result in expected]
    assert [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()] == rows
    assert pq.read_table("out.parquet").to_pylist() == rows
    assert pq.read_schema("out.parquet").metadata[b"freecell.format_version"] == b"1"
    texts = [{name: "" if value is None else str(value) for name, value in row.items()} for row in rows]
    assert list(csv.DictReader(Path("out.csv").read_text().splitlines())) == texts
    assert sorted(os.listdir()) == ["out.csv", "out.jsonl", "out.parquet"]


@every_format
def test_every_field_survives_a_file(command, name):
    command(f"analyze 1-4 -j 1 --min-cells --max-states 2000 --timing --out {name}")
    direct = freecell.analyze("1-4", jobs=1, min_cells=True, max_states=2000, timing=True).to_pandas()
    stored = freecell.read_results(name).to_pandas()
    assert stored.drop(columns="seconds").equals(direct.drop(columns="seconds"))
    assert (stored.seconds > 0).all()


@every_format
def test_overwriting_needs_force(command, name):
    Path(name).write_text("my notes")
    assert "--force" in command(f"{RUN} 1-3 --out {name}", 2)
    assert "not a results file" in command(f"{RUN} 1-3 --out {name} --resume", 2)
    assert (os.listdir(), Path(name).read_text()) == ([name], "my notes")
    command(f"{RUN} 1-3 --out {name} --force")
    assert len(rows_of(name)) == 3


@text_formats
def test_resuming_from_any_byte(command, name):
    command(f"{RUN} 1-4 --out {name}")
    whole = Path(name).read_bytes()
    ends = [index for index, byte in enumerate(whole) if byte == ord("\n")]
    cuts = {0, 1, 9, *range(0, len(whole), 61), *(end + step for end in ends for step in (-2, -1, 0, 1, 2))}
    for torn in [*(whole[:cut] for cut in cuts), whole[:-9] + b"\n", whole[:-9] + bytes(100)]:
        Path(name).write_bytes(torn)
        summary = json.loads(command(f"{RUN} 1-4 --out {name} --resume --json"))
        assert Path(name).read_bytes() == whole
        assert summary["deals"] == 4


@every_format
def test_resuming_extends_a_finished_file(command, expected, name):
    command(f"{RUN} 1-15 --out {name} --resume")
    assert json.loads(command(f"{RUN} 1-40 --out {name} --resume --force --json"))["resumed"] == 15
    assert rows_of(name) == expected
    assert os.listdir() == [name]


@every_format
@pytest.mark.parametrize(
    ("line", "difference"),
    [
        (f"{RUN} 1-9 --cells 2", "made with --cells 1, but this run has --cells 2"),
        (f"{RUN} 1-9 --game bakers", "--game freecell, but this run has --game bakers"),
        (f"{RUN} 1-9 --max-states 9", "--max-states 1500, but this run has --max-states 9"),
        (f"{RUN} 1-9 --timeout 2", "no --timeout, but this run has --timeout 2.0"),
        (f"{RUN} 1-9 --short", "no --short, but this run has --short"),
        (f"{RUN} 1-9 --min-cells", "no --min-cells"),
        (f"{RUN.replace('--moves', '')} 1-9", "made with --moves, but this run has no --moves"),
        (f"{RUN} 1,3-9", "row 2 is deal 2, but this run's list of deals has deal 3"),
        (f"{RUN} 1-2", "row 3 is deal 3, but this run's list of deals ends"),
    ],
)
def test_resuming_another_run_is_refused(command, name, line, difference):
    command(f"{RUN} 1-3 --out {name}")
    before = Path(name).read_bytes()
    assert difference in command(f"{line} --out {name} --resume", 2)
    assert (os.listdir(), Path(name).read_bytes()) == ([name], before)


@every_format
def test_retry(command, expected, name):
    command(f"{RUN} 1-40 --out {name}")
    unknown = sum(result.verdict == "unknown" for result in expected)
    summary = json.loads(command(f"analyze --retry {name} --max-states 9000 -j 1 --json"))
    assert summary["unknown"] < summary["retried"] == unknown
    again = [
        freecell.solve(row.deal, cells=1, max_states=9000) if row.verdict == "unknown" else row
        for row in expected
    ]
    assert (rows_of(name), os.listdir()) == (again, [name])
    assert "changes only the limits" in command(f"analyze --retry {name} --cells 2", 2)
    command(f"{RUN} 1-42 --out {name} --resume")
    assert rows_of(name)[:40] == again


def test_a_retry_with_lower_limits_loses_nothing(command):
    command("analyze 1-6 -j 1 --min-cells --max-states 1500 --out out.csv")
    assert json.loads(command("analyze --retry out.csv --max-states 1 -j 1 --out new.jsonl --json"))[
        "retried"
    ]
    assert rows_of("new.jsonl") == rows_of("out.csv")


def saved_by_a_spreadsheet(frame):
    """The same table, in several disguises."""
    grouped = frame.assign(states=frame.states.map("{:,}".format))
    return {
        "floats": frame.astype({"deal": float, "cells": float}).to_csv(index=False).encode(),
        "bom and crlf": frame.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig"),
        "european": frame.to_csv(index=False, sep=";", decimal=",").encode(),
        "unicode text": frame.to_csv(index=False, sep="\t").encode("utf-16"),
        "thousands": grouped.to_csv(index=False).encode(),
        "reordered": frame.iloc[:, ::-1].rename(columns=str.title).to_csv(index=False).encode(),
        "blank rows": frame.to_csv(index=False).replace("\n", "\n\n,,,\n").encode(),
    }


def test_files_that_went_through_a_spreadsheet(command, expected):
    command(f"{RUN} 1-40 --out clean.csv")
    for disguise, content in saved_by_a_spreadsheet(pd.read_csv("clean.csv").head(30)).items():
        Path("saved.csv").write_bytes(content)
        assert rows_of("saved.csv") == expected[:30], disguise
        command(f"{RUN} 1-40 --out saved.csv --resume")
        assert rows_of("saved.csv") == expected, disguise


@pytest.mark.parametrize("added", ["title", "column"])
def test_a_users_notes_are_read_past_and_never_dropped(command, expected, added):
    command(f"{RUN} 1-40 --out out.csv")
    frame = pd.read_csv("out.csv")
    text = (frame.assign(note="mine") if added == "column" else frame).to_csv(
        index=False, lineterminator="\n"
    )
    text = "Deals, 40 of them\n\n" * (added == "title") + text
    Path("out.csv").write_text(text)
    assert rows_of("out.csv") == expected
    assert "would lose" in command("analyze --retry out.csv", 2)
    assert "would lose" in command(f"{RUN} 1-41 --out out.csv --resume", 2)
    assert (os.listdir(), Path("out.csv").read_text()) == (["out.csv"], text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\n2,freecell", "\n2.5,freecell", "line 3: 2.5 is not a whole number"),
        ("\n2,freecell", "\n,freecell", "line 3: deal has no value"),
        ("\n2,freecell", "\n2,<b>", "line 3: game cannot be '<b>'"),
        ("\n2,freecell", "\n2,000,freecell", "line 3: more cells than the header"),
        (",1\n", ",2\n", "line 2: the row is in format 2"),
        (f",max_states=1500,{freecell.__version__},1\n3", "\n3", "line 3: the row is cut short"),
        ("max_states=1500", "=1+1", "line 2: options cannot be"),
        ("verdict", "outcome", "no column 'verdict'"),
    ],
)
def test_damage_is_named(command, old, new, cause):
    command(f"{RUN} 1-3 --out out.csv")
    Path("out.csv").write_text(Path("out.csv").read_text().replace(old, new))
    assert cause in command("report out.csv", 2)


def test_a_cut_parquet_file(command):
    command(f"{RUN} 1-3 --out out.parquet")
    os.truncate("out.parquet", 100)
    assert "not a whole Parquet file" in command("report out.parquet", 2)


@pytest.mark.parametrize(
    ("module", "line", "extra"),
    [
        ("pyarrow", "analyze 1 --out out.parquet", "parquet"),
        ("matplotlib", "report out.csv --out report.html", "report"),
        ("distributed", "analyze 1 --scheduler inproc://none", "dask"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(start, module, line, extra):
    code = f"import sys; sys.modules[{module!r}] = None; from freecell.cli import main; sys.exit(main())"
    process = start("-c", code, *line.split())
    _, error = process.communicate(timeout=60)
    assert process.returncode == 2 and "pip install" in error and f"[{extra}]" in error
    assert not os.listdir()


@needs_posix("FIFOs")
def test_only_a_plain_file_is_replaced(command):
    os.mkfifo("pipe")
    os.symlink("pipe", "out.parquet")
    assert "not a plain file" in command("analyze 1 --out out.parquet --force", 2)
    assert Path("pipe").is_fifo()
