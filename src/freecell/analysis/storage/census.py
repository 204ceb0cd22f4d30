"""A run that keeps only some rows. Its file cannot say how far it has come, so its checkpoints do."""

import zlib
from collections import deque
from collections.abc import Iterator
from copy import copy
from time import monotonic

from freecell.analysis.inputs.deals import Deals
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage import checkpoints
from freecell.analysis.storage.checkpoints import Checkpoint, Matcher
from freecell.analysis.storage.coverage import Coverage
from freecell.analysis.storage.encoding import LONGEST_LINE, describe_options, stored_fields
from freecell.analysis.storage.locked_file import LockedFile, totals_path
from freecell.analysis.storage.reading import read_file
from freecell.analysis.storage.resuming import NotCleanError, clean_rows, rewrite_clean, whole_size
from freecell.analysis.storage.same_run import OtherRunError, check_fields, check_options
from freecell.errors import InputError
from freecell.solver.deal_rows import Part
from freecell.solver.many import Job
from freecell.solver.rows import Rows
from freecell.support.files import holds_data

_SECONDS_BETWEEN = 2.0
_START_AGAIN = "to start again, give --force in place of --resume"


class Census:
    def __init__(self, file: LockedFile, path: str, job: Job, as_json: bool) -> None:
        checkpoints.check_free(path)
        self._file, self._path, self._job, self._as_json = file, path, job, as_json
        self._coverage = Coverage()
        self._started = self._due = monotonic()

    def note(self, deals: Part, totals: Totals) -> None:
        """Call this once a chunk is in the totals, and its rows in the file."""
        self._coverage.add(deals)
        if monotonic() >= self._due:
            self.save(totals, finished=False)
            self._due = (now := monotonic()) + min(_SECONDS_BETWEEN, now - self._started)

    def save(self, totals: Totals, finished: bool) -> None:
        self._file.sync()
        totals = copy(totals)
        totals.kept, totals.unfinished = totals.kept or 0, not finished
        made = (describe_options(self._job), stored_fields(self._job))
        covered = (self._coverage.digest, self._coverage.extent)
        size = self._file.size
        checkpoints.save(self._path, Checkpoint(totals, *made, *covered, size, self._tail(size)))

    def _tail(self, size: int) -> int:
        with self._file.reader() as reader:
            reader.seek(start := max(size - LONGEST_LINE, 0))
            return zlib.crc32(reader.read(size - start))

    def take_up(self, deals: Deals) -> Totals:
        """Take the deals of the last checkpoint, and drop the rows after it, which will come again."""
        file, found = self._file, checkpoints.load(self._path)
        if not found:
            self._refuse_any_rows()
            return Totals()
        check_fields(file.shown, found[0].fields, self._job)
        check_options(file.shown, [found[0].options], self._job)
        for part in deals.parts(found[0].totals.deals, most=1 << 32):
            self._coverage.add(part)
        if (deals.taken, self._coverage.digest) != (found[0].totals.deals, found[0].digest):
            count = found[0].totals.deals
            raise OtherRunError(
                f"cannot resume {file.shown}: its first {count:,} deals, or their rules, are not this run's"
            )
        checkpoint = found[0] if self._ends_as_saved(found[0]) else self._rewritten(found)
        checkpoint.totals.unfinished = False
        return checkpoint.totals

    def _refuse_any_rows(self) -> None:
        file = self._file
        if file.size or holds_data(self._path):
            blocks = read_file(file.path, file.reader) if file.size else read_file(self._path)
            for rows in blocks:
                check_options(file.shown, rows.values("options"), self._job)
                cause = f"its totals, {totals_path(self._path)}, are missing or damaged"
                raise OtherRunError(f"cannot resume {file.shown}: {cause}; {_START_AGAIN}")

    def _ends_as_saved(self, checkpoint: Checkpoint) -> bool:
        file, size, fields = self._file, checkpoint.size, checkpoint.fields
        if size is None or size > file.size or self._tail(size) != checkpoint.tail:
            return False
        if size < file.size:
            if not checkpoint.totals.unfinished:
                return False
            try:
                end = whole_size(file, fields, self._as_json)[0]
                deque(clean_rows(file, end, fields, self._as_json, start=size), 0)
            except NotCleanError:
                return False
        file.truncate(size)
        return True

    def _rewritten(self, found: list[Checkpoint]) -> Checkpoint:
        """Read all of a file that has been saved again, or turned into Parquet."""
        matcher, file = Matcher(found), self._file

        def early(blocks: Iterator[Rows]) -> Iterator[Rows]:
            yield from map(matcher.counted, blocks)
            if not matcher.match():
                cause = f"its rows are not those that {totals_path(self._path)} counts"
                raise InputError(f"cannot resume {file.shown}: {cause}; {_START_AGAIN}")

        size, torn = whole_size(file, found[0].fields, self._as_json)
        is_torn = torn is not None and found[0].totals.unfinished
        rewrite_clean(file, self._path, size if is_torn else None, self._job, self._as_json, early)
        return matcher.match() or found[0]
