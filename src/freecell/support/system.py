"""What differs between systems: the memory and the cores that a process may use, and file locks."""

import os
import sys
from collections.abc import Iterator
from functools import cache

_CGROUPS = "/sys/fs/cgroup"
_OWN_CGROUPS = "/proc/self/cgroup"
_UNKNOWN_MEMORY = 4 << 30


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
        texts = (_read(f"{folder}/{name}").strip() for name in ("memory.max", "memory.limit_in_bytes"))
        limits += [int(text) for text in texts if text.isdigit()]
    return min(limits)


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
