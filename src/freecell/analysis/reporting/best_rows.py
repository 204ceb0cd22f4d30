"""The best row seen for each deal and set of rules, in about two bytes for each deal of a range."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from hashlib import blake2b
from itertools import groupby
from operator import sub

from freecell import _core
from freecell.analysis.reporting.stamps import selected_rows
from freecell.solver.numberings import BOARDS, MICROSOFT, PYSOL, SHUFFLE, split_name
from freecell.solver.options import Rules
from freecell.solver.rows import Rows

# A row's grade says how much it settles. That of a row that was chosen by its result is one lower.
_UNSEEN, _UNKNOWN, _SOLVED_IN_PART, _SOLVED, _UNSOLVABLE = 0, 2, 4, 6, 8
WON, LOST = range(_UNKNOWN + 1, _SOLVED + 1), range(_SOLVED + 1, _UNSOLVABLE + 1)
_BY_VERDICT = bytes([_SOLVED, _UNSOLVABLE, _UNKNOWN]).ljust(256)  # In the order of VERDICTS.

_NUMBERINGS = (MICROSOFT, SHUFFLE, PYSOL, BOARDS)
_KEYS_EACH = 2**96  # A deal's key is its number, after this many for each numbering before its own.


class ContradictionError(Exception):
    """Its argument is the row whose verdict contradicts an earlier one."""


class BestRows:
    def __init__(self) -> None:
        new_page = partial(bytearray, _core.GRADES_A_PAGE)
        self.pages: dict[Rules, dict[int, bytearray]] = defaultdict(lambda: defaultdict(new_page))
        self.has_better = False  # Whether a row came after a worse one about the same deal.

    def note(self, rows: Rows) -> bytearray:
        """Return the best grade that each row's deal had before that row."""
        keys, grades, before = keys_of(rows), _grades_of(rows), bytearray(len(rows))
        for rules, places in rows.places_by_rules().items():
            _core.note_grades(self.pages[rules], keys, places, grades, before)
        return before

    def first_rows(self, rows: Rows) -> Rows:
        """Note rows, and keep those about a deal that was not met before."""
        before = self.note(rows)
        if before.count(_UNSEEN) == len(rows):
            return rows
        for place, (old, new) in enumerate(zip(before, _grades_of(rows), strict=True)):
            if (old in WON and new in LOST) or (old in LOST and new in WON):
                raise ContradictionError(rows[place : place + 1])
            self.has_better |= _UNSEEN < old < new
        return rows.where(bytes(grade == _UNSEEN for grade in before))

    def chooser(self) -> Callable[[Rows], Rows]:
        """A function for reading the noted rows again, which keeps the first of each deal's best."""
        again = BestRows()

        def choose(rows: Rows) -> Rows:
            grades = zip(again.note(rows), _grades_of(rows), self.note(rows), strict=True)
            return rows.where(bytes([before < grade == highest for before, grade, highest in grades]))

        return choose


def _grades_of(rows: Rows) -> bytes:
    grades = bytearray(rows.columns["verdict"]).translate(_BY_VERDICT)
    for place in rows.undecided():
        grades[place] = _SOLVED_IN_PART if grades[place] == _SOLVED else grades[place]
    selected = selected_rows(rows)
    return bytes(map(sub, grades, selected) if True in selected else grades)


def keys_of(rows: Rows) -> list[int]:
    if "name" not in rows:
        return list(rows.columns["deal"])
    named = zip(*map(rows.widened(["deal", "name", "board"]).values, ("deal", "name", "board")), strict=True)
    return [deal or _key_of(name, board) for deal, name, board in named]


def extent_of(rows: Rows) -> Iterator[tuple[str, list[int]]]:
    """Each numbering of the rows, with its lowest number and its highest."""
    for place, group in groupby(sorted(keys_of(rows)), lambda key: key // _KEYS_EACH):
        keys = list(group)
        yield _NUMBERINGS[place], [keys[0] % _KEYS_EACH, keys[-1] % _KEYS_EACH]


def _key_of(name: str, board: str | None) -> int:
    """A board's number is a hash of its cards, and of its name as a path, so that ./d is d."""
    numbering, digits = split_name(name)
    if not board and digits.isascii() and digits.isdigit() and len(digits) < 25:
        return _NUMBERINGS.index(numbering) * _KEYS_EACH + int(digits)
    text = f"{os.path.abspath(name)}\0{(board or '').replace('-', '')}"
    digest = blake2b(os.fsencode(text), digest_size=12).digest()
    return _NUMBERINGS.index(BOARDS) * _KEYS_EACH + int.from_bytes(digest, "big")
