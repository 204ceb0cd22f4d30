"""Taking up a file where its run stopped. Nothing in it changes until all of it has been checked.

Only the strict reader decides what a run has done. A file that it refuses, such as one that a spreadsheet
saved, is first turned into a clean one by the forgiving reader.
"""

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing

from freecell.analysis.inputs.deals import Deals
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage.encoding import (
    decode,
    describe_options,
    encode,
    header,
    is_torn,
    split_options,
    stored_fields,
)
from freecell.analysis.storage.locked_file import LockedFile
from freecell.analysis.storage.reading import check_rewritable, read_rows
from freecell.analysis.tables.opening import open_table
from freecell.errors import InputError
from freecell.solver.fields import FIELDS, STORED_FIELDS
from freecell.solver.many import Job
from freecell.solver.rows import Rows
from freecell.support.files import replacing

_BLOCK = 1 << 18  # Bytes. No line of ours is longer.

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
    fields = _fields_in(file, job, as_json)
    size = _size_of_whole_rows(file, fields, as_json) if file.size else None
    try:
        totals = _checked(_clean_rows(file, size, fields, as_json), file.shown, job, deals)
    except _NotCleanError:
        source = (file.path, size if size != file.size else None) if file.size else (path, None)
        return _take_up_clean_copy(*source, file, job, deals, as_json)
    file.truncate(size or 0)
    return totals


def _take_up_clean_copy(
    source: str, size: int | None, file: LockedFile, job: Job, deals: Deals, as_json: bool
) -> Totals:
    # Both locks are held until the new file has the name.
    with ExitStack() as locks, replacing(file.path) as path, open_table(source, size) as table:
        draft = locks.enter_context(closing(LockedFile(path, file.shown)))
        draft.truncate(0)
        for rows in read_rows(table):
            draft.append((b"" if draft.size else header(rows.columns, as_json)) + encode(rows, as_json))
        fields = _fields_in(draft, job, as_json)
        totals = _checked(_clean_rows(draft, draft.size, fields, as_json), file.shown, job, deals)
        check_rewritable(table, "resume a copy without it")
        file.swap(draft)
    return totals


def _fields_in(file: LockedFile, job: Job, as_json: bool) -> list[str]:
    """The fields that a file's first line names, if they are ours; otherwise the run's."""
    first = file.read(0, _BLOCK).decode(errors="replace").partition("\n")[0].strip()
    names = re.findall(r'"(\w+)":', first) if as_json else first.split(",")
    is_ours = names == [name for name in STORED_FIELDS if name in names] and {"deal", "format_version"} <= {
        *names
    }
    return names if is_ours else stored_fields(job)


def _size_of_whole_rows(file: LockedFile, fields: list[str], as_json: bool) -> int:
    """The bytes before any torn last line. An editor may have ended it, or a power cut padded it."""
    tail = file.read(max(file.size - _BLOCK, 0), _BLOCK)
    if len(tail) == file.size and header(fields, as_json)[:-1].startswith(tail):
        return 0
    last = tail[tail.rfind(b"\n", 0, -1) + 1 :]
    return file.size - len(last) * is_torn(last.rstrip(b"\r\n\0"), fields, as_json)


def _clean_rows(file: LockedFile, size: int | None, fields: list[str], as_json: bool) -> Iterator[Rows]:
    at = len(top := header(fields, as_json))
    if size is None or (size and file.read(0, at) != top):
        raise _NotCleanError(f"{file.shown} does not begin as a results file does")
    while at < size:
        block = file.read(at, min(_BLOCK, size - at))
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
