"""A run's summary, in words for a person."""

from typing import Any

from freecell.analysis.reporting.tally import FLAGS
from freecell.solver.fields import VERDICTS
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


def headline(summary: dict[str, Any]) -> str:
    """Such as "32,000 deals of freecell (8 columns, 4 cells)"."""
    deals = counted(summary["deals"], "selected deal" if "selection" in summary else "deal")
    if summary["game"] is None:
        return f"{deals} under {len(summary['groups'])} sets of rules" if summary["deals"] else deals
    return f"{deals} of {describe_rules(summary)}"


def describe_rules(rules: dict[str, Any]) -> str:
    cells = "fewest cells" if rules["cells"] is None else counted(rules["cells"], "cell")
    return f"{rules['game']} ({rules['columns']} columns, {cells})"


def describe_share(group: dict[str, Any]) -> tuple[str, str]:
    """The share and its interval, with the digits to tell the bounds from each other, from none and all."""
    low, high = group["interval"]
    gap = min(gap for gap in (high - low, low, 1 - high) if gap > 1e-12)
    digits = next(digits for digits in range(1, 16) if gap * 10 ** (digits + 1) >= 1)
    scale = 10 ** (digits + 2)
    low, high = int(low * scale) / scale, -(-high * scale // 1) / scale
    return f"{group['share']:.{digits}%}", f"{low:.{digits}%} to {high:.{digits}%}"


def remarks(summary: dict[str, Any]) -> dict[str, str]:
    """What a reader must know about which rows were counted."""
    lines = {}
    if "selection" in summary:
        lines["Selection"] = (
            "rows that --only or --harder-than chose, without their run's totals: not a sample"
        )
    if "kept" in summary:
        lines["Kept"] = f"{counted(summary['kept'], 'row')}; the counts cover every deal"
    if "unfinished" in summary:
        lines["Unfinished"] = "the run was stopped here, and --resume carries it on"
    if "duplicates" in summary:
        lines["Duplicates"] = (
            f"{counted(summary['duplicates'], 'row')} left out: a deal counts once under its rules"
        )
    return lines


def table_of_groups(summary: dict[str, Any]) -> list[list[str]]:
    """A row of titles, and one for each set of rules."""
    rows = [["Game", "Columns", "Cells", "Deals", *map(str.title, VERDICTS), "Winnable", "95% interval"]]
    for group in summary["groups"]:
        rules = [
            group["game"],
            str(group["columns"]),
            "fewest" if group["cells"] is None else str(group["cells"]),
        ]
        share = ("-", "-") if group["share"] is None else describe_share(group)
        rows.append([*rules, *(f"{group[name]:,}" for name in ("deals", *VERDICTS)), *share])
    return rows


def label_of(row: dict[str, Any]) -> str:
    return str(row.get("name") or row["deal"])


def describe_limits(summary: dict[str, Any]) -> str:
    return ", ".join(f"{count:,} {_LIMIT_NAMES[name]}" for name, count in summary["limits"].items())


def describe_lengths(summary: dict[str, Any]) -> str:
    return "mean {mean:.1f}, median {median}, from {min} to {max}".format(**summary["length"])


def format_summary(summary: dict[str, Any]) -> str:
    lines = {"Verdicts": ", ".join(f"{summary[name]:,} {name}" for name in VERDICTS)}
    groups = summary["groups"]
    if len(groups) == 1:
        lines |= _verdict_lines(groups[0]) | _goal_lines(summary) | _search_lines(summary)
    elif summary["limits"]:
        lines["Limits"] = describe_limits(summary)
    text = [headline(summary), *_aligned(lines | remarks(summary) | _run_lines(summary))]
    if len(groups) > 1:
        table = table_of_groups(summary)
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        text += [
            "",
            *(
                "  " + "  ".join([game.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
                for game, *rest in table
            ),
        ]
        for group in filter(_goal_lines, groups):
            text += ["", describe_rules(group), *_aligned(_goal_lines(group) | _search_lines(group))]
    return "\n".join(text)


def _aligned(lines: dict[str, str]) -> list[str]:
    width = max(map(len, lines))
    return [f"  {label:{width}}  {text}" for label, text in lines.items()]


def _verdict_lines(group: dict[str, Any]) -> dict[str, str]:
    lines = {}
    for verdict in ("unsolvable", "unknown"):
        if group[verdict]:
            shown = group[f"{verdict}_deals"][:_SHOWN]
            more = f" and {group[verdict] - len(shown):,} more" if group[verdict] > len(shown) else ""
            lines[verdict.title()] = ", ".join(map(str, shown)) + more
    if group["limits"]:
        lines["Limits"] = describe_limits(group)
    if group["share"] is not None:
        share, interval = describe_share(group)
        lines["Winnable"] = f"{'at least ' * bool(group['unknown'])}{share} (95% interval: {interval})"
    return lines


def _goal_lines(summary: dict[str, Any]) -> dict[str, str]:
    lines = {}
    if "min_cells" in summary:
        counts = (f"{count:,} with {cells}" for cells, count in summary["min_cells"].items())
        lines["Fewest cells"] = ", ".join(counts) or "none known"
        lines["Settled"] = f"{summary['min_cells_settled']:,} of {summary['deals']:,} exactly"
    lines |= {name.title(): f"{summary[name]:,}" for name in FLAGS if name in summary}
    if "optimal" in summary:
        lines["Optimal"] += f" of {summary['solved']:,} proved shortest"
    if "certified" in summary and "min_cells" not in summary:
        lines["Certified"] += f" of {summary['unsolvable']:,} unsolvable"
    return lines


def _search_lines(summary: dict[str, Any]) -> dict[str, str]:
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


def _run_lines(summary: dict[str, Any]) -> dict[str, str]:
    lines = {}
    if summary.get("resumed"):
        lines["Resumed"] = f"after {counted(summary['resumed'], 'deal')}"
    if "retried" in summary:
        lines["Retried"] = counted(summary["retried"], "deal")
    if "seconds" in summary:
        rate = summary["deals_per_second"]
        lines["Time"] = f"{summary['seconds']:,.2f} s, {rate:,.{0 if rate >= 100 else 2}f} deals a second"
    return lines
