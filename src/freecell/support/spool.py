"""Values kept in a temporary file, to be read again in flat memory."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from freecell.support.files import writing

_IN_MEMORY = 1 << 22  # Bytes.

Value = TypeVar("Value")


class Spool(Generic[Value]):
    """Takes all the values at once. The file has no name, and so goes however the process ends."""

    def __init__(self, values: Iterable[Value]) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._count = 0
        for value in values:
            with writing("a temporary file (TMPDIR chooses its folder)"):
                self._file.write(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
                self._file.flush()
            self._count += 1

    def __iter__(self) -> Iterator[Value]:
        self._file.seek(0)
        for _ in range(self._count):
            yield pickle.load(self._file)
