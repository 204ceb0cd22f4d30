"""What differs between systems: the memory and cores that a process may use, locks, pipes and children."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from time import sleep
from typing import Any

_CGROUPS = "/sys/fs/cgroup"
_OWN_CGROUPS = "/proc/self/cgroup"
_UNKNOWN_MEMORY = 4 << 30
# Past memory.high a process is not killed, but slowed to a crawl.
_MEMORY_LIMITS = ("memory.max", "memory.high", "memory.limit_in_bytes")
_POLL_SECONDS = 0.2

BINARY: int = getattr(os, "O_BINARY", 0)  # Without it, Windows changes the line ends.


def _read(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def _cgroup_folders(controller: str) -> Iterator[str]:
    """The folders whose limits bind this process: its own control groups, and all above them."""
    for line in _read(_OWN_CGROUPS).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            parts = [part for part in path.split("/") if part]
            for depth in range(len(parts) + 1):
                yield os.path.join(_CGROUPS, controllers, *parts[:depth])


@cache
def usable_memory() -> int:
    """Bytes of memory, within any container's limit."""
    try:
        limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    except (AttributeError, ValueError, OSError):
        limits = [_UNKNOWN_MEMORY]
    for folder in _cgroup_folders("memory"):
        texts = (_read(f"{folder}/{name}").strip() for name in _MEMORY_LIMITS)
        limits += [int(text) for text in texts if text.isdigit()]
    return min(limits)


def address_space_limit() -> int | None:
    """The bytes that `ulimit -v` allows, if it is set."""
    if sys.platform == "win32":
        return None
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return None if limit == resource.RLIM_INFINITY else limit


def default_memory(workers: int = 1) -> int:
    """A safe cap for each of several workers."""
    return usable_memory() * 2 // 3 // workers


def usable_cores() -> int:
    """Cores, within the affinity mask and any container's quota."""
    counts = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    for folder in _cgroup_folders("cpu"):
        quota = "".join(_read(f"{folder}/cpu.{name}") for name in ("max", "cfs_quota_us", "cfs_period_us"))
        match quota.split():
            case [share, period] if share.isdigit() and period.isdigit():
                counts.append(-(-int(share) // int(period)))
    return max(min(counts), 1)


def try_lock(descriptor: int) -> bool:
    """Lock an open file until it is closed or the process ends. Return False if another process holds it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, 1 << 62, os.SEEK_SET)  # Windows bars readers from the bytes that are locked.
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # Some network file systems have no locks, and a run there is better than none.
    return True


def after_fork(action: Callable[[], None]) -> None:
    """Run something in each child that this process forks."""
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=action)


def open_stream(path: str, seconds: float) -> int | None:
    """Open a named pipe or a device for writing. Return None if no reader comes within `seconds`."""
    if sys.platform == "win32":
        return os.open(path, os.O_WRONLY | BINARY)
    import errno

    for _ in range(round(seconds / _POLL_SECONDS) + 1):
        try:
            descriptor = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
        except OSError as error:
            if error.errno != errno.ENXIO:
                raise
            sleep(_POLL_SECONDS)
        else:
            os.set_blocking(descriptor, True)
            return descriptor
    return None


@contextmanager
def stop_signals_held() -> Iterator[None]:
    """Put off Ctrl-C and SIGTERM in this thread, and in a child that it starts until that releases them."""
    if sys.platform == "win32":
        yield
        return
    import signal

    before = signal.pthread_sigmask(signal.SIG_BLOCK, ())
    try:
        # A signal that has just come is raised from this call, after the mask has changed.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def release_stop_signals() -> None:
    if sys.platform != "win32":
        import signal

        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT, signal.SIGTERM})


def python_command(code: str) -> list[str]:
    """The words that run code in a new interpreter, on this one's path."""
    from multiprocessing.spawn import get_executable

    code = f"import sys; sys.path[:] = sys.argv[1:]; {code}"
    return [os.fsdecode(get_executable()), *["-S"] * sys.flags.no_site, "-c", code, *map(str, sys.path)]


def start_python(function: Callable[[int], None], handle: int) -> Any:
    """The Popen of a new interpreter that calls a function with an open handle."""
    import subprocess

    name = function.__name__
    line = python_command(f"from {function.__module__} import {name}; {name}({handle})")
    if sys.platform == "win32":
        os.set_handle_inheritable(handle, True)
        return subprocess.Popen(
            line,
            stdin=subprocess.PIPE,  # For `wait_for_parent`.
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]}),
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,  # Which Ctrl-C does not reach.
        )
    return subprocess.Popen(line, stdin=subprocess.DEVNULL, pass_fds=[handle])


def inherited_pipe(handle: int) -> Any:
    """The end of a multiprocessing.Pipe that `start_python` passed on."""
    from multiprocessing import connection

    if sys.platform == "win32":
        return connection.PipeConnection(handle)
    return connection.Connection(handle)


def wait_for_parent(parent: int) -> None:
    """Return once the process that started this one has ended."""
    if sys.platform == "win32":
        os.read(0, 1)
    else:
        while os.getppid() == parent:
            sleep(_POLL_SECONDS)
