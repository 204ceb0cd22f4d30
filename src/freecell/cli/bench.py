"""Measure our speed on this machine, or time other solvers beside ours and check their answers.

Given just a range of deals and rules, it times ours in bulk, and fc-solve's range solver where that is
installed.

Exit status: 0, even if a solver is wrong.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress

from freecell.analysis.inputs.deal_lists import parse_deal_list
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.reporting.summary import describe_rules
from freecell.benchmarking.api import benchmark
from freecell.benchmarking.figures import Figures
from freecell.benchmarking.speed import measure_speed
from freecell.benchmarking.suites import SUITES
from freecell.benchmarking.table import duration, format_figures, machine_of
from freecell.benchmarking.turns import DEFAULT_TIMEOUT
from freecell.cli._arguments import add_goals, add_grid, add_limits, goal_of, limits_of
from freecell.cli._output import print_json
from freecell.cli._status import DONE
from freecell.cli.analyze import add_deals, deals_of, stopping_cleanly
from freecell.errors import InputError
from freecell.solver.many import Job
from freecell.solver.numberings import MICROSOFT
from freecell.solver.options import ANY_WIN, LIMIT_OPTIONS, Goal, Rules
from freecell.support.files import check_output
from freecell.support.numbers import positive_int
from freecell.support.text import counted, quoted


def add_arguments(parser: ArgumentParser) -> None:
    add_deals(parser)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    others = parser.add_argument_group(
        "other solvers",
        "A command reads a board as `show` prints it, and prints moves, 'unsolvable' or 'unknown'. "
        f"All get the same --max-memory, and the same --timeout, here {DEFAULT_TIMEOUT:g} s by default.",
    )
    others.add_argument(
        "--solver",
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="a solver to time; may be repeated. It is MODULE:FUNCTION, or a command to run with no shell, "
        "in which the words {game}, {cells}, {columns}, {ranks} and {task}, a PDDL file, are filled in",
    )
    others.add_argument(
        "--keep-alive",
        action="append",
        default=[],
        metavar="NAME",
        help="start that solver once: it reads a line of JSON for each board, and answers with a line",
    )
    others.add_argument(
        "--suite", metavar="NAME", help=f"fixed deals, rules, goal and limits: {', '.join(SUITES)}"
    )
    others.add_argument("--runs", type=int, metavar="N", help="times to run each board (default: 1)")
    others.add_argument(
        "--out",
        action="append",
        default=[],
        metavar="FILE",
        help="write a row for each solver and board (.csv, .jsonl), or a page (.html); may be repeated",
    )
    others.add_argument("--force", action="store_true", help="overwrite --out")
    bulk = parser.add_argument_group("ours in bulk")
    bulk.add_argument(
        "--jobs", "-j", type=int, metavar="N", help="the most workers to try (default: all cores)"
    )
    bulk.add_argument("--no-peer", action="store_true", help="do not run fc-solve's range solver")
    add_grid(parser)
    add_goals(parser)
    add_limits(parser)


def run(args: Namespace) -> int:
    jobs = None if args.jobs is None else positive_int(args.jobs, "--jobs")
    grid = Grid(*(getattr(args, name) for name in Rules._fields))
    try:
        with stopping_cleanly():
            if deals := _bulk_range(args, grid):
                job = Job(grid.rules[0], limits=limits_of(args))
                _show(measure_speed(deals, job, jobs, not args.no_peer), _format_speed, args)
            else:
                _show(_compare(args, grid), format_figures, args)
    except (KeyboardInterrupt, SystemExit) as stop:
        if hasattr(stop, "figures"):
            _show(stop.figures, format_figures, args)
        raise
    return DONE


def _show(figures: Figures, as_text: Callable[[Figures], str], args: Namespace) -> None:
    if args.json:
        print_json({key: value for key, value in figures.items() if key != "rows"})
    else:
        print(as_text(figures))


def _bulk_range(args: Namespace, grid: Grid) -> range | None:
    """The deals, if all that is asked for is our speed on one range under one set of rules."""
    compares = args.solver or args.keep_alive or args.out or (args.suite, args.runs) != (None, None)
    if not (compares or args.boards or len(grid.rules) > 1 or goal_of(args) != ANY_WIN):
        with suppress(InputError):  # It may be another form of input.
            spans = parse_deal_list(" ".join(args.deals or [SUITES["classic"]["deals"]]))
            if len(spans) == 1 and spans[0][0] == MICROSOFT:
                return spans[0][1]
    return None


def _compare(args: Namespace, grid: Grid) -> Figures:
    solvers: dict[str, str] = {}
    for text in args.solver:
        name, equals, command = text.partition("=")
        if not equals:
            raise InputError(f"--solver takes NAME=COMMAND, such as 'mine=./solver', not {quoted(text)}")
        if name in solvers:
            raise InputError(f"two solvers are named {quoted(name)}")
        solvers[name] = command
    sources = [*args.deals, *(args.boards or ())]
    for path in args.out:
        check_output(path, force=True, inputs=[word.removeprefix("@") for word in sources])
    shared = ("suite", "keep_alive", "out", "force", *Rules._fields, *Goal._fields, *LIMIT_OPTIONS)
    return benchmark(
        deals_of(args, grid) if args.deals or args.boards else None,
        solvers,
        runs=1 if args.runs is None else args.runs,
        progress=sys.stderr.isatty(),
        **{name: getattr(args, name) for name in shared},
    )


def _format_speed(figures: Figures) -> str:
    times = {name: duration(seconds) for name, seconds in figures["seconds_per_deal"].items()}
    spread = "median {median}, 99th percentile {p99}, worst {worst}".format_map(times)
    length, peer = figures["mean_length"], figures["fc_solve"]
    lines = {
        "deals": f"{figures['first_deal']}-{figures['last_deal']} of {describe_rules(figures)}",
        "verdicts": "{solved:,} solved, {unsolvable:,} unsolvable, {unknown:,} unknown".format_map(figures),
        "deals a second": f"{figures['deals_per_second']:,.0f} on one core",
        "positions a second": f"{figures['positions_per_second']:,.0f}",
        "time a deal": f"{spread} (deal {figures['worst_deal']})",
        "mean length": "none solved" if length is None else f"{length:.1f}",
    }
    for row in figures["scaling"]:
        rate = "{deals_per_second:,.0f} deals a second, {speedup:.2f}x".format_map(row)
        lines[counted(row["workers"], "worker")] = rate
    compared = (
        "{cpu_seconds:.2f} s against our {our_cpu_seconds:.2f} s, as whole processes: a ratio of {ratio:.1f}"
    )
    lines["fc-solve"] = peer.get("skipped") or compared.format_map(peer)
    lines["machine"] = machine_of(figures)
    lines["signature"] = f"{figures['signature']} positions"
    return "\n".join(f"{label:20}{value}" for label, value in lines.items())
