"""`solve` and `show`, and what all the commands share."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from freecell import GAMES, Board, solve
from freecell.cli import COMMANDS
from reference import Position

LIMIT = ("--max-states", 100_000)


def winnable(game):
    return next(n for n in range(1, 50) if solve(n, game=game, max_states=5000).verdict == "solved")


@pytest.mark.parametrize("game", GAMES)
def test_every_format_holds_a_win(cli, game):
    deal = winnable(game)
    command = ("solve", deal, "--game", game, *LIMIT)
    result = json.loads(cli(*command, "--json").out)
    start = Position.from_board(Board.deal(deal, game))
    assert (result["deal"], result["game"], result["verdict"]) == (deal, game, "solved")
    assert start.replay(result["moves"]).is_won()

    texts = {name: cli(*command, "--format", name).out for name in ("words", "notation", "single", "boards")}
    assert texts["notation"] == result["moves"] + "\n"
    assert texts["boards"].count("Foundations:") == result["length"] + 1
    assert len(texts["single"].split()) == result["card_moves"]
    position = start
    for move in texts["single"].split():
        assert move in position.single_card_moves()
        position = position.apply(move)
    for text in texts.values():
        assert cli("verify", deal, "-", "--game", game, stdin=text).status == 0


def test_solutions_are_short_unless_fast(cli):
    for flags, expected in [((), solve(617, short=True)), (("--fast",), solve(617))]:
        assert json.loads(cli("solve", "#617", "--json", *flags).out) == expected.to_dict()


def test_verdicts_and_their_statuses(cli):
    lost = cli("solve", "11,982")
    assert lost.status == 1 and lost.out.startswith("Deal 11982 is unsolvable")
    unknown = cli("solve", 11982, "--max-states", 50)
    assert unknown.status == 3 and "unknown" in unknown.out and "--max-states" in unknown.out
    won = Board([[]] * 8, None, dict.fromkeys("CDHS", 13))
    assert cli("solve", "-", stdin=str(won)) == (0, "The board is solved in 0 moves (0 card by card).\n", "")


def test_fewest_cells(cli):
    found = cli("solve", 11982, "--min-cells", "--html", "five.html")
    assert found.status == 0 and "needs 5 cells" in found.out
    assert cli("verify", 11982, "-", "--cells", 5, stdin=found.out).status == 0


def test_show(cli):
    assert cli("show", 1).out.splitlines()[:3] == [
        "Foundations: H-0 C-0 D-0 S-0",
        "Freecells: - - - -",
        ": JD KD 2S 4C 3S 6D 6S",
    ]
    text = cli("show", 7, "--game", "seahaven", "--cells", 3, "--columns", 9).out
    read = cli("show", "-", "--game", "seahaven", "--cells", 3, "--columns", 9, "--json", stdin=text)
    assert json.loads(read.out) == Board.deal(7, "seahaven", cells=3, columns=9).to_dict()
    assert json.loads(cli("solve", "-", "--json", stdin=cli("show", 1).out).out)["deal"] is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve 0", "no deal 0"),
        ("solve -3", "no deal -3"),
        ("solve 8589934592", "8,589,934,591"),
        ("solve " + "9" * 5000, "8,589,934,591"),
        ("solve 5-1", "'5-1' is not a deal number"),
        ("show abc", "no such file"),
        ("show .", "directory"),
        ("show -", "standard input: the board is empty"),
        ("show big.txt", "big.txt: .* over 1 MB"),
        ("show 1 --cells 9", "cells"),
        ("show 1 --game spider", "spider"),
        ("solve 1 --fast --short", "--fast"),
        ("solve 1 --json --format words", "--json"),
        ("solve 1 --timeout 0", "timeout"),
        ("solve 1 --html nowhere/a.html", "its folder does not exist"),
        ("solve 1 --html big.txt", "--force"),
        ("solve 1 --html out --plan ./out", "a file of their own"),
        ("solve 11982 --certificate out --html out --force", "a file of their own"),
        ("solve 1 --plan out --certificate out", "a file of their own"),
        ("verify - -", "standard input"),
        ("verify 1 moves.txt", "no file 'moves.txt'"),
        ("hint 1 --moves 3q", "'3q' is not a move"),
        ("hint 1 --moves 12", "move 1 .*6S does not go on 9C"),
        ("find --count 0", "--count"),
        ("find --cells 1 --difficulty easy", "no deal is easy"),
        ("play -", "standard input"),
        ("play 1 --save big.txt", "already there"),
        ("shuffle", "invalid choice"),
        ("--game bakers solve 1", "the command comes first"),
        ("solve 1 --jobs 2", "see freecell solve --help"),
        ("solve 1 --max-states many", "--max-states: 'many' is not a number"),
        ("solve 1 --max-states 1.5", "--max-states: 1.5 is not a whole number"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input(cli, line, cause):
    Path("big.txt").write_text("x" * 1_000_001)
    outcome = cli(*line.split())
    assert outcome.status == 2 and re.search(cause, outcome.err), outcome
    assert Path("big.txt").stat().st_size == 1_000_001


@pytest.mark.parametrize("command", COMMANDS)
def test_help(cli, capsys, command):
    for words in [(command, "--help"), ("help", command)]:
        with pytest.raises(SystemExit):
            cli(*words)
        assert capsys.readouterr().out.startswith(f"usage: freecell {command}")


def test_a_limit_may_be_written_as_the_help_writes_it(cli):
    outputs = {cli("solve", 11982, "--json", "--max-states", limit).out for limit in ("2000", "2,000", "2e3")}
    assert [json.loads(output)["limit"] for output in outputs] == ["states"]


def test_bare_notation_never_holds_words(cli):
    outcome = cli("solve", 11982, "--format", "notation")
    assert outcome[:2] == (1, "") and "unsolvable" in outcome.err


def python(*words, **options):
    return subprocess.run([sys.executable, *words], stderr=subprocess.PIPE, timeout=60, **options)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_an_output_with_no_suit_symbols(encoding):
    options = {"env": os.environ | {"PYTHONIOENCODING": encoding}, "stdout": subprocess.PIPE}
    solved = python("-m", "freecell", "solve", "1", **options)
    assert (solved.returncode, solved.stderr) == (0, b"") and re.search(
        rb"1\. Move \w+[CDHS] ", solved.stdout
    )
    played = python("-m", "freecell", "play", "1", input="3a\n♠\nhint\n".encode(), **options)
    assert (played.returncode, played.stderr) == (0, b"") and b"10S" in played.stdout


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = python("-m", "freecell", "solve", "1", "--format", "boards", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("solve 617", "json freecell.analysis"),
        ("solve 617 --json", "freecell.analysis"),
        ("analyze 1-3 --jobs 1", "json freecell.assist"),
    ],
)
def test_a_command_imports_only_what_it_uses(line, unused):
    # What the interpreter loads by itself, as for an editable install, is not ours.
    script = (
        "import sys; before = {*sys.modules}; from freecell.cli import main; main(); "
        "sys.exit(' '.join({*sys.modules} - before))"
    )
    loaded = set(python("-c", script, *line.split(), stdout=subprocess.DEVNULL).stderr.decode().split())
    assert f"freecell.cli.{line.split()[0]}" in loaded
    heavy = {"rich", "numpy", "typing", "dataclasses", "pathlib", "freecell.formats.boards"}
    assert not loaded & {*heavy, *unused.split()}


def test_the_help_promises_a_random_deal_only_where_there_is_one(cli, capsys):
    for command, is_promised in (("solve", False), ("play", True)):
        with pytest.raises(SystemExit):
            cli(command, "--help")
        assert ("random" in capsys.readouterr().out) == is_promised


def test_solve_and_show_start_where_the_moves_lead(cli):
    board = Board.deal(1)
    board.push("3a")
    assert cli("show", 1, "--moves", "3a").out == f"{board}\n"
    moves = cli("solve", 1, "--moves", "3a", "--format", "notation").out
    assert cli("verify", 1, f"3a {moves}").status == 0
    assert cli("solve", 1, "--moves", "1a 1b 1c 1d").status == 1


def test_a_deal_by_any_of_its_names(cli):
    assert cli("show", "ms617") == cli("show", 617)
    assert cli("show", "shuffle:5", "--cells", 2).out == f"{Board.shuffle(5, cells=2)}\n"
    assert cli("solve", "shuffle:5").out.startswith("Deal shuffle:5 is solved")
    assert "write pysol:12345678901234567" in cli("solve", 12345678901234567).err
    pytest.importorskip("pysol_cards")
    assert cli("show", "pysol:617") == cli("show", 617)
    assert cli("show", "pysol:146692").out != cli("show", 146692).out


EVIL = "a\x1b[2J\x07\x9b\r\u202eb"


@pytest.mark.parametrize(
    ("words", "stdin"),
    [
        (["solve", 1, "--html", f"{EVIL}.html"], ""),
        (["solve", 1, "--html", f"{EVIL}\n/a.html"], ""),
        (["solve", 1, f"--{EVIL}"], ""),
        (["report", f"{EVIL}.csv"], ""),
        (["play", 1], f"save {EVIL}.json\n".replace("\r", "")),
        (["show", "saved.json"], ""),
    ],
    ids=lambda value: ascii(value[:1]),
)
@pytest.mark.skipif(sys.platform == "win32", reason="a file's name cannot hold these characters")
def test_control_characters_never_reach_the_terminal(cli, words, stdin):
    saved = {
        "format": "freecell-game",
        "format_version": 1,
        "game": "freecell",
        "board": {"columns": [], EVIL: 1},
    }
    Path("saved.json").write_text(json.dumps(saved))
    streams = sys.stdout, sys.stderr
    _, out, err = cli(*words, stdin=stdin)
    assert r"\x1b" in out + err and (out + err).replace("\n", "").isprintable()
    assert (sys.stdout, sys.stderr) == streams


@pytest.mark.parametrize(
    "error",
    [MemoryError(), ImportError("a.so: failed to map segment"), RuntimeError("can't start new thread")],
)
def test_running_out_of_memory_is_one_line(cli, monkeypatch, error):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr("freecell.cli.solve.solve_board", fail)
    outcome = cli("solve", 1)
    assert outcome.status == 2 and "out of memory" in outcome.err
