"""Starting, measuring and ending a solver's process, with all that differs between systems.

Linux shows the CPU time and memory of a running process and its descendants. Other POSIX systems tell them
only once it has ended, and Windows not at all: there, `Usage` holds None.
"""

import os
import signal
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, NamedTuple

CAN_FORK = hasattr(os, "fork")
HAS_CPU_TIME = sys.platform != "win32"  # Of this process, and of one that has ended.
CAN_WATCH = sys.platform == "linux" and os.path.exists("/proc/self/status")
_FORKED_WITHOUT_EXEC = 0x40  # Among a Linux process's flags.


class Usage(NamedTuple):
    seconds: float | None = None  # CPU time so far, with that of its descendants.
    memory: int | None = None  # Peak resident bytes, likewise.
    descendants: float = 0.0  # The part of `seconds` that descendants still running have taken.


class Process:
    """A process in a group of its own, with pipes for its standard streams."""

    def __init__(self, pid: int, pipes: Sequence[IO[bytes]], popen: "subprocess.Popen[bytes] | None") -> None:
        self.stdin, self.stdout, self.stderr = pipes
        self.status: int | None = None
        self.usage = Usage()
        self._pid, self._popen = pid, popen
        self._family: list[int] = []
        self._inherited = _peak_memory(pid) if popen is None else 0  # A fork begins with its parent's pages.

    @classmethod
    def start(cls, words: Sequence[str]) -> "Process":
        pipe = subprocess.PIPE
        popen = subprocess.Popen(words, 0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        assert popen.stdin and popen.stdout and popen.stderr
        return cls(popen.pid, (popen.stdin, popen.stdout, popen.stderr), popen)

    @classmethod
    def fork(cls, main: Callable[[], None]) -> "Process":
        if sys.platform == "win32":
            raise NotImplementedError
        theirs, ours = zip(os.pipe(), os.pipe()[::-1], os.pipe()[::-1], strict=True)
        with warnings.catch_warnings():
            # The threads that read other solvers' pipes hold no lock that the child takes.
            warnings.simplefilter("ignore", DeprecationWarning)
            pid = os.fork()
        if not pid:
            try:
                os.setsid()
                for stream in range(3):
                    os.close(ours[stream])
                    os.dup2(theirs[stream], stream)
                main()
            finally:
                os._exit(1)
        for end in theirs:
            os.close(end)
        return cls(pid, [os.fdopen(end, "wb" if end == ours[0] else "rb", 0) for end in ours], None)

    def update(self) -> None:
        """Bring `status` and `usage` up to date."""
        if self.status is None:
            self._watch()
            self._reap(wait=False)

    def end(self) -> None:
        """Kill it, its group, and the descendants that were last seen, which may have left the group."""
        self.update()
        if sys.platform == "win32":
            assert self._popen
            self._popen.kill()
        else:
            for pid in (-self._pid, *self._family[1:], *[self._pid] * (self.status is None)):
                with suppress(ProcessLookupError, PermissionError):
                    os.kill(pid, signal.SIGKILL)
        if self.status is None:
            self._reap(wait=True)

    def _watch(self) -> None:
        if CAN_WATCH:
            self._family = _family_of(self._pid)
            times = list(map(_cpu_seconds, self._family))
            memory = _peak_memory(self._pid) - self._inherited + sum(map(_added_memory, self._family[1:]))
            self._record(sum(times), memory if memory > 0 else None, sum(times[1:]))

    def _reap(self, wait: bool) -> None:
        if sys.platform == "win32":
            assert self._popen
            self.status = self._popen.wait() if wait else self._popen.poll()
            return
        import resource

        pid, status, usage = os.wait4(self._pid, 0 if wait else os.WNOHANG)
        if pid:
            self.status = os.waitstatus_to_exitcode(status)
            if self._popen:
                self._popen.returncode = self.status
            # A child's peak starts at its parent's, even across exec. Only a higher one is its own.
            is_own = (
                self._popen and usage.ru_maxrss > 1.1 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            )
            memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) if is_own else None
            self._record(usage.ru_utime + usage.ru_stime, memory, 0.0)

    def _record(self, seconds: float, memory: int | None, descendants: float) -> None:
        peak = max(memory or 0, self.usage.memory or 0) or None
        self.usage = Usage(max(seconds, self.usage.seconds or 0.0), peak, descendants)


@contextmanager
def hangup_unwinds() -> Iterator[None]:
    """A closed terminal does not reach a solver's own group, so this process must live to end it."""
    with ExitStack() as stack:
        with suppress(ValueError):  # Only the main thread may set a handler.
            if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
                signal.signal(signal.SIGHUP, lambda number, _: sys.exit(128 + number))
                stack.callback(signal.signal, signal.SIGHUP, signal.SIG_DFL)
        yield


def own_seconds() -> float:
    """The CPU time of this process and the children that it has waited for; on Windows, the wall clock."""
    if sys.platform == "win32":
        return time.perf_counter()
    import resource

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _read(pid: int, name: str) -> bytes:
    with suppress(OSError), open(f"/proc/{pid}/{name}", "rb", buffering=0) as file:
        return file.read()
    return b""


def _family_of(pid: int) -> list[int]:
    family = [pid]
    for member in family:
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{member}/task"):
                family += map(int, _read(member, f"task/{thread}/children").split())
    return family


def _cpu_seconds(pid: int) -> float:
    if sys.platform != "linux":
        raise NotImplementedError
    ticks = _stat(pid)[13:15]  # Of the children that it has waited for.
    with suppress(OSError):
        own = time.clock_gettime(~pid << 3 | 2)  # The clock that clock_getcpuclockid(3) gives on Linux.
        return own + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    return 0.0


def _peak_memory(pid: int) -> int:
    return _size(pid, "status", b"VmHWM:")


def _added_memory(pid: int) -> int:
    """Until it runs a program of its own, a child shares its parent's pages; after vfork, all of them."""
    stat = _stat(pid)
    if not (stat and int(stat[6]) & _FORKED_WITHOUT_EXEC):
        return _peak_memory(pid)
    shares_all = _peak_memory(pid) == _peak_memory(int(stat[1]))
    return 0 if shares_all else _size(pid, "smaps_rollup", b"Private_Dirty:")


def _stat(pid: int) -> list[bytes]:
    """The fields of proc_pid_stat(5), from the third."""
    return _read(pid, "stat").rpartition(b")")[2].split()


def _size(pid: int, name: str, label: bytes) -> int:
    words = _read(pid, name).partition(label)[2].split(None, 1)
    return int(words[0]) * 1024 if words else 0
