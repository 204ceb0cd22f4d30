"""What a stored row says of the run that made it: its `options`, its `shard` and the versions."""

from __future__ import annotations

from freecell import __version__
from freecell.solver.fields import FORMAT_VERSION
from freecell.solver.many import Job
from freecell.solver.options import LIMIT_OPTIONS, Selection
from freecell.solver.rows import Rows
from freecell.support.records import Any

MASK = "mask"  # The option of rows that were picked out of Results.

Stamp = dict[str, Any]


def stamp_of(job: Job, shard: str | None = None) -> Stamp:
    versions = {"freecell_version": __version__, "format_version": FORMAT_VERSION}
    return ({"shard": shard} if shard else {}) | {"options": describe_options(job)} | versions


def describe_options(job: Job) -> str | None:
    """The limits, goals and selection that are not the default ones, as in "max_states=1000 short"."""
    options = {name: getattr(job.limits, name) for name in LIMIT_OPTIONS} | job.goal._asdict()
    options |= job.selection._asdict() | {"only": job.selection.only and "+".join(job.selection.only)}
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    return " ".join(name if value is True else f"{name}={value}" for name, value in given.items()) or None


def split_options(options: str | None) -> dict[str, str]:
    """The words of `options`, as names and values. A flag's value is empty."""
    return {name: value for name, _, value in (word.partition("=") for word in (options or "").split())}


def selection_in(options: str | None) -> list[str]:
    """The words of `options` that say that the row was chosen by its result."""
    return [word for word in (options or "").split() if word.partition("=")[0] in (*Selection._fields, MASK)]


def selected_rows(rows: Rows) -> bytes:
    """A mask of the rows that were chosen by their results."""
    chosen = set(filter(selection_in, rows.distinct("options"))) if "options" in rows else None
    return bytes(map(chosen.__contains__, rows.values("options"))) if chosen else bytes(len(rows))
