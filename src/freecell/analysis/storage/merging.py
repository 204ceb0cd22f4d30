"""Several results files as one, in which a deal counts once under each set of rules."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import groupby

from freecell.analysis.inputs.coverage import Extent, may_overlap, widen
from freecell.analysis.inputs.shards import gaps_in
from freecell.analysis.reporting.best_rows import (
    KEYS_EACH,
    LOST,
    NUMBERINGS,
    UNSEEN,
    WON,
    BestRows,
    grades_of,
    keys_of,
)
from freecell.analysis.reporting.comparison import Comparison
from freecell.analysis.reporting.summary import describe_rules
from freecell.analysis.reporting.totals import Totals, checksum
from freecell.analysis.storage import census
from freecell.analysis.storage.reading import read_file
from freecell.analysis.storage.writing import claim
from freecell.analysis.tables.opening import shown_name
from freecell.analysis.tables.table import CutShortError
from freecell.errors import InputError
from freecell.solver.fields import ALL_FIELDS
from freecell.solver.rows import Rows
from freecell.support.files import JOURNAL_SUFFIX, holds_data
from freecell.support.spool import Spool

_IS_UNSEEN = bytes(grade == UNSEEN for grade in range(256))


class _File:
    """One file, and what the last reading of it found."""

    def __init__(self, path: str) -> None:
        self.path = path + JOURNAL_SUFFIX if holds_data(path + JOURNAL_SUFFIX) else path
        self.fields = {name for name, field in ALL_FIELDS.items() if field.option is None}
        self.extent: Extent = {}
        self.totals, self.shards = Totals(), Counter[str]()
        self.census: census.Checkpoint | None = None
        # A pipe can be read only once, so its rows are set aside.
        self._spool = None if os.path.isfile(self.path) else Spool(read_file(self.path))

    def blocks(self) -> Iterator[Rows]:
        matcher, self.shards = census.Matcher(self.path), Counter()
        try:
            for rows in matcher.watch(self._spool or read_file(self.path)):
                self.fields.update(rows.columns)
                self.shards.update(filter(None, rows.values("shard")) if "shard" in rows else ())
                yield rows
        except CutShortError:
            # These are known to be unfinished, and the summary says so.
            is_stopped = any(checkpoint.totals.unfinished for checkpoint in matcher.checkpoints)
            if not (is_stopped or self.shards or self.path.endswith(JOURNAL_SUFFIX)):
                raise
        self.census = matcher.match()
        if self.census:
            self.fields.update(self.census.fields)
            self.extent, self.shards = self.census.extent, self.census.totals.shards

    def count(self, choose: Callable[[Rows], Rows], with_extent: bool = False) -> None:
        self.totals = Totals()
        for rows in self.blocks():
            chosen = choose(rows)
            self.totals.add(Totals.of(chosen))
            self.totals.duplicates += len(rows) - len(chosen)
            for numbering, keys in groupby(
                keys_of(rows) if with_extent else (), lambda key: key // KEYS_EACH
            ):
                widen(self.extent, NUMBERINGS[numbering], (key % KEYS_EACH for key in keys))

    def may_overlap(self, other: "_File") -> bool:
        runs = [
            {tuple(shard.split()[2:] + shard.split()[0].split("/")[1:]) for shard in f.shards}
            for f in (self, other)
        ]
        if self.shards and len(runs[0]) == 1 and runs[0] == runs[1]:
            return bool(self.shards.keys() & other.shards)
        rules = [(file.census.totals if file.census else file.totals).groups.keys() for file in (self, other)]
        return bool(rules[0] & rules[1]) and may_overlap(self.extent, other.extent)


class Merge:
    """Of a deal's rows, the first of the best counts."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._files = list(map(_File, paths))
        self._best, self._has_better = BestRows(), False
        with_extent = len(paths) > 1 and any(map(census.load, paths))
        for place, file in enumerate(self._files):
            file.count(partial(self._first_rows, paths[: place + 1]), with_extent)
        if self._has_better:
            choose = self._best.chooser()
            for file in self._files:
                file.count(choose)
        self.totals = _sum_of(self._files)
        self.totals.comparison = Comparison(self._best) if len(self.totals.groups) > 1 else None
        found = set[str]().union(*(file.fields for file in self._files))
        if "gaps" not in self.totals.remarks:  # All the shards make what one run would have.
            found.discard("shard")
            self.totals.shards.clear()
        self.fields = [name for name in ALL_FIELDS if name in found]

    def blocks(self) -> Iterator[Rows]:
        """The rows that count."""
        choose = self._best.chooser()
        for file in self._files:
            yield from (choose(rows).widened(self.fields) for rows in file.blocks())

    def _first_rows(self, paths: Sequence[str], rows: Rows) -> Rows:
        before = self._best.note(rows)
        for place, (old, new) in (
            enumerate(zip(before, grades_of(rows), strict=True)) if before.strip(b"\0") else ()
        ):
            if (old in WON and new in LOST) or (old in LOST and new in WON):
                raise _contradiction(rows[place : place + 1], *map(shown_name, paths))
            self._has_better |= UNSEEN < old < new
        return rows.where(before.translate(_IS_UNSEEN))


