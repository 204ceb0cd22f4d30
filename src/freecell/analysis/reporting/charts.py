"""The charts of a report, drawn with Matplotlib."""

import io
import os
from collections.abc import Callable
from typing import Any

from freecell.analysis.reporting.tally import Tally, mean, quantile
from freecell.solver.fields import VERDICTS
from freecell.support.extras import require

matplotlib = require("matplotlib", "report", "a report with charts")
ticker = require("matplotlib.ticker", "report", "a report with charts")
Figure = require("matplotlib.figure", "report", "a report with charts").Figure

Chart = Callable[[Any], None]  # Draws on the axes that it is given.

_BLUE, _RED, _GREY, _INK = "#2f6f9f", "#c8552d", "#9aa3ab", "#1f2933"
_INCHES = (5.2, 3.1)
_MOST_BARS = 70
_ROUND_STEPS = (1, 2, 5, 10)
_STYLE = os.path.join(os.path.dirname(__file__), "charts.mplstyle")


def render(charts: dict[str, Chart], kind: str) -> bytes:
    """An SVG or PNG image of some charts side by side, each under its title."""
    with matplotlib.rc_context(fname=_STYLE):
        figure = Figure(figsize=(_INCHES[0] * len(charts), _INCHES[1]), layout="constrained")
        for place, (title, chart) in enumerate(charts.items(), 1):
            chart(figure.add_subplot(1, len(charts), place, title=title))
        image = io.BytesIO()
        figure.savefig(image, format=kind, dpi=150, metadata={"Date": None} if kind == "svg" else None)
    return image.getvalue()


def verdicts(tally: Tally, axes: Any) -> None:
    counts = [tally.verdicts[verdict] for verdict in VERDICTS]
    bars = axes.barh(VERDICTS, counts, height=0.6, color=[_BLUE, _RED, _GREY])
    axes.bar_label(bars, [f"{count:,}" for count in counts], padding=4)
    axes.invert_yaxis()
    axes.set(xlabel="deals", xlim=(0, max(counts) * 1.25))
    _count_along(axes.xaxis)


def lengths(tally: Tally, axes: Any) -> None:
    """The rare, very long solutions share a last bar, so that they do not squeeze the rest."""
    low, cut = min(tally.lengths), quantile(tally.lengths, 0.999)
    width = (cut - low) // _MOST_BARS + 1
    heights = [0] * ((cut - low) // width + 2)
    for length, count in tally.lengths.items():
        heights[min((length - low) // width, len(heights) - 1)] += count
    edges = [low - 0.5 + width * bar for bar in range(len(heights))]
    axes.bar(edges[:-1], heights[:-1], width * 0.9, align="edge", color=_BLUE)
    if heights[-1]:
        label = f"{heights[-1]:,} longer, up to {max(tally.lengths):,}"
        axes.bar(edges[-1], heights[-1], width * 0.9, align="edge", color=_RED, label=label)
    middle = mean(tally.lengths)
    axes.axvline(middle, ymax=0.85, color=_INK, linewidth=1, linestyle="--", label=f"mean {middle:.1f}")
    axes.legend(loc="upper right", ncols=2)
    axes.set(xlabel="moves in the solution", ylabel="deals", ylim=(0, max(heights) * 1.25))
    axes.xaxis.set_major_locator(ticker.MaxNLocator(integer=True, steps=_ROUND_STEPS, min_n_ticks=1))
    _count_along(axes.yaxis)


def effort(tally: Tally, axes: Any) -> None:
    bits = sorted(tally.state_bits)
    edges = [2.0 ** (bit - 1) for bit in bits]
    counts = [tally.state_bits[bit] for bit in bits]
    axes.bar(edges, counts, [edge * 0.88 for edge in edges], align="edge", color=_BLUE)
    axes.set(xscale="log", yscale="log", xlabel="positions stored (log scale)", ylabel="deals (log scale)")
    axes.set_ylim(bottom=0.5)
    axes.grid(axis="y")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(ticker.EngFormatter(sep=""))
        axis.set_minor_formatter(ticker.NullFormatter())


def fewest_cells(tally: Tally, axes: Any) -> None:
    exact = {low: count for (low, high), count in tally.cell_bounds.items() if low == high}
    counts = {str(cells): exact.get(cells, 0) for cells in range(max(exact, default=0) + 1)}
    colours = [_BLUE] * len(counts)
    for label, count, colour in (
        ("over 8", tally.verdicts["unsolvable"], _RED),
        ("open", tally.deals - sum(exact.values()) - tally.verdicts["unsolvable"], _GREY),
    ):
        if count > 0:
            counts[label] = count
            colours.append(colour)
    bars = axes.bar(list(counts), list(counts.values()), color=colours)
    axes.bar_label(bars, [f"{count:,}" for count in counts.values()], padding=2)
    axes.set(xlabel="fewest free cells that win", ylabel="deals", ylim=(0, max(counts.values()) * 1.15))
    _count_along(axes.yaxis)


def heat_map(groups: list[dict[str, Any]], axes: Any) -> None:
    """The winnable share of one game's groups, by cells and columns."""
    cells, columns = (sorted({group[name] for group in groups}) for name in ("cells", "columns"))
    shares = [[float("nan")] * len(cells) for _ in columns]
    size = 7 if len(cells) > 6 else 9
    for group in groups:
        x, y = cells.index(group["cells"]), columns.index(group["columns"])
        shares[y][x] = group["share"]
        ink = "white" if group["share"] > 0.55 else _INK
        axes.text(x, y, _short_share(group), ha="center", va="center", color=ink, size=size)
    edges = ([place - 0.5 for place in range(len(values) + 1)] for values in (cells, columns))
    axes.pcolormesh(*edges, shares, cmap="Blues", vmin=-0.05, vmax=1.1, edgecolors="white", linewidth=1.5)
    axes.set_xticks(range(len(cells)), cells)
    axes.set_yticks(range(len(columns)), columns)
    axes.set(xlabel="free cells", ylabel="columns")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _short_share(group: dict[str, Any]) -> str:
    """Only none is 0%, and only all is 100%."""
    share = group["share"]
    margin = min(share, 1 - share)
    digits = next(count for count in range(1, 12) if margin >= 0.1 ** (count + 2)) if margin else 0
    if group["unknown"]:
        return f"≥{group['solved'] * 10 ** (digits + 2) // group['deals'] / 10**digits:.{digits}f}%"
    return f"{share:.{digits}%}"


def _count_along(axis: Any) -> None:
    axis.set_major_locator(ticker.MaxNLocator(5, integer=True, steps=_ROUND_STEPS))
    axis.set_major_formatter("{x:,.0f}")
    axis.grid(True)
