"""What differs between systems."""

import json
import os
import shlex
import signal
import subprocess
import sys
import threading

import psutil
import pytest

from freecell.support import system
from freecell.support.files import write_whole
from systems import APART, WINDOWS

needs_windows = pytest.mark.skipif(not WINDOWS, reason="needs Windows")


def test_the_memory_is_the_machines(monkeypatch):
    monkeypatch.setattr(system, "_OWN_CGROUPS", "")
    assert system.usable_memory.__wrapped__() == psutil.virtual_memory().total


def test_a_lock_bars_a_second_writer_and_no_reader(tmp_path):
    path = tmp_path / "rows"
    path.write_bytes(b"a row")
    with open(path, "ab") as second:
        with open(path, "ab") as first:
            assert system.try_lock(first.fileno()) and not system.try_lock(second.fileno())
            assert path.read_bytes() == b"a row"
        assert system.try_lock(second.fileno())


def test_a_file_is_replaced_though_a_reader_has_it_for_a_moment(tmp_path):
    path = tmp_path / "totals"
    path.write_bytes(b"old")
    closing = threading.Timer(0.1, path.open("rb").close)
    closing.start()
    write_whole(str(path), b"new")
    closing.join()
    assert (path.read_bytes(), os.listdir(tmp_path)) == (b"new", ["totals"])


def test_ctrl_c_is_put_off_and_not_lost():
    finished = False
    with pytest.raises(KeyboardInterrupt), system.stop_signals_held():
        signal.raise_signal(signal.SIGINT)
        finished = True
    assert finished


@pytest.mark.parametrize("word", ["617", "3a 32", "my game.json", "a&b;c,(d)^'e.json", r"C:\my games\é.json"])
def test_the_shell_reads_our_commands_as_they_were_meant(word):
    echo = "import json, sys; print(json.dumps(sys.argv[1:]))"
    line = system.shell_line([sys.executable, "-c", echo, word])
    assert json.loads(subprocess.check_output(line, shell=True)) == [word]


@pytest.mark.parametrize("word", ["$(calc).json", "%PATH%.json", "a`b.json"])
def test_no_command_is_offered_that_a_shell_would_expand(word):
    assert system.shell_line(["play", word]) == (None if WINDOWS else shlex.join(["play", word]))


def test_wildcards_are_expanded_where_the_shell_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("[1]b.csv", "[1]a.csv", "1a.csv"):
        (tmp_path / name).touch()
    monkeypatch.setattr(sys, "argv", ["freecell", "report", "[1]*.csv", "none*"])
    found = ["[1]a.csv", "[1]b.csv"] if WINDOWS else ["[1]*.csv"]
    assert system.typed_arguments() == ["report", *found, "none*"]


AT_A_CONSOLE = """
import ctypes, json, msvcrt, sys
from freecell.cli import main
from freecell.cli._output import has_colour

kernel, pipe, sys.stdout = ctypes.windll.kernel32, sys.stdout, open("CONOUT$", "w", encoding="utf-8")
console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
mode, screen = ctypes.c_ulong(), ctypes.create_unicode_buffer(2001)
assert kernel.SetConsoleMode(console, 3)  # As cmd leaves it for a program: deaf to escapes.
main(["show", "1"])
assert kernel.GetConsoleMode(console, ctypes.byref(mode))
assert kernel.ReadConsoleOutputCharacterW(console, screen, 2000, 0, ctypes.byref(ctypes.c_ulong()))
json.dump([has_colour(), mode.value, screen.value], pipe)
"""


@needs_windows
def test_a_console_shows_suits_and_is_asked_for_colour():
    env = os.environ | {"NO_COLOR": "", "TERM": ""}
    colour, mode, screen = json.loads(
        subprocess.check_output([sys.executable, "-c", AT_A_CONSOLE], env=env, **APART)
    )
    assert (colour, mode) == (True, 7) and "J♦" in screen
