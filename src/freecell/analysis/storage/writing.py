"""A run that writes its rows to a file as they come."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

from freecell.analysis.execution.chunks import Work
from freecell.analysis.execution.runner import Runner
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.reporting.totals import Summary, Totals
from freecell.analysis.storage.encoding import encode, header, pack_lines, stored_fields
from freecell.analysis.storage.locked_file import JOURNAL_SUFFIX, LockedFile
from freecell.analysis.storage.streaming import is_stream, streaming
from freecell.errors import InputError
from freecell.solver.many import Job
from freecell.solver.rows import Rows
from freecell.support.files import holds_data, replaceable, replacing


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
            if (is_parquet or not file.existed) and file.has_its_name() and not holds_data(locked):
                with suppress(OSError):
                    os.remove(locked)


def run_to_file(
    runner: Runner,
    job: Job,
    deals: Deals,
    path: str,
    *,
    resume: bool = False,
    force: bool = False,
    resumable: Callable[[], object] = lambda: None,
) -> Summary:
    """Write every deal's row, and return the summary of the whole file.

    `resumable` is called once a resume would carry this run on, and not whatever the file held before.
    """
    is_parquet, as_json = format_of(path) == "parquet", format_of(path) == "jsonl"
    check_extra(path, job)
    work = Work(job, partial(pack_lines, as_json=as_json))
    if is_stream(path) and not is_parquet:
        with streaming(path) as write:
            write(header(stored_fields(job), as_json))
            return runner.run(work, deals, Totals(), write)
    with claim(path) as file:
        if (file.size or holds_data(path)) and not (resume or force):
            what = path if holds_data(path) else f"an unfinished run of {path}"
            raise InputError(f"{what} exists: add --resume to carry on with it, or --force to overwrite it")
        if resume or not (file.size or holds_data(path)):
            resumable()
        totals = _rows_so_far(file, path, job, deals, as_json) if resume else Totals()
        resumed = {"resumed": totals.deals} if resume else {}

        def append(rows: bytes) -> None:
            # The old file goes only when there are new rows, and so survives a run that cannot start.
            if not totals.deals:
                if is_parquet and os.path.exists(path):
                    os.remove(replaceable(path))
                file.truncate(0)
                file.append(header(stored_fields(job), as_json))
                resumable()
            file.append(rows)

        summary = runner.run(work, deals, totals, append)
        if not totals.deals:
            append(b"")
        if is_parquet:
            from freecell.analysis.storage.parquet import convert_csv

            with replacing(path) as draft:
                convert_csv(file.reader(), draft)
                file.check_untouched()
            file.truncate(0)
        file.sync()
        file.existed = True
    return summary | resumed


def _rows_so_far(file: LockedFile, path: str, job: Job, deals: Deals, as_json: bool) -> Totals:
    from freecell.analysis.storage.resuming import take_up

    return take_up(file, path, job, deals, as_json) if file.size or holds_data(path) else Totals()


def write_rows(path: str, fields: list[str], blocks: Iterable[Rows]) -> None:
    """Write a whole results file, which takes the place of any old one only when it is complete."""
    kind = format_of(path)
    with replacing(path) as draft:
        if kind == "parquet":
            from freecell.analysis.storage import parquet

            parquet.write_rows(draft, fields, blocks)
            return
        with open(draft, "wb") as file:
            file.write(header(fields, kind == "jsonl"))
            file.writelines(encode(rows, kind == "jsonl") for rows in blocks)
