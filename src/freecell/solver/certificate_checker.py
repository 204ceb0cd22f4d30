"""Checks a certificate, record by record. With the core's `BoardChecker`, it shares no code with a search.

docs/certificates.md defines the format, and says why a certificate that passes proves a loss.
"""

from collections.abc import Iterable, Iterator
from itertools import permutations, product
from typing import BinaryIO

from freecell._core import Board, BoardChecker, describe_rules
from freecell.errors import InputError

SIGNATURE = b"freecell certificate "
END = b"E\0\0\0\0"
_VERSION = b"1\n"
_SWITCHES = ("columns", "cells", "by_suit", "kings_only", "unlimited_runs")
_FAULTS = {
    "win": "a position in it leads to a win",
    "gap": "it leaves out the start, or a position that one of its own leads to",
}
_TOO_LARGE = "needs more memory than the limit allows (raise --max-memory)"


class NotAProofError(Exception):
    """The certificate was read, and does not prove this board lost."""


class TooLargeError(InputError):
    """Checking it would pass the limit on memory."""


def _switches(board: Board) -> tuple[int, ...]:
    rules = describe_rules(board.game, len(board.cells), len(board.columns))
    return tuple(rules[name] for name in _SWITCHES)


def _numbers(cards: Iterable[str | None], ranks: int) -> bytes:
    """A deck of fewer ranks is written as the top ranks of a whole one."""
    numbers = (4 * "A23456789TJQK".index(card[0]) + "CDHS".index(card[1]) for card in cards if card)
    return bytes(number + 4 * (13 - ranks) for number in numbers)


class Checker:
    """Give it each record but the end, and then call `finish`. An InputError says that it is unreadable."""

    def __init__(self, board: Board, max_memory: int) -> None:
        self._switches, self._max_memory = _switches(board), max_memory
        self._cells = bytes(sorted(_numbers(board.cells, board.ranks)))
        self._unproved = {self._record(columns): columns for columns in _starts(board)}
        self._current: BoardChecker | None = None
        self.entries = 0

    def _record(self, columns: list[bytes]) -> bytes:
        return b"".join(bytes([len(column)]) + column for column in columns) + self._cells

    def take(self, tag: bytes, payload: bytes) -> None:
        if tag == b"B":
            self._finish_board()
            if payload not in self._unproved:
                raise NotAProofError("it is for another board")
            columns = self._unproved.pop(payload)
            self._current = BoardChecker(columns, self._cells, self._switches, self._max_memory)
        elif tag == b"S" and self._current:
            _raise_for(self._current.check(payload))
        else:
            raise InputError("it is damaged: a record is of no known kind, or out of place")

    def _finish_board(self) -> None:
        if self._current:
            _raise_for(self._current.finish())
            self.entries += self._current.entries
            self._current = None

    def finish(self) -> None:
        self._finish_board()
        if self._unproved:
            raise NotAProofError("it leaves out the board, or a way to lay its spares")


def _starts(board: Board) -> Iterator[list[bytes]]:
    """The columns after each way to lay the spares."""
    spares = _numbers(board.spares, board.ranks)
    dealt = [_numbers(column, board.ranks) for column in board.columns]
    for order in permutations(spares):
        for places in product(range(len(dealt)), repeat=len(spares)):
            columns = dealt.copy()
            for card, place in zip(order, places, strict=True):
                columns[place] += bytes([card])
            yield columns


def _raise_for(finding: str | None) -> None:
    if finding in _FAULTS:
        raise NotAProofError(_FAULTS[finding])
    if finding == "too large":
        raise TooLargeError(f"it {_TOO_LARGE}")
    if finding:
        raise InputError("it is damaged: a stratum cannot be read")


def check_file(board: Board, file: BinaryIO, max_memory: int) -> int:
    """Return the count of entries if the file proves the board lost. Otherwise raise as `Checker` does."""

    def read(size: int) -> bytes:
        data = file.read(size)
        if len(data) < size:
            raise InputError("it is cut short")
        return data

    if file.read(len(SIGNATURE)) != SIGNATURE:
        raise InputError("it is not a certificate")
    if read(len(_VERSION)) != _VERSION:
        raise InputError("it is of a format that this version of freecell does not know")
    if tuple(read(len(_SWITCHES))) != _switches(board):
        raise NotAProofError("it is for other rules")
    checker = Checker(board, max_memory * 3 // 4)
    while (frame := read(5)) != END:
        size = int.from_bytes(frame[1:], "little")
        if size > max_memory // 4:
            raise TooLargeError(f"a record claims {size:,} bytes, so it is damaged or {_TOO_LARGE}")
        checker.take(frame[:1], read(size))
    if file.read(1):
        raise InputError("it is damaged: it goes on after its end")
    checker.finish()
    return checker.entries
