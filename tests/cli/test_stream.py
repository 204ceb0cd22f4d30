"""`solve --stream`, and the cards in a solution's JSON."""

import json
import subprocess
import sys

from freecell import Board


def answers(cli, requests, *options):
    outcome = cli("solve", "--stream", *options, stdin="\n".join(requests))
    assert (outcome.status, outcome.err) == (0, "")
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_an_answer_is_what_solve_prints(cli):
    deals = ["617", "shuffle:5", "11982"]
    assert answers(cli, deals) == [json.loads(cli("solve", deal, "--json", "--fast").out) for deal in deals]
    options = ("--short", "--game", "bakers", "--cells", 5)
    assert answers(cli, ["1"], *options) == [json.loads(cli("solve", 1, "--json", *options).out)]


def test_a_request_may_be_a_board(cli):
    shown = cli("show", 617, "--json").out.strip()
    by_board, by_number = answers(cli, [shown + "\r", "617"])
    assert by_board == by_number | {"deal": None}


def test_each_bad_line_gets_one_error_and_the_stream_goes_on(cli):
    bad = ["", "0", "six", "{", '{"columns": [["AS"]]}', "/etc/hostname", "7" * 200_000, "\x1b[2J"]
    *errors, last = answers(cli, [*bad, "1"])
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert last["verdict"] == "solved"


def test_an_answer_comes_before_the_next_request():
    command = [sys.executable, "-m", "freecell", "solve", "--stream"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as server:
        for deal in (1, 2):
            server.stdin.write(b"%d\n" % deal)
            assert json.loads(server.stdout.readline())["deal"] == deal
    assert server.returncode == 0


def test_steps_name_the_cards_and_places(cli):
    won, lost = answers(cli, ["617", "11982"], "--cards")
    assert won == json.loads(cli("solve", 617, "--json", "--fast", "--cards").out)
    assert lost["steps"] is None
    assert " ".join(step["move"] for step in won["steps"]) == won["moves"]
    board = Board.deal(617)
    for step in won["steps"]:
        board.push(step["move"])
        assert step["from"] + step["to"] == step["move"][:2]
        if step["to"].isdigit():
            assert list(board.columns[int(step["to"]) - 1][-len(step["cards"]) :]) == step["cards"]


def test_options_for_one_board_are_refused(cli):
    assert "cannot go with a BOARD" in cli("solve", 1, "--stream").err
    assert "cannot go with --html" in cli("solve", "--stream", "--html", "x.html").err
    assert "BOARD" in cli("solve").err
