"""A run's totals as one page that needs no other file, or as one image."""

from functools import partial

from freecell.analysis.reporting import charts
from freecell.analysis.reporting import summary as words
from freecell.analysis.reporting.frame import render_page
from freecell.analysis.reporting.totals import Summary, Totals
from freecell.solver.options import Rules


def page(totals: Totals, source: str) -> bytes:
    summary = totals.summary()
    return render_page(
        "analysis/reporting/page.html",
        heading=words.headline(summary),
        source=source,
        remarks=[f"{name}: {text}." for name, text in words.remarks(summary).items()],
        summary=summary,
        whole=totals.whole(),
        tallies=[tally for _, tally in totals.in_order()],
        heat_maps=_heat_maps(summary),
        chart=lambda name, tally: partial(getattr(charts, name), tally),
        words=words,
    )


def image(totals: Totals, kind: str) -> bytes:
    """The heat maps side by side, or where there are none, the distributions."""
    summary, whole = totals.summary(), totals.whole()
    shown = {"Fewest cells": charts.fewest_cells} if whole.cell_bounds and len(totals.groups) == 1 else {}
    shown |= {"Solution lengths": charts.lengths} if whole.lengths else {}
    shown |= {"Search effort": charts.effort}
    of = ", selected deals" if "selection" in summary else ""
    distributions: dict[str, charts.Chart]
    distributions = {title + of: partial(chart, whole) for title, chart in shown.items()}
    return charts.render(_heat_maps(summary) or distributions, kind)


def _heat_maps(summary: Summary) -> dict[str, charts.Chart]:
    """One for each game and deck that has a share under several counts of cells or columns."""
    maps: dict[str, list[Summary]] = {}
    for group in summary["groups"]:
        if group["share"] is not None and group["cells"] is not None:
            others = {name: group[name] for name in Rules._fields if name not in ("columns", "cells")}
            maps.setdefault(f"Winnable share of {words.describe_rules(others)}", []).append(group)
    return {title: partial(charts.heat_map, groups) for title, groups in maps.items() if len(groups) > 1}
