"""A file that only one run at a time may write."""

import os
import stat
from contextlib import suppress

from freecell.errors import InputError
from freecell.support.files import cannot_write, writing
from freecell.support.system import try_lock

# A Parquet file cannot be read until its footer is written. So its rows gather in a CSV file with this
# after its name, which survives any end of the process, and are converted when the last one is in.
JOURNAL_SUFFIX = ".partial"

_held: set[int] = set()


def _drop_inherited_locks() -> None:
    """A forked worker must not keep the lock of a parent that was killed."""
    while _held:
        os.close(_held.pop())


os.register_at_fork(after_in_child=_drop_inherited_locks)


class LockedFile:
    """Open for appending, with no buffer of our own. The system drops the lock however the process ends."""

    def __init__(self, path: str, shown: str | None = None) -> None:
        self.path, self.shown = path, shown or path
        while not self._open():
            pass
        self._is_regular = stat.S_ISREG(os.fstat(self.descriptor).st_mode)

    def _open(self) -> bool:
        """Return False if the last holder removed or replaced the file just as we opened it."""
        try:
            self.descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o666)
        except OSError as error:
            raise InputError(cannot_write(self.shown, error)) from None
        _held.add(self.descriptor)
        if not try_lock(self.descriptor):
            self.close()
            raise InputError(f"another run is writing {self.shown}")
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(self.descriptor), os.stat(self.path)):
                return True
        self.close()
        return False

    @property
    def size(self) -> int:
        return os.fstat(self.descriptor).st_size

    def read(self, start: int, count: int) -> bytes:
        return os.pread(self.descriptor, count, start)

    def append(self, data: bytes) -> None:
        rest = memoryview(data)
        with writing(self.shown):
            while rest:
                rest = rest[os.write(self.descriptor, rest) :]

    def truncate(self, size: int) -> None:
        if size < self.size:
            os.ftruncate(self.descriptor, size)

    def swap(self, other: "LockedFile") -> None:
        """Trade open files, so as to hold the lock of one that is about to take this one's name."""
        self.descriptor, other.descriptor = other.descriptor, self.descriptor

    def sync(self) -> None:
        if self._is_regular:
            with writing(self.shown):
                os.fsync(self.descriptor)

    def close(self) -> None:
        if self.descriptor in _held:
            _held.remove(self.descriptor)
            os.close(self.descriptor)
