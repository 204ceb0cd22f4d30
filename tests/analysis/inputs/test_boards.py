"""Shuffles, PySolFC's deals, files of boards and Board objects get all that numbered deals get."""

import csv
import json
import random
import re
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import pytest

import freecell
from freecell import Board, InputError
from freecell.analysis.inputs import board_files
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.inputs.sources import deals_from
from freecell.solver.numberings import board_named
from freecell.solver.options import Rules

every_format = pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.parquet"])
NAMES = ["plain", 'a, "b"; c\\', "=1+1", "'@x", "-", "NA", "null", "007", "ünï ♠", "```", "shuffle:5", "}"]


def played(seed):
    """A position of any game, from its first move to near its last."""
    chance = random.Random(seed)
    board = Board.shuffle(
        seed + 1, chance.choice(freecell.GAMES), cells=chance.randrange(9), columns=chance.randrange(4, 11)
    )
    moves = freecell.solve(board, max_states=200).moves or []
    for move in moves[: chance.randint(0, len(moves))]:
        board.push(move)
    return board


BOARDS = [played(seed) for seed in range(120)]


def write_lines(boards, names=(), path="boards.jsonl", **style):
    lines = [board.to_dict() | {"game": board.game} for board in boards]
    lines[: len(names)] = [line | {"name": name} for line, name in zip(lines, names, strict=False)]
    Path(path).write_text("".join(json.dumps(line, **style) + "\n" for line in lines), "utf-8")
    return Path(path)


def read(source, **rules):
    return list(deals_from(source, Grid(**rules)).boards())


@pytest.mark.parametrize("goal", [{}, {"min_cells": True}, {"short": True}, {"optimal": True}])
def test_each_row_is_what_solve_gives(goal):
    names = ["shuffle:4", "shuffle:5", "617", "pysol:146692"]
    boards = [board_named(name, Rules()) for name in names] + BOARDS[:12]
    options = {"max_states": 500, **goal}
    expected = [freecell.solve(board, **options) for board in boards]
    expected = [
        row if row.deal or row.name else replace(row, name=f"board:{place}")
        for place, row in enumerate(expected, 1)
    ]
    assert list(freecell.analyze(" ".join(names), jobs=1, moves=True, **options)) == expected[:4]
    assert list(freecell.analyze(boards, jobs=2, moves=True, **options)) == expected
    assert [(row.deal, row.name) for row in expected[1:3]] == [(None, "shuffle:5"), (617, None)]


@pytest.mark.parametrize(
    "style", [{}, {"separators": (",", ":"), "sort_keys": True}, {"separators": (" ,\t", " : ")}]
)
def test_the_core_reads_json_lines_as_show_prints_them(monkeypatch, style):
    monkeypatch.setattr(board_files, "read_board", None)
    names = NAMES + [f"boards.jsonl:{line}" for line in range(len(NAMES) + 1, len(BOARDS) + 1)]
    assert read(write_lines(BOARDS, NAMES, **style)) == list(zip(names, BOARDS, strict=True))


def test_the_core_takes_no_damaged_line_for_another_board():
    chance, taken = random.Random(1), 0
    for _ in range(1500):
        board = chance.choice(BOARDS)
        line = json.dumps(board.to_dict() | {"game": board.game})
        at = chance.randrange(len(line))
        line = (
            line[:at]
            + chance.choice(["", *'"[]{},: 0123AKCS\\\0', "null,"])
            + line[at + chance.randrange(3) :]
        )
        columns = freecell._core.BoardColumns([(None, None, None, None)])
        if columns.add_json(f"{line}\n".encode(), 0, 1, b"", lambda _: None)[0]:
            taken += 1
            stored = columns.take()
            game = freecell.GAMES[stored["game"][0]]
            assert freecell._core.board_of_line(stored["board"][:-1].decode(), game) == Board.parse(
                line, game
            )
    assert 20 < taken < 500


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_json_lines_as_people_save_them(encoding, end):
    first, second, third = (json.dumps(Board.deal(number).to_dict()) for number in (1, 2, 3))
    lines = ["```", first[:-1] + ', "name": 7, "score": -1.5e3, "seen": true}', "", second.replace("T", "10")]
    lines += ["# mine", third[:-1] + ', "name": " é\\u001b ", "tags": ["a"]}']
    Path("b.jsonl").write_bytes(end.join(lines).encode(encoding))
    assert read(Path("b.jsonl")) == [
        ("7", Board.deal(1)),
        ("b.jsonl:4", Board.deal(2)),
        ("é\\x1b", Board.deal(3)),
    ]


