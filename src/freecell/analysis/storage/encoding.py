"""Rows as lines of CSV or JSON, and the strict reader of just such lines.

No value that we write needs quoting or escaping. So a chunk is one template, filled in by one C loop.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from freecell.solver.fields import FORMAT_VERSION, STORED_FIELDS, is_plain_text
from freecell.solver.many import Job
from freecell.solver.options import LIMIT_OPTIONS
from freecell.solver.rows import Rows, labels_of

LONGEST_LINE = 1 << 18  # Bytes.
_SLOTS = {int: "%d", float: "%.7f", str: "%s"}


def stored_fields(job: Job) -> list[str]:
    return [*job.fields, "options", "format_version"]


def describe_options(job: Job) -> str | None:
    """The limits and goals that are not the default ones, as in "max_states=1000 short"."""
    options = {name: getattr(job.limits, name) for name in LIMIT_OPTIONS} | job.goal._asdict()
    return (
        " ".join(name if value is True else f"{name}={value}" for name, value in options.items() if value)
        or None
    )


def split_options(text: str | None) -> dict[str, str]:
    """The words of `describe_options`, as names and values. A flag's value is empty."""
    return {name: value for name, _, value in (word.partition("=") for word in (text or "").split())}


def pack_lines(job: Job, rows: Rows, as_json: bool) -> bytes:
    """Encode rows with the fields that say what made them."""
    stamp = Rows.repeat({"options": describe_options(job), "format_version": FORMAT_VERSION}, len(rows))
    return encode(Rows(rows.columns | stamp.columns), as_json)


def header(fields: Iterable[str], as_json: bool) -> bytes:
    return b"" if as_json else f"{','.join(fields)}\n".encode()


def encode(rows: Rows, as_json: bool) -> bytes:
    """One line for each of at least one row."""
    parts, varying = [], []
    for name, column in rows.columns.items():
        kind = STORED_FIELDS[name].kind
        slot = '"%s"' if as_json and kind is str else _SLOTS.get(kind, "")
        if rows.is_constant(name):
            slot = _spelt(rows.value(name, 0), slot, as_json)
        elif kind is int and (not STORED_FIELDS[name].nullable or min(column) >= 0):
            varying.append(column)
        elif None not in (values := rows.values(name)) and kind is not bool:
            varying.append(values)
        else:
            spellings = {value: _spelt(value, slot, as_json) for value in set(values)}
            varying.append(map(spellings.__getitem__, values))
            slot = "%s"
        parts.append(f'"{name}":{slot}' if as_json else slot)
    line = "{" + ",".join(parts) + "}\n" if as_json else ",".join(parts) + "\n"
    return (line * len(rows) % tuple(chain.from_iterable(zip(*varying, strict=True)))).encode()


def _spelt(value: Any, slot: str, as_json: bool) -> str:
    if value is None:
        return "null" if as_json else ""
    return str(value).lower() if isinstance(value, bool) else slot % value


def decode(lines: bytes, fields: list[str], as_json: bool) -> Rows | None:
    """The inverse of `encode`, or None unless it writes these very bytes."""
    try:
        words = lines.decode().replace("\n", ",").split(",")[:-1]
        if not words or len(words) % len(fields):
            return None
        rows = Rows.of(
            {name: _parsed(name, words[i :: len(fields)], as_json) for i, name in enumerate(fields)}
        )
    except (ValueError, KeyError, OverflowError):
        return None
    return rows if encode(rows, as_json) == lines else None


def _parsed(name: str, words: list[str], as_json: bool) -> list[Any]:
    field, distinct = STORED_FIELDS[name], list(set(words))
    texts = (
        [word.partition(":")[2].removeprefix("null").strip('"}') for word in distinct]
        if as_json
        else distinct
    )
    labels = {str(label).lower(): label for label in labels_of(name)}
    values = [(labels[text] if labels else field.kind(text)) if text else None for text in texts]
    present = [value for value in values if value is not None]
    if (
        (len(present) < len(values) and not field.nullable)
        or (field.values and present and not (min(present) in field.values and max(present) in field.values))
        or (field.kind is str and not all(map(is_plain_text, present)))
    ):
        raise ValueError(name)
    return list(map(dict(zip(distinct, values, strict=True)).__getitem__, words))
