"""Texts that hold the solutions of many deals: each under a heading, or on a line after its number."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from freecell.errors import InputError
from freecell.formats.source import MAX_SIZE, TOO_LARGE, visible_text
from freecell.support.records import NamedTuple
from freecell.support.text import NOT_UNICODE, encoding_of

_NAME = (
    r"(?:ms)?(?P<number>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]{1,20})"
    r"|(?P<other>(?:shuffle|pysol):[0-9]{1,21})"
)
_MOVE = r"[0-9a-ixyz][0-9a-ir](?:v[1-9a-d])?"
_HEADING = re.compile(
    r"[\s*=-]*(?:(?:#+ )?(?:freecell +)?(?:game|deal) *(?:no\.? *|number +)?#?|#|(?=\w+:[0-9]|ms[0-9])"
    rf"|(?:#+ )?(?=[0-9]{{3,10}}\s*$|[0-9]+:\s*$))(?:{_NAME})(?![0-9a-z])[\s:.*=-]*",
    re.IGNORECASE,
)
_LEAD = re.compile(rf'\s*(?:{_NAME})(?P<mark>[:,;\t ])(?P<space> *)"?(?={_MOVE}[ ,]?{_MOVE})', re.IGNORECASE)
_ANSWER = re.compile(
    rf"{_MOVE}[ ,]*{_MOVE}[ ,]*{_MOVE}|(?:is )?(?:unsolvable|impossible|unknown)", re.IGNORECASE
)
_BLOCK = 1 << 16
_LONG = 62  # Characters. A line of over twenty moves is a whole solution, not one line of a numbered list.


class Entry(NamedTuple):
    name: str | None  # Such as "617" or "shuffle:5"; None for whatever comes before the first name.
    line: int  # The number of its first line.
    text: str


def lines_of(file: BinaryIO) -> Iterator[str]:
    """The clean lines of a file of any size."""
    blocks = iter(lambda: file.read(_BLOCK), b"")
    start, rest = next(blocks, b""), ""
    try:
        for block in codecs.iterdecode(chain([start], blocks), encoding_of(start)):
            text = rest + block
            # A line that is not yet whole waits for the next block, and so does a CR, for its LF.
            end = max(text.rfind("\n"), text.rstrip("\r").rfind("\r")) + 1
            lines, rest = text[:end], text[end:]
            if len(rest) > MAX_SIZE:
                raise InputError(TOO_LARGE)
            yield from visible_text(lines, InputError).split("\n")[:-1]
        yield from visible_text(rest, InputError).split("\n")
    except UnicodeDecodeError:
        raise InputError(NOT_UNICODE) from None


def entries_of(lines: Iterable[str]) -> Iterator[Entry]:
    """Each name that is followed by some text. The lines have no endings."""
    name, start, last_mark, size = None, 1, None, 0
    body: list[str] = []
    for number, line in enumerate(lines, 1):
        size += len(line) + 1
        if size > MAX_SIZE + 1:
            raise InputError(TOO_LARGE)
        match = _LEAD.match(line)
        if match and _leads_a_solution(match, last_mark):
            rest, last_mark = line[match.end() :], match["mark"]
        elif match := _HEADING.match(line):
            rest = line[match.end() :] if _ANSWER.match(line, match.end()) else ""
        else:
            body.append(line)
            continue
        if (text := "\n".join(body)).strip():
            yield Entry(name, start, text)
        name = match["other"].lower() if match["other"] else str(int(match["number"].replace(",", "")))
        start, body, size = number, [rest], len(line)
    if (text := "\n".join(body)).strip():
        yield Entry(name, start, text)


def _leads_a_solution(match: re.Match[str], last_mark: str | None) -> bool:
    rest, mark = match.string[match.end() :], match["mark"]
    if mark == ":" and not match["space"] and len(rest) >= 8:
        return True
    # Two digits may as well be a move.
    could_be_move = len(match["number"] or "") == 2 and mark != ":"
    return mark == last_mark if could_be_move or len(rest) < _LONG else True
