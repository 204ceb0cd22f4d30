"""Fixtures for runs in this process and in real ones."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from freecell.cli import main
from systems import APART, WINDOWS


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command(capsys):
    """Run a command line in this process, check its exit status, and return its output or its error."""

    def run(line, status=0):
        found = main(line.split())
        out, err = capsys.readouterr()
        assert found == status, err
        if status == 2:
            assert not out and err.count("\n") == 1
        return err if status else out

    return run


@pytest.fixture
def start():
    """Start Python in a process group of its own, as a shell does. The group ends with the test."""
    started = []

    def start_python(*arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([sys.executable, *arguments], **APART | pipes | options))
        return started[-1]

    yield start_python
    for process in started:
        with suppress(ProcessLookupError, PermissionError):
            process.kill() if WINDOWS else os.killpg(process.pid, signal.SIGKILL)
        with process:  # Closes its pipes, and waits for it.
            pass


@pytest.fixture
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not (found := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)
        return found

    return wait
