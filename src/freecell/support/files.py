"""Whether a file may be written, and writing it whole or not at all."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from freecell.errors import InputError, WriteError
from freecell.support.system import cause_of, replace_file

# A Parquet file cannot be read until its footer is written. So its rows gather in a CSV file with this
# after its name, which survives any end of the process, and are converted when the last one is in.
JOURNAL_SUFFIX = ".partial"


def check_output(
    path: str,
    *,
    force: bool = False,
    signature: str | None = None,
    inputs: Iterable[str] = (),
    advice: str = "add --force to overwrite it",
) -> None:
    """Find out before the work whether a file can be written, and with nothing lost.

    A file that holds data needs `force`, unless it is one of ours with `signature` in its first lines.
    None of the `inputs` is ever overwritten.
    """
    if not path or os.path.isdir(path):
        raise InputError(f"cannot write {path!r}: {'it is a folder' if path else 'a file needs a name'}")
    folder = os.path.dirname(replaceable(path))
    if not os.path.isdir(folder):
        raise InputError(f"cannot write {path}: its folder does not exist")
    if not (os.path.exists(path) or os.access(folder, os.W_OK)):
        raise InputError(f"cannot write {path}: its folder is read-only")
    for source in inputs:
        check_apart(path, source)
    is_taken = holds_data(path) if signature is None else is_foreign(path, signature)
    if is_taken and not force:
        raise InputError(f"{path} exists: {advice}")


def check_apart(path: str | None, source: str) -> None:
    """Refuse an output that is the source under any name. The source "-" is standard input."""
    for written in (path, path + JOURNAL_SUFFIX) if path else ():
        try:
            is_same = os.path.samestat(os.stat(written), os.stat(0 if source == "-" else source))
        except (OSError, ValueError):
            continue
        if is_same:
            raise InputError(f"{written} cannot be both the input and the output: name another output")


def holds_data(path: str) -> bool:
    return os.path.exists(path) and os.path.getsize(path) > 0


def is_foreign(path: str, signature: str) -> bool:
    """Whether a file holds something other than a page of ours with this in its first lines."""
    if not (os.path.isfile(path) and holds_data(path)):
        return False
    with open(path, "rb") as file:
        return signature.encode() not in file.read(1024)


@contextmanager
def writing(shown: str) -> Iterator[None]:
    """Name the file in the error of a failed write."""
    try:
        yield
    except WriteError:
        raise
    except OSError as error:
        raise WriteError(cannot_write(shown, error)) from error


def write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def cannot_write(shown: str, error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return f"cannot write {shown}: its folder does not exist"
    return f"cannot write {shown}: {cause_of(error)}"


def replaceable(path: str) -> str:
    """The file behind any links, if another may take its place: never a device, nor one marked read-only."""
    if os.path.exists(path) and not (os.path.isfile(path) and os.access(path, os.W_OK)):
        raise InputError(
            f"cannot write {path}: it is {'read-only' if os.path.isfile(path) else 'not a plain file'}"
        )
    return os.path.realpath(path)


@contextmanager
def replacing(path: str, released: Callable[[], AbstractContextManager[None]] = nullcontext) -> Iterator[str]:
    """Give a path to write, which takes the place of `path` only once it is whole and on the disk.

    A caller that has `path` open gives `released`.
    """
    target = replaceable(path)
    draft = f"{target}.freecell-draft"
    try:
        with writing(path):
            yield draft
            with open(draft, "r+b") as file:
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            with released():
                replace_file(draft, target)
    finally:
        with suppress(OSError):
            os.remove(draft)


def write_whole(path: str, data: bytes) -> None:
    with replacing(path) as draft, open(draft, "wb") as file:
        file.write(data)
