"""The totals of a census, in a file beside its rows. A checkpoint counts only with the rows that it names."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from freecell.analysis.execution.chunks import checksum
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage.coverage import Extent
from freecell.analysis.storage.encoding import selection_in
from freecell.analysis.storage.locked_file import totals_path
from freecell.errors import InputError
from freecell.solver.fields import FORMAT_VERSION
from freecell.solver.rows import Rows
from freecell.support.files import is_foreign, write_whole, writing

_FORMAT = "freecell-totals"


class Checkpoint(NamedTuple):
    totals: Totals
    options: str | None
    fields: list[str]
    digest: str  # These two say which deals the totals cover.
    extent: Extent
    # The size of the file of rows then, and the CRC-32 of its end. They spare a resume the reading of it all.
    size: int | None = None
    tail: int | None = None


def check_free(path: str) -> None:
    if is_foreign(totals_path(path), _FORMAT):
        raise InputError(f"a census keeps its totals in {totals_path(path)}, which is another file: move it")


def save(path: str, *checkpoints: Checkpoint) -> None:
    """A retry saves two: one for the rows as they are, and one for the rows about to replace them."""
    saved = [each._asdict() | {"totals": each.totals.to_json()} for each in checkpoints]
    whole = {"format": _FORMAT, "format_version": FORMAT_VERSION, "checkpoints": saved}
    write_whole(totals_path(path), json.dumps(whole, separators=(",", ":")).encode() + b"\n")


def remove(path: str) -> None:
    if not is_foreign(totals_path(path), _FORMAT):
        with writing(totals_path(path)), suppress(FileNotFoundError):
            os.remove(totals_path(path))


def load(path: str) -> list[Checkpoint]:
    """Empty if there are none that this version can use."""
    with suppress(
        OSError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError
    ):
        with open(totals_path(path), "rb") as file:
            whole = json.load(file)
        checkpoints = whole["checkpoints"] if whole["format_version"] == FORMAT_VERSION else []
        found = [Checkpoint(**each | {"totals": Totals.from_json(each["totals"])}) for each in checkpoints]
        return [each for each in found if _is_sound(each.totals)]
    return []


def _is_sound(totals: Totals) -> bool:
    summary = totals.summary()
    verdicts = summary["solved"] + summary["unsolvable"] + summary["unknown"]
    return bool(0 <= summary["kept"] <= totals.deals == summary["deals"] == verdicts)


class Matcher:
    """Watches a file's rows go by, to tell which checkpoint is theirs."""

    def __init__(self, checkpoints: list[Checkpoint]) -> None:
        self._checkpoints = checkpoints
        self._kept = (checkpoints[0].totals.kept or 0) if checkpoints else 0
        self._count = self._checksum = 0
        self._all_selected = True

    def counted(self, rows: Rows) -> Rows:
        """Note the next rows, and give those that came before the checkpoint."""
        early = rows[: max(self._kept - self._count, 0)]
        self._count += len(rows)
        self._checksum += checksum(early)
        self._all_selected &= all(map(selection_in, set(rows.values("options"))))
        return early

    def watch(self, blocks: Iterable[Rows]) -> Iterator[Rows]:
        for rows in blocks:
            if self._checkpoints:
                self.counted(rows)
            yield rows

    def match(self) -> Checkpoint | None:
        for checkpoint in self._checkpoints:
            # A run that is stopped may have written rows since its last checkpoint.
            is_ahead = self._count > self._kept and checkpoint.totals.unfinished and self._all_selected
            if (self._count == self._kept or is_ahead) and self._checksum == checkpoint.totals.checksum:
                return checkpoint
        return None
