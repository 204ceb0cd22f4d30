"""Which deals the rows read so far were about, and the best that they said of each."""

from array import array
from collections.abc import Iterator
from hashlib import blake2b

from freecell.analysis.storage.coverage import BOARDS
from freecell.analysis.storage.encoding import selection_in
from freecell.solver.numberings import MICROSOFT, split_name
from freecell.solver.rows import NULL, Rows, RulesKey

# What a row is worth, in four bits. A row that a census chose is worth one less than the same in a sample.
_UNKNOWN, _SOLVED_IN_PART, _SOLVED, _UNSOLVABLE = 3, 5, 7, 9
_COUNTED = 15
_PAGE_BITS = 8  # Deals whose numbers differ in these bits share one int, which makes it a byte a deal.

Space = tuple[RulesKey, str]  # Rules and a numbering.


class ContradictionError(Exception):
    """Its arguments are the rows, the place of the later verdict, and that deal's space and number."""


class Ledger:
    def __init__(self) -> None:
        self._pages: dict[Space, dict[int, int]] = {}
        self.has_better = False  # Whether a row came after a worse one about the same deal.

    def firsts(self, rows: Rows, deals: list[tuple[Space, int]]) -> bytearray:
        """Note each row. Give a mask of those about a deal not met before."""
        mask = bytearray(len(rows))
        for place, pages, page, shift, worth in self._entries(rows, deals):
            word = pages.get(page, 0)
            known = word >> shift & 15
            if not known:
                mask[place] = 1
            elif min(known, worth) > _UNKNOWN and (known > _SOLVED) != (worth > _SOLVED):
                raise ContradictionError(rows, place, *deals[place])
            elif worth > known:
                self.has_better = True
            else:
                continue
            pages[page] = word + (worth - known << shift)
        return mask

    def bests(self, rows: Rows, deals: list[tuple[Space, int]]) -> bytearray:
        """On a second reading of the same rows, a mask of the first of each deal's best."""
        mask = bytearray(len(rows))
        for place, pages, page, shift, worth in self._entries(rows, deals):
            if pages.get(page, 0) >> shift & 15 == worth:
                mask[place] = 1
                pages[page] |= _COUNTED << shift
        return mask

    def _entries(
        self, rows: Rows, deals: list[tuple[Space, int]]
    ) -> Iterator[tuple[int, dict[int, int], int, int, int]]:
        last: Space | None = None
        pages: dict[int, int] = {}
        for place, ((space, number), worth) in enumerate(zip(deals, _worths(rows), strict=True)):
            if space != last:
                last, pages = space, self._pages.setdefault(space, {})
            yield place, pages, number >> _PAGE_BITS, 4 * (number & (1 << _PAGE_BITS) - 1), worth


def _worths(rows: Rows) -> list[int]:
    options = rows.values("options")
    chosen = {text: bool(selection_in(text)) for text in set(options)}
    by_verdict = {True: (_SOLVED, _UNSOLVABLE, _UNKNOWN), False: (_SOLVED_IN_PART, _UNSOLVABLE, _UNKNOWN)}
    columns = zip(rows.columns["verdict"], rows.columns["limit"], options, strict=True)
    return [by_verdict[limit == NULL][verdict] - chosen[text] for verdict, limit, text in columns]


def deals_of(rows: Rows) -> list[tuple[Space, int]]:
    """Each row's deal, as a space and a number in it. A board's is a hash of its name and its cards."""
    groups = rows.by_rules()
    rules = [*groups] * len(rows) if len(groups) == 1 else rows.rules_of_each()
    spaces = {each: (each, MICROSOFT) for each in groups}
    numbers: array[int] = rows.columns["deal"]
    if "name" not in rows:
        return list(zip(map(spaces.__getitem__, rules), numbers, strict=True))
    boards = rows.widened(["deal", "board"]).values("board")
    named = zip(rules, numbers, rows.values("name"), boards, strict=True)
    return [
        (spaces[each], deal) if deal > 0 else _named(each, name, board) for each, deal, name, board in named
    ]


def _named(rules: RulesKey, name: str, board: str | None) -> tuple[Space, int]:
    numbering, digits = split_name(name)
    if not board and digits.isascii() and digits.isdigit() and len(digits) < 30:
        return (rules, numbering), int(digits)
    digest = blake2b(f"{name}\0{board}".encode(), digest_size=12).digest()
    return (rules, BOARDS), int.from_bytes(digest, "big") << _PAGE_BITS
