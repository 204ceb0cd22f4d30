"""Taking up a file where its run stopped. Nothing in it changes until all of it has been checked.

The strict reader goes first. A file that it refuses, such as one that a spreadsheet saved, is turned into a
clean one by the forgiving reader.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterator

from freecell.analysis.inputs.deals import Deals
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage import checkpoints
from freecell.analysis.storage.encoding import (
    LONGEST_LINE,
    decode,
    encode,
    header,
    selection_in,
    stored_fields,
)
from freecell.analysis.storage.locked_file import LockedFile
from freecell.analysis.storage.reading import check_rewritable, read_rows
from freecell.analysis.storage.same_run import (
    OtherRunError,
    check_fields,
    check_options,
    deal_fields,
    take_deals,
)
from freecell.analysis.storage.torn import Torn, fields_in, torn_line
from freecell.analysis.tables.opening import open_table
from freecell.solver.deal_rows import rows_of
from freecell.solver.many import Job
from freecell.solver.rows import Rows
from freecell.support.files import holds_data
from freecell.support.text import quoted


class NotCleanError(Exception):
    """The file is not byte for byte as we write it."""


def take_up(file: LockedFile, path: str, job: Job, deals: Deals, as_json: bool) -> Totals:
    """Count the rows so far, take their deals, and leave `file` ready for the next row.

    If `file` is an empty journal, the rows are those of `path`.
    """
    with file.reader() as reader:
        fields = fields_in(reader, as_json) or stored_fields(job)
    size, torn = whole_size(file, fields, as_json)
    totals, options = Totals(), Counter[str | None]()

    def checked(blocks: Iterator[Rows]) -> Iterator[Rows]:
        known = totals.deals  # The strict reader may have come some way.
        for rows in blocks:
            if new := rows[known:]:
                check_fields(file.shown, new.columns, job)
                options.update(new.values("options"))
                if any(map(selection_in, options)):  # A census's rows, which skip deals.
                    check_options(file.shown, filter(selection_in, options), job)
                take_deals(file.shown, new, deals, job)
                totals.add(Totals.of(new))
            known = max(known - len(rows), 0)
            yield rows
        if not totals.deals:  # A census may have kept no row.
            options.update(checkpoint.options for checkpoint in checkpoints.load(path))
        check_options(file.shown, options, job)
        if torn and torn.line:
            _check_torn(file.shown, torn, deals, job, as_json)

    try:
        if not file.size:
            raise NotCleanError
        deque(checked(clean_rows(file, size, fields, as_json)), 0)
        file.truncate(size)
    except NotCleanError:
        rewrite_clean(file, path, size if torn else None, job, as_json, checked)
    return totals


def whole_size(file: LockedFile, fields: list[str], as_json: bool) -> tuple[int, Torn | None]:
    """The bytes before any torn last line, and that line."""
    with file.reader() as reader:
        torn = torn_line(reader, fields, as_json) if file.size else None
    return torn.start if torn else file.size, torn


def _check_torn(shown: str, torn: Torn, deals: Deals, job: Job, as_json: bool) -> None:
    following = deals.peek(1)
    first_fields = [name for name in deal_fields(job) if name != "board"]
    if not (following and torn.begins(rows_of(following).widened(first_fields), as_json)):
        line = quoted(torn.line.decode(errors="replace"))
        raise OtherRunError(
            f"cannot resume {shown}: its last line, {line}, is no row, nor the next one's start"
        )


def clean_rows(
    file: LockedFile, size: int, fields: list[str], as_json: bool, start: int = 0
) -> Iterator[Rows]:
    with file.reader() as reader:
        top = header(fields, as_json)
        if size and reader.read(len(top)) != top:
            raise NotCleanError
        at = max(start, len(top))
        while at < size:
            reader.seek(at)
            block = reader.read(min(LONGEST_LINE, size - at))
            block = block[: block.rfind(b"\n") + 1]
            if (rows := decode(block, fields, as_json)) is None:
                raise NotCleanError
            at += len(block)
            yield rows


def rewrite_clean(
    file: LockedFile,
    path: str,
    size: int | None,
    job: Job,
    as_json: bool,
    checked: Callable[[Iterator[Rows]], Iterator[Rows]],
) -> None:
    """Put in place of `file` the rows of its first `size` bytes that `checked` gives back."""
    is_journal = not file.size and holds_data(path)
    source = open_table(path) if is_journal else open_table(file.path, file.reader(), size)
    with file.rewritten() as draft, source as table:
        draft.append(header(stored_fields(job), as_json))
        for rows in checked(read_rows(table)):
            check_fields(file.shown, rows.columns, job)
            draft.append(encode(rows, as_json))
        check_rewritable(table, "resume a copy without it")
