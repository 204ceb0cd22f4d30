"""The CPU time and memory of processes, with all that differs between systems.

Linux shows both for a running process and its descendants. Other POSIX systems tell them only once it has
ended, and Windows not at all.
"""

import os
import sys
import time
from contextlib import suppress
from typing import Any

HAS_CPU_TIME = sys.platform != "win32"  # Of this process, and of one that has ended.
CAN_WATCH = sys.platform == "linux" and os.path.exists("/proc/self/status")

own_clock = time.process_time if HAS_CPU_TIME else time.perf_counter

_FORKED_WITHOUT_EXEC = 0x40  # Among a Linux process's flags.
_SCHEDULER_CLOCK = 2  # Among the kinds of a Linux process's CPU clock.


def children_seconds() -> float:
    """The CPU time of the children that this process has waited for."""
    if sys.platform == "win32":
        return 0.0
    import resource

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return children.ru_utime + children.ru_stime


def peak_at_exit(child: Any) -> int:
    """From its `wait4`. A child's peak starts at its parent's, even across exec: a higher one is its own."""
    if sys.platform == "win32":
        return 0
    import resource

    if child.ru_maxrss <= 1.1 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
        return 0
    return int(child.ru_maxrss if sys.platform == "darwin" else child.ru_maxrss * 1024)


def family_of(pid: int) -> list[int]:
    """A process, and then its descendants."""
    family = [pid]
    for member in family:
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{member}/task"):
                family += map(int, _read(member, f"task/{thread}/children").split())
    return family


def cpu_seconds(pid: int) -> float:
    """With that of the children that it has waited for."""
    if sys.platform == "linux":
        children_ticks = sum(map(int, _stat(pid)[13:15]))
        clock = (~pid << 3) | _SCHEDULER_CLOCK  # As clock_getcpuclockid(3) makes it.
        with suppress(OSError):
            return time.clock_gettime(clock) + children_ticks / os.sysconf("SC_CLK_TCK")
    return 0.0


def peak_memory(pid: int) -> int:
    return _size(pid, "status", b"VmHWM:")


def added_memory(pid: int) -> int:
    """Until it runs a program of its own, a child shares its parent's pages; after vfork, all of them."""
    stat = _stat(pid)
    if not (stat and int(stat[6]) & _FORKED_WITHOUT_EXEC):
        return peak_memory(pid)
    shares_all = peak_memory(pid) == peak_memory(int(stat[1]))
    return 0 if shares_all else _size(pid, "smaps_rollup", b"Private_Dirty:")


def _read(pid: int, name: str) -> bytes:
    with suppress(OSError), open(f"/proc/{pid}/{name}", "rb", buffering=0) as file:
        return file.read()
    return b""


def _stat(pid: int) -> list[bytes]:
    """The fields of proc_pid_stat(5), from the third."""
    return _read(pid, "stat").rpartition(b")")[2].split()


def _size(pid: int, name: str, label: bytes) -> int:
    words = _read(pid, name).partition(label)[2].split(None, 1)
    return int(words[0]) * 1024 if words else 0