def test_files_and_folders(command):
    Path("set/deep").mkdir(parents=True)
    Path("set/.hidden").write_text("no board")
    for number, name in [(10, "set/10.txt"), (2, "set/2.txt"), (3, "set/deep/3.board")]:
        Path(name).write_text(str(Board.deal(number)))
    write_lines([Board.deal(4), Board.deal(5)], path="set/more.json")
    expected = ["set/2.txt", "set/10.txt", "set/deep/3.board", "set/more.json:1", "set/more.json:2"]
    assert read(Path("set")) == list(zip(expected, map(Board.deal, (2, 10, 3, 4, 5)), strict=True))
    for _ in range(2):  # The second time, the folder holds the results too.
        command("analyze 617 --boards set --out set/out.csv --resume -j 1")
    assert [row.deal or row.name for row in freecell.read_results("set/out.csv")] == [617, *expected]


def test_what_was_inferred_is_told(cli):
    for number in range(1, 6):
        rows = ([column[row] for column in Board.deal(number).columns if column[row:]] for row in range(7))
        Path(f"{number}.txt").write_text("\n".join(map(" ".join, rows)))
    error = cli("analyze", "--boards", ".", "-j", 1).err
    assert "1.txt, freecell inferred that the lines are rows" in error and str(Board.deal(1)) in error
    assert "2 more boards" in error


@pytest.mark.parametrize(
    ("old", "new", "flags", "cause"),
    [
        ('"KD"', '"KS"', "", "boards.jsonl, line 3: .*KS"),
        ('"C": 0', '"C": 1', "", "boards.jsonl, line 3: .*AC"),
        ("}\n", "\n", "", "boards.jsonl, line 3: this is not valid JSON"),
        ('"freecell"', '"spider"', "", "boards.jsonl, line 3: there is no game"),
        ("}\n", ', "name": []}\n', "", "line 3: a name must be"),
        ("", "", "--columns 7,8", "line 1: the board has 8 columns, not 7"),
    ],
)
def test_a_wrong_board_is_named_before_the_work(command, old, new, flags, cause):
    lines = write_lines(map(Board.deal, (1, 2, 3))).read_text().splitlines(keepends=True)
    Path("boards.jsonl").write_text("".join(lines[:2]) + lines[2].replace(old, new))
    assert re.search(cause, command(f"analyze --boards boards.jsonl --out out.csv {flags}", 2))
    assert not Path("out.csv").exists()


@every_format
def test_names_survive_a_file_a_resume_and_a_retry(command, name):
    write_lines(BOARDS[:5], NAMES[:5])
    run = f"analyze --boards boards.jsonl --max-states 3 --moves -j 1 --out {name} --resume"
    command(run)
    write_lines(BOARDS[:30], NAMES)
    assert "after 5 deals" in command(run) and "after 30 deals" in command(run)
    direct = freecell.analyze(Path("boards.jsonl"), max_states=3, moves=True, jobs=1)
    assert list(freecell.read_results(name)) == list(direct) and direct.summary["unknown"]
    assert direct.to_pandas()["name"].tolist()[:12] == direct.to_arrow()["name"].to_pylist()[:12] == NAMES
    assert direct.to_pandas()["deal"].isna().all() and direct.to_numpy()["deal"].mask.all()
    expected = freecell.analyze(Path("boards.jsonl"), max_states=300, moves=True, jobs=1)

    write_lines([*BOARDS[:2], Board(**BOARDS[2].to_dict(), game=BOARDS[2].game), BOARDS[4]], NAMES)
    assert "cannot resume" in command(run, 2)
    Path("boards.jsonl").unlink()
    command(f"analyze --retry {name} --max-states 300 -j 1")
    assert list(freecell.read_results(name)) == list(expected)


