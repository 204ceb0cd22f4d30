"""The best row seen for each deal and set of rules, in about two bytes for each deal of a range."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from hashlib import blake2b

from freecell.analysis.reporting.stamps import selected_rows
from freecell.solver.fields import VERDICTS
from freecell.solver.numberings import MICROSOFT, PYSOL, SHUFFLE, split_name
from freecell.solver.options import Rules
from freecell.solver.rows import NULL, Rows

# A row's grade says how much it settles. That of a row that was chosen by its result is one lower.
UNSEEN, _UNKNOWN, _SOLVED_IN_PART, _SOLVED, _UNSOLVABLE = 0, 2, 4, 6, 8
WON, LOST = range(_UNKNOWN + 1, _SOLVED + 1), range(_SOLVED + 1, _UNSOLVABLE + 1)

PAGE = 128  # Deals whose keys follow one another share a page of grades.
NUMBERINGS = (MICROSOFT, SHUFFLE, PYSOL, "boards")
KEYS_EACH = 2**96  # A deal's key is its number, after this many for each numbering before its own.


class BestRows:
    def __init__(self) -> None:
        new_page = partial(bytearray, PAGE)
        self.pages: dict[Rules, dict[int, bytearray]] = defaultdict(lambda: defaultdict(new_page))

    def note(self, rows: Rows) -> bytearray:
        """Return the best grade that each row's deal had before that row."""
        grades, before = grades_of(rows), bytearray(len(rows))
        for place, page, at in self._slots(rows):
            before[place] = page[at]
            if grades[place] > page[at]:
                page[at] = grades[place]
        return before

    def take(self, rows: Rows) -> bytearray:
        """For noted rows that are read again, a mask of the first of each deal's best, which it forgets."""
        grades, mask = grades_of(rows), bytearray(len(rows))
        for place, page, at in self._slots(rows):
            if grades[place] == page[at]:
                mask[place], page[at] = True, UNSEEN
        return mask

    def _slots(self, rows: Rows) -> Iterator[tuple[int, bytearray, int]]:
        keys = keys_of(rows)
        for rules, places in rows.places_by_rules().items():
            pages = self.pages[rules]
            for place in places:
                yield place, pages[keys[place] // PAGE], keys[place] % PAGE


def grades_of(rows: Rows) -> bytes:
    return bytes(map(_grade, rows.columns["verdict"], rows.columns["limit"], selected_rows(rows)))


@cache
def _grade(verdict: int, limit: int, is_selected: int) -> int:
    solved = _SOLVED if limit == NULL else _SOLVED_IN_PART
    return {"solved": solved, "unsolvable": _UNSOLVABLE, "unknown": _UNKNOWN}[VERDICTS[verdict]] - is_selected


def keys_of(rows: Rows) -> Sequence[int]:
    if "name" not in rows:
        return list(rows.columns["deal"])
    named = zip(*map(rows.widened(["deal", "name", "board"]).values, ("deal", "name", "board")), strict=True)
    return [deal or _key_of(name, board) for deal, name, board in named]


def _key_of(name: str, board: str | None) -> int:
    """A board's number is a hash of its cards, and of its name as a path, so that ./d is d."""
    numbering, digits = split_name(name)
    if not board and digits.isascii() and digits.isdigit() and len(digits) < 25:
        return NUMBERINGS.index(numbering) * KEYS_EACH + int(digits)
    text = f"{os.path.abspath(name)}\0{(board or '').replace('-', '')}"
    digest = blake2b(os.fsencode(text), digest_size=12).digest()
    return NUMBERINGS.index("boards") * KEYS_EACH + int.from_bytes(digest, "big")
