"""The figures of a comparison in words: its heading, its table, and what a reader should know of it."""

from collections.abc import Iterator

from freecell.analysis.reporting.summary import describe_rules
from freecell.benchmarking.figures import Figures
from freecell.benchmarking.ratios import Ratio
from freecell.support.text import counted

_SHOWN = 5


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} us"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def machine_of(figures: Figures) -> str:
    form = "{processor}, {cores} cores, {0:.0f} GB, {system}, Python {python}, freecell {freecell}"
    return form.format(figures["machine"]["memory"] / 1e9, **figures["machine"])


def heading(figures: Figures) -> str:
    text = counted(figures["deals"], "board")
    text += f" of {describe_rules(figures)}" if figures["game"] else " under several rules"
    if figures["goal"]["optimal"] or figures["goal"]["short"]:
        text += ", shortest solutions" if figures["goal"]["optimal"] else ", short solutions"
    if figures["unfinished"]:
        text = f"stopped after {text}"
    return f"Suite {figures['suite']}: {text}" if figures["suite"] else text.capitalize()


def conditions(figures: Figures) -> str:
    limits = figures["limits"]
    seconds = f"{limits['timeout']:g} s and " if limits["timeout"] else ""
    states = f", and freecell {limits['max_states']:,} positions" if limits["max_states"] else ""
    runs = f" Times are medians of {figures['runs']} runs." if figures["runs"] > 1 else ""
    return f"Each solver has {seconds}{_size(limits['max_memory'])} a board{states}.{runs}"


def in_order(figures: Figures) -> list[tuple[str, Figures]]:
    return sorted(figures["solvers"].items(), key=lambda item: item[1]["rank"] or float("inf"))


def table_of(figures: Figures) -> list[list[str]]:
    """A row of titles, and one for each solver."""
    by_cards = figures["goal"]["optimal"] and not figures["goal"]["short"]
    length_title, length_key = ("Card moves", "mean_card_moves") if by_cards else ("Length", "mean_length")
    columns = {
        "Decided": ("decided", "{:,}".format),
        "Wrong": ("wrong", "{:,}".format),
        "CPU time": ("seconds", duration),
        "Median": ("median_seconds", duration),
        "Worst": ("worst_seconds", duration),
        "Start-up": ("startup_seconds", duration),
        "Memory": ("peak_memory", _size),
        "Positions": ("mean_states", "{:,.0f}".format),
        length_title: (length_key, "{:.1f}".format),
    }
    rows = [["Solver", "Rank", *columns, "Ratio (95%)"]]
    for name, solver in in_order(figures):
        cells = ["-" if solver[key] is None else show(solver[key]) for key, show in columns.values()]
        ratio = Ratio(solver["ratio"], solver["ratio_interval"])
        rows.append([name, str(solver["rank"] or "WRONG"), *cells, str(ratio)])
    return rows


def remarks(name: str, solver: Figures) -> Iterator[str]:
    """Those on wrong answers and failures come last, as their lists follow."""
    if solver["clock"] == "wall":
        yield f"{name} is timed on the wall clock, as this system does not tell its CPU time."
    if solver["includes_startup"]:
        yield f"{name} failed on a board that is nearly won, so its times include its start-up."
    if solver["seconds"] is None:
        yield f"{name}'s times are too small to compare beside its start-up: try more boards or --keep-alive."
    if longer := solver["solved"] + solver["unsolvable"] - solver["decided"] - solver["unconfirmed"]:
        yield f"{name} won {counted(longer, 'board')} with a solution that is not proved shortest."
    if solver["unconfirmed"]:
        yield f"{name} gave {counted(solver['unconfirmed'], 'answer')} that freecell could not confirm."
    if solver["unknown"]:
        causes = ", ".join(f"{limit}: {count:,}" for limit, count in solver["limits"].items())
        text = f"{name} left {counted(solver['unknown'], 'board')} unknown"
        yield f"{text} ({causes})." if causes else f"{text}."
    if solver["wrong"]:
        yield f"{name} gave {counted(solver['wrong'], 'wrong answer')}, and is not ranked."


def board_of(listed: Figures, figures: Figures) -> str:
    rules = "" if figures["game"] else f" of {describe_rules(listed)}"
    return (listed["name"] or f"deal {listed['deal']}") + rules


def format_figures(figures: Figures) -> str:
    rows = table_of(figures)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]) for name, *rest in rows]
    notes: list[str] = []
    for name, solver in in_order(figures):
        notes += remarks(name, solver)
        listed = (solver["wrong_answers"] + solver["failures"])[:_SHOWN]
        notes += (f"  {board_of(each, figures)}: {each['reason']}" for each in listed)
    paragraphs = ([heading(figures), conditions(figures)], lines, notes, [machine_of(figures)])
    return "\n\n".join("\n".join(paragraph) for paragraph in paragraphs if paragraph)


def _size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{max(count / 1e6, 1):.0f} MB"