def test_a_resume_notices_a_changed_board(command):
    write_lines(map(Board.deal, (1, 2)))
    command("analyze --boards boards.jsonl --out out.csv -j 1")
    write_lines(map(Board.deal, (1, 3, 4)))
    error = command("analyze --boards boards.jsonl --out out.csv --resume", 2)
    assert "row 2 is boards.jsonl:2, whose board has changed" in error
    assert "made from boards" in command("analyze 1-3 --out out.csv --resume", 2)


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_named_rows_resume_from_any_byte(name):
    boards = list(zip(['=a, "é"\\', "b"], BOARDS, strict=False))
    freecell.analyze_to_file(boards, name, jobs=1, max_states=3)
    whole = Path(name).read_bytes()
    start = whole.index(b"=a") - 5
    for cut in [*range(start, start + 25), *range(0, len(whole), 23)]:
        Path(name).write_bytes(whole[:cut])
        freecell.analyze_to_file(boards, name, jobs=1, max_states=3, resume=True)
        assert Path(name).read_bytes() == whole


def test_no_name_is_a_formula_in_a_spreadsheet():
    freecell.analyze_to_file(zip(NAMES, BOARDS, strict=False), "out.csv", jobs=1, max_states=1)
    rows = list(csv.reader(Path("out.csv").read_text("utf-8").splitlines()))
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]
    assert [row[1] for row in rows[1:4]] == [*NAMES[:2], "'=1+1"]


def test_names_that_a_spreadsheet_saved_in_its_own_encoding():
    freecell.analyze_to_file([("Schöne €", BOARDS[0])], "out.csv", jobs=1, max_states=1)
    Path("out.csv").write_text(Path("out.csv").read_text("utf-8"), "cp1252")
    with pytest.raises(InputError, match="save it as UTF-8"):
        freecell.read_results("out.csv")


def test_a_users_own_column_of_names_stays_theirs(command):
    command("analyze 1-2 --out out.csv -j 1")
    lines = Path("out.csv").read_text().splitlines()
    Path("out.csv").write_text(f"{lines[0]},Name,board\n{lines[1]},Ann,x!\n{lines[2]},Bob,y!\n")
    assert [(row.deal, row.name) for row in freecell.read_results("out.csv")] == [(1, None), (2, None)]
    assert "would lose" in command("analyze --retry out.csv", 2)


def test_a_generator_may_give_one_board_again():
    def positions(board):
        for move in freecell.solve(board).moves[:40]:
            board.push(move)
            yield board

    with ThreadPoolExecutor(2) as threads:
        results = freecell.analyze(positions(Board.deal(1)), executor=threads)
    assert [row.length for row in results] == [freecell.solve(b).length for b in positions(Board.deal(1))]
    endless = freecell.analyze_iter(map(Board.shuffle, count(1)), jobs=1)
    assert [row.name for row in islice(endless, 2)] == ["shuffle:1", "shuffle:2"]
    with pytest.raises(InputError, match="only numbers"):
        freecell.analyze(iter([1, Board.deal(2)]))


