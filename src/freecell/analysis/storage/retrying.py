"""Running the undecided deals of a results file again, and putting their new rows in place."""

import os
from collections.abc import Iterator
from contextlib import closing
from itertools import compress
from typing import Any

from freecell.analysis.execution.chunks import checksum
from freecell.analysis.execution.runner import Runner
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.reporting.totals import Summary, Totals
from freecell.analysis.storage import checkpoints
from freecell.analysis.storage.better_row import better_row
from freecell.analysis.storage.checkpoints import Checkpoint, Matcher
from freecell.analysis.storage.encoding import selection_in, split_options, stored_fields
from freecell.analysis.storage.merging import totals_of
from freecell.analysis.storage.reading import read_file
from freecell.analysis.storage.same_run import OtherRunError, deal_fields
from freecell.analysis.storage.writing import check_extra, check_overwritable, claim, run_to_file, write_rows
from freecell.analysis.tables.opening import open_file
from freecell.errors import InputError
from freecell.solver.fields import DEAL_FIELDS, STORED_FIELDS
from freecell.solver.many import Job
from freecell.solver.options import Goal, Limits, Rules
from freecell.solver.rows import Rows, RulesKey
from freecell.support.spool import Spool

# The new rows gather in an ordinary run's file, so that a retry can itself be stopped and taken up.
_SCRATCH_SUFFIX = ".retry.csv"


def retry(
    runner: Runner, source: str, out: str | None, limits: Limits, asked: dict[str, Any], force: bool
) -> Summary:
    """Update `source`, or write `out`. The rules and goals are the file's, which `asked` may only repeat."""
    target = source if out is None else out
    in_place = os.path.realpath(target) == os.path.realpath(source)
    if not os.path.isfile(source):
        open_file(source).close()  # A missing source is named as that.
        raise InputError("--retry needs a plain file, which it reads twice")
    with claim(target) as locked:

        def blocks() -> Iterator[Rows]:
            opener = locked.reader if in_place and locked.path == target else None
            return read_file(source, opener, "name a new file with --out" if in_place else None)

        check_overwritable(locked, target, force or in_place)
        matcher = Matcher(checkpoints.load(source))
        scan = _Scan(source, matcher.watch(blocks()))
        census = matcher.match()
        if census and census.totals.unfinished:
            raise InputError(f"the run of {source} is unfinished: finish it with --resume first")
        job, scratch = scan.job(limits, asked, census), target + _SCRATCH_SUFFIX
        check_extra(target, job)
        try:
            again = run_to_file(runner, job, scan.deals(job), scratch, resume=True)
        except OtherRunError as error:
            if not force:
                raise InputError(f"{error}; add --force to drop that unfinished retry") from None
            again = run_to_file(runner, job, scan.deals(job), scratch, force=True)
        merge = _Merge(source, job, census)
        with closing(read_file(scratch)) as new:
            write_rows(locked, target, stored_fields(job), merge.blocks(blocks(), new, target))
        locked.is_wanted = True
        if merge.census:
            checkpoints.save(target, merge.census)
        elif not in_place:
            checkpoints.remove(target)
        os.remove(scratch)
    timing = {name: again[name] for name in ("seconds", "deals_per_second")}
    return merge.totals.summary() | {"retried": scan.count} | timing


def _undecided(rows: Rows) -> bytes:
    """Which rows a limit left short: unknown, or with the fewest cells or moves not proved."""
    pairs = zip(rows.values("verdict"), rows.values("limit"), strict=True)
    return bytes(verdict == "unknown" or limit is not None for verdict, limit in pairs)


