"""Decide many deals, and print a summary."""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]  # Without the enums, which are slow to make.
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress

from freecell.analysis.execution.runner import Runner
from freecell.analysis.inputs.deals import Deals
from freecell.analysis.inputs.grid import Grid
from freecell.analysis.inputs.sources import boards_from, deals_from
from freecell.analysis.reporting.summary import format_summary
from freecell.analysis.reporting.totals import Summary
from freecell.analysis.runs import FIELD_FLAGS, Run, checked_options
from freecell.cli._arguments import add_goals, add_grid, add_limits, whole_number
from freecell.cli._output import note, print_json
from freecell.errors import InputError, WriteError
from freecell.solver.many import Job
from freecell.solver.options import EVERY_ROW, LIMIT_OPTIONS, Goal, Rules, Selection
from freecell.support.numbers import positive_int

_DEFAULT_DEALS = "1-32000"
_OPTIONS = (*Rules._fields, *Goal._fields, *LIMIT_OPTIONS, *Selection._fields, *FIELD_FLAGS)

_Advise = Callable[[str], object]


def add_deals(parser: ArgumentParser) -> None:
    parser.add_argument(
        "deals",
        nargs="*",
        metavar="DEALS",
        help=f"a list such as 617,5000-6000, shuffle:1-1000 or pysol:146692; @FILE; or @- for standard input "
        f"(default: {_DEFAULT_DEALS})",
    )
    parser.add_argument(
        "--boards",
        nargs="+",
        action="extend",
        metavar="PATH",
        help="files of boards, folders of them, or .jsonl files with a board a line",
    )


def add_arguments(parser: ArgumentParser) -> None:
    add_deals(parser)
    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="print the summary as JSON")
    output.add_argument(
        "--out",
        metavar="FILE",
        help="write a row for each deal: .csv, .jsonl, .parquet, or - for JSON Lines on standard output",
    )
    output.add_argument(
        "--only",
        metavar="VERDICTS",
        help="keep just the rows with these, such as unsolvable, and any unknown",
    )
    output.add_argument(
        "--harder-than",
        type=whole_number,
        metavar="STATES",
        help="keep just the rows with more states, or those that --only names",
    )
    output.add_argument("--moves", action="store_true", help="put each solution in its row")
    output.add_argument("--timing", action="store_true", help="put each deal's seconds in its row")
    output.add_argument("--difficulty", action="store_true", help="put a score from 0 to 100 in each row")
    output.add_argument("--features", action="store_true", help="put plain counts of each board in its row")
    output.add_argument("--resume", action="store_true", help="carry on after the rows that --out has")
    output.add_argument("--force", action="store_true", help="overwrite --out")
    output.add_argument(
        "--retry",
        metavar="FILE",
        help="run the unknown deals of a results file again with the limits now given, and update the file",
    )
    workers = parser.add_argument_group("workers")
    workers.add_argument("--jobs", "-j", type=int, metavar="N", help="processes (default: all usable cores)")
    workers.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")
    workers.add_argument("--shard", metavar="K/N", help="run the Kth of N parts, for a job array")
    add_grid(parser)
    add_goals(parser).add_argument(
        "--certify", action="store_true", help="make and check a certificate for each loss"
    )
    add_limits(parser)


def run(args: Namespace) -> int:
    jobs = None if args.jobs is None else positive_int(args.jobs, "--jobs")
    job, grid = checked_options(**{name: value for name, value in vars(args).items() if name in _OPTIONS})
    # A bar would be drawn over rows that go to the same terminal.
    has_bar = sys.stderr.isatty() and not (args.out == "-" and sys.stdout.isatty())
    runner = Runner(jobs, progress=has_bar, scheduler=args.scheduler)
    with stopping_cleanly() as advice:
        summary = (_analyze if args.retry is None else _retry)(args, runner, job, grid, advice.append)
    with redirect_stdout(sys.stderr if args.out == "-" else sys.stdout):
        if args.json:
            print_json(summary)
        else:
            print(format_summary(summary))
    return 0


def deals_of(args: Namespace, grid: Grid, out: str | None = None) -> Deals:
    if len(args.deals) > 1 and any(word.startswith("@") for word in args.deals):
        raise InputError("give one @FILE, with no other deals beside it")
    if not args.boards:
        return deals_from(" ".join(args.deals or [_DEFAULT_DEALS]), grid, out)
    listed = deals_from(" ".join(args.deals), grid, out).parts() if args.deals else ()
    return boards_from(args.boards, grid, out, note, after=listed)


def _analyze(args: Namespace, runner: Runner, job: Job, grid: Grid, advise: _Advise) -> Summary:
    if args.resume and args.out is None:
        raise InputError("--resume needs --out FILE, the file to carry on with")
    deals = deals_of(args, grid, args.out)
    if args.out is not None:
        from freecell.analysis.file_runs import run_to_file

        run = Run(runner, job, deals, len(grid.asked), args.shard)
        return run_to_file(run, args.out, resume=args.resume, force=args.force, advise=advise)
    unused = [name for name in FIELD_FLAGS if name != "certify" and getattr(args, name)]
    for name in unused + [name for name in Selection._fields if getattr(args, name) is not None]:
        note(f"freecell: --{name.replace('_', '-')} shows only in the rows of --out FILE")
    job = job._replace(selection=EVERY_ROW).asking(unused, False)
    return Run(runner, job, deals, len(grid.asked), args.shard).run()


def _retry(args: Namespace, runner: Runner, job: Job, grid: Grid, advise: _Advise) -> Summary:
    from freecell.analysis.file_runs import retry_file

    if args.deals or args.boards:
        raise InputError("--retry takes its deals and boards from the file: give no others")
    if job.selection != EVERY_ROW or args.shard:
        raise InputError("--retry goes through its whole file: leave out --only, --harder-than and --shard")
    advise("run the same command again to carry on")
    asked = {name: getattr(args, name) for name in (*Goal._fields, *FIELD_FLAGS)}
    asked |= {name: set(values) for name, values in grid.values.items() if values != [None]}
    return retry_file(runner, args.retry, args.out, job.limits, asked, force=args.force)


@contextmanager
def stopping_cleanly() -> Iterator[list[str]]:
    """Let SIGTERM unwind as Ctrl-C does, and say how to carry on: the last advice put in the list."""
    with ExitStack() as stack:
        # Only the main thread may set a handler, and one that was set outside Python cannot be put back.
        with suppress(ValueError):
            if signal.getsignal(signal.SIGTERM) is not None:
                before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
                stack.callback(signal.signal, signal.SIGTERM, before)
        advice: list[str] = []
        try:
            yield advice
        except (KeyboardInterrupt, SystemExit):
            if advice:
                print(f"freecell: stopped; {advice[-1]}", file=sys.stderr)
            raise
        except WriteError as error:
            if not advice:
                raise
            raise WriteError(f"{error}; once that is mended, {advice[-1]}") from error
