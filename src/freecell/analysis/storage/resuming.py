"""Taking up a file where its run stopped. Nothing in it changes until all of it has been checked."""

import os
import zlib
from collections import Counter, deque
from collections.abc import Iterable, Iterator

from freecell._core import GAMES
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.reporting.stamps import Stamp, selection_in, split_options
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage.census import Census, Matcher, load
from freecell.analysis.storage.lines import encode, header
from freecell.analysis.storage.reading import read_file
from freecell.analysis.storage.writing import Output, totals_path
from freecell.analysis.tables.table import CutShortError
from freecell.errors import InputError
from freecell.solver.deal_rows import rows_of
from freecell.solver.fields import ALL_FIELDS, DEAL_FIELDS
from freecell.solver.options import Rules
from freecell.solver.rows import Rows

_LONGEST_LINE = 1 << 18  # Bytes.
_START_AGAIN = "to start again, give --force in place of --resume"


class OtherRunError(InputError):
    """The file was made with other deals, rules or options."""


class Resume:
    """Takes the deals that a file has been through, and leaves it ready for the next row."""

    def __init__(self, output: Output, fields: list[str], stamp: Stamp, deals: Deals) -> None:
        self._output, self._fields, self._stamp, self._deals = output, fields, stamp, deals
        self._cut: CutShortError | None = None
        self._size = self._crc = 0  # Of the rows to keep, as we would write them.
        self._note_bytes(header(fields, output.as_json))

    def of_every_row(self) -> Totals:
        totals, options = Totals(), Counter[str | None]()
        for rows in self._blocks():
            self._check_fields(rows.columns)
            self._check_shard(rows.distinct("shard") if "shard" in rows else ())
            options.update(rows.distinct("options"))
            self._check_options(filter(selection_in, options))  # A census's rows skip deals.
            self._take_deals(rows)
            totals.count(rows)
            self._note_bytes(encode(rows, self._output.as_json))
        # A census may have kept no row.
        self._check_options(options or [checkpoint.options for checkpoint in load(self._output.path)])
        if self._cut:
            following = rows_of(self._deals.peek(1)).widened(
                name for name in self._given() if name != "board"
            )
            self._check_cut(
                [encode(following, self._output.as_json).rstrip(b"}\n") + b","] if following else []
            )
        self._keep(totals.deals)
        return totals

    def of_census(self, census: Census) -> Totals:
        """The rows after the last checkpoint are dropped, and will come again."""
        matcher, totals_file = Matcher(self._output.path), totals_path(self._output.path)
        if not matcher.checkpoints:
            for rows in self._blocks():
                self._check_options(rows.distinct("options"))
                raise self._refusal(f"its totals, {totals_file}, are missing or damaged; {_START_AGAIN}")
            self._keep(0)
            return Totals()
        first = matcher.checkpoints[0]
        self._check_fields(first.fields)
        self._check_options([first.options])
        self._check_shard(first.totals.shards)
        self._deals.skips_repeats = first.skips_repeats
        census.checkpoint = census.checkpoint._replace(skips_repeats=first.skips_repeats)
        deque(map(census.coverage.add, self._deals.parts(first.totals.deals)), 0)
        if (self._deals.taken, census.coverage.digest) != (first.totals.deals, first.digest):
            raise self._refusal(f"its first {first.totals.deals:,} deals, or their rules, are not this run's")
        deque(matcher.watch(self._blocks()), 0)
        if not (checkpoint := matcher.match()):
            raise self._refusal(f"its rows are not those that {totals_file} counts; {_START_AGAIN}")
        if self._cut:
            self._check_cut(self._starts_of_any_row() if checkpoint.totals.unfinished else [])
        for rows in self._blocks(checkpoint.totals.kept):
            self._note_bytes(encode(rows.widened(self._fields), self._output.as_json))
        self._keep(checkpoint.totals.kept or 0)
        checkpoint.totals.unfinished = False
        return checkpoint.totals

    def _blocks(self, count: int | None = None) -> Iterator[Rows]:
        """The file's first rows, or all. Where a Parquet file's journal is empty, they are its own."""
        file = self._output.file
        with file.reader() as reader:
            if file.size and header(self._fields, self._output.as_json).startswith(reader.read(1024)):
                return
        source = (
            (file.path, file.reader)
            if file.size or not self._output.is_parquet
            else (self._output.path, None)
        )
        try:
            for rows in read_file(*source, rewriting="resume a copy without it"):
                yield rows if count is None else rows[:count]
                count = None if count is None else max(count - len(rows), 0)
        except CutShortError as error:
            self._cut = error

    def _note_bytes(self, data: bytes) -> None:
        self._size, self._crc = self._size + len(data), zlib.crc32(data, self._crc)

    def _keep(self, count: int) -> None:
        """Cut the file after so many rows. One that is not as we would write it is written anew."""
        file, crc = self._output.file, 0
        with file.reader() as reader:
            while data := reader.read(min(1 << 20, self._size - reader.tell())):
                crc = zlib.crc32(data, crc)
        if self._size <= file.size and crc == self._crc:
            file.truncate(self._size)
        else:
            self._output.replace(self._fields, self._blocks(count), as_lines=True)

    def _last_line(self) -> bytes:
        with self._output.file.reader() as reader:
            reader.seek(max(self._output.file.size - _LONGEST_LINE, 0))
            return reader.read().rstrip(b"\r\n\0").rpartition(b"\n")[2]

    def _check_cut(self, starts: list[bytes]) -> None:
        """A last line that is no row is dropped only if it begins as the next row would."""
        line = self._last_line()
        if not any(line.startswith(start) or start.startswith(line) for start in starts):
            shown = line[:40].decode(errors="replace")
            raise self._refusal(f"its last line, {shown!r}, is no row, nor the next one's start")

    def _starts_of_any_row(self) -> list[bytes]:
        deal = self._last_line().partition(b",")[0]
        deal = deal if deal.isdigit() else b""
        if self._output.as_json:
            return [b'{"deal":']
        return (
            [deal + b","] if "name" in self._fields else [b"%s,%s," % (deal, game.encode()) for game in GAMES]
        )

    def _given(self) -> list[str]:
        return given_fields(self._fields)

    def _take_deals(self, rows: Rows) -> None:
        before, found, asked = self._deals.taken, rows.select(self._given()), Rows.empty(self._given())
        for part in self._deals.parts(len(rows)):
            asked.extend(rows_of(part).widened(asked.columns))
        for at in range(len(found)) if found.columns != asked.columns else ():
            start = f"its row {before + at + 1:,} is {found.called(at)}"
            if at == len(asked):
                raise self._refusal(f"{start}, but this run's list of deals ends before it")
            one, other = found.row(at), asked.row(at)
            if os.path.abspath(str(found.label(at))) != os.path.abspath(str(asked.label(at))):
                raise self._refusal(f"{start}, but this run's list of deals has {asked.called(at)} there")
            self._check_same(*({name: row.get(name) for name in Rules._fields} for row in (one, other)))
            if one.get("board") != other.get("board"):
                raise self._refusal(f"{start}, whose board has changed since")

    def _check_fields(self, fields: Iterable[str]) -> None:
        found, asked = ({ALL_FIELDS[name].option or "" for name in names} for names in (fields, self._fields))
        if _kind(found) != _kind(asked):
            raise self._refusal(f"it was made from {_kind(found)}, and this run has {_kind(asked)}")
        self._check_same(dict.fromkeys(sorted(found), ""), dict.fromkeys(sorted(asked), ""))

    def _check_options(self, options: Iterable[str | None]) -> None:
        """Retried rows have other limits than the rest, and either set may carry on."""
        seen, wanted = Counter(options), self._stamp["options"]
        if seen and wanted not in seen:
            self._check_same(split_options(seen.most_common(1)[0][0]), split_options(wanted))

    def _check_shard(self, shards: Iterable[str | None]) -> None:
        wanted = self._stamp.get("shard") or ""
        for shard in set(shards) - {wanted}:
            self._check_same(*({"shard": (text or "").partition(" ")[0]} for text in (shard, wanted)))
            raise self._refusal("it is a shard of other deals, rules or options")

    def _check_same(self, made: Stamp, asked: Stamp) -> None:
        """Each has the options that were given, with "" for a flag."""
        if names := [name for name in made | asked if made.get(name) != asked.get(name)]:
            found, wanted = (
                " and ".join(_flag(name, of.get(name)) for name in names) for of in (made, asked)
            )
            raise self._refusal(f"it was made with {found}, but this run has {wanted}")

    def _refusal(self, cause: str) -> OtherRunError:
        return OtherRunError(f"cannot resume {self._output.path}: {cause}")


def given_fields(fields: list[str]) -> list[str]:
    """The fields in which a row is as its deal came. The fewest cells are an answer."""
    return [
        name for name in DEAL_FIELDS if name in fields and not (name == "cells" and "min_cells" in fields)
    ]


def _kind(options: set[str]) -> str:
    return "boards" if "board" in options else "named deals" if "name" in options else "only numbered deals"


def _flag(name: str, value: object) -> str:
    flag = "--" + name.replace("_", "-")
    return f"no {flag}" if value is None else f"{flag} {str(value).replace('+', ',')}".strip()
