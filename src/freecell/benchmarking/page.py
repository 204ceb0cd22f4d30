"""A comparison as one page that needs no other file, with a cactus plot and a scatter of times."""

from collections.abc import Iterator
from functools import partial
from html import escape
from itertools import cycle
from typing import Any

from freecell.analysis.reporting.charts import ticker
from freecell.analysis.reporting.page import frame, picture, table
from freecell.benchmarking.figures import Figures
from freecell.benchmarking.judging import WRONG
from freecell.benchmarking.solvers import OURS
from freecell.benchmarking.table import board_of, conditions, heading, in_order, machine_of, remarks, table_of

_COLOURS = ("#2f6f9f", "#c8552d", "#3f8f5f", "#8a5fb0", "#b8901f", "#3aa0a8", "#b04a78", "#5b6772")
_LEAST_SECONDS = 1e-6  # A log scale has no zero, which taking off the start-up may leave.
_METHOD = (
    "Times leave out start-up, which is given for one start. The ratio is a solver's time over freecell's, "
    "on the boards that both decided. Every win was replayed, and every loss held against freecell's verdict."
)


def page(figures: Figures) -> str:
    titles, *rows = table_of(figures)
    cactus = picture(partial(_cactus, figures), "A cactus plot; the table above has its figures")
    sections = {
        "Solvers": table(titles, rows) + _note(f"{conditions(figures)} {_METHOD}"),
        "Boards decided within a time": cactus + _note("A curve that is lower and further right is better."),
    }
    if len(figures["solvers"]) > 1:
        scatter = picture(partial(_scatter, figures), "A scatter of each solver's times against freecell's")
        text = "Above the line, freecell is faster. A cross is a board that either left undecided."
        sections["Times, board by board"] = scatter + _note(text)
    for title, key in (("Wrong answers", "wrong_answers"), ("Crashes and limits reached", "failures")):
        items = [
            f"<li>{escape(name)}, {escape(board_of(each, figures))}: {escape(each['reason'])}</li>"
            for name, solver in in_order(figures)
            for each in solver[key]
        ]
        if items:
            sections[title] = f'<ul class="deals">{"".join(items)}</ul>'
    notes = [text for name, solver in in_order(figures) for text in remarks(name, solver, figures)]
    return frame(heading(figures), machine_of(figures), notes, sections, ("Solvers", "Wrong", "Crashes"))


def _note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'


def _series(figures: Figures) -> Iterator[tuple[str, str, list[Figures]]]:
    """Each solver's label, colour and rows, with ours first."""
    for (name, solver), colour in zip(figures["solvers"].items(), cycle(_COLOURS)):
        # Matplotlib reads a formula between dollars, and hides a label that begins with an underscore.
        label = " " + name[:24].replace("$", r"\$") + " (wrong)" * bool(solver["wrong"])
        yield label, colour, [row for row in figures["rows"] if row["solver"] == name]


def _seconds(row: Figures) -> float:
    return float(max(row["seconds"], _LEAST_SECONDS))


def _cactus(figures: Figures, axes: Any) -> None:
    for label, colour, rows in _series(figures):
        times = sorted(_seconds(row) for row in rows if row["decided"])
        marker = "." if len(times) <= 50 else None
        axes.plot(range(1, len(times) + 1), times, color=colour, label=label, marker=marker)
    axes.set(xlabel="boards decided", ylabel="CPU time a board", xlim=(0, figures["deals"] * 1.03))
    axes.xaxis.set_major_locator(ticker.MaxNLocator(6, integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    _finish(figures, axes, "y")


def _scatter(figures: Figures, axes: Any) -> None:
    (_, _, ours), *others = _series(figures)
    size = 14 if len(ours) <= 200 else 5
    for label, colour, rows in others:
        answered = [(our, its) for our, its in zip(ours, rows, strict=True) if its["verdict"] != WRONG]
        for decided, marker in ((True, "o"), (False, "x")):
            pairs = [pair for pair in answered if _both_decided(pair) == decided]
            axes.scatter(
                *([_seconds(pair[side]) for pair in pairs] for side in (0, 1)),
                s=size if decided else 20,
                color=colour,
                marker=marker,
                alpha=0.6,
                linewidths=0 if decided else 1,
                label=label if decided else None,
                rasterized=len(pairs) > 1000,
            )
    axes.set(xlabel=f"{OURS}'s CPU time", ylabel="the other's CPU time")
    _finish(figures, axes, "xy")
    axes.plot(axes.get_xlim(), axes.get_xlim(), color=_COLOURS[-1], linewidth=1, linestyle="--")


def _both_decided(rows: tuple[Figures, Figures]) -> bool:
    return all(row["decided"] for row in rows)


def _finish(figures: Figures, axes: Any, time_axes: str) -> None:
    times = list(map(_seconds, figures["rows"]))
    for name in time_axes:
        axes.set(**{f"{name}lim": (min(times) / 3, max(times) * 3)})
        axes.set(**{f"{name}scale": "log"})
        axis = getattr(axes, f"{name}axis")
        axis.set_major_formatter(ticker.EngFormatter(unit="s"))
        axis.set_minor_formatter(ticker.NullFormatter())
    axes.grid(True)
    axes.figure.legend(loc="outside upper center", ncols=3, handletextpad=0.2)
