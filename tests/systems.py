"""What the tests do differently on Windows."""

import os
import signal
import subprocess
import sys

import pytest

WINDOWS = sys.platform == "win32"
# Popen's options for a process with a terminal of its own, where Ctrl-C reaches it and its children alone.
APART = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {"start_new_session": True}

_PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
assert kernel.SetConsoleCtrlHandler(None, True) and kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def needs_posix(what):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows has no {what}")


def press_ctrl_c(process):
    """For a process that was started APART."""
    if WINDOWS:
        subprocess.run([sys.executable, "-c", _PRESS_CTRL_C, str(process.pid)], check=True, **APART)
    else:
        os.killpg(process.pid, signal.SIGINT)
