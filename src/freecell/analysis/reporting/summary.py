"""A run's summary, in words for a person."""

from __future__ import annotations

from freecell.analysis.reporting.totals import Summary
from freecell.solver.fields import ALL_FIELDS, VERDICTS
from freecell.solver.options import Rules
from freecell.support.text import counted

_SHOWN = 12
_HARDEST_SHOWN = 5
_LIMIT_NAMES = {
    "states": "reached --max-states",
    "memory": "ran out of memory",
    "time": "reached --timeout",
    "stopped": "stopped",
    "crash": "killed a worker twice",
}


def headline(summary: Summary) -> str:
    """Such as "32,000 deals of freecell (8 columns, 4 cells)"."""
    deals = counted(summary["deals"], "selected deal" if "selection" in summary else "deal")
    if summary["game"] is None:
        return f"{deals} under {len(summary['groups'])} sets of rules" if summary["deals"] else deals
    return f"{deals} of {describe_rules(summary)}"


def describe_rules(rules: Summary) -> str:
    counts = [
        f"fewest {name}" if rules[name] is None else counted(rules[name], name.removesuffix("s"))
        for name in _unusual_counts([rules])
    ]
    return f"{rules['game']} ({', '.join(counts)})" if counts else str(rules["game"])


def _unusual_counts(groups: list[Summary]) -> list[str]:
    """The counts among the rules, less any that has its default in all the groups."""
    found = {name: {group[name] for group in groups} for name in Rules._fields[1:] if name in groups[0]}
    usual = {name: {field.default} for name, field in ALL_FIELDS.items() if field.option}
    return [name for name, values in found.items() if values != usual.get(name)]


