"""Taking up a file where its run stopped. Nothing in it changes until all of it has been checked."""

import zlib
from collections.abc import Iterator

from freecell._core import GAMES
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.reporting.stamps import Stamp, selection_in
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage import same_run
from freecell.analysis.storage.census import Census, Matcher, load
from freecell.analysis.storage.lines import encode, header
from freecell.analysis.storage.reading import read_file
from freecell.analysis.storage.same_run import OtherRunError
from freecell.analysis.storage.writing import Output, totals_path
from freecell.analysis.tables.table import CutShortError
from freecell.solver.deal_rows import rows_of
from freecell.solver.rows import Rows

_LONGEST_LINE = 1 << 18  # Bytes.
_START_AGAIN = "to start again, give --force in place of --resume"


class Resume:
    """Takes the deals that a file has been through, and leaves it ready for the next row."""

    def __init__(self, output: Output, fields: list[str], stamp: Stamp, deals: Deals) -> None:
        self._output, self._fields, self._stamp, self._deals = output, fields, stamp, deals
        self._cut_line: bytes | None = None  # A last line that is less than a row.
        # The size and the CRC-32 of the rows to keep, as we would write them.
        self._header = header(fields, output.as_json)
        self._size, self._crc = len(self._header), zlib.crc32(self._header)

    def totals(self, census: Census | None) -> Totals:
        try:
            return self._of_census(census) if census else self._of_every_row()
        except OtherRunError as error:
            raise OtherRunError(f"cannot resume {self._output.path}: {error}") from None

    def _of_every_row(self) -> Totals:
        totals, options = Totals(), list[str | None]()
        for rows in self._blocks():
            same_run.check_fields(rows.columns, self._fields)
            same_run.check_shard(rows.distinct("shard") if "shard" in rows else (), self._stamp)
            options += rows.distinct("options") - set(options)
            same_run.check_options(list(filter(selection_in, options)), self._stamp)  # A census skips deals.
            same_run.take_deals(rows, self._deals)
            totals.count(rows)
            self._note_kept(rows)
        # A census may have kept no row.
        same_run.check_options(options or [each.options for each in load(self._output.path)], self._stamp)
        self._check_cut_line(self._starts_of_the_next_row())
        self._keep(totals.deals)
        return totals

    def _of_census(self, census: Census) -> Totals:
        """The rows after the last checkpoint are dropped, and will come again."""
        matcher, totals_file = Matcher(self._output.path), totals_path(self._output.path)
        if not matcher.checkpoints:
            for rows in self._blocks():
                same_run.check_options(list(rows.distinct("options")), self._stamp)
                raise OtherRunError(f"its totals, {totals_file}, are missing or damaged; {_START_AGAIN}")
            self._check_cut_line([])
            return Totals()
        last = matcher.checkpoints[0]
        same_run.check_fields(last.fields, self._fields)
        same_run.check_options([last.options], self._stamp)
        same_run.check_shard(last.totals.shards, self._stamp)
        self._deals.skips_repeats = census.skips_repeats = last.skips_repeats
        for part in self._deals.parts(last.totals.deals):
            census.coverage.add(part)
        if (self._deals.taken, census.coverage.digest) != (last.totals.deals, last.digest):
            raise OtherRunError(f"its first {last.totals.deals:,} deals, or their rules, are not this run's")
        for rows in _first(matcher.watch(self._blocks()), last.totals.kept or 0):
            self._note_kept(rows)
        if not (checkpoint := matcher.match()):
            raise OtherRunError(f"its rows are not those that {totals_file} counts; {_START_AGAIN}")
        self._check_cut_line(self._starts_of_any_row() if checkpoint.totals.unfinished else [])
        self._keep(checkpoint.totals.kept or 0, may_cut=checkpoint is last)
        checkpoint.totals.unfinished = False
        return checkpoint.totals

    def _blocks(self) -> Iterator[Rows]:
        """Where a Parquet file's journal is empty, the rows are those of the file itself."""
        file, advice = self._output.file, "resume a copy without it"
        if self._output.is_parquet and not file.size:
            yield from read_file(self._output.path, rewriting=advice)
            return
        with file.reader() as reader:
            reader.seek(max(file.size - _LONGEST_LINE, 0))
            end = reader.read()
        if self._header.startswith(end):
            return
        try:
            yield from read_file(file.path, file.reader, advice)
        except CutShortError:
            self._cut_line = end.rstrip(b"\r\n\0").rpartition(b"\n")[2]

    def _note_kept(self, rows: Rows) -> None:
        lines = encode(rows.widened(self._fields), self._output.as_json)
        self._size, self._crc = self._size + len(lines), zlib.crc32(lines, self._crc)

    def _keep(self, count: int, may_cut: bool = True) -> None:
        """Cut the file after so many rows. One that is not as we would write it is written anew."""
        file, crc = self._output.file, 0
        with file.reader() as reader:
            while data := reader.read(min(1 << 20, self._size - reader.tell())):
                crc = zlib.crc32(data, crc)
        if may_cut and self._size <= file.size and crc == self._crc:
            file.truncate(self._size)
        else:
            self._output.replace(self._fields, _first(self._blocks(), count), as_lines=True)

    def _check_cut_line(self, starts: list[bytes]) -> None:
        """It is dropped only if it begins as a row might, and so is no note of the user's."""
        line = self._cut_line
        if line is not None and not any(line.startswith(each) or each.startswith(line) for each in starts):
            shown = line[:40].decode(errors="replace")
            raise OtherRunError(f"its last line, {shown!r}, is no row, nor the next one's start")

    def _starts_of_the_next_row(self) -> list[bytes]:
        first_fields = [name for name in same_run.given_fields(self._fields) if name != "board"]
        line = encode(rows_of(self._deals.peek(1)).widened(first_fields), self._output.as_json)
        return [line.rstrip(b"}\n") + b","] if line else []

    def _starts_of_any_row(self) -> list[bytes]:
        if self._output.as_json:
            return [b'{"deal":']
        number = (self._cut_line or b"").partition(b",")[0]
        start = number + b"," if number.isdigit() else b","
        return [start] if "name" in self._fields else [start + f"{game},".encode() for game in GAMES]


def _first(blocks: Iterator[Rows], count: int) -> Iterator[Rows]:
    """The first rows. The rest are read too, so that any fault in them is found."""
    for rows in blocks:
        yield rows[:count]
        count = max(count - len(rows), 0)
