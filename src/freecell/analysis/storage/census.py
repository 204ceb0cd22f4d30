"""The totals of a run that keeps only some rows, in a file beside those.

A checkpoint records which rows its totals cover, and is ignored if the file no longer holds those rows.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from time import monotonic
from typing import Any, NamedTuple

from freecell.analysis.inputs.coverage import Coverage, Extent
from freecell.analysis.reporting.stamps import selected_rows
from freecell.analysis.reporting.totals import Totals, checksum
from freecell.analysis.storage.writing import TOTALS_FORMAT, Output, totals_path
from freecell.errors import InputError
from freecell.solver.deal_rows import Part
from freecell.solver.fields import FORMAT_VERSION
from freecell.solver.numberings import BOARDS
from freecell.solver.rows import Rows
from freecell.support.files import is_foreign, write_whole

_SECONDS_BETWEEN = 2.0
_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


class Checkpoint(NamedTuple):
    totals: Totals
    options: str | None
    fields: list[str]
    digest: str = ""  # These two say which deals the totals cover. By default, any.
    extent: Extent = {BOARDS: [0, 0]}  # noqa: RUF012
    skips_repeats: bool = True  # Version 0.1.0 counted a deal each time that it was listed.


def check_free(path: str) -> None:
    if is_foreign(totals_path(path), TOTALS_FORMAT):
        raise InputError(f"a census keeps its totals in {totals_path(path)}, which is another file: move it")


def save(path: str, *checkpoints: Checkpoint) -> None:
    """A retry saves two: one for the rows as they are, and one for the rows about to replace them."""
    saved = [each._asdict() | {"totals": each.totals.to_json()} for each in checkpoints]
    whole = {"format": TOTALS_FORMAT, "format_version": FORMAT_VERSION, "checkpoints": saved}
    write_whole(totals_path(path), json.dumps(whole, separators=(",", ":")).encode() + b"\n")


def load(path: str) -> list[Checkpoint]:
    """Empty if there are none that this version can use."""
    with suppress(*_DAMAGE), open(totals_path(path), "rb") as file:
        whole = json.load(file)
        if whole["format_version"] == FORMAT_VERSION:
            return list(map(_checkpoint_of, whole["checkpoints"]))
    return []


def _checkpoint_of(saved: dict[str, Any]) -> Checkpoint:
    if "skips_repeats" not in saved:  # Version 0.1.0 wrote it, and digested the names of boards too.
        saved |= {"skips_repeats": False, "digest": saved["digest"][:16] + saved["digest"][24:]}
    totals = Totals.from_json(saved["totals"])
    summary = totals.summary()
    verdicts = summary["solved"] + summary["unsolvable"] + summary["unknown"]
    if not 0 <= summary["kept"] <= totals.deals == summary["deals"] == verdicts:
        raise ValueError("the totals do not add up")
    return Checkpoint(totals, *(saved[name] for name in Checkpoint._fields[1:]))


def as_kept(blocks: Iterable[Rows], totals: Totals) -> Iterator[Rows]:
    """Pass on rows, and make the totals say that just these were kept."""
    totals.kept = totals.checksum = 0
    for rows in blocks:
        totals.kept += len(rows)
        totals.checksum += checksum(rows)
        yield rows


class Census:
    """Saves a run's checkpoints as it goes."""

    def __init__(self, output: Output, options: str | None, fields: list[str]) -> None:
        check_free(output.path)
        self._output, self.coverage = output, Coverage()
        self._options, self._fields, self.skips_repeats = options, fields, True
        self._started = self._due = monotonic()

    def note(self, deals: Part, totals: Totals) -> None:
        """Call this once a chunk is in the totals, and its rows in the file."""
        self.coverage.add(deals)
        if monotonic() >= self._due:
            self.save(totals, finished=False)
            self._due = (now := monotonic()) + min(_SECONDS_BETWEEN, now - self._started)

    def save(self, totals: Totals, finished: bool) -> None:
        self._output.file.sync()
        totals = copy(totals)
        totals.kept, totals.unfinished = totals.kept or 0, not finished
        covered = (self.coverage.digest, self.coverage.extent, self.skips_repeats)
        save(self._output.path, Checkpoint(totals, self._options, self._fields, *covered))


class Matcher:
    """Watches a file's rows go by, to tell which of its checkpoints is theirs."""

    def __init__(self, path: str) -> None:
        self.checkpoints = load(path)
        self._sums = [0] * len(self.checkpoints)  # Of the rows that came before each.
        self._count, self._all_selected = 0, True

    def watch(self, blocks: Iterable[Rows]) -> Iterator[Rows]:
        for rows in blocks:
            for place, checkpoint in enumerate(self.checkpoints):
                self._sums[place] += checksum(rows[: max((checkpoint.totals.kept or 0) - self._count, 0)])
                self._all_selected &= all(selected_rows(rows))
            self._count += len(rows)
            yield rows

    def match(self) -> Checkpoint | None:
        for checkpoint, summed in zip(self.checkpoints, self._sums, strict=True):
            totals = checkpoint.totals
            # A run that is stopped may have written rows since its last checkpoint.
            is_ahead = self._count > (totals.kept or 0) and totals.unfinished and self._all_selected
            if (self._count == totals.kept or is_ahead) and summed == totals.checksum:
                return checkpoint
        return None
