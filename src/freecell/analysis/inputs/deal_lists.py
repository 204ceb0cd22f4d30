"""Lists of deals as people type them."""

from __future__ import annotations

import re

from freecell._core import MAX_DEAL
from freecell.errors import InputError
from freecell.solver.numberings import MICROSOFT, checked_number, split_name
from freecell.support.numbers import from_digits
from freecell.support.text import quoted

_GROUPED = r"#?([1-9]\d{0,2}(?:,\d{3})+|\d+)"

Range = tuple[str, range]  # A numbering, and some of its numbers.


def parse_deal_list(text: str) -> list[Range]:
    """Read a list such as "617,1941,5000-6000" or "shuffle:1-100". Each item has its own numbering."""
    start, dash, end = text.partition("-")
    if text.isascii() and start.isdigit() and (end.isdigit() or not dash):
        return [_span(text, MICROSOFT, start, end or start)]  # The usual list compiles no patterns.
    text = re.sub(r"(?<=\d)[\xa0\u2009\u202f](?=\d{3}\b)", ",", text)  # These spaces, too, mark thousands.
    text = re.sub(r" ?(?:[-‐‑‒–—−]|\.\.\.?|\bto\b) ?", "-", " ".join(text.split()))
    if padded := re.search(r"\b\d{1,3} 0\d\d\b", text):
        raise InputError(f"the space in {padded[0]!r} is ambiguous: write a number with no separators")
    spans = []
    for word in text.replace(";", " ").split():
        _refuse_ambiguous_comma(word)
        spans += [_parse_span(item) for item in word.split(",") if item]
    return spans


def refuse_spaced_thousands(text: str) -> None:
    """Refuse an entry of a file whose spaces may as well mark thousands as part a list."""
    for entry in re.split(r"[,;\t]", text):
        with_commas = re.sub(r"(?<=\d) (?=\d)", ",", entry.strip())
        if "," in with_commas and _is_grouped(with_commas):
            raise InputError(
                f"the space in {entry.strip()} is ambiguous: write {with_commas.replace(',', '')} if it "
                "marks thousands, or put a comma before it if it parts a list"
            )


def _is_grouped(word: str) -> bool:
    """Whether a word is a deal or a range, if its commas mark thousands."""
    whole = re.fullmatch(f"{_GROUPED}(?:-{_GROUPED})?", word)
    if not whole:
        return False
    first, last = (from_digits((end or whole[1]).replace(",", "")) for end in whole.groups())
    return first <= last <= MAX_DEAL


def _parse_span(item: str) -> Range:
    numbering, numbers = split_name(item)
    start, dash, end = numbers.partition("-")
    if split_name(end)[0] == numbering:  # As in ms1-ms100.
        end = split_name(end)[1]
    ends = re.fullmatch(r"#?(\d+)(?:-#?(\d+))?", start + dash + end)
    if not ends:
        raise InputError(f"{quoted(item)} is not a deal number, or a range such as 1-32000 or shuffle:1-1000")
    return _span(item, numbering, ends[1], ends[2] or ends[1])


def _span(item: str, numbering: str, start: str, end: str) -> Range:
    if numbering == MICROSOFT and 10 < len(start.lstrip("0")) <= 20:
        raise InputError(f"there is no deal {start}: if it is a game of PySolFC, write pysol:{start}")
    first, last = checked_number(numbering, from_digits(start)), checked_number(numbering, from_digits(end))
    if first > last:
        raise InputError(f"the range {item} runs backwards: write {numbering}{last}-{first}")
    return numbering, range(first, last + 1)


def _refuse_ambiguous_comma(word: str) -> None:
    """Refuse a word whose commas may as well mark thousands as part a list."""
    word = word.strip(",")
    if "," not in word:
        return
    if _is_grouped(split_name(word)[1]):
        raise InputError(
            f"the comma in {word} is ambiguous: write {word.replace(',', '')} if it marks thousands, "
            "or put a space after it if it parts a list"
        )
    if re.search(r"\d,0\d\d\b", word):
        raise InputError(f"a comma in {quoted(word)} is ambiguous: write each number with no separators")
