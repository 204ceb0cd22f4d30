"""A comparison as one page that needs no other file, with a cactus plot and a scatter of times."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import Any

from freecell.analysis.reporting.charts import ticker
from freecell.analysis.reporting.frame import render_page
from freecell.benchmarking import table
from freecell.benchmarking.figures import Figures
from freecell.benchmarking.trial import OURS, WRONG

_COLOURS = ("#2f6f9f", "#c8552d", "#3f8f5f", "#8a5fb0", "#b8901f", "#3aa0a8", "#b04a78", "#5b6772")


def page(figures: Figures) -> bytes:
    return render_page(
        "benchmarking/page.html",
        heading=table.heading(figures),
        source=table.machine_of(figures),
        remarks=[text for name, solver in table.in_order(figures) for text in table.remarks(name, solver)],
        figures=figures,
        words=table,
        cactus=partial(_cactus, figures),
        scatter=partial(_scatter, figures),
    )


def _series(figures: Figures) -> Iterator[tuple[dict[str, str], list[Figures]]]:
    """The label, colour and rows of each solver whose times could be measured, with ours first."""
    for (name, solver), colour in zip(figures["solvers"].items(), cycle(_COLOURS)):
        # Matplotlib reads a formula between dollars, and hides a label that begins with an underscore.
        label = " " + name[:24].replace("$", r"\$")
        if solver["seconds"] is not None:
            style = {"label": f"{label} (wrong)" if solver[WRONG] else label, "color": colour}
            yield style, [row for row in figures["rows"] if row["solver"] == name]


def _cactus(figures: Figures, axes: Any) -> None:
    """Boards too quick to time are the quickest, so a curve begins after them."""
    for style, rows in _series(figures):
        decided = [row["seconds"] for row in rows if row["decided"]]
        times = sorted(filter(None, decided))
        counts = range(len(decided) - len(times) + 1, len(decided) + 1)
        axes.plot(counts, times, marker="." if len(times) <= 50 else None, **style)
    axes.set(xlabel="boards decided", ylabel="CPU time a board", xlim=(0, figures["deals"] * 1.03))
    axes.xaxis.set_major_locator(ticker.MaxNLocator(6, integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    _finish(figures, axes, "y")


def _scatter(figures: Figures, axes: Any) -> None:
    (_, ours), *others = _series(figures)
    for style, rows in others:
        dots: list[tuple[float, float]] = []
        crosses: list[tuple[float, float]] = []
        for our, its in zip(ours, rows, strict=True):
            if our["seconds"] and its["seconds"] and its["verdict"] != WRONG:
                points = dots if our["decided"] and its["decided"] else crosses
                points.append((our["seconds"], its["seconds"]))
        look = {"alpha": 0.6, "rasterized": len(rows) > 1000}
        if dots:
            axes.scatter(*zip(*dots, strict=True), s=14 if len(rows) <= 200 else 5, lw=0, **look, **style)
        if crosses:
            axes.scatter(*zip(*crosses, strict=True), s=20, marker="x", **look, color=style["color"])
    axes.set(xlabel=f"{OURS}'s CPU time", ylabel="the other's CPU time")
    axes.axline((1, 1), (10, 10), color=_COLOURS[-1], linewidth=1, linestyle="--", label="equal times")
    _finish(figures, axes, "xy")


def _finish(figures: Figures, axes: Any, time_axes: str) -> None:
    times = [row["seconds"] for row in figures["rows"] if row["seconds"]]
    for name in time_axes:
        axes.set(**{f"{name}lim": (min(times) / 3, max(times) * 3)})
        axes.set(**{f"{name}scale": "log"})
        axis = getattr(axes, f"{name}axis")
        axis.set_major_formatter(ticker.EngFormatter(unit="s"))
        axis.set_minor_formatter(ticker.NullFormatter())
    axes.grid(True)
    axes.figure.legend(loc="outside upper center", ncols=3, handletextpad=0.2)