def describe_share(group: Summary, digits: int | None = None) -> tuple[str, str]:
    """The share, and its interval rounded outwards."""
    digits, (low, high) = digits or _digits_for(group), group["interval"]
    scale = 10 ** (digits + 2)
    low, high = int(low * scale) / scale, -(-high * scale // 1) / scale
    return f"{group['share']:.{digits}%}", f"{low:.{digits}%} to {high:.{digits}%}"


def _digits_for(group: Summary) -> int:
    """Enough to tell the bounds of its interval from each other, from none and from all."""
    low, high = group["interval"]
    gap = min(gap for gap in (high - low, low, 1 - high) if gap > 1e-12)
    return next(digits for digits in range(1, 16) if gap * 10 ** (digits + 1) >= 1)


def remarks(summary: Summary) -> dict[str, str]:
    """What a reader must know about which rows were counted."""
    lines = {}
    if "overlapping" in summary:
        names = _first_of(summary["overlapping"], len(summary["overlapping"]))
        lines["Selection"] = f"{names} may overlap other files, so only the kept rows count: not a sample"
    elif "selection" in summary:
        lines["Selection"] = "rows chosen by their results, without their run's totals: not a sample"
    if "kept" in summary:
        unknown = ", with the unknown deals" if 0 < summary["unknown"] <= summary["kept"] else ""
        lines["Kept"] = f"{counted(summary['kept'], 'row')}{unknown}; the counts cover every deal"
    if "gaps" in summary:
        lines["Unfinished"] = _first_of(summary["gaps"], len(summary["gaps"]), "; ")
    elif "unfinished" in summary:
        lines["Unfinished"] = "the run was stopped here, and --resume carries it on"
    if "duplicates" in summary:
        rows = counted(summary["duplicates"], "row")
        lines["Duplicates"] = f"{rows} left out: a deal counts once under its rules"
    return lines


def _first_of(items: list[object], count: int, between: str = ", ") -> str:
    shown = between.join(map(str, items[:_SHOWN]))
    return f"{shown} and {count - _SHOWN:,} more" if count > _SHOWN else shown


def table_of_groups(summary: Summary) -> list[list[str]]:
    """A row of titles, and one for each set of rules."""
    groups = summary["groups"]
    names = ["game", *_unusual_counts(groups)]
    digits = max((_digits_for(group) for group in groups if group["interval"]), default=None)
    rows = [[*map(str.title, (*names, "deals", *VERDICTS)), "Winnable", "95% interval"]]
    for group in groups:
        rules = ["fewest" if group[name] is None else str(group[name]) for name in names]
        share = describe_share(group, digits) if group["interval"] else ("-", "-")
        rows.append([*rules, *(f"{group[name]:,}" for name in ("deals", *VERDICTS)), *share])
    return rows


def table_of_comparisons(summary: Summary) -> list[list[str]]:
    rows = [["First rules", "Second rules", "Both decided", "Won only under the first", "Only the second"]]
    for pair in summary["comparisons"]:
        counts = [f"{pair[name]:,}" for name in ("deals", "only_first", "only_second")]
        rows.append([describe_rules(pair["first"]), describe_rules(pair["second"]), *counts])
    return rows


def label_of(row: Summary) -> str:
    return str(row.get("name") or row["deal"])


def describe_limits(summary: Summary) -> str:
    return ", ".join(f"{count:,} {_LIMIT_NAMES[name]}" for name, count in summary["limits"].items())


def describe_lengths(summary: Summary) -> str:
    return "mean {mean:.1f}, median {median}, from {min} to {max}".format(**summary["length"])


def format_summary(summary: Summary) -> str:
    lines = {"Verdicts": ", ".join(f"{summary[name]:,} {name}" for name in VERDICTS)}
    groups = summary["groups"]
    if len(groups) == 1:
        lines |= _verdict_lines(groups[0]) | _goal_lines(summary) | _search_lines(summary)
    elif summary["limits"]:
        lines["Limits"] = describe_limits(summary)
    text = [headline(summary), *_aligned(list((lines | remarks(summary) | _run_lines(summary)).items()))]
    if len(groups) > 1:
        text += ["", *_aligned(table_of_groups(summary), words=1)]
        if "comparisons" in summary:
            text += ["", *_aligned(table_of_comparisons(summary))]
        for group in filter(_goal_lines, groups):
            lines = _goal_lines(group) | _search_lines(group)
            text += ["", describe_rules(group), *_aligned(list(lines.items()))]
    return "\n".join(text)


def _aligned(table: list[list[str]] | list[tuple[str, str]], words: int = 2) -> list[str]:
    """The first columns hold words, and go to the left. The rest hold figures."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = []
    for row in table:
        cells = [*map(str.ljust, row[:words], widths), *map(str.rjust, row[words:], widths[words:])]
        lines.append("  " + "  ".join(cells).rstrip())
    return lines


def _verdict_lines(group: Summary) -> dict[str, str]:
    listed = [verdict for verdict in ("unsolvable", "unknown") if group[verdict]]
    lines = {verdict.title(): _first_of(group[f"{verdict}_deals"], group[verdict]) for verdict in listed}
    if group["limits"]:
        lines["Limits"] = describe_limits(group)
    if group["interval"]:
        winnable = "{} (95% interval: {})".format(*describe_share(group))
        lines["Winnable"] = f"at least {winnable}" if group["unknown"] else winnable
    return lines


def _goal_lines(summary: Summary) -> dict[str, str]:
    lines = {}
    if "min_cells" in summary:
        counts = (f"{count:,} with {cells}" for cells, count in summary["min_cells"].items())
        lines["Fewest cells"] = ", ".join(counts) or "none known"
        lines["Settled"] = f"{summary['min_cells_settled']:,} of {summary['deals']:,} exactly"
    if "optimal" in summary:
        lines["Optimal"] = f"{summary['optimal']:,} of {summary['solved']:,} proved shortest"
    if "certified" in summary:
        of = "" if "min_cells" in summary else f" of {summary['unsolvable']:,} unsolvable"
        lines["Certified"] = f"{summary['certified']:,}{of}"
    return lines


def _search_lines(summary: Summary) -> dict[str, str]:
    lines = {}
    if summary["length"]:
        lines["Length"] = describe_lengths(summary)
    if summary["mean_card_moves"]:
        lines["Card moves"] = f"mean {summary['mean_card_moves']:.1f}"
    if summary["hardest"]:
        first, *rest = summary["hardest"][:_HARDEST_SHOWN]
        others = "".join(f", {label_of(row)} ({row['states']:,})" for row in rest)
        lines["Hardest"] = f"{label_of(first)} ({counted(first['states'], 'state')}){others}"
    return lines


def _run_lines(summary: Summary) -> dict[str, str]:
    lines = {}
    if "shard" in summary:
        lines["Shard"] = summary["shard"]
    if summary.get("resumed"):
        lines["Resumed"] = f"after {counted(summary['resumed'], 'deal')}"
    if "retried" in summary:
        lines["Retried"] = counted(summary["retried"], "deal")
    if "seconds" in summary:
        rate = summary["deals_per_second"]
        lines["Time"] = f"{summary['seconds']:,.2f} s, {rate:,.{0 if rate >= 100 else 2}f} deals a second"
    return lines
