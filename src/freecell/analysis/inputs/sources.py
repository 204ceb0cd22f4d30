"""Turns whatever a caller gives as deals into a checked stream of them."""

import os
from collections.abc import Iterable, Iterator, Sized
from itertools import chain

from freecell.analysis.inputs.deal_lists import parse_deal_list
from freecell.analysis.inputs.deals import Deals
from freecell.errors import InputError
from freecell.support.numbers import checked_deal


def deals_from(source: int | str | Iterable[int]) -> Deals:
    """Check a caller's deals: a number, a list as text, "@FILE", or any iterable of numbers."""
    if isinstance(source, str):
        return _named_deals(source)
    if isinstance(source, range):
        for end in chain(source[:1], source[-1:]):
            checked_deal(end)
        return Deals([source], len(source))
    if not isinstance(source, Iterable) or isinstance(source, bytes):
        return Deals(_spans_of([checked_deal(source)]), 1)
    if not isinstance(source, Sized):
        return Deals(_spans_of(source), None)
    for number in source:
        checked_deal(number)
    return Deals(_spans_of(source), len(source))


def _named_deals(text: str) -> Deals:
    if text.startswith("@"):
        from freecell.analysis.inputs.deal_files import read_deal_file

        return read_deal_file(text[1:])
    try:
        spans = parse_deal_list(text)
    except InputError as error:
        if os.path.isfile(text):
            raise InputError(f"{error}; for the deals in that file, put @ before its name") from None
        raise
    if not spans:
        raise InputError("the list of deals is empty")
    return Deals(spans, sum(map(len, spans)))


def _spans_of(numbers: Iterable[int]) -> Iterator[range]:
    return (range(number, number + 1) for number in map(checked_deal, numbers))
