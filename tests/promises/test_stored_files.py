"""Files that the releases wrote still open. They stand for users' files, so never write them anew."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from freecell import Board, __version__, read_results

FOLDER, SECOND = (Path(__file__).parent / f"version-{number}" for number in (1, 2))
FILES = json.loads((SECOND / "record.json").read_text())["files"]
ENDINGS = ["csv", "jsonl", "parquet"]
both_releases = pytest.mark.parametrize("folder", [FOLDER, SECOND], ids=["first", "second"])
every_format = pytest.mark.parametrize("name", ["results.csv", "results.jsonl", "results.parquet"])


@every_format
def test_results_open(name):
    results = read_results(FOLDER / name)
    assert [
        (r.deal, r.length, r.card_moves, r.states, r.limit, r.min_cells, r.min_cells_lower, r.min_cells_upper)
        for r in results
    ] == [
        (1, 106, 272, 20459, "states", None, 2, 3),
        (617, 114, 134, 6647, None, 4, 4, 4),
        (11982, 105, 121, 24077, None, 5, 5, 5),
        (8589934591, 95, 139, 586, None, 2, 2, 2),
    ]
    for result in results:
        board = Board.deal(result.deal, result.game, cells=result.cells, columns=result.columns)
        for move in result.moves:
            board.push(move)
        assert board.is_won() and result.verdict == "solved" and result.seconds > 0


@every_format
def test_results_can_be_run_again(cli, name):
    shutil.copy(FOLDER / name, name)
    assert cli("analyze", "--retry", name, "--jobs", 1).status == 0
    assert [result.min_cells for result in read_results(name)] == [3, 4, 5, 2]


def test_a_run_can_be_resumed(cli):
    shutil.copy(FOLDER / "plain.csv", "plain.csv")
    line = "analyze 1 11982 219837216 2 --max-states 25000 --jobs 1 --out plain.csv --resume"
    assert cli(*line.split()).status == 0
    before, after = (
        list(csv.DictReader(Path(of, "plain.csv").read_text().splitlines())) for of in (FOLDER, ".")
    )
    assert [row.pop("freecell_version") for row in after] == ["0.1.0"] * 3 + [__version__]
    assert after[:3] == before
    assert [r.verdict for r in read_results("plain.csv")] == ["solved", "unsolvable", "unknown", "solved"]


@both_releases
def test_a_saved_game_opens(cli, folder):
    board = Board.deal(1, "relaxed-seven")
    for move in ("x1", "y2", "z3", "4a"):
        board.push(move)
    assert json.loads(cli("show", folder / "game.json", "--json").out) == board.to_dict()


@pytest.mark.parametrize(
    ("name", "written"), [("csv", "csv"), ("jsonl", "jsonl"), ("parquet", "parquet.partial")]
)
@both_releases
def test_a_killed_run_carries_on(cli, folder, name, written):
    shutil.copy(folder / f"killed.{written}", ".")
    before = [result.to_dict() for result in read_results(f"killed.{written}")]
    last = len(before) + 3
    assert (
        cli("analyze", f"1-{last}", "--short", "--jobs", 1, "--out", f"killed.{name}", "--resume").status == 0
    )
    after = [result.to_dict() for result in read_results(f"killed.{name}")]
    assert before and after[:-3] == before
    assert [row["deal"] for row in after] == list(range(1, last + 1))


@both_releases
def test_a_killed_retry_carries_on(cli, folder):
    for name in ("retried.csv", "retried.csv.retry.csv"):
        shutil.copy(folder / name, ".")
    done = list(read_results("retried.csv.retry.csv"))
    assert cli("analyze", "--retry", "retried.csv", "--max-states", 200_000, "--jobs", 1).status == 0
    results = {result.deal: result for result in read_results("retried.csv")}
    assert done and all(results[result.deal] == result for result in done)
    assert len(results) == 100 and sum(result.verdict == "unknown" for result in results.values()) < 5


@pytest.fixture
def analyze(cli):
    """Run a line among copies of the second release's files, and give its summary."""
    shutil.copytree(SECOND, ".", dirs_exist_ok=True)

    def run(line):
        done = cli("analyze", "--jobs", 1, "--json", *line.split())
        assert done.status == 0, done.err
        return json.loads(done.out)

    return run


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("name", FILES)
def test_rows_with_names_boards_and_totals_open(name, ending):
    def exact(row):
        return row | {"seconds": None}

    (rows, summary), found = FILES[name], read_results(SECOND / f"{name}.{ending}")
    assert [exact(row.to_dict()) for row in found] == list(map(exact, rows))
    assert len(found.summary["groups"]) == len(summary["groups"]) > 0
    for group, recorded in zip(found.summary["groups"], summary["groups"], strict=True):
        assert group == recorded | {"ranks": 13}


@pytest.mark.parametrize("ending", ENDINGS)
def test_boards_are_resumed_and_retried(analyze, ending):
    Path("boards/20000.txt").write_text(str(Board.deal(20000)))
    summary = analyze(f"3 --boards ./boards --max-states 1000 --out boards.{ending} --resume")
    assert (summary["resumed"], summary["deals"]) == (4, 5)
    assert analyze(f"--retry boards.{ending}")["unsolvable_deals"] == ["./boards/11982.txt"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_census_is_extended_and_retried(analyze, ending):
    line = f"1-70 --cells 1,2 --only unsolvable,unknown --max-states 300 --out census.{ending} --resume"
    assert analyze(line)["resumed"] == 120
    retried, whole = analyze(f"--retry census.{ending}"), analyze("1-70 --cells 1,2")
    assert (retried["solved"], retried["unsolvable"]) == (whole["solved"], whole["unsolvable"])


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_killed_census_carries_on(analyze, ending):
    summary = analyze(f"1-55 --short --harder-than 0 --out killed-census.{ending} --resume")
    assert 0 < summary["resumed"] < summary["deals"] == 55
    assert [row.deal for row in read_results(f"killed-census.{ending}")] == list(range(1, 56))


def test_censuses_of_boards_and_with_repeats_carry_on(analyze, cli):
    assert analyze("--boards ./boards --only unsolvable --out census-of-boards.csv --resume")["resumed"] == 3
    line = "1-30 20-42 --cells 1 --only unsolvable --max-states 300 --out census-with-repeats.csv --resume"
    assert "no rows for its unknown deals" in cli("analyze", "--retry", "census-with-repeats.csv").err
    assert [analyze(line)["resumed"] for _ in range(2)] == [51, 53]


@pytest.mark.parametrize(("name", "rules"), [("lost", "--cells 0"), ("bakers", "--game bakers --cells 1")])
def test_certificates_are_accepted(cli, name, rules):
    statuses = [
        cli("verify", deal, *rules.split(), "--certificate", SECOND / f"{name}.cert").status
        for deal in (2, 3)
    ]
    assert statuses == [0, 1]
