import json
from pathlib import Path

import pytest

from freecell import Board, solve

SAMPLES = Path(__file__).parents[1] / "formats/solutions/samples"


def text_of(deal, **rules):
    return " ".join(map(str, solve(deal, **rules).moves))


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet"])
def test_a_results_file(cli, name):
    if name.endswith("parquet"):
        pytest.importorskip("pyarrow")
    cli("analyze", "11980-11984,shuffle:1-2", "--moves", "--jobs", 1, "--out", name)
    outcome = cli("verify", "--all", name)
    assert outcome[:2] == (0, "Checked 6 solutions: all won. Skipped 1 deal with no solution.\n")
    assert "its own rules" in cli("verify", "--all", name, "--cells", 3).err


def test_rows_keep_their_rules_and_boards(cli):
    board = Board.deal(2)
    board.push("1a")
    Path("board.txt").write_text(str(board))
    for words in (["1-5", "--game", "seahaven"], ["--boards", "board.txt"]):
        cli("analyze", *words, "--min-cells", "--moves", "--jobs", 1, "--force", "--out", "a.csv")
        assert "all won" in cli("verify", "--all", "a.csv").out
    cli("analyze", "1-3", "--jobs", 1, "--out", "bare.csv")
    assert "analyze --moves" in cli("verify", "--all", "bare.csv").err


def test_failures_are_listed(cli):
    cli("analyze", "1-3", "--moves", "--jobs", 1, "--out", "a.csv")
    Path("a.csv").write_text(Path("a.csv").read_text().replace(text_of(2), text_of(2)[:-3]))
    outcome = cli("verify", "--all", "a.csv")
    assert outcome.status == 1 and outcome.out.startswith("Deal 2 (row 2): the game stops after")

    lines = ["By a friend", f"1: {text_of(1)}", "#2", "3a 3q", "#11982 impossible", f"Deal 3: {text_of(4)}"]
    lines += [f"shuffle:5: {text_of(Board.shuffle(5))}", "#0", "3a 3b"]
    Path("all.txt").write_text("\r\n".join(lines), encoding="utf-16", newline="")
    report = json.loads(cli("verify", "--all", "all.txt", "--json").out)
    assert (report["won"], report["wrong"], report["skipped"]) == (2, 3, 1)
    assert [each["place"] for each in report["failures"]] == ["line 3", "line 6", "line 8"]
    assert "line 4: '3q' is not a move" in report["failures"][0]["reason"]


def test_a_catalogue(cli):
    assert cli("verify", "--all", SAMPLES / "solution-catalogue.txt").out == "Checked 3 solutions: all won.\n"
    text = f"#2\n{text_of(2, game='bakers')}"
    assert cli("verify", "--all", "-", "--game", "bakers", stdin=text).status == 0
    assert cli("verify", "--all", "-", stdin=text).status == 1
    assert "names no deal" in cli("verify", "--all", "-", stdin=text_of(1)).err
    assert "holds no solutions" in cli("verify", "--all", "-").err
    assert "SOLUTION" in cli("verify", 1).err
    assert cli("verify", 1, "--json", text_of(1)).status == 0
    assert "the FILE that --all should check" in cli("verify", "--all").err
