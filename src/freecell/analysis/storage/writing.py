"""Writing a results file: as a run's rows come, or whole."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext

from freecell.analysis.storage.lines import encode, header
from freecell.analysis.storage.locking import LockedFile
from freecell.errors import InputError
from freecell.solver.rows import Rows
from freecell.support import files

FORMATS = ("csv", "jsonl", "parquet")
TOTALS_FORMAT = "freecell-totals"


def format_of(path: str) -> str:
    kind = os.path.splitext(path)[1].lower()[1:]
    if kind not in FORMATS:
        files.check_output(path, force=True)
        raise InputError(f"cannot write {path!r}: end its name in .csv, .jsonl or .parquet")
    return kind


def totals_path(path: str) -> str:
    """Where a census keeps its totals."""
    real_path = os.path.realpath(path) if os.path.islink(path) else path
    return real_path.removesuffix(files.JOURNAL_SUFFIX) + ".totals.json"


class Output:
    """A results file that this process alone may write. For Parquet, `file` is the journal, in CSV."""

    def __init__(self, path: str, file: LockedFile) -> None:
        self.path, self.file = path, file
        self.is_parquet, self.as_json = format_of(path) == "parquet", format_of(path) == "jsonl"

    def holds_a_run(self) -> bool:
        """A census in JSON Lines may have come far with an empty file."""
        has_totals = self.file.is_wanted and files.holds_data(totals_path(self.path))
        return bool(self.file.size) or files.holds_data(self.path) or has_totals

    def check_replaceable(self, force: bool, advice: str = "add --force") -> None:
        if self.is_parquet and self.file.size:
            raise InputError(f"a run of {self.path} is unfinished: finish it with --resume first")
        if self.holds_a_run() and not force:
            raise InputError(f"{self.path} exists: {advice} to overwrite it")

    def check_extra(self, has_memory_cap: bool) -> None:
        """Find out before the work whether the file can be written at its end."""
        if self.is_parquet:
            from importlib import import_module, util

            # PyArrow alone takes about 80 MB, so under a cap on memory it stays unloaded during the searches.
            if not (has_memory_cap and util.find_spec("pyarrow")):
                import_module("freecell.analysis.storage.parquet")

    def start(self, fields: list[str]) -> None:
        """Drop whatever was there, and make ready for a run's first row."""
        self.drop_totals()
        if self.is_parquet and os.path.exists(self.path):
            os.remove(files.replaceable(self.path))
        self.file.truncate(0)
        self.file.append(header(fields, self.as_json))

    def finish(self) -> None:
        """Call this after a run's last row."""
        if self.is_parquet:
            from freecell.analysis.storage.parquet import convert_csv

            with files.replacing(self.path) as draft:
                convert_csv(self.file.reader(), draft)
                self.file.check_untouched()
            self.file.truncate(0)
        self.file.sync()

    def replace(self, fields: list[str], blocks: Iterable[Rows], as_lines: bool = False) -> None:
        """Write all the rows, which take the place of any old ones only once they are whole.

        With `as_lines`, a Parquet file's go to its journal.
        """
        is_parquet, blocks = self.is_parquet and not as_lines, (rows.widened(fields) for rows in blocks)
        path, released = (self.path, nullcontext) if is_parquet else (self.file.path, self.file.released)
        with files.replacing(path, released) as draft:
            if is_parquet:
                from freecell.analysis.storage.parquet import write_rows

                write_rows(draft, fields, blocks)
            else:
                with open(draft, "wb") as file:
                    file.write(header(fields, self.as_json))
                    file.writelines(encode(rows, self.as_json) for rows in blocks)

    def drop_totals(self) -> None:
        """Remove those of a census that had this file."""
        path = totals_path(self.path)
        if os.path.exists(path) and not files.is_foreign(path, TOTALS_FORMAT):
            os.remove(path)


@contextmanager
def claim(path: str, inputs: Iterable[str] = ()) -> Iterator[Output]:
    """Lock a results file. One that was made only to be locked is removed."""
    files.check_output(path, force=True, inputs=inputs)
    locked = files.replaceable(path) + files.JOURNAL_SUFFIX if format_of(path) == "parquet" else path
    with closing(LockedFile(locked, shown=path)) as file:
        try:
            yield Output(path, file)
        finally:
            if (
                (locked != path or not file.is_wanted)
                and file.has_its_name()
                and not files.holds_data(locked)
            ):
                file.remove()
