"""Decide many deals, and print a summary."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from freecell.analysis.execution.chunks import Work
from freecell.analysis.execution.runner import Runner
from freecell.analysis.inputs.sources import deals_from
from freecell.analysis.reporting.summary import format_summary
from freecell.analysis.reporting.totals import Totals
from freecell.cli._arguments import add_goals, add_limits, add_rules, goal_of, limits_of, rules_of
from freecell.cli._output import print_json
from freecell.errors import InputError, WriteError
from freecell.solver.many import Job
from freecell.support.numbers import positive_int

_DEFAULT_DEALS = "1-32000"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "deals",
        nargs="*",
        metavar="DEALS",
        help=f"a list such as 617,1941,5000-6000, or @FILE (default: {_DEFAULT_DEALS})",
    )
    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="print the summary as JSON")
    output.add_argument("--out", metavar="FILE", help="write a row for each deal: .csv, .jsonl or .parquet")
    output.add_argument("--moves", action="store_true", help="put each solution in its row")
    output.add_argument("--timing", action="store_true", help="put each deal's seconds in its row")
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
    add_rules(parser)
    add_goals(parser)
    add_limits(parser)


def run(args: Namespace) -> int:
    jobs = None if args.jobs is None else positive_int(args.jobs, "--jobs")
    job = Job(rules_of(args), goal_of(args), limits_of(args), args.moves, args.timing)
    runner = Runner(jobs, progress=sys.stderr.isatty(), scheduler=args.scheduler)
    with _stopping_cleanly() as advice:
        summary = (_analyze if args.retry is None else _retry)(args, runner, job, advice)
    if args.json:
        print_json(summary)
    else:
        print(format_summary(summary))
    return 0


def _analyze(args: Namespace, runner: Runner, job: Job, advice: "_Advice") -> dict[str, Any]:
    if len(args.deals) > 1 and any(word.startswith("@") for word in args.deals):
        raise InputError("give one @FILE, with no other deals beside it")
    deals = deals_from(" ".join(args.deals or [_DEFAULT_DEALS]))
    if args.out is not None:
        from freecell.analysis.storage.writing import run_to_file

        advice.words = "run the same command again"
        return run_to_file(
            runner, job, deals, args.out, resume=args.resume, force=args.force, resumable=advice.to_resume
        )
    if args.resume:
        raise InputError("--resume needs --out FILE, the file to carry on with")
    if args.moves or args.timing:
        print("freecell: --moves and --timing show only in the rows of --out FILE", file=sys.stderr)
    return runner.run(Work(job._replace(moves=False, timing=False)), deals, Totals())


def _retry(args: Namespace, runner: Runner, job: Job, advice: "_Advice") -> dict[str, Any]:
    from freecell.analysis.storage.retrying import retry

    if args.deals:
        raise InputError("--retry takes its deals from the file: give no others")
    advice.words = "run the same command again to carry on"
    asked = {name: getattr(args, name) for name in (*job.rules._fields, *job.goal._fields, "moves", "timing")}
    return retry(runner, args.retry, args.out, job.limits, asked, force=args.force)


class _Advice:
    """How to carry on after a stop, if there is a way."""

    words = ""

    def to_resume(self) -> None:
        self.words = "run the same command with --resume to carry on"


@contextmanager
def _stopping_cleanly() -> Iterator[_Advice]:
    """Let SIGTERM unwind as Ctrl-C does, and say how to carry on."""
    with ExitStack() as stack:
        # Only the main thread may set a handler, and one that was set outside Python cannot be put back.
        with suppress(ValueError):
            if signal.getsignal(signal.SIGTERM) is not None:
                before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
                stack.callback(signal.signal, signal.SIGTERM, before)
        advice = _Advice()
        try:
            yield advice
        except (KeyboardInterrupt, SystemExit):
            if advice.words:
                print(f"freecell: stopped; {advice.words}", file=sys.stderr)
            raise
        except WriteError as error:
            if not advice.words:
                raise
            raise WriteError(f"{error}; once that is mended, {advice.words}") from error
