"""Short decks, the difficulty and the features, from the command to the file and back."""

import json
from pathlib import Path

import pytest

import freecell
from freecell import Board

every_format = pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.parquet"])


def test_a_short_deck_gives_what_solve_gives():
    rules = {"ranks": 6, "cells": 0, "columns": 4}
    boards = [Board.deal(3, **rules), Board.shuffle(3, **rules)]
    expected = [freecell.solve(board) for board in boards]
    assert list(freecell.analyze("3 shuffle:3", moves=True, jobs=1, **rules)) == expected
    assert list(freecell.analyze(iter(boards), moves=True, jobs=1)) == expected
    assert freecell.analyze("pysol:40000", jobs=1, **rules)[0].ranks == 6
    with pytest.raises(freecell.InputError, match="late deal needs the field 'ranks'"):
        freecell.analyze(iter([Board.deal(1), boards[0]]), jobs=1)


@every_format
def test_ranks_in_a_file(command, name):
    run = f"analyze -j 1 --cells 1 --max-states 3 --out {name} --resume"
    command(f"{run} 1-4 --ranks 9,13")
    assert "--ranks 9, but this run has --ranks 8" in command(f"{run} 1-6 --ranks 8,13", 2)
    assert "no --ranks" in command(f"{run} 1-6", 2)
    command(f"{run} 1-6 --ranks 9,13")
    command(f"analyze --retry {name} -j 1")
    assert list(freecell.read_results(name)) == list(freecell.analyze("1-6", cells=1, ranks=[9, 13], jobs=1))
    command("analyze 6-7 --cells 1 --out whole-deck.csv -j 1")
    groups = json.loads(command(f"report {name} whole-deck.csv --json"))["groups"]
    assert [(group["ranks"], group["deals"]) for group in groups] == [(9, 6), (13, 7)]
    assert "ranks" not in Path("whole-deck.csv").read_text()


def test_a_stored_board_keeps_its_short_deck(command):
    board = Board.deal(2, ranks=8, cells=1)
    board.push(board.legal_moves()[0])
    Path("board.jsonl").write_text(json.dumps(board.to_dict()))
    command("analyze --boards board.jsonl --max-states 1 --moves --out out.csv")
    command("analyze --retry out.csv")
    (row,) = freecell.read_results("out.csv")
    assert (row.ranks, row.moves) == (8, freecell.solve(board).moves)


@every_format
def test_difficulty_and_features_in_a_file(command, name):
    run = f"analyze -j 1 --difficulty --features --out {name} --resume"
    command(f"{run} 1 11982")
    command(f"{run} 1 11982 2")
    results = freecell.read_results(name)
    assert list(results) == list(freecell.analyze([1, 11982, 2], difficulty=True, features=True, jobs=1))
    assert 0 <= results[0].difficulty < results[1].difficulty == 100
    features = freecell.board_features([1, 11982, 2])
    frame = results.to_pandas()
    assert all(list(frame[field]) == list(features[field]) for field in features.keys() - {"name"})


def test_a_users_own_column_of_difficulty_stays_theirs(command):
    Path("mine.csv").write_text(
        "deal,game,columns,cells,verdict,states,Difficulty\n1,freecell,8,4,solved,9,easy\n"
    )
    assert freecell.read_results("mine.csv")[0].difficulty is None
    assert "would lose the column 'difficulty'" in command("analyze --retry mine.csv", 2)


def test_results_show_as_a_table():
    boards = [("<b>x</b>\x1b", Board.deal(1)), *range(2, 31)]
    html = freecell.analyze(boards, jobs=1)._repr_html_()
    assert html.count("<tr>") == 12 and "<th>verdict</th>" in html and "<td>30</td>" in html
    assert "&lt;b&gt;x" in html and "<b>" not in html and "\x1b" not in html
    assert freecell.analyze([1, 2], jobs=1)._repr_html_().count("<tr>") == 3
