"""Whether the rows of a file are those that a run would have written, and if not, how they differ."""

from collections import Counter
from collections.abc import Iterable

from freecell.analysis.inputs.deals import Deals
from freecell.analysis.storage.encoding import describe_options, split_options
from freecell.errors import InputError
from freecell.solver.deal_rows import rows_of
from freecell.solver.fields import DEAL_FIELDS, STORED_FIELDS
from freecell.solver.many import Job
from freecell.solver.options import Rules
from freecell.solver.rows import Rows

# An option, as the file has it and as the run does: None if it is not given, and "" for a flag that is.
Difference = tuple[str, object, object]


class OtherRunError(InputError):
    """The file was made with other deals, rules or options."""


def check_fields(shown: str, fields: Iterable[str], job: Job) -> None:
    found, asked = ({STORED_FIELDS[name].option for name in names} for names in (fields, job.fields))
    if (found ^ asked) & {"name", "board"}:
        raise OtherRunError(
            f"cannot resume {shown}: it was made from {_kind(found)}, and this run has {_kind(asked)}"
        )
    if options := sorted(filter(None, found ^ asked)):
        raise _refusal(
            shown, [(name, "" if name in found else None, "" if name in asked else None) for name in options]
        )


def _kind(options: set[str | None]) -> str:
    return "boards" if "board" in options else "named deals" if "name" in options else "only numbered deals"


def check_options(shown: str, options: Iterable[str | None], job: Job) -> None:
    """Retried rows have other limits than the rest, and either set may carry on."""
    seen = Counter(options)
    if seen and (wanted := describe_options(job)) not in seen:
        made, asked = split_options(seen.most_common(1)[0][0]), split_options(wanted)
        if names := [name for name in made | asked if made.get(name) != asked.get(name)]:
            raise _refusal(shown, [(name, made.get(name), asked.get(name)) for name in names])


def deal_fields(job: Job) -> list[str]:
    """The fields in which a row is as its deal came. The fewest cells are an answer."""
    return [
        name for name in DEAL_FIELDS if name in job.fields and not (name == "cells" and job.goal.min_cells)
    ]


def take_deals(shown: str, rows: Rows, deals: Deals, job: Job) -> None:
    """Take the deals of the next rows."""
    before, found, asked = deals.taken, rows.select(deal_fields(job)), Rows.empty(deal_fields(job))
    for part in deals.parts(len(rows)):
        asked.extend(rows_of(part).widened(asked.columns))
    if found.columns == asked.columns:
        return
    at = next(i for i in range(len(found)) if i == len(asked) or found.row(i) != asked.row(i))
    start = f"cannot resume {shown}: its row {before + at + 1:,} is {_called(found, at)}"
    if at == len(asked):
        raise OtherRunError(f"{start}, but this run's list of deals ends before it")
    one, other = found.row(at), asked.row(at)
    rules = [(name, one[name], other[name]) for name in Rules._fields if one.get(name) != other.get(name)]
    if found.label(at) != asked.label(at):
        raise OtherRunError(f"{start}, but this run's list of deals has {_called(asked, at)} there")
    raise _refusal(shown, rules) if rules else OtherRunError(f"{start}, whose board has changed since")


def _called(rows: Rows, index: int) -> str:
    label = rows.label(index)
    return label if isinstance(label, str) else f"deal {label}"


def _refusal(shown: str, differences: list[Difference]) -> InputError:
    def spell(name: str, value: object) -> str:
        flag = "--" + name.replace("_", "-")
        value = str(value).replace("+", ",") if name == "only" and value else value
        return f"no {flag}" if value is None else f"{flag} {value}".strip()

    found = " and ".join(spell(name, value) for name, value, _ in differences)
    asked = " and ".join(spell(name, value) for name, _, value in differences)
    return OtherRunError(f"cannot resume {shown}: it was made with {found}, but this run has {asked}")
