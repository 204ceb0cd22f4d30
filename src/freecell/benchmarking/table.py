"""The figures of a comparison in words: its heading, its table, and what a reader should know of it."""

from collections.abc import Iterator

from freecell.analysis.reporting.summary import describe_rules
from freecell.benchmarking.figures import Figures
from freecell.benchmarking.ratios import Ratio
from freecell.support.text import counted

_SHOWN = 5
_ROUGH = 0.5  # Time for the boards, as a share of that for starting, below which noise in the latter shows.


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} us"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def machine_of(figures: Figures) -> str:
    form = "{processor}, {cores} cores, {0:.0f} GB, {system}, Python {python}, freecell {freecell}"
    return form.format(figures["machine"]["memory"] / 1e9, **figures["machine"])


def heading(figures: Figures) -> str:
    rules = f"of {describe_rules(figures)}" if figures["game"] else "under several rules"
    suite = f"Suite {figures['suite']}: " if figures["suite"] else ""
    goal = (
        ", shortest solutions"
        if figures["goal"]["optimal"]
        else ", short solutions" * figures["goal"]["short"]
    )
    return f"{suite}{counted(figures['deals'], 'board')} {rules}{goal}"


def conditions(figures: Figures) -> str:
    limits = figures["limits"]
    states = f", and freecell {limits['max_states']:,} positions" if limits["max_states"] else ""
    runs = f" Times are medians of {figures['runs']} runs." * (figures["runs"] > 1)
    seconds = f"{limits['timeout']:g} s and " if limits["timeout"] else ""
    return f"Each solver has {seconds}{_size(limits['max_memory'])} a board{states}.{runs}"


def in_order(figures: Figures) -> list[tuple[str, Figures]]:
    return sorted(figures["solvers"].items(), key=lambda item: item[1]["rank"] or float("inf"))


def table_of(figures: Figures) -> list[list[str]]:
    """A row of titles, and one for each solver."""
    by_cards = figures["goal"]["optimal"] and not figures["goal"]["short"]
    titles = ["Solver", "Rank", "Decided", "Wrong", "CPU time", "Median", "Worst", "Start-up", "Memory"]
    rows = [[*titles, "Card moves" if by_cards else "Length", "Ratio (95%)"]]
    for name, solver in in_order(figures):
        times = (solver[f"{key}seconds"] for key in ("", "median_", "worst_", "startup_"))
        length = solver["mean_card_moves" if by_cards else "mean_length"]
        rows.append(
            [
                name,
                str(solver["rank"] or "WRONG"),
                f"{solver['decided']:,}",
                f"{solver['wrong']:,}",
                *("-" if seconds is None else duration(seconds) for seconds in times),
                _size(solver["peak_memory"]) if solver["peak_memory"] else "-",
                "-" if length is None else f"{length:.1f}",
                str(Ratio(solver["ratio"], solver["ratio_interval"])),
            ]
        )
    return rows


def remarks(name: str, solver: Figures, figures: Figures) -> Iterator[str]:
    """Those on wrong answers and failures come last, as their lists follow."""
    if solver["clock"] == "wall":
        yield f"{name} is timed on the wall clock, as this system does not tell its CPU time."
    if solver["ratio"] and solver["seconds"] < _ROUGH * (solver["startup_seconds"] or 0) * figures["deals"]:
        yield f"{name} spends most of its time starting, so its times are rough; see --keep-alive."
    if longer := solver["solved"] + solver["unsolvable"] - solver["decided"] - solver["unconfirmed"]:
        yield f"{name} won {counted(longer, 'board')} with a solution that is not proved shortest."
    if solver["unconfirmed"]:
        yield f"{name} gave {counted(solver['unconfirmed'], 'answer')} that freecell could not confirm."
    if solver["unknown"]:
        causes = ", ".join(f"{limit}: {count:,}" for limit, count in solver["limits"].items())
        yield f"{name} left {counted(solver['unknown'], 'board')} unknown{f' ({causes})' * bool(causes)}."
    if solver["wrong"]:
        yield f"{name} gave {counted(solver['wrong'], 'wrong answer')}, and is not ranked."


def board_of(listed: Figures, figures: Figures) -> str:
    rules = "" if figures["game"] else f" of {describe_rules(listed)}"
    return (listed["name"] or f"deal {listed['deal']}") + rules


def format_figures(figures: Figures) -> str:
    rows = table_of(figures)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [heading(figures), conditions(figures), ""]
    lines += ["  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]) for name, *rest in rows]
    notes: list[str] = []
    for name, solver in in_order(figures):
        notes += remarks(name, solver, figures)
        listed = (solver["wrong_answers"] + solver["failures"])[:_SHOWN]
        notes += (f"  {board_of(each, figures)}: {each['reason']}" for each in listed)
    return "\n".join([*lines, *[""] * bool(notes), *notes, "", machine_of(figures)])


def _size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{max(count / 1e6, 1):.0f} MB"
