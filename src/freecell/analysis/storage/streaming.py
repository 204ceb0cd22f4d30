"""A run that writes its rows into a pipe or a device."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from freecell.errors import InputError, WriteError
from freecell.support.files import cannot_write, write_all
from freecell.support.system import is_broken_pipe, open_stream

STANDARD_OUTPUT = "-"
_SECONDS_FOR_A_READER = 3


def is_stream(path: str) -> bool:
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or path == STANDARD_OUTPUT


@contextmanager
def streaming(path: str) -> Iterator[Callable[[bytes], None]]:
    """Give a function that writes there."""
    if path == STANDARD_OUTPUT:
        yield _to_standard_output
        return
    try:
        descriptor = open_stream(path, _SECONDS_FOR_A_READER)
    except OSError as error:
        raise InputError(cannot_write(path, error)) from None
    if descriptor is None:
        raise InputError(f"cannot write {path}: it is a pipe, and nothing reads it")

    def write(data: bytes) -> None:
        try:
            write_all(descriptor, data)
        except OSError as error:
            if is_broken_pipe(error):
                raise WriteError(f"cannot write {path}: its reader left before the last row") from None
            raise WriteError(cannot_write(path, error)) from None

    try:
        yield write
    finally:
        os.close(descriptor)


def _to_standard_output(data: bytes) -> None:
    """A reader that leaves raises BrokenPipeError, which ends a command quietly, as in any pipeline."""
    sys.stdout.flush()
    if hasattr(sys.stdout, "buffer"):
        rest = memoryview(data)
        while rest:  # Unbuffered, it may take only a part.
            rest = rest[sys.stdout.buffer.write(rest) :]
    else:
        sys.stdout.write(data.decode())
    sys.stdout.flush()