def test_boards_under_other_rules():
    board = Board.deal(1)
    board.push("1d")
    found = read([board], cells=[1, 4, 5], game=["bakers"])
    assert [(each.game, each.cells) for _, each in found] == [
        ("bakers", cells) for cells in [("6S",), (None, None, None, "6S"), (None, None, None, "6S", None)]
    ]
    assert read([Board.deal(1, "forecell")], cells=[2]) == [("1", Board.deal(1, "forecell", cells=2))]
    with pytest.raises(InputError, match=r"board:1: .* too many for 0 cells"):
        read([board], cells=[0])
    with pytest.raises(InputError, match=r"carries its own rules.*cells=\[2\]"):
        read([board], cells=2)


def test_a_damaged_stored_board_is_refused(command):
    freecell.analyze_to_file([("mine", Board.deal(1))], "out.csv", max_states=1, jobs=1)
    Path("out.csv").write_text(Path("out.csv").read_text().replace("JDKD", "JDJD"))
    assert "no board that fits" in command("analyze --retry out.csv -j 1", 2)


@pytest.mark.slow
def test_boards_are_read_in_flat_memory():
    line = write_lines([Board.deal(1)]).read_text()
    Path("boards.jsonl").write_text(line * 200_000)
    tracemalloc.start()
    freecell.analyze_to_file(Path("boards.jsonl"), "out.csv", jobs=1, max_states=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < Path("out.csv").stat().st_size / 2


def test_a_folder_is_the_same_under_any_name(command):
    Path("d").mkdir()
    for name, text in [
        ("1.txt", Board.deal(1)),
        ("README.md", "My boards"),
        ("LICENSE", "MIT"),
        ("1.png", ""),
    ]:
        Path("d", name).write_text(str(text))
    for place, folder in enumerate(["d", "./d", "d/", "d/../d", Path("d").absolute()]):
        command(f"analyze --boards {folder} --out {place}.csv")
        assert "after 1 deal" in command(f"analyze --boards {folder} --out 0.csv --resume")
        command(f"analyze --boards {folder} --only solved --out census.csv --resume")
    assert len(freecell.read_results([f"{place}.csv" for place in range(5)])) == 1
    Path("d/2.txt").write_text("a board that went wrong")
    assert "d/2.txt" in command("analyze --boards d", 2)


def test_the_game_counts_when_it_is_given():
    board = Board.deal(1, "bakers")
    assert freecell.analyze([board], jobs=1)[0].game == "bakers"
    assert freecell.analyze(write_lines([board]), game="freecell", jobs=1)[0].game == "freecell"
    with pytest.raises(InputError, match="carries its own rules"):
        freecell.analyze([board], game="freecell")


def test_a_saved_game_may_be_given_other_cells(cli):
    cli("play", 1, "--save", "game.json", stdin="1a\n")
    assert read(Path("game.json"), cells=2)[0][1].cells == ("6S", None)


def test_a_board_as_text_and_a_pack():
    assert read(str(BOARDS[0].copy(history=False)), game=BOARDS[0].game) == [("board:1", BOARDS[0])]
    boards = [({"deal": 7}, Board.deal(7)), ({"name": "shuffle:2"}, Board.shuffle(2))]
    lines = [json.dumps(key | board.to_dict() | {"difficulty": 8.5, "moves": "1a"}) for key, board in boards]
    Path("pack.jsonl").write_text("\n".join(lines))
    assert read("@pack.jsonl") == [("7", Board.deal(7)), ("shuffle:2", Board.shuffle(2))]
    assert [board for _, board in read(Path("pack.jsonl"))] == [board for _, board in boards]


def test_a_retry_for_the_fewest_cells_of_boards(command):
    boards = [(f"b{number}", Board.deal(number)) for number in range(1, 13)]
    options = {"min_cells": True, "features": True, "jobs": 1}
    assert freecell.analyze_to_file(boards, "out.csv", max_states=200, **options)["min_cells_settled"] < 12
    command("analyze --retry out.csv -j 1")
    found, expected = (
        results.to_pandas()
        for results in (freecell.read_results("out.csv"), freecell.analyze(boards, **options))
    )
    assert found[["min_cells", "free_cells"]].equals(expected[["min_cells", "free_cells"]])
