"""The files of a comparison: its rows as CSV or JSON Lines, and its page."""

import csv
import io
import json
import os

from freecell.analysis.tables.values import guard_formula
from freecell.benchmarking.figures import Figures
from freecell.errors import InputError
from freecell.support.files import holds_data, is_foreign, replaceable, write_whole


def check_output(path: str, force: bool) -> None:
    """Refuse before the work what would fail after it."""
    if _kind_of(path) == "html":
        from freecell.analysis.reporting.page import SIGNATURE

        is_taken = is_foreign(path, SIGNATURE)
    else:
        is_taken = holds_data(path)
    folder = os.path.dirname(replaceable(path))
    if not os.access(folder, os.W_OK):
        fault = "is read-only" if os.path.isdir(folder) else "does not exist"
        raise InputError(f"cannot write {path}: its folder {fault}")
    if is_taken and not force:
        raise InputError(f"{path} exists: add --force, or force=True, to overwrite it")


def write_output(path: str, figures: Figures) -> None:
    text = {"html": _page, "csv": _csv, "jsonl": _json_lines}[_kind_of(path)](figures)
    write_whole(path, text.encode(errors="replace"))


def _kind_of(path: str) -> str:
    kind = os.path.splitext(path)[1].lower()[1:]
    if kind not in ("csv", "jsonl", "html"):
        raise InputError(
            f"cannot write {path!r}: end its name in .csv or .jsonl for rows, or .html for a page"
        )
    return kind


def _page(figures: Figures) -> str:
    from freecell.benchmarking.page import page

    return page(figures)


def _json_lines(figures: Figures) -> str:
    return "".join(f"{json.dumps(row)}\n" for row in figures["rows"])


def _csv(figures: Figures) -> str:
    def cell(value: object) -> object:
        if isinstance(value, bool):
            return str(value).lower()
        return guard_formula(value) if isinstance(value, str) else value

    text = io.StringIO()
    rows = figures["rows"]
    csv.writer(text, lineterminator="\n").writerows([rows[0], *(map(cell, row.values()) for row in rows)])
    return text.getvalue()
