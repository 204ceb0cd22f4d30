"""A run's totals as one page that needs no other file, or as one image."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from math import ceil, floor, log10, sqrt
from typing import Any

from freecell import __version__
from freecell.analysis.reporting import charts
from freecell.analysis.reporting.summary import describe_lengths, describe_limits, headline
from freecell.analysis.reporting.totals import Totals
from freecell.support.text import counted

SIGNATURE = '<meta name="generator" content="freecell report">'
_Z = 1.959964  # The normal quantile for 95%.
_STYLE = """
body { margin: 0 auto; max-width: 68rem; padding: 1.5rem 1rem; background: #f4f6f8; color: #1f2933;
       font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.6rem; line-height: 1.25; }
h2 { margin: 0 0 .25rem; font-size: 1.1rem; }
p { margin: .25rem 0 .5rem; }
header p, footer, .note { color: #5b6772; font-size: .9rem; }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr));
       gap: 1rem; margin: 1rem 0; }
section { padding: 1rem 1.25rem; background: #fff; border: 1px solid #dde2e7; border-radius: 8px; }
img { display: block; width: 100%; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .5rem; border-bottom: 1px solid #e6e9ec; text-align: right; }
.deals { max-height: 20rem; overflow-y: auto; font-variant-numeric: tabular-nums; }
"""


def page(totals: Totals, source: str) -> str:
    summary = totals.summary()
    sections = {"Verdicts": _verdicts(totals, summary)}
    if totals.cell_bounds:
        sections["Fewest cells"] = _fewest_cells(totals, summary)
    if totals.lengths:
        text = f"In moves, with a supermove as one: {describe_lengths(summary)}."
        if "optimal" in summary:
            text += f" Proved shortest: {counted(summary['optimal'], 'deal')}."
        sections["Solution lengths"] = _chart(totals, charts.lengths, text)
    mean = totals.states / totals.deals
    text = f"The searches stored {counted(totals.states, 'position')}, a mean of {mean:,.0f} a deal."
    sections["Search effort"] = _chart(totals, charts.effort, text)
    hardest = ((deal, verdict, f"{states:,}") for deal, states, verdict in totals.hardest)
    sections["Hardest deals"] = _table(("Deal", "Verdict", "Positions"), hardest)
    sections["Unsolvable deals"] = _deal_list(summary, "unsolvable")
    if summary["unknown"]:
        sections["Unknown deals"] = _deal_list(summary, "unknown")
    body = "\n".join(f"<section><h2>{title}</h2>\n{html}</section>" for title, html in sections.items())
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{SIGNATURE}
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(headline(summary))}</title>
<style>{_STYLE}</style>
</head>
<body>
<header><h1>{escape(headline(summary))}</h1><p>{escape(source)}</p></header>
<main>
{body}
</main>
<footer>Made by freecell {__version__}.</footer>
</body>
</html>
"""


def image(totals: Totals, kind: str) -> bytes:
    """The distributions, side by side."""
    shown: dict[str, charts.Chart] = {"Fewest cells": charts.fewest_cells} if totals.cell_bounds else {}
    shown |= {"Solution lengths": charts.lengths} if totals.lengths else {}
    return charts.render(totals, shown | {"Search effort": charts.effort}, kind)


def winnable_interval(solved: int, unknown: int, deals: int) -> tuple[float, float]:
    """Wilson's score interval, widened so that it holds whichever way the unknown deals fall."""

    def lower_bound(count: int) -> float:
        spread = _Z * sqrt(count * (deals - count) / deals + _Z**2 / 4)
        return (count + _Z**2 / 2 - spread) / (deals + _Z**2) if count else 0.0

    return lower_bound(solved), 1 - lower_bound(deals - solved - unknown)


def _verdicts(totals: Totals, summary: dict[str, Any]) -> str:
    low, high = winnable_interval(summary["solved"], summary["unknown"], totals.deals)
    # Enough digits to tell the bounds from each other, from none and from all.
    digits = max(1, 1 - floor(log10(100 * min(gap for gap in (high - low, low, 1 - high) if gap > 1e-12))))
    scale = 10 ** (digits + 2)
    low, high = floor(low * scale) / scale, ceil(high * scale) / scale
    share = f"{summary['solved'] / totals.deals:.{digits}%}"
    text = f"{'At least ' if summary['unknown'] else ''}{share} can be won"
    text += " with up to 8 cells" if totals.cell_bounds else ""
    text += f" (95% confidence interval: {low:.{digits}%} to {high:.{digits}%})."
    note = "Wilson's interval for the share among all deals, taking these as a random sample."
    if summary["unknown"]:
        note += " It counts unknown deals as lost at its low end, and as won at its high end."
    if summary["limits"]:
        note += f" Limits: {describe_limits(summary)}."
    return _chart(totals, charts.verdicts, text) + f'<p class="note">{escape(note)}</p>'


def _fewest_cells(totals: Totals, summary: dict[str, Any]) -> str:
    text = f"Settled exactly for {summary['min_cells_settled']:,} of {counted(totals.deals, 'deal')}."
    bounds = sorted(
        (f"{low} or more" if high is None else f"{low} to {high}", f"{count:,}")
        for (low, high), count in totals.cell_bounds.items()
        if low != high
    )
    return _chart(totals, charts.fewest_cells, text) + (_table(("Cells", "Deals"), bounds) if bounds else "")


def _chart(totals: Totals, chart: charts.Chart, text: str) -> str:
    svg = b64encode(charts.render(totals, {"": chart}, "svg")).decode()
    name = chart.__name__.replace("_", " ")
    return f'<p>{escape(text)}</p>\n<img alt="A bar chart of {name}" src="data:image/svg+xml;base64,{svg}">'


def _table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head = "".join(f"<th>{title}</th>" for title in titles)
    body = ("".join(f"<td>{escape(str(cell))}</td>" for cell in row) for row in rows)
    return "<table>" + "\n".join(f"<tr>{row}</tr>" for row in (head, *body)) + "</table>"


def _deal_list(summary: dict[str, Any], verdict: str) -> str:
    deals = summary[f"{verdict}_deals"]
    if not deals:
        return "<p>None.</p>"
    note = f"The first {len(deals):,} of " if len(deals) < summary[verdict] else ""
    note += counted(summary[verdict], "deal")
    return f'<p class="note">{note}</p><p class="deals">{", ".join(map(str, deals))}</p>'
