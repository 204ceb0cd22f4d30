"""A run that writes its rows to a file as they come."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING

from freecell.analysis.execution.chunks import Chunk, Work
from freecell.analysis.execution.runner import Runner
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.reporting.totals import Summary, Totals
from freecell.analysis.storage.encoding import encode, header, pack_lines, stored_fields
from freecell.analysis.storage.locked_file import JOURNAL_SUFFIX, LockedFile, totals_path
from freecell.analysis.storage.streaming import STANDARD_OUTPUT, is_stream, streaming
from freecell.errors import InputError
from freecell.solver.many import Job
from freecell.solver.options import EVERY_ROW
from freecell.solver.rows import Rows
from freecell.support.files import holds_data, replaceable, replacing

if TYPE_CHECKING:
    from freecell.analysis.storage.census import Census


def format_of(path: str) -> str:
    suffix = os.path.splitext(path)[1].lower()
    if os.path.isdir(path):
        raise InputError(f"cannot write {path}: it is a folder")
    if suffix not in (".csv", ".jsonl", ".parquet"):
        raise InputError(
            f"cannot write {path!r}: end its name in .csv, .jsonl or .parquet, to give its format"
        )
    return suffix[1:]


def check_extra(path: str, job: Job) -> None:
    """Find out before the work whether the file can be written at its end."""
    if format_of(path) == "parquet":
        from importlib import import_module, util

        # PyArrow alone takes about 80 MB, so under a cap on memory it stays unloaded during the searches.
        if job.limits.max_memory is None or not util.find_spec("pyarrow"):
            import_module("freecell.analysis.storage.parquet")


@contextmanager
def claim(path: str) -> Iterator[LockedFile]:
    """Lock a results file, or the journal of a Parquet one. A file made only to be locked is removed."""
    is_parquet = format_of(path) == "parquet"
    real_path = replaceable(path)
    locked = real_path + JOURNAL_SUFFIX if is_parquet else path
    with closing(LockedFile(locked, shown=path)) as file:
        try:
            yield file
        finally:
            if (is_parquet or not file.is_wanted) and file.has_its_name() and not holds_data(locked):
                file.remove()


def holds_a_run(file: LockedFile, path: str) -> bool:
    """A census in JSON Lines may have come far with an empty file."""
    return bool(file.size) or holds_data(path) or (file.is_wanted and holds_data(totals_path(path)))


def run_to_file(
    runner: Runner,
    job: Job,
    deals: Deals,
    path: str,
    *,
    resume: bool = False,
    force: bool = False,
    advise: Callable[[str], object] = lambda _: None,
) -> Summary:
    """Write every deal's row, and return the summary of the whole file.

    `advise` hears how to carry on after a stop, each time that changes.
    """
    job, kind = deals.fitted(job), "jsonl" if path == STANDARD_OUTPUT else format_of(path)
    work = Work(job, partial(pack_lines, as_json=kind == "jsonl"))
    if is_stream(path) and kind != "parquet":
        if resume:
            raise InputError("a pipe cannot be resumed: give --out a plain file")
        with streaming(path) as write:
            write(header(stored_fields(job), kind == "jsonl"))
            return runner.run(work, deals, Totals(), lambda chunk: write(chunk.packed))
    check_extra(path, job)
    with claim(path) as file:
        if holds_a_run(file, path) and not (resume or force):
            what = path if holds_data(path) else f"an unfinished run of {path}"
            raise InputError(f"{what} exists: add --resume to carry on with it, or --force to overwrite it")
        writer = _Writer(file, path, job, advise)
        if resume and holds_a_run(file, path):
            writer.take_up(deals)
        resumed = {"resumed": writer.totals.deals} if resume else {}
        summary = runner.run(work, deals, writer.totals, writer.append)
        writer.finish()
    return summary | resumed


class _Writer:
    """The old file goes only when there are new rows, and so survives a run that cannot start."""

    def __init__(self, file: LockedFile, path: str, job: Job, advise: Callable[[str], object]) -> None:
        self._file, self._path, self._job, self._advise = file, path, job, advise
        self._kind = format_of(path)
        self._is_ours = False
        self._census: Census | None = None
        self.totals = Totals()
        if job.selection != EVERY_ROW:
            from freecell.analysis.storage import census

            self._census = census.Census(file, path, job, self._kind == "jsonl")
            self.totals.kept = 0
        advise("run the same command again")

    def take_up(self, deals: Deals) -> None:
        from freecell.analysis.storage.resuming import take_up

        if self._census:
            self.totals = self._census.take_up(deals)
        else:
            self.totals = take_up(self._file, self._path, self._job, deals, self._kind == "jsonl")
        if self.totals.deals:
            self._begin(self.totals)

    def _begin(self, so_far: Totals) -> None:
        self._is_ours = self._file.is_wanted = True
        if self._census:  # No row may be found without a checkpoint behind it.
            self._census.save(so_far, finished=False)
        self._advise("run the same command with --resume to carry on")

    def _overwrite(self) -> None:
        drop_totals(self._path)
        if self._kind == "parquet" and os.path.exists(self._path):
            os.remove(replaceable(self._path))
        self._file.truncate(0)
        self._file.append(header(stored_fields(self._job), self._kind == "jsonl"))
        self._begin(Totals())

    def append(self, chunk: Chunk) -> None:
        if not self._is_ours:
            self._overwrite()
        self._file.append(chunk.packed)
        if self._census and chunk.deals:
            self._census.note(chunk.deals, self.totals)

    def finish(self) -> None:
        if not self._is_ours:
            self._overwrite()
        if self._census:
            self._census.save(self.totals, finished=True)
        if self._kind == "parquet":
            from freecell.analysis.storage.parquet import convert_csv

            with replacing(self._path) as draft:
                convert_csv(self._file.reader(), draft)
                self._file.check_untouched()
            self._file.truncate(0)
        self._file.sync()


def drop_totals(path: str) -> None:
    """Remove those of a census that had this file."""
    if os.path.exists(totals_path(path)):
        from freecell.analysis.storage import checkpoints

        checkpoints.remove(path)


def write_rows(claimed: LockedFile, path: str, fields: list[str], blocks: Iterable[Rows]) -> None:
    """Write a whole results file, which takes the place of any old one only when it is complete."""
    kind = format_of(path)
    with replacing(path, released=claimed.released if claimed.path == path else nullcontext) as draft:
        if kind == "parquet":
            from freecell.analysis.storage import parquet

            parquet.write_rows(draft, fields, blocks)
            return
        with open(draft, "wb") as file:
            file.write(header(fields, kind == "jsonl"))
            file.writelines(encode(rows, kind == "jsonl") for rows in blocks)


def check_overwritable(file: LockedFile, path: str, force: bool, how: str = "add --force") -> None:
    """Before writing a whole file at a path that `claim` has locked."""
    if file.size and file.path != path:
        raise InputError(f"a run of {path} is unfinished: finish it with --resume first")
    if holds_a_run(file, path) and not force:
        raise InputError(f"{path} exists: {how} to overwrite it")
