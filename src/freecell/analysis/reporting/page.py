"""A run's totals as one page that needs no other file, or as one image."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from html import escape

from freecell import __version__
from freecell.analysis.reporting import charts
from freecell.analysis.reporting.summary import (
    describe_lengths,
    describe_limits,
    describe_rules,
    describe_share,
    headline,
    label_of,
    remarks,
    table_of_groups,
)
from freecell.analysis.reporting.tally import Tally
from freecell.analysis.reporting.totals import Summary, Totals
from freecell.support.text import counted

SIGNATURE = '<meta name="generator" content="freecell report">'
_STYLE = """
body { margin: 0 auto; max-width: 68rem; padding: 1.5rem 1rem; background: #f4f6f8; color: #1f2933;
       font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.6rem; line-height: 1.25; }
h2 { margin: 0 0 .25rem; font-size: 1.1rem; }
p { margin: .25rem 0 .5rem; }
header p, footer, .note { color: #5b6772; font-size: .9rem; }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr));
       gap: 1rem; margin: 1rem 0; }
section { min-width: 0; padding: 1rem 1.25rem; background: #fff;
          border: 1px solid #dde2e7; border-radius: 8px; }
img { display: block; width: 100%; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .5rem; border-bottom: 1px solid #e6e9ec; text-align: right; white-space: nowrap; }
.wide { grid-column: 1 / -1; }
.wide img { max-width: 40rem; margin: auto; }
.scrolls { overflow-x: auto; }
.remark { padding: .5rem 1rem; background: #fdf3e1; border-left: 4px solid #c8552d; }
summary { cursor: pointer; }
.deals { max-height: 20rem; overflow-y: auto; font-variant-numeric: tabular-nums; }
"""
_WIDE = ("Winnable share", "By rules", "Hardest deals,")


def page(totals: Totals, source: str) -> str:
    summary, whole = totals.summary(), totals.whole()
    groups = summary["groups"]
    sections = {"Verdicts": _verdicts(whole, groups[0])} if len(groups) == 1 else _by_rules(summary)
    for (_, tally), group in zip(totals.in_order(), groups, strict=True):
        if tally.cell_bounds:
            title = "Fewest cells" + f": {group['game']}, {group['columns']} columns" * (len(groups) > 1)
            sections[title] = _fewest_cells(tally, group)
    together = " All the rules are taken together." * (len(groups) > 1)
    if whole.lengths:
        text = f"In moves, with a supermove as one: {describe_lengths(summary)}."
        if "optimal" in summary:
            text += f" Proved shortest: {counted(summary['optimal'], 'deal')}."
        sections["Solution lengths"] = _chart(whole, charts.lengths, text + together)
    mean = whole.states / whole.deals
    text = f"The searches stored {counted(whole.states, 'position')}, a mean of {mean:,.0f} a deal."
    sections["Search effort"] = _chart(whole, charts.effort, text + together)
    sections["Hardest deals" + ", under any rules" * (len(groups) > 1)] = _hardest(summary)
    sections["Unsolvable deals"] = _deal_lists(groups, "unsolvable")
    if summary["unknown"]:
        sections["Unknown deals"] = _deal_lists(groups, "unknown")
    notes = [f"{name}: {text}." for name, text in remarks(summary).items()]
    return frame(headline(summary), source, notes, sections, _WIDE)


def frame(
    heading: str, source: str, notes: list[str], sections: dict[str, str], wide: tuple[str, ...]
) -> str:
    """A whole page. `sections` is HTML by title, and `wide` how the titles of the full-width ones begin."""
    body = "\n".join(
        f'<section class="{"wide" * title.startswith(wide)}"><h2>{title}</h2>\n{html}</section>'
        for title, html in sections.items()
    )
    boxes = "".join(f'<p class="remark">{escape(note)}</p>' for note in notes)
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{SIGNATURE}
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(heading)}</title>
<style>{_STYLE}</style>
</head>
<body>
<header><h1>{escape(heading)}</h1><p>{escape(source)}</p></header>
{boxes}
<main>
{body}
</main>
<footer>Made by freecell {__version__}.</footer>
</body>
</html>
"""


def image(totals: Totals, kind: str) -> bytes:
    """The heat maps side by side, or where there are none, the distributions."""
    summary, whole = totals.summary(), totals.whole()
    shown = {"Fewest cells": charts.fewest_cells} if whole.cell_bounds and len(totals.groups) == 1 else {}
    shown |= {"Solution lengths": charts.lengths} if whole.lengths else {}
    shown |= {"Search effort": charts.effort}
    of = ", selected deals" * ("selection" in summary)
    distributions: dict[str, charts.Chart] = {
        title + of: partial(chart, whole) for title, chart in shown.items()
    }
    return charts.render(_heat_maps(summary) or distributions, kind)


def _heat_maps(summary: Summary) -> dict[str, charts.Chart]:
    """One for each game that has a share under several counts of cells or columns."""
    games: dict[str, list[Summary]] = {}
    for group in summary["groups"]:
        if group["share"] is not None and group["cells"] is not None:
            games.setdefault(group["game"], []).append(group)
    return {
        f"Winnable share of {game}": partial(charts.heat_map, of) for game, of in games.items() if len(of) > 1
    }


def _by_rules(summary: Summary) -> dict[str, str]:
    note = '<p class="note">With ≥, some deals are unknown, and count as lost.</p>' * bool(summary["unknown"])
    alt = "A heat map of the winnable share by cells and columns; the table below has its figures"
    sections = {title: picture(chart, alt) + note for title, chart in _heat_maps(summary).items()}
    titles, *rows = table_of_groups(summary)
    return sections | {"By rules": table(titles, rows) + _method(summary)}


def _method(summary: Summary) -> str:
    words = []
    if any(group["share"] is not None for group in summary.get("groups", [summary])):
        words.append("Wilson's interval for the share among all deals, taking these as a random sample.")
        words += ["It counts unknown deals as lost at its low end, and as won at its high end."] * bool(
            summary["unknown"]
        )
    if summary["limits"]:
        words.append(f"Limits: {describe_limits(summary)}.")
    return f'<p class="note">{escape(" ".join(words))}</p>'


def _verdicts(tally: Tally, group: Summary) -> str:
    text = "These rows were chosen by their results, and so say nothing of the share that can be won."
    if group["share"] is not None:
        share, interval = describe_share(group)
        text = f"{'At least ' if group['unknown'] else ''}{share} can be won"
        text += f"{' with up to 8 cells' if tally.cell_bounds else ''} (95% confidence interval: {interval})."
    return _chart(tally, charts.verdicts, text) + _method(group)


def _fewest_cells(tally: Tally, group: Summary) -> str:
    text = f"Settled exactly for {group['min_cells_settled']:,} of {counted(tally.deals, 'deal')}."
    bounds = sorted(
        (f"{low} or more" if high is None else f"{low} to {high}", f"{count:,}")
        for (low, high), count in tally.cell_bounds.items()
        if low != high
    )
    return _chart(tally, charts.fewest_cells, text) + (table(("Cells", "Deals"), bounds) if bounds else "")


def _hardest(summary: Summary) -> str:
    has_rules = len(summary["groups"]) > 1
    rows = (
        [label_of(row), *([describe_rules(row)] if has_rules else []), row["verdict"], f"{row['states']:,}"]
        for row in summary["hardest"]
    )
    return table(["Deal", *["Rules"] * has_rules, "Verdict", "Positions"], rows)


def _chart(tally: Tally, chart: Callable[[Tally, object], None], text: str) -> str:
    alt = f"A bar chart of {chart.__name__.replace('_', ' ')}"
    return f"<p>{escape(text)}</p>\n{picture(partial(chart, tally), alt)}"


def picture(chart: charts.Chart, alt: str) -> str:
    svg = b64encode(charts.render({"": chart}, "svg")).decode()
    return f'<img alt="{alt}" src="data:image/svg+xml;base64,{svg}">'


def table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head = "".join(f"<th>{title}</th>" for title in titles)
    body = ("".join(f"<td>{escape(str(cell))}</td>" for cell in row) for row in rows)
    lines = "\n".join(f"<tr>{row}</tr>" for row in (head, *body))
    return f'<div class="scrolls"><table>{lines}</table></div>'


def _deal_lists(groups: list[Summary], verdict: str) -> str:
    lists = []
    for group in (group for group in groups if group[verdict]):
        deals = group[f"{verdict}_deals"]
        note = f"The first {len(deals):,} of " * (len(deals) < group[verdict]) + counted(
            group[verdict], "deal"
        )
        html = f'<p class="note">{note}</p><p class="deals">{escape(", ".join(map(str, deals)))}</p>'
        title = f"{describe_rules(group)}: {group[verdict]:,}"
        lists.append(f"<details><summary>{title}</summary>{html}</details>" if len(groups) > 1 else html)
    return "\n".join(lists) or "<p>None.</p>"