def _contradiction(row: Rows, *paths: str) -> InputError:
    (rules,), verdict = row.places_by_rules(), row.value("verdict", 0)
    other = "unsolvable" if verdict == "solved" else "solved"
    here = f"{row.called(0)} of {describe_rules(rules._asdict())} is {verdict} in {paths[-1]}"
    earlier = " or ".join(paths[:-1]) or "an earlier row"
    return InputError(f"two verdicts contradict: {here}, and {other} in {earlier}")


def read_every_row(path: str) -> tuple[Rows, Totals]:
    file, rows = _File(path), Rows.empty(["deal"])
    for block in file.blocks():
        rows.extend(block)
    rows = rows.widened(name for name in ALL_FIELDS if name in file.fields)
    file.totals = Totals.of(rows)
    totals = _sum_of([file])
    if len(totals.groups) > 1 and rows:
        totals.compare(rows)
    return rows, totals


def _sum_of(files: list[_File]) -> Totals:
    """A census counts whole, unless another file may hold some of its deals. Then only its rows count."""
    counted, overlapping = {file: file.totals for file in files}, []
    copies: dict[object, dict[_File, Totals]] = defaultdict(dict)  # Censuses of the very same deals.
    for file in files:
        if file.census:
            deals = (file.census.digest or file, file.census.totals.deals, *file.shards)
            copies[deals][file] = file.census.totals
    for same in copies.values():
        best = min(same, key=lambda file: same[file].whole().limits.total())
        if any(best.may_overlap(other) for other in files if other not in same):
            overlapping += [file.path for file in same]
            continue
        for file, whole in same.items():
            counted[file] = whole if file is best else Totals()
            counted[file].duplicates = 0 if file is best else whole.deals
    totals, shards = Totals(), dict[str, tuple[int, str]]()
    for file in files:
        totals.add(counted[file])
        for shard, count in file.shards.items():
            shards[shard] = max(shards.get(shard, (0, "")), (count, shown_name(file.path)))
    stopped = [file.path for file in files if file.path.endswith(JOURNAL_SUFFIX)]
    gaps = [
        *gaps_in(shards),
        *(f"{path} holds a run that was stopped, and --resume carries it on" for path in stopped),
    ]
    totals.remarks = {"overlapping": overlapping} | ({"unfinished": True, "gaps": gaps} if gaps else {})
    return totals


def save(
    path: str, fields: list[str], blocks: Iterable[Rows], totals: Totals | None, force: bool, advice: str
) -> None:
    """A census's totals go beside its rows. They do not say which deals they cover, and so do not resume."""
    whole = deepcopy(totals) if totals and totals.kept is not None else None
    sums: list[tuple[int, int]] = []

    def summed(rows: Rows) -> Rows:
        sums.append((len(rows), checksum(rows)))
        return rows

    with claim(path) as output:
        output.check_replaceable(force, advice)
        if whole:
            census.check_free(path)
        output.replace(fields, map(summed, blocks))
        output.drop_totals()
        if whole:
            whole.kept, whole.checksum = sum(count for count, _ in sums), sum(part for _, part in sums)
            census.save(path, census.Checkpoint(whole, None, fields))
