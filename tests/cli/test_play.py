"""`play`, through a pseudo-terminal where that matters."""

import json
import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from freecell import GAMES, Board, solve
from freecell.formats.drawing import board_table

pexpect = pytest.importorskip("pexpect")

PROMPT = "\n> "
# In deal 1, these fill the cells and leave no way on.
LOSING = "1a 1b 1c 1d"


@pytest.fixture
def terminal(tmp_path):
    if not hasattr(pexpect, "spawn"):
        pytest.skip("needs pseudo-terminals")
    children = []

    def start(*words, **env):
        env = os.environ | {"TERM": "dumb", "PYTHONIOENCODING": "utf-8"} | env
        command = ["-m", "freecell", *words]
        child = pexpect.spawn(sys.executable, command, cwd=tmp_path, env=env, encoding="utf-8", timeout=60)
        child.delaybeforesend = None
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)


def screen(child, until=PROMPT):
    child.expect_exact(until)
    return child.before.replace("\r", "")


def say(child, line):
    child.sendline(line)
    return screen(child)


def ending(child):
    text = screen(child, pexpect.EOF)
    child.close()
    return child.exitstatus, text


def test_a_session(terminal):
    child = terminal("play", "1")
    opening = board_table(Board.deal(1))
    assert opening in screen(child)
    assert "6S does not go on 9C" in say(child, "12")
    assert "is not a move" in say(child, "shuffle")
    assert "84v3" in say(child, "help")
    assert "Move 2♣ home" not in say(child, "6a")
    assert "Move A♣ 2♣ A♠ home" in say(child, "6b").replace("A♠ 2♣", "2♣ A♠")
    assert "1 move played" in say(child, "undo")
    assert opening in say(child, "u")
    assert "no move to take back" in say(child, "u")
    assert "can be won. Next: Move" in say(child, "hint")
    assert "can no longer be won" in say(child, LOSING)
    assert re.search("Move [1-4] lost it", say(child, "?"))
    assert "no longer" not in say(child, "restart")
    before = say(child, "3a 32")
    assert "Saved" in say(child, "save my game.json")
    child.sendline("quit")
    assert ending(child) == (0, "quit\nTo carry on: freecell play 'my game.json'\n")

    child = terminal("play", "my game.json")
    assert before.split("\n\n")[1:3] == screen(child).split("\n\n")[1:3]
    assert opening in say(child, "restart")


def test_ctrl_c_leaves_a_way_back(terminal, cli):
    child = terminal("play", "2", "--game", "bakers", "--cells", "5")
    screen(child)
    table = say(child, "1e").split("\n\n")[1:3]
    child.sendintr()
    status, text = ending(child)
    assert status == 130 and "Traceback" not in text
    assert cli(*shlex.split(text.partition("freecell ")[2])).out.split("\n\n")[1:3] == table


def test_colour_is_for_terminals_that_want_it(terminal):
    assert "\x1b[31" in ending(terminal("show", "1", TERM="xterm", NO_COLOR=""))[1]
    assert ending(terminal("show", "1", TERM="xterm", NO_COLOR="1")) == (0, board_table(Board.deal(1)) + "\n")


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game(cli, game):
    deal, moves = next(
        (n, r.moves) for n in range(1, 50) if (r := solve(n, game=game, max_states=2000)).moves
    )
    options = ("--game", game, "--no-autoplay", "--save", "game.json")
    outcome = cli("play", deal, *options, stdin=" ".join(map(str, moves)))
    assert outcome.status == 0 and outcome.out.endswith(f"You won, in {len(moves)} moves.\n")
    assert cli("hint", "game.json").out == "The game is won.\n"


def test_a_random_deal_can_be_won(cli):
    deal = re.match(r"Deal (\d+)", cli("play", "--game", "bakers").out)[1]
    assert solve(int(deal), game="bakers").verdict == "solved"


def test_saving_loses_nothing(cli):
    Path("notes.txt").write_text("mine")
    out = cli(
        "play", 1, stdin="3a\nsave\nsave notes.txt\nsave nowhere/a\nsave! .\nsave a.json\n4b\nsave\n"
    ).out
    assert all(words in out for words in ("Name a file", "already there", "cannot write nowhere/a"))
    assert Path("notes.txt").read_text() == "mine" and sorted(os.listdir()) == ["a.json", "notes.txt"]
    assert json.loads(Path("a.json").read_text())["moves"] == "3a 4b"
    cli("play", 1, stdin=f"{LOSING}\nsave! a.json\n")
    assert "lost it" in cli("hint", "a.json").out and cli("identify", "a.json").out == "1\n"


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"format_version": 2}, "format '2'"), ({"moves": "12"}, "damaged"), ({"deal": 2}, "not deal 2")],
)
def test_a_damaged_save(cli, change, cause):
    cli("play", 1, "--save", "a.json")
    Path("a.json").write_text(json.dumps(json.loads(Path("a.json").read_text()) | change))
    outcome = cli("play", "a.json")
    assert outcome.status == 2 and cause in outcome.err


def test_every_screen_fits_80_by_24(terminal):
    child = terminal("play", "1", COLUMNS="80", LINES="24")
    screens = [
        screen(child),
        *(say(child, line) for line in ("help", "solve", LOSING, "hint", "x" * 70, "new 2")),
    ]
    for text in screens:
        lines = text.splitlines()[1:]  # The first is the echo of what was typed.
        assert len(lines) < 24 and max(map(len, lines)) < 80, text
    assert " ".join(map(str, solve(1, short=True).moves)) in " ".join(screens[2].split())


def test_redo(cli):
    def last_table(typed):
        return cli("play", 1, stdin=typed).out.split("Deal 1: ")[-1].split("\n\n")[:3]

    assert last_table("6a 6b\nundo\nundo\nredo\nr\n") == last_table("6a 6b\n")
    assert last_table("6a 6b\nrestart\nredo all\n") == last_table("6a 6b\n")
    assert "no move to play again" in cli("play", 1, stdin="3a\nundo\n4a\nredo\n").out


def test_solve_gives_moves_to_redo_or_to_type(cli):
    assert "You won" in cli("play", 1, stdin="3a\nsolve\nredo\nundo\nredo all\n").out
    moves = " ".join(map(str, solve(1, short=True).moves))
    assert "You won" in cli("play", 1, stdin=f"solve\n{moves}\n").out
    assert "cannot be won" in cli("play", 11982, "--no-warnings", stdin="solve\n").out


def test_a_new_game_keeps_the_rules_and_spares_the_last_ones_file(cli):
    out = cli("play", 1, "--cells", 5, "--save", "a.json", stdin="3a\nnew nine\nnew\nnew shuffle:5\n1e\n").out
    assert "not a deal" in out and "The last game is in a.json" in out
    assert out.endswith("To carry on: freecell play shuffle:5 --cells 5 --moves 1e\n")
    assert json.loads(Path("a.json").read_text())["moves"] == "3a"
