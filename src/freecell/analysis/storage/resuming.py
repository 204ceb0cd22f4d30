"""Taking up a file where its run stopped. Nothing in it changes until all of it has been checked.

Only the strict reader decides what a run has done. A file that it refuses, such as one that a spreadsheet
saved, is first turned into a clean one by the forgiving reader.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing

from freecell.analysis.inputs.deals import Deals
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage.encoding import (
    LONGEST_LINE,
    decode,
    describe_options,
    encode,
    header,
    split_options,
    stored_fields,
)
from freecell.analysis.storage.locked_file import LockedFile
from freecell.analysis.storage.reading import check_rewritable, read_rows
from freecell.analysis.storage.torn import Torn, fields_in, torn_line
from freecell.analysis.tables.opening import open_table
from freecell.analysis.tables.table import Table
from freecell.errors import InputError
from freecell.solver.fields import FIELDS
from freecell.solver.many import Job
from freecell.solver.rows import Rows
from freecell.support.files import replacing
from freecell.support.text import quoted

# An option, as the file has it and as the run does: None if it is not given, and "" for a flag that is.
Difference = tuple[str, object, object]


class OtherRunError(InputError):
    """The file was made with other deals, rules or options."""


class _NotCleanError(InputError):
    """The file is not byte for byte as we write it."""


def take_up(file: LockedFile, path: str, job: Job, deals: Deals, as_json: bool) -> Totals:
    """Count the rows so far, take their deals, and leave `file` ready for the next row.

    If `file` is an empty journal, the rows are those of `path`.
    """
    with file.reader() as reader:
        fields = fields_in(reader, as_json) or stored_fields(job)
        torn = torn_line(reader, fields, as_json) if file.size else None
    size = torn.start if torn else file.size

    def checked(blocks: Iterator[Rows]) -> Totals:
        totals = _checked(blocks, file.shown, job, deals)
        if torn and torn.line and not _begins_the_next_row(torn, job, deals, as_json):
            line = quoted(torn.line.decode(errors="replace"))
            raise OtherRunError(
                f"cannot resume {file.shown}: its last line, {line}, is no row, nor the start of the next one"
            )
        return totals

    if not file.size:
        return _take_up_clean_copy(open_table(path), file, job, checked, as_json)
    try:
        totals = checked(_clean_rows(file, size, fields, as_json))
    except _NotCleanError:
        table = open_table(file.path, file.reader(), size if torn else None)
        return _take_up_clean_copy(table, file, job, checked, as_json)
    file.truncate(size)
    return totals


def _take_up_clean_copy(
    source: AbstractContextManager[Table],
    file: LockedFile,
    job: Job,
    checked: Callable[[Iterator[Rows]], Totals],
    as_json: bool,
) -> Totals:
    # Both locks are held until the new file has the name.
    with ExitStack() as locks, replacing(file.path, sync=False) as path, source as table:
        draft = locks.enter_context(closing(LockedFile(path, file.shown)))
        draft.truncate(0)
        for rows in read_rows(table):
            if differences := _other_fields(rows, job):
                raise _refusal(file.shown, differences)
            draft.append((b"" if draft.size else header(rows.columns, as_json)) + encode(rows, as_json))
        totals = checked(_clean_rows(draft, draft.size, stored_fields(job), as_json))
        check_rewritable(table, "resume a copy without it")
        draft.sync()
        file.swap(draft)
    return totals


def _begins_the_next_row(torn: Torn, job: Job, deals: Deals, as_json: bool) -> bool:
    row = {"deal": deals.next(), "game": job.rules.game, "columns": job.rules.columns}
    return row["deal"] is not None and torn.begins(Rows.repeat(row, 1), as_json)


def _clean_rows(file: LockedFile, size: int, fields: list[str], as_json: bool) -> Iterator[Rows]:
    with file.reader() as reader:
        at = len(top := header(fields, as_json))
        if size and reader.read(at) != top:
            raise _NotCleanError(f"{file.shown} does not begin as a results file does")
        while at < size:
            reader.seek(at)
            block = reader.read(min(LONGEST_LINE, size - at))
            block = block[: block.rfind(b"\n") + 1]
            if (rows := decode(block, fields, as_json)) is None:
                raise _NotCleanError(f"{file.shown} has a line that is no row of results, after byte {at:,}")
            at += len(block)
            yield rows


def _checked(blocks: Iterator[Rows], shown: str, job: Job, deals: Deals) -> Totals:
    """Count rows that this run would have written. No deal is taken until all have been read."""
    totals, seen = Totals(), Counter[str | None]()
    found: list[range | array[int]] = []
    for rows in blocks:
        if differences := _other_rules(rows, job) + _other_fields(rows, job):
            raise _refusal(shown, differences)
        seen.update(rows.values("options"))
        totals.add(Totals.of(rows))
        numbers = rows.columns["deal"]
        span = range(numbers[0], numbers[0] + len(rows))
        found.append(span if numbers == array("q", span) else numbers)
    for numbers in found:
        _take_deals(list(numbers), deals, shown)
    # Retried rows have other limits than the rest, and either set may carry on.
    if seen and (wanted := describe_options(job)) not in seen:
        made, asked = split_options(seen.most_common(1)[0][0]), split_options(wanted)
        if names := [name for name in made | asked if made.get(name) != asked.get(name)]:
            raise _refusal(shown, [(name, made.get(name), asked.get(name)) for name in names])
    return totals


def _other_rules(rows: Rows, job: Job) -> list[Difference]:
    return [
        (name, found, asked)
        for rules in sorted(rows.rules())
        for name, found, asked in zip(job.rules._fields, rules, job.rules, strict=True)
        if found not in (asked, None)
    ]


def _other_fields(rows: Rows, job: Job) -> list[Difference]:
    found = {FIELDS[name].option for name in FIELDS if name in rows}
    asked = {FIELDS[name].option for name in job.fields}
    return [
        (option, "" if option in found else None, "" if option in asked else None)
        for option in sorted(filter(None, found ^ asked))
    ]


def _refusal(shown: str, differences: list[Difference]) -> InputError:
    def spell(name: str, value: object) -> str:
        flag = "--" + name.replace("_", "-")
        return f"no {flag}" if value is None else f"{flag} {value}".strip()

    found = " and ".join(spell(name, value) for name, value, _ in differences)
    asked = " and ".join(spell(name, value) for name, _, value in differences)
    return OtherRunError(f"cannot resume {shown}: it was made with {found}, but this run has {asked}")


def _take_deals(found: list[int], deals: Deals, shown: str) -> None:
    before = deals.taken
    asked = list(deals.take(len(found)))
    if asked != found:
        at = next(i for i, deal in enumerate(found) if asked[i : i + 1] != [deal])
        expected = f"has deal {asked[at]} there" if at < len(asked) else "ends before it"
        raise OtherRunError(
            f"cannot resume {shown}: its row {before + at + 1:,} is deal {found[at]}, "
            f"but this run's list of deals {expected}"
        )
