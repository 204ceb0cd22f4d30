"""Making the certificate of a lost board. It is checked as it comes, and may be kept in a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from freecell._core import Board, prove_lost
from freecell.errors import InputError
from freecell.solver.certificate_checker import (
    END,
    SIGNATURE,
    Checker,
    NotAProofError,
    TooLargeError,
    head_of,
)
from freecell.solver.options import Limits, Rules
from freecell.solver.solver_pool import memory_for, solver_for
from freecell.support.files import check_writable, is_foreign, replacing


class _LimitError(Exception):
    """A limit, which it names, ended the proof."""


def certify(board: Board, limits: Limits, path: str | None = None) -> str | None:
    """Return None once a certificate has passed; or else the limit that ended it, and write nothing."""
    checker = Checker(board, memory_for(limits) // 2)
    half = limits._replace(
        sharers=2 * limits.sharers, max_memory=limits.max_memory and (limits.max_memory + 1) // 2
    )
    try:
        with _written(path, board) as file, solver_for(Rules.of(board), half) as solver:

            def take(tag: bytes, payload: bytes) -> None:
                checker.take(tag, payload)
                if file:
                    file.writelines([tag, len(payload).to_bytes(4, "little"), payload])

            if limit := prove_lost(solver, board, take):
                raise _LimitError(limit)
            checker.finish()
    except _LimitError as error:
        return str(error)
    except TooLargeError:
        return "memory"
    except NotAProofError as error:
        raise RuntimeError(f"a bug in freecell: a certificate failed, as {error}: {board!r}") from None
    return None


@contextmanager
def _written(path: str | None, board: Board) -> Iterator[BinaryIO | None]:
    if path is None:
        yield None
        return
    with replacing(path) as draft, open(draft, "wb") as file:
        file.write(head_of(board))
        yield file
        file.write(END)


def check_path(path: str, force: bool = False) -> None:
    """Find out before the search whether a certificate can be written there, and without loss."""
    check_writable(path)
    if not force and is_foreign(path, SIGNATURE.decode()):
        raise InputError(f"{path} exists, and is not a certificate; remove it, or choose another name")
