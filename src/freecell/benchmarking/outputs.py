"""The files of a comparison. Its rows are written as they come, so that a run that is killed keeps them."""

import csv
import json
import os
from collections.abc import Iterable

from freecell.analysis.tables.values import guard_formula
from freecell.benchmarking.figures import Figures
from freecell.errors import InputError
from freecell.support.files import check_output, write_whole, writing

Path = str | os.PathLike[str]


class Outputs:
    def __init__(self, out: Path | Iterable[Path], force: bool, deals: object) -> None:
        """Refuse before the work what would fail after it, or overwrite a file that `deals` names."""
        sources = deals if isinstance(deals, list) else [deals]
        inputs = [
            os.fspath(each).removeprefix("@") for each in sources if isinstance(each, str | os.PathLike)
        ]
        paths = map(os.fsdecode, [out] if isinstance(out, str | os.PathLike) else out)
        self._kinds = {path: os.path.splitext(path)[1].lower() for path in paths}
        self._has_rows = False
        for path, kind in self._kinds.items():
            signature = None
            if kind == ".html":
                from freecell.analysis.reporting.frame import SIGNATURE

                signature = SIGNATURE
            elif kind not in (".csv", ".jsonl"):
                advice = "end its name in .csv or .jsonl for rows, or .html for a page"
                raise InputError(f"cannot write {path!r}: {advice}")
            advice = "add --force, or force=True, to overwrite it"
            check_output(path, force=force, signature=signature, inputs=inputs, advice=advice)

    def add_rows(self, rows: list[Figures]) -> None:
        mode = "a" if self._has_rows else "w"
        for path, kind in self._kinds.items():
            if kind == ".html":
                continue
            with writing(path), open(path, mode, encoding="utf-8", errors="replace", newline="") as file:
                if kind == ".jsonl":
                    file.writelines(f"{json.dumps(row)}\n" for row in rows)
                    continue
                table = csv.writer(file, lineterminator="\n")
                if not self._has_rows:
                    table.writerow(rows[0])
                table.writerows(map(_cell, row.values()) for row in rows)
        self._has_rows = True

    def write_pages(self, figures: Figures) -> None:
        for path, kind in self._kinds.items():
            if kind == ".html":
                from freecell.benchmarking.page import page

                write_whole(path, page(figures))


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return guard_formula(value) if isinstance(value, str) else value
