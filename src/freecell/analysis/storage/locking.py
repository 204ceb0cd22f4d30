"""A file that only one run at a time may write."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader

from freecell.errors import InputError, WriteError
from freecell.support.files import cannot_write, write_all, writing
from freecell.support.system import BINARY, RENAMES_OPEN_FILES, after_fork, try_lock

_CLOSED = -1

_held: set[int] = set()


def _drop_inherited_locks() -> None:
    """A forked worker must not keep the lock of a parent that was killed."""
    while _held:
        os.close(_held.pop())


after_fork(_drop_inherited_locks)


class LockedFile:
    """Open for appending, with no buffer of our own. The system drops the lock however the process ends."""

    def __init__(self, path: str, shown: str | None = None) -> None:
        self.path, self.shown = path, shown or path
        self.is_wanted = os.path.lexists(path)  # Even if it is empty: it was there, or a run has begun in it.
        self._lock()

    def _lock(self) -> None:
        while not self._open():
            pass
        self.size = os.fstat(self.descriptor).st_size  # As we have left it.

    def _open(self) -> bool:
        """Return False if the last holder removed or replaced the file just as we opened it."""
        try:
            self.descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT | os.O_APPEND | BINARY, 0o666)
        except OSError as error:
            raise InputError(cannot_write(self.shown, error)) from None
        _held.add(self.descriptor)
        if not try_lock(self.descriptor):
            self.close()
            raise InputError(f"another run is writing {self.shown}")
        if self.has_its_name():
            return True
        self.close()
        return False

    def has_its_name(self) -> bool:
        with suppress(FileNotFoundError, NotADirectoryError):
            if self.descriptor != _CLOSED:
                return os.path.samestat(os.fstat(self.descriptor), os.stat(self.path))
        return False

    def check_untouched(self) -> None:
        """The lock does not stop an editor or `sed -i`, after which our rows would go nowhere."""
        if not self.has_its_name() or os.fstat(self.descriptor).st_size != self.size:
            raise WriteError(f"another program changed, replaced or removed {self.path} during the run")

    def reader(self) -> BufferedReader:
        """On an SMB share, a locked file can be read only through the descriptor that holds the lock."""
        self.check_untouched()
        os.lseek(self.descriptor, 0, os.SEEK_SET)
        return open(self.descriptor, "rb", closefd=False)

    def append(self, data: bytes) -> None:
        self.check_untouched()
        with writing(self.shown):
            write_all(self.descriptor, data)
        self.size += len(data)

    def truncate(self, size: int) -> None:
        self.check_untouched()
        if size < self.size:
            os.ftruncate(self.descriptor, size)
            self.size = size

    @contextmanager
    def released(self) -> Iterator[None]:
        """Let another file take this one's name, and then lock that one.

        Where that needs the file closed, a run that opens it meanwhile keeps it from being replaced.
        """
        if not RENAMES_OPEN_FILES:
            self.close()
        try:
            yield
            self.is_wanted = True
        finally:
            self.close()
            self._lock()

    def remove(self) -> None:
        if not RENAMES_OPEN_FILES:
            self.close()
        with suppress(OSError):
            os.remove(self.path)

    def sync(self) -> None:
        with writing(self.shown):
            os.fsync(self.descriptor)
        self.check_untouched()

    def close(self) -> None:
        if self.descriptor in _held:
            _held.remove(self.descriptor)
            os.close(self.descriptor)
        self.descriptor = _CLOSED
