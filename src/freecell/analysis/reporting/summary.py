"""A run's summary, in words for a person."""

from typing import Any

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
    deals = counted(summary["deals"], "deal")
    if summary["game"] is None:
        return f"{deals} under several sets of rules" if summary["deals"] else deals
    cells = "fewest cells" if summary["cells"] is None else counted(summary["cells"], "cell")
    return f"{deals} of {summary['game']} ({summary['columns']} columns, {cells})"


def describe_limits(summary: dict[str, Any]) -> str:
    return ", ".join(f"{count:,} {_LIMIT_NAMES[name]}" for name, count in summary["limits"].items())


def describe_lengths(summary: dict[str, Any]) -> str:
    return "mean {mean:.1f}, median {median}, from {min} to {max}".format(**summary["length"])


def format_summary(summary: dict[str, Any]) -> str:
    lines = {
        "Verdicts": ", ".join(f"{summary[name]:,} {name}" for name in ("solved", "unsolvable", "unknown"))
    }
    for verdict in ("unsolvable", "unknown"):
        if summary[verdict]:
            more = f" and {summary[verdict] - _SHOWN:,} more" if summary[verdict] > _SHOWN else ""
            lines[verdict.title()] = ", ".join(map(str, summary[f"{verdict}_deals"][:_SHOWN])) + more
    if summary["limits"]:
        lines["Limits"] = describe_limits(summary)
    if "min_cells" in summary:
        counts = (f"{count:,} with {cells}" for cells, count in summary["min_cells"].items())
        lines["Fewest cells"] = ", ".join(counts) or "none known"
        lines["Settled"] = f"{summary['min_cells_settled']:,} of {summary['deals']:,} exactly"
    if summary["length"]:
        lines["Length"] = describe_lengths(summary)
    if summary["mean_card_moves"]:
        lines["Card moves"] = f"mean {summary['mean_card_moves']:.1f}"
    if "optimal" in summary:
        lines["Optimal"] = f"{summary['optimal']:,} of {summary['solved']:,} proved shortest"
    if summary["hardest"]:
        first, *rest = summary["hardest"][:_HARDEST_SHOWN]
        others = "".join(f", {row['deal']} ({row['states']:,})" for row in rest)
        lines["Hardest"] = f"{first['deal']} ({counted(first['states'], 'state')}){others}"
    if summary.get("resumed"):
        lines["Resumed"] = f"after {counted(summary['resumed'], 'deal')}"
    if "retried" in summary:
        lines["Retried"] = counted(summary["retried"], "deal")
    if "seconds" in summary:
        rate = summary["deals_per_second"]
        lines["Time"] = f"{summary['seconds']:,.2f} s, {rate:,.{0 if rate >= 100 else 2}f} deals a second"
    width = max(map(len, lines))
    return "\n".join([headline(summary), *(f"  {label:{width}}  {text}" for label, text in lines.items())])
