"""Several results files as one, in which a deal counts once under each set of rules."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import itemgetter

from freecell.analysis.reporting.summary import describe_rules
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage import checkpoints
from freecell.analysis.storage.checkpoints import Checkpoint, Matcher
from freecell.analysis.storage.coverage import Extent, may_overlap, widen
from freecell.analysis.storage.encoding import selection_in, stored_fields
from freecell.analysis.storage.ledger import ContradictionError, Ledger, Space, deals_of
from freecell.analysis.storage.reading import read_file
from freecell.analysis.tables.opening import shown_name
from freecell.errors import InputError
from freecell.solver.many import Job
from freecell.solver.options import Rules
from freecell.solver.rows import Rows, RulesKey

Choice = Callable[[Rows, list[tuple[Space, int]]], bytearray]


def totals_of(rows: Rows) -> Totals:
    """The totals of stored rows, which know whether a census chose any of them."""
    totals = Totals.of(rows)
    if "options" in rows and any(map(selection_in, set(rows.values("options")))):
        for rules, group in rows.by_rules().items():
            totals.groups[rules].selected = sum(bool(selection_in(text)) for text in group.values("options"))
    return totals


class _File:
    """One file, and what the last reading of it found."""

    def __init__(self, path: str, keeps_rows: bool) -> None:
        self.path, self._keeps_rows = path, keeps_rows
        self._spool: Iterable[Rows] | None = None

    def read(self, choose: Choice | None) -> None:
        self.totals, self.rows = Totals(), Rows.empty(stored_fields(Job()))
        self.extents: dict[RulesKey, Extent] = {}
        matcher = Matcher(checkpoints.load(self.path))
        for rows in matcher.watch(self._blocks(again=choose is not None)):
            chosen = rows if choose is None else self._chosen(rows, choose)
            self.totals.add(totals_of(chosen))
            self.totals.duplicates += len(rows) - len(chosen)
            if self._keeps_rows:
                self.rows.extend(chosen)
        self.census: Checkpoint | None = matcher.match()
        if self.census:
            self.rows.extend(Rows.empty(self.census.fields))
            self.extents = dict.fromkeys(self.census.totals.groups, self.census.extent)

    def _blocks(self, again: bool) -> Iterable[Rows]:
        """A pipe can be read only once, so its rows are set aside if they may be wanted again."""
        if os.path.isfile(self.path) or not again:
            return read_file(self.path)
        from freecell.support.spool import Spool

        self._spool = self._spool or Spool(read_file(self.path))
        return self._spool

    def _chosen(self, rows: Rows, choose: Choice) -> Rows:
        deals = deals_of(rows)
        for (rules, numbering), run in groupby(deals, itemgetter(0)):
            widen(self.extents.setdefault(rules, {}), numbering, map(itemgetter(1), run))
        return rows.where(choose(rows, deals))

    def may_overlap(self, extents: dict[RulesKey, Extent]) -> bool:
        return any(
            may_overlap(self.extents[rules], extents[rules]) for rules in self.extents.keys() & extents
        )


def read_together(paths: Sequence[str], keeps_rows: bool, every_row: bool = False) -> tuple[Totals, Rows]:
    """The totals, and the rows if they are to be kept. Of a deal's rows, the first of the best counts."""
    files, ledger = [_File(path, keeps_rows) for path in paths], Ledger()
    for count, file in enumerate(files, 1):
        try:
            file.read(None if every_row else ledger.firsts)
        except ContradictionError as error:
            raise _contradiction(files[:count], *error.args) from None
    for file in files if ledger.has_better else ():
        file.read(ledger.bests)
    totals, rows = Totals(), files[0].rows
    for file, counted in zip(files, _counted(files), strict=True):
        totals.add(counted)
        if file is not files[0]:
            rows.extend(file.rows)
    return totals, rows


def _counted(files: list[_File]) -> list[Totals]:
    """A census counts whole, unless another file may hold some of its deals. Then only its rows count."""
    counted = {file: file.totals for file in files}
    by_deals: dict[object, list[_File]] = defaultdict(list)
    for file in files:
        if file.census:
            by_deals[file.census.digest or id(file), file.census.totals.deals].append(file)
    for same in by_deals.values():
        if not any(other.may_overlap(same[0].extents) for other in files if other not in same):
            wholes = [(file, file.census.totals) for file in same if file.census]
            best = min(wholes, key=lambda pair: pair[1].whole().limits.total())[0]
            for file, whole in wholes:
                counted[file] = whole if file is best else Totals()
                counted[file].duplicates = 0 if file is best else whole.deals
    return list(counted.values())


def _contradiction(files: list[_File], rows: Rows, place: int, space: Space, number: int) -> InputError:
    rules, numbering = space
    here = {rules: {numbering: [number, number]}}
    others = [shown_name(file.path) for file in files[:-1] if file.may_overlap(here)]
    label, verdict = rows.label(place), rows.value("verdict", place)
    under = describe_rules(dict(zip(Rules._fields, rules, strict=True)))
    deal = f"{'deal ' * isinstance(label, int)}{label} of {under}"
    return InputError(
        f"two verdicts contradict: {deal} is {verdict} in {shown_name(files[-1].path)}, and "
        f"{'unsolvable' if verdict == 'solved' else 'solved'} in {' or '.join(others) or 'an earlier row'}"
    )
