"""What differs between systems: memory and cores, files and locks, pipes, children and the console."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from time import sleep

from freecell.support.records import Any

_CGROUPS = "/sys/fs/cgroup"
_OWN_CGROUPS = "/proc/self/cgroup"
_UNKNOWN_MEMORY = 4 << 30
# Past memory.high a process is not killed, but slowed to a crawl.
_MEMORY_LIMITS = ("memory.max", "memory.high", "memory.limit_in_bytes")
_POLL_SECONDS = 0.2
_REPLACE_TRIES = 10

BINARY: int = getattr(os, "O_BINARY", 0)  # Without it, Windows changes the line ends.
RENAMES_OPEN_FILES = sys.platform != "win32"  # And removes them.
END_OF_INPUT = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
MOST_WORKERS = 61 if sys.platform == "win32" else sys.maxsize  # Windows waits for few pipes at once.

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _ERROR_LOCK_VIOLATION = 33
    _ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4

    def _handle(descriptor: int) -> wintypes.HANDLE:
        return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))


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


def _physical_memory() -> int:
    if sys.platform == "win32":
        # MEMORYSTATUSEX: eight words, of which the first begins with their size, and the second is the total.
        status = (ctypes.c_uint64 * 8)(64)
        return int(status[1]) if _kernel.GlobalMemoryStatusEx(status) else _UNKNOWN_MEMORY
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (ValueError, OSError):
        return _UNKNOWN_MEMORY


@cache
def usable_memory() -> int:
    """Bytes of memory, within any container's limit."""
    limits = [_physical_memory()]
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
    if sys.platform == "win32":
        # Windows bars readers from the bytes that are locked, so lock one that no file reaches: byte 2**62.
        is_locked = _kernel.LockFile(_handle(descriptor), 0, 1 << 30, 1, 0)
        return bool(is_locked) or ctypes.get_last_error() != _ERROR_LOCK_VIOLATION
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # Some network file systems have no locks, and a run there is better than none.
    return True


def replace_file(source: str, target: str) -> None:
    """On Windows this waits a little for whatever has either file open, such as a virus scanner."""
    for _ in range(_REPLACE_TRIES if sys.platform == "win32" else 0):
        try:
            return os.replace(source, target)
        except PermissionError:
            sleep(_POLL_SECONDS)
    os.replace(source, target)


def cause_of(error: Exception) -> str:
    """Why a file could not be read or written. Windows denies permission for three different reasons."""
    if sys.platform == "win32" and isinstance(error, PermissionError):
        is_folder = os.path.isdir(error.filename or "")
        return "Is a directory" if is_folder else "Permission denied, or another program has it open"
    return os.strerror(error.errno) if isinstance(error, OSError) and error.errno else str(error)


def is_broken_pipe(error: BaseException) -> bool:
    """Whether a write failed because its reader has left, which Windows may call an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def after_fork(action: Callable[[], None]) -> None:
    """Run something in each child that this process forks."""
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=action)


def open_stream(path: str, seconds: float) -> int | None:
    """Open a named pipe or a device for writing. Return None if no reader comes within `seconds`."""
    if sys.platform == "win32":
        return os.open(path, os.O_WRONLY | BINARY)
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
    import signal

    if sys.platform == "win32":
        with _ctrl_c_put_off():
            yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, ())
    try:
        # A signal that has just come is raised from this call, after the mask has changed.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Where signals cannot be blocked. Only the main thread hears them."""
    import signal
    import threading

    before, heard = signal.getsignal(signal.SIGINT), list[int]()
    if threading.current_thread() is not threading.main_thread() or not callable(before):
        yield
        return
    signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if heard:
            signal.raise_signal(signal.SIGINT)


def release_stop_signals() -> None:
    if sys.platform != "win32":
        import signal

        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT, signal.SIGTERM})


def python_command(code: str) -> list[str]:
    """The words that run code in a new interpreter, on this one's path."""
    from multiprocessing.spawn import get_executable

    code = f"import sys; sys.path[:] = sys.argv[1:]; {code}"
    flags = ["-S"] if sys.flags.no_site else []
    return [os.fsdecode(get_executable()), *flags, "-c", code, *map(str, sys.path)]


def start_python(function: Callable[[int], None], handle: int) -> Any:
    """The Popen of a new interpreter that calls a function with an open handle."""
    import subprocess

    name = function.__name__
    line = python_command(f"from {function.__module__} import {name}; {name}({handle})")
    if sys.platform == "win32":
        os.set_handle_inheritable(handle, True)
        # A venv's python.exe is a launcher, which would stand between us and the child. So do its work here.
        is_venv = line[0] == sys.executable and sys.prefix != sys.base_prefix
        return subprocess.Popen(
            [getattr(sys, "_base_executable", line[0]), *line[1:]] if is_venv else line,
            env=os.environ | {"__PYVENV_LAUNCHER__": sys.executable} if is_venv else None,
            stdin=subprocess.DEVNULL,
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
        import _winapi

        with suppress(OSError):  # It has gone already.
            process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
            _winapi.WaitForSingleObject(process, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            sleep(_POLL_SECONDS)


def obeys_escapes(terminal: Any) -> bool:
    """Whether a terminal obeys ANSI escapes. A Windows console is asked to, and may refuse."""
    if sys.platform == "win32":
        console, mode = _handle(terminal.fileno()), wintypes.DWORD()
        return bool(
            _kernel.GetConsoleMode(console, ctypes.byref(mode))
            and _kernel.SetConsoleMode(console, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
        )
    return True


def typed_arguments() -> list[str]:
    """The program's arguments. Windows' shells leave it to us to find the files that `*.csv` stands for."""
    if sys.platform == "win32" and any("*" in word or "?" in word for word in sys.argv[1:]):
        from glob import glob

        return [name for word in sys.argv[1:] for name in sorted(glob(word.replace("[", "[[]"))) or [word]]
    return sys.argv[1:]


def shell_line(words: Sequence[str]) -> str | None:
    """A command to paste into the user's shell. None if cmd and PowerShell would not both read it as text."""
    if sys.platform == "win32":
        import re

        if any(re.search(r'[$`%!"“”„\x00-\x1f]|\\$', word) for word in words):
            return None
        return " ".join(word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"' for word in words)
    import shlex

    return shlex.join(words)
