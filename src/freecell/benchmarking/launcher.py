"""Starting solvers' processes, none of which outlives the benchmark."""

import os
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace
from typing import IO

from freecell.benchmarking.process import Process
from freecell.errors import InputError
from freecell.support.system import python_command
from freecell.support.text import quoted

CAN_FORK = hasattr(os, "fork")

_START_SECONDS = 2.0  # What a solver has to start in, beside the time for a board.
# It reads the number of each process group as that starts and as it ends. Its input closes however this
# process ends, even by kill -9; and then it kills the groups that are left.
_GUARD = """import contextlib, os, signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
groups = set()
for line in sys.stdin:
    groups ^= {int(line)}
for group in groups:
    with contextlib.suppress(OSError, AttributeError):
        os.killpg(group, signal.SIGKILL)
"""


class Launcher:
    """It holds the limits that all solvers share, and starts processes within `guarded`."""

    _guard: IO[bytes]

    def __init__(self, timeout: float, max_memory: int) -> None:
        self.timeout, self.time_to_start, self._max_memory = timeout, timeout + _START_SECONDS, max_memory

    @contextmanager
    def guarded(self) -> Iterator[None]:
        words = python_command(_GUARD)
        with subprocess.Popen(words, bufsize=0, stdin=subprocess.PIPE, start_new_session=True) as guard:
            assert guard.stdin
            self._guard = guard.stdin
            yield

    def start(self, words: list[str]) -> Process:
        pipe = subprocess.PIPE
        try:
            child = subprocess.Popen(words, 0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise InputError(f"cannot run {quoted(words[0], 200)}: {cause}") from None
        return Process(child, self._max_memory, self._watched(child.pid))

    def fork(self, main: Callable[[], None]) -> Process:
        theirs, ours = zip(os.pipe(), os.pipe()[::-1], os.pipe()[::-1], strict=True)
        # OpenMP, which PyTorch uses, keeps workers for each thread that has called it. In a fork of such a
        # thread it waits for ever for workers that were not copied, so a new thread forks.
        with ThreadPoolExecutor(1) as new_thread:
            pid = new_thread.submit(_fork, main, theirs, [*ours, self._guard.fileno()]).result()
        for end in theirs:
            os.close(end)
        stdin, stdout, stderr = map(os.fdopen, ours, ("wb", "rb", "rb"), (0, 0, 0))
        child = SimpleNamespace(pid=pid, returncode=None, stdin=stdin, stdout=stdout, stderr=stderr)
        return Process(child, self._max_memory, self._watched(pid), is_fork=True)

    def _watched(self, group: int) -> Callable[[], object]:
        """Tell the guard of a new group. Return what tells it of the group's end."""
        tell = partial(self._guard.write, b"%d\n" % group)
        tell()
        return tell


def _fork(main: Callable[[], None], streams: tuple[int, ...], to_close: list[int]) -> int:
    assert sys.platform != "win32"
    with warnings.catch_warnings():
        # Our threads that read other solvers' pipes hold no lock that the child takes.
        warnings.simplefilter("ignore", DeprecationWarning)
        if pid := os.fork():
            return pid
    try:
        os.setsid()
        for descriptor in to_close:
            os.close(descriptor)
        for stream, descriptor in enumerate(streams):
            os.dup2(descriptor, stream)
        main()
    finally:
        os._exit(1)
