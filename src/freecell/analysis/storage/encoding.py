"""Rows as lines of CSV or JSON, and the strict reader of just such lines.

A line is one template: the fields that do not vary are spelt once, and the core fills in the rest.
"""

import re
from collections.abc import Iterable
from typing import Any

from freecell import _core
from freecell.analysis.tables.values import guard_formula, read_name
from freecell.solver.fields import FORMAT_VERSION, STORED_FIELDS, is_nullable, is_valid_text
from freecell.solver.many import Job
from freecell.solver.options import LIMIT_OPTIONS, Selection
from freecell.solver.rows import Rows, labels_of

LONGEST_LINE = 1 << 18  # Bytes.
# A name in quotes, without the last one, in CSV and in JSON. No other value holds a comma or a quote.
OPEN_QUOTE = {False: r'"(?:[^"\n]|"")*', True: r'"(?:[^"\\\n]|\\.)*'}


def stored_fields(job: Job) -> list[str]:
    return [*job.fields, "options", "format_version"]


def describe_options(job: Job) -> str | None:
    """The limits, goals and selection that are not the default ones, as in "max_states=1000 short"."""
    options = {name: getattr(job.limits, name) for name in LIMIT_OPTIONS} | job.goal._asdict()
    options |= job.selection._asdict() | {"only": job.selection.only and "+".join(job.selection.only)}
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    return " ".join(name if value is True else f"{name}={value}" for name, value in given.items()) or None


def split_options(text: str | None) -> dict[str, str]:
    """The words of `describe_options`, as names and values. A flag's value is empty."""
    return {name: value for name, _, value in (word.partition("=") for word in (text or "").split())}


def selection_in(options: str | None) -> list[str]:
    """The words of `describe_options` that say that a census chose the row."""
    return [word for word in (options or "").split() if word.partition("=")[0] in Selection._fields]


def stamped(job: Job, rows: Rows) -> Rows:
    """The rows, with the fields that say what made them."""
    stamp = Rows.repeat({"options": describe_options(job), "format_version": FORMAT_VERSION}, len(rows))
    return Rows(rows.columns | stamp.columns)


def pack_lines(job: Job, rows: Rows, as_json: bool) -> bytes:
    return encode(stamped(job, rows), as_json)


def header(fields: Iterable[str], as_json: bool) -> bytes:
    return b"" if as_json else f"{','.join(fields)}\n".encode()


def encode(rows: Rows, as_json: bool) -> bytes:
    if not len(rows):
        return b""
    slots, lead = [], b"{" * as_json
    for name, column in rows.columns.items():
        lead += f'"{name}":'.encode() * as_json
        if rows.is_constant(name):
            first = column[: len(column) // len(rows)]
            lead += _core.format_lines(1, ((b"", *_slot(name, first, as_json)),), b",")
        else:
            slots.append((lead, *_slot(name, column, as_json)))
            lead = b","
    return _core.format_lines(len(rows), tuple(slots), lead[:-1] + b"}" * as_json + b"\n")


def _slot(name: str, column: Any, as_json: bool) -> tuple[str, Any, bytes, tuple[bytes, ...]]:
    """How the core is to spell a column: its kind, the column, a null, and its words or its quote."""
    kind, null, quote = STORED_FIELDS[name].kind, b"null" * as_json, b'"' * as_json
    if labels := labels_of(name):
        quote *= kind is str
        return "w", column, null, tuple(quote + str(label).lower().encode() + quote for label in labels)
    if name == "name":
        column = column.replace(b"\\", b"\\\\").replace(b'"', b'\\"') if as_json else _names_for_csv(column)
    return {int: "n", float: "f", str: "t"}[kind], column, null, (quote,)


def _names_for_csv(column: bytearray) -> bytes | bytearray:
    marks = (b",", b'"', b";", b"\0'", b"\0=", b"\0+", b"\0-", b"\0@")
    if not any(map((b"\0" + column).__contains__, marks)):
        return column
    names = map(guard_formula, column.decode().split("\0"))
    return "\0".join(
        '"' + name.replace('"', '""') + '"' if re.search('[,";]', name) else name for name in names
    ).encode()


def decode(lines: bytes, fields: list[str], as_json: bool) -> Rows | None:
    """The inverse of `encode`, or None unless it writes these very bytes."""
    try:
        words = lines.decode().replace("\n", ",").split(",")[:-1]
        if "name" in fields and len(words) > len(fields) * lines.count(b"\n"):
            words = re.findall(f'((?:{OPEN_QUOTE[as_json]}"(?!")|[^,"\n])*)[,\n]', lines.decode())
        if not words or len(words) % len(fields):
            return None
        values = {name: _parsed(name, words[i :: len(fields)], as_json) for i, name in enumerate(fields)}
        if any(None in values[name] for name in fields if not is_nullable(name, fields)):
            return None
        rows = Rows.of(values)
    except (ValueError, KeyError, OverflowError):
        return None
    return rows if encode(rows, as_json) == lines else None


def _parsed(name: str, words: list[str], as_json: bool) -> list[Any]:
    field, distinct = STORED_FIELDS[name], list(set(words))
    texts = [word.partition(":")[2].removeprefix("null") for word in distinct] if as_json else distinct
    if name == "name":
        texts = [_unquoted(text, as_json) for text in texts]
    elif as_json:
        texts = [text.strip('"}') for text in texts]
    labels = {str(label).lower(): label for label in labels_of(name)}
    values = [(labels[text] if labels else field.kind(text)) if text else None for text in texts]
    present = [value for value in values if value is not None]
    if (field.values and present and not (min(present) in field.values and max(present) in field.values)) or (
        field.kind is str and not all(is_valid_text(name, text) for text in present)
    ):
        raise ValueError(name)
    return list(map(dict(zip(distinct, values, strict=True)).__getitem__, words))


def _unquoted(text: str, as_json: bool) -> str:
    if as_json:
        return re.sub(r"\\(.)", r"\1", text[1:-1]) if "\\" in text else text[1:-1]
    return read_name(text[1:-1].replace('""', '"') if text.startswith('"') else text, is_csv=True) or ""
