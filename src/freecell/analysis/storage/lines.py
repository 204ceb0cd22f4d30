"""Rows as lines of CSV or JSON.

A line is one template: the fields that do not vary are spelt once, and the core fills in the rest.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from freecell import _core
from freecell.solver.fields import ALL_FIELDS
from freecell.solver.rows import Rows, labels_of
from freecell.support.records import Any


def header(fields: Iterable[str], as_json: bool) -> bytes:
    return b"" if as_json else f"{','.join(fields)}\n".encode()


def encode(rows: Rows, as_json: bool) -> bytes:
    if not len(rows):
        return b""
    lead, ending = (b"{", b"}\n") if as_json else (b"", b"\n")
    slots = []
    for name, column in rows.columns.items():
        if as_json:
            lead += f'"{name}":'.encode()
        if rows.is_constant(name):
            first = column[: len(column) // len(rows)]
            lead += _core.format_lines(1, ((b"", *_slot(name, first, as_json)),), b",")
        else:
            slots.append((lead, *_slot(name, column, as_json)))
            lead = b","
    return _core.format_lines(len(rows), tuple(slots), lead.removesuffix(b",") + ending)


def _slot(name: str, column: Any, as_json: bool) -> tuple[str, Any, bytes, tuple[bytes, ...]]:
    """How the core is to spell a column: its kind, the column, a null, and its words or its quote."""
    kind, null = ALL_FIELDS[name].kind, b"null" if as_json else b""
    quote = b'"' if as_json and kind is str else b""
    if labels := labels_of(name):
        return "w", column, null, tuple(quote + str(label).lower().encode() + quote for label in labels)
    if name == "name":
        column = column.replace(b"\\", b"\\\\").replace(b'"', b'\\"') if as_json else _names_for_csv(column)
    return {int: "n", float: "f", str: "t"}[kind], column, null, (quote,)


def _names_for_csv(column: bytearray) -> bytes | bytearray:
    marks = (b",", b'"', b";", b"\0'", b"\0=", b"\0+", b"\0-", b"\0@")
    if not any(map((b"\0" + column).__contains__, marks)):
        return column
    from freecell.analysis.tables.values import guard_formula

    names = (guard_formula(name).replace('"', '""') for name in column.decode().split("\0"))
    return "\0".join(f'"{name}"' if re.search('[,";]', name) else name for name in names).encode()
