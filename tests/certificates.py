"""Takes certificates apart and forges them, by the format in docs/certificates.md; and asks both checkers."""

import runpy
from io import BytesIO
from pathlib import Path

from freecell._core import Solver, describe_rules
from freecell.errors import InputError
from freecell.solver.certificate_checker import END, NotAProofError, check_file
from freecell.solver.options import ANY_WIN
from freecell.solver.outcome import Outcome

PLAIN = runpy.run_path(str(Path(__file__).resolve().parent.parent / "examples/check_certificate.py"))


def head_of(board):
    rules = describe_rules(board.game, len(board.cells), len(board.columns))
    switches = (rules[name] for name in ("columns", "cells", "by_suit", "kings_only", "unlimited_runs"))
    return b"freecell certificate 1\n" + bytes(switches)


def records_of(board, max_states=None):
    """The (tag, payload) records of a lost board's certificate, or None at the limit."""
    solver, file, records = Solver(), BytesIO(), []
    solver.configure(max_states)
    if not Outcome(*solver.solve(board, ANY_WIN, True, file.write)).certified:
        return None
    file.seek(len(head_of(board)))
    while (frame := file.read(5)) != END:
        records.append((frame[:1], file.read(int.from_bytes(frame[1:], "little"))))
    return records


def file_of(board, records):
    framed = (tag + len(payload).to_bytes(4, "little") + payload for tag, payload in records)
    return head_of(board) + b"".join(framed) + END


def strata_of(board, records):
    """Each stratum's head, its count of loose cards, and its entries as numbers. The board has no spares."""
    file, strata = BytesIO(b"".join(payload for tag, payload in records if tag == b"S")), []
    while head := file.read(len(board.columns) + 4):
        loose, count = 52 - sum(head), int.from_bytes(file.read(4), "little")
        width = _width(board, loose)
        strata.append((head, loose, [int.from_bytes(file.read(width), "little") for _ in range(count)]))
    return strata


def with_strata(board, records, strata):
    payload = b"".join(
        head
        + len(entries).to_bytes(4, "little")
        + b"".join(n.to_bytes(_width(board, loose), "little") for n in entries)
        for head, loose, entries in strata
    )
    return file_of(board, [records[0], (b"S", payload)])


def _width(board, loose):
    return (2 * loose + len(board.columns) + len(board.cells) + 7) // 8


def built_in(board, data):
    """The exit status that `verify` would give."""
    try:
        check_file(board, BytesIO(data), 10**9)
    except NotAProofError:
        return 1
    except InputError:
        return 2
    return 0


def plain(board, data):
    try:
        PLAIN["check"](board.to_dict(), board.game, BytesIO(data))
    except PLAIN["NoProofError"]:
        return 1
    except ValueError:
        return 2
    return 0