class _Scan:
    """What made a file, limits aside, and its undecided deals."""

    def __init__(self, source: str, blocks: Iterator[Rows]) -> None:
        self._source = source
        self._kinds: set[tuple[tuple[str, ...], tuple[str | None, ...]]] = set()
        self._rules: set[RulesKey] = set()
        self.count = 0
        self._deals = Spool(map(self._undecided_deals, blocks))

    def _undecided_deals(self, rows: Rows) -> Rows:
        self._kinds |= {_kind(list(rows.columns), options) for options in set(rows.values("options"))}
        self._rules |= rows.by_rules().keys()
        deals = rows.select(DEAL_FIELDS).where(_undecided(rows))
        self.count += len(deals)
        return deals

    def deals(self, job: Job) -> Deals:
        return Deals(self._deals, self.count, job.name, job.board)

    def job(self, limits: Limits, asked: dict[str, Any], census: Checkpoint | None) -> Job:
        kinds = self._kinds or ({_kind(census.fields, census.options)} if census else set())
        if len(kinds) != 1:
            cause = "mixes rows of different goals or fields" if kinds else "has no rows"
            raise InputError(f"{self._source} {cause}")
        ((fields, words),) = kinds
        made: dict[str, Any] = {
            name: word == "" or (int(word) if word and word.isdigit() and len(word) < 20 else None)
            for name, word in zip(Goal._fields, words, strict=True)
        }
        made |= {field.option: name in fields for name, field in STORED_FIELDS.items() if field.option}
        rules = self._rules | set(census.totals.groups if census else ())
        made |= {name: {each[place] for each in rules} for place, name in enumerate(Rules._fields)}
        for name, value in asked.items():
            if value is not None and value is not False and value != made[name]:
                shown = ",".join(map(str, sorted(value))) if isinstance(value, set) else value
                flag = f"--{name.replace('_', '-')}" + ("" if value is True else f" {shown}")
                raise InputError(
                    f"{self._source} was not made with {flag}, and a retry changes only the limits"
                )
        goal = Goal.checked(**{name: made[name] for name in Goal._fields})
        return Job(
            goal=goal, limits=limits, **{name: made[name] for name in Job._fields if made.get(name) is True}
        )


def _kind(fields: list[str], options: str | None) -> tuple[tuple[str, ...], tuple[str | None, ...]]:
    """A goal that adds fields is known by those, since a user may have cleared the options."""
    with_fields = {field.option for field in STORED_FIELDS.values()}
    words = split_options(options)
    return tuple(fields), tuple(None if name in with_fields else words.get(name) for name in Goal._fields)


class _Merge:
    """Gives the file's rows with the new ones in place. Then it has their totals, and any new checkpoint."""

    def __init__(self, source: str, job: Job, census: Checkpoint | None) -> None:
        self._source, self._job = source, job
        self.census, self.totals = census, Totals()

    def blocks(self, old: Iterator[Rows], new: Iterator[Rows], target: str) -> Iterator[Rows]:
        again = (rows.row(index) for rows in new for index in range(len(rows)))
        before, summed = Totals(), 0
        for rows in old:
            merged = self._merged(rows, again)
            before.add(Totals.of(rows))
            self.totals.add(Totals.of(merged) if self.census else totals_of(merged))
            summed += checksum(merged)
            yield merged
        if self.census:
            whole = Totals()
            whole.add(self.census.totals)
            for rules, tally in before.groups.items():
                whole.groups[rules].replace(tally, self.totals.groups[rules])
            whole.checksum, self.totals = summed, whole
            earlier, self.census = self.census, self.census._replace(totals=whole, size=None, tail=None)
            checkpoints.check_free(target)
            checkpoints.save(target, self.census, earlier._replace(size=None, tail=None))

    def _merged(self, rows: Rows, again: Iterator[dict[str, Any]]) -> Rows:
        values = {name: rows.values(name) for name in rows.columns}
        for index in compress(range(len(rows)), _undecided(rows)):
            old, new = rows.row(index), next(again, None)
            if new is None or any(new[name] != old[name] for name in deal_fields(self._job)):
                raise InputError(f"{self._source} changed while its deals were run again")
            new["options"] = (
                " ".join([*(new["options"] or "").split(), *selection_in(old["options"])]) or None
            )
            for name, value in better_row(old, new, self._job.goal.short).items():
                values[name][index] = value
        return Rows.of(values)
