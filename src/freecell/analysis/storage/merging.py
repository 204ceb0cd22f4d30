"""Several results files as one, in which a deal counts once under each set of rules."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy

from freecell.analysis.inputs.coverage import Extent, may_overlap, widen
from freecell.analysis.inputs.shards import Shard, gaps_in
from freecell.analysis.reporting.best_rows import BestRows, ContradictionError, extent_of
from freecell.analysis.reporting.comparison import Comparison
from freecell.analysis.reporting.summary import describe_rules
from freecell.analysis.reporting.totals import Totals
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


class _File:
    """One file, and what the last reading of it found."""

    def __init__(self, path: str) -> None:
        self.path = path + JOURNAL_SUFFIX if holds_data(path + JOURNAL_SUFFIX) else path
        self.is_journal = self.path.endswith(JOURNAL_SUFFIX)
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
            if not (is_stopped or self.shards or self.is_journal):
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
            for numbering, bounds in extent_of(rows) if with_extent else ():
                widen(self.extent, numbering, bounds)

    def may_overlap(self, other: "_File") -> bool:
        runs = {(shard.run, shard.shards) for shard in map(Shard.parse, [*self.shards, *other.shards])}
        if self.shards and other.shards and len(runs) == 1:
            return bool(self.shards.keys() & other.shards)
        rules = [(file.census.totals if file.census else file.totals).groups.keys() for file in (self, other)]
        return bool(rules[0] & rules[1]) and may_overlap(self.extent, other.extent)


class Merge:
    """Of a deal's rows, the first of the best counts."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._files, self._best = list(map(_File, paths)), BestRows()
        with_extent = len(paths) > 1 and any(map(census.load, paths))  # To tell whether a census overlaps.
        for count, file in enumerate(self._files, 1):
            try:
                file.count(self._best.first_rows, with_extent)
            except ContradictionError as error:
                raise _contradiction(error.args[0], list(map(shown_name, paths[:count]))) from None
        if self._best.has_better:
            choose = self._best.chooser()
            for file in self._files:
                file.count(choose)
        self.totals = _sum_of(self._files)
        self.totals.comparison = Comparison(self._best)
        self.fields = [name for name in ALL_FIELDS if any(name in file.fields for file in self._files)]
        if "shard" in self.fields and "gaps" not in self.totals.remarks:  # They make what one run would have.
            self.fields.remove("shard")
            self.totals.shards.clear()

    def blocks(self) -> Iterator[Rows]:
        """The rows that count."""
        choose = self._best.chooser()
        for file in self._files:
            yield from (choose(rows).widened(self.fields) for rows in file.blocks())


def _contradiction(row: Rows, paths: list[str]) -> InputError:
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
    gaps = list(gaps_in(shards))
    gaps += [f"{file.path} is of a run that --resume would finish" for file in files if file.is_journal]
    totals.remarks = {"overlapping": overlapping} | ({"unfinished": True, "gaps": gaps} if gaps else {})
    return totals


def save(path: str, fields: list[str], blocks: Iterable[Rows], totals: Totals | None, force: bool) -> None:
    """A census's totals go beside its rows. They do not say which deals they cover, and so do not resume."""
    with claim(path) as output:
        output.check_replaceable(force, "pass force=True")
        if totals is None or totals.kept is None:
            output.replace(fields, blocks)
            output.drop_totals()
        else:
            census.check_free(path)
            totals = copy(totals)
            output.replace(fields, census.as_kept(blocks, totals))
            census.save(path, census.Checkpoint(totals, None, fields))
