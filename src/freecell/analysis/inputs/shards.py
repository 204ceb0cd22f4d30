"""A run in parts, for a job array: cutting one out, and finding which are lacking."""

import re
import zlib
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from freecell.analysis.inputs.coverage import Coverage
from freecell.analysis.inputs.deals import Deals
from freecell.errors import InputError
from freecell.support.spool import Spool


class Shard(NamedTuple):
    """What each row of a shard says of it, so that no second file is needed to tell that it is whole."""

    number: int
    shards: int
    rows: int
    total: int  # The rows of all the shards.
    run: str  # A hash of their deals, rules and options.

    def __str__(self) -> str:
        return f"{self.number}/{self.shards} rows={self.rows}/{self.total} run={self.run}"

    @classmethod
    def parse(cls, text: str) -> "Shard":
        found = re.fullmatch(r"(\d{1,5})/(\d{1,5}) rows=(\d{1,25})/(\d{1,25}) run=(\w+)", text)
        if not found:
            raise InputError(f"a row's shard cannot be {text[:60]!r}")
        return cls(int(found[1]), int(found[2]), int(found[3]), int(found[4]), found[5])


def cut_shard(deals: Deals, asked: object, rows_a_deal: int, options: str) -> tuple[Deals, Shard]:
    """`asked` is "3/16" or (3, 16). A shard is one stretch of the list, so in order they make the whole."""
    found = re.fullmatch(r"[(\[ ]*(\d{1,5}) *[/,] *(\d{1,5})[)\] ]*", str(asked))
    if not (found and 1 <= int(found[1]) <= int(found[2])):
        raise InputError(f"a shard is K/N, as in 3/16, with K from 1 to N and N up to 99999; not {asked!r}")
    if deals.total is None:
        raise InputError("shards need deals of a known number: give them as a file or a list")
    deals.skips_repeats = True
    parts, coverage = Spool(deals.parts()), Coverage()
    for part in parts:
        coverage.add(part)
    number, shards, total = int(found[1]), int(found[2]), deals.taken

    def rows_in_first(count: int) -> int:
        """The rows of one deal stay together."""
        return total if count == shards else (total // rows_a_deal) * count // shards * rows_a_deal

    whole, first = Deals(parts, total, deals.fields), rows_in_first(number - 1)
    deque(whole.parts(first), 0)
    run = zlib.crc32(f"{coverage.digest} {options}".encode())
    shard = Shard(number, shards, rows_in_first(number) - first, total, f"{run:08x}")
    return Deals(whole.parts(shard.rows), shard.rows, deals.fields), shard


def gaps_in(found: dict[str, tuple[int, str]]) -> Iterator[str]:
    """What keeps shards from making whole runs. `found` has the count of each one's rows, and its file."""
    runs: dict[tuple[str, int], dict[int, tuple[Shard, int, str]]] = defaultdict(dict)
    for text, (count, path) in found.items():
        shard = Shard.parse(text)
        runs[shard.run, shard.shards][shard.number] = (shard, count, path)
    main, *others = sorted(runs.values(), key=len, reverse=True) or [{}]
    for run in filter(None, [main, *others]):
        some = next(iter(run.values()))[0]
        if sum(min(count, shard.rows) for shard, count, _ in run.values()) == some.total:
            continue
        for shard, count, path in run.values():
            name = f"shard {shard.number}/{shard.shards} in {path}"
            if run is not main:
                yield f"{name} does not match the others: its deals, rules or options differ"
            elif count < shard.rows:
                yield f"{name} is unfinished, with {count:,} of its {shard.rows:,} rows"
        if run is main:
            missing = (number for number in range(1, some.shards + 1) if number not in run)
            yield from (f"shard {number}/{some.shards} is missing" for number in missing)
