"""Files that format version 1 wrote still open. They stand for users' files, so never write them anew."""

import json
import shutil
from pathlib import Path

import pytest

from freecell import Board, read_results

FOLDER = Path(__file__).parent / "version-1"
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
    assert Path("plain.csv").read_bytes().startswith((FOLDER / "plain.csv").read_bytes())
    assert [r.verdict for r in read_results("plain.csv")] == ["solved", "unsolvable", "unknown", "solved"]


def test_a_saved_game_opens(cli):
    board = Board.deal(1, "relaxed-seven")
    for move in ("x1", "y2", "z3", "4a"):
        board.push(move)
    assert json.loads(cli("show", FOLDER / "game.json", "--json").out) == board.to_dict()


@pytest.mark.parametrize(
    ("name", "written"), [("csv", "csv"), ("jsonl", "jsonl"), ("parquet", "parquet.partial")]
)
def test_a_killed_run_carries_on(cli, name, written):
    shutil.copy(FOLDER / f"killed.{written}", ".")
    before = [result.to_dict() for result in read_results(f"killed.{written}")]
    last = len(before) + 3
    assert (
        cli("analyze", f"1-{last}", "--short", "--jobs", 1, "--out", f"killed.{name}", "--resume").status == 0
    )
    after = [result.to_dict() for result in read_results(f"killed.{name}")]
    assert before and after[:-3] == before
    assert [row["deal"] for row in after] == list(range(1, last + 1))


def test_a_killed_retry_carries_on(cli):
    for name in ("retried.csv", "retried.csv.retry.csv"):
        shutil.copy(FOLDER / name, ".")
    done = list(read_results("retried.csv.retry.csv"))
    assert cli("analyze", "--retry", "retried.csv", "--max-states", 200_000, "--jobs", 1).status == 0
    results = {result.deal: result for result in read_results("retried.csv")}
    assert done and all(results[result.deal] == result for result in done)
    assert len(results) == 100 and sum(result.verdict == "unknown" for result in results.values()) < 5
