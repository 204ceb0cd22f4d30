"""The last line of a file whose run was stopped in the middle of a write."""

import re
from typing import Any, BinaryIO, NamedTuple

from freecell.analysis.storage.encoding import LONGEST_LINE, OPEN_QUOTE, decode, encode, header
from freecell.solver.fields import STORED_FIELDS
from freecell.solver.rows import Rows, labels_of


class Torn(NamedTuple):
    start: int  # The size of the file without it.
    line: bytes

    def begins(self, first_fields: Rows, as_json: bool) -> bool:
        """Whether it may be the row that has these first fields."""
        lead = encode(first_fields, as_json)[: -2 if as_json else -1] + b","
        return lead.startswith(self.line) or self.line.startswith(lead)


def fields_in(file: BinaryIO, as_json: bool) -> list[str] | None:
    """The fields that a file's first line names, if they are ours and in our order."""
    file.seek(0)
    first = file.readline(LONGEST_LINE).decode("utf-8-sig", "replace").strip()
    names = re.findall(r'[{,]"(\w+)":', first) if as_json else first.split(",")
    in_order = names == [name for name in STORED_FIELDS if name in names]
    return names if in_order and {"deal", "format_version"} <= {*names} else None


def torn_line(file: BinaryIO, fields: list[str], as_json: bool) -> Torn | None:
    """The last line, if it is a row's beginning. An editor may have ended it, or a power cut padded it."""
    size = file.seek(0, 2)
    file.seek(max(size - LONGEST_LINE, 0))
    tail = file.read()
    if len(tail) == size and header(fields, as_json)[:-1].startswith(tail):
        return Torn(0, b"")
    start = tail.rfind(b"\n", 0, -1) + 1
    line = tail[start:].rstrip(b"\r\n\0")
    return Torn(size - len(tail) + start, line) if _is_torn(line, fields, as_json) else None


def _is_torn(line: bytes, fields: list[str], as_json: bool) -> bool:
    """Whether `encode` could write a longer line that begins like this one."""
    if "name" in fields:  # Any text may begin a name, so a plain one takes its place.
        start, plain_name = ('([^,]*,"name":)', '"1"') if as_json else ("([^,]*,)", "1")
        name = OPEN_QUOTE[as_json] + (r'("|\\$)?' if as_json else '"?|[^,]+')
        line = re.sub(f"^{start}(?:{name})".encode(), rf"\g<1>{plain_name}".encode(), line)
    at = line.count(b",")
    if at >= len(fields):
        return False
    plain = {name: _examples(name)[0] for name in fields}
    for value in _examples(fields[at]):
        part, *rest = encode(Rows.repeat(plain | {fields[at]: value}, 1), as_json).split(b",")[at:]
        for cut in range(len(part) + 1):
            ending = b",".join([part[cut:], *rest])
            if ending != b"\n" and decode(line + ending, fields, as_json):
                return True
    return False


def _examples(name: str) -> list[Any]:
    field = STORED_FIELDS[name]
    values = labels_of(name) or [field.values[0] if field.values else field.kind(1)]
    return [*values, *[None] * (field.nullable or name == "deal")]
