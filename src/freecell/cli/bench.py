"""Measure the solver's speed on this machine, and compare it with fc-solve where that is installed."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from freecell.analysis.inputs.deal_lists import parse_deal_list
from freecell.benchmarking.speed import benchmark
from freecell.cli._arguments import add_limits, add_rules, limits_of, rules_of
from freecell.errors import InputError
from freecell.solver.many import Job
from freecell.solver.numberings import MICROSOFT
from freecell.support.numbers import positive_int


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "deals",
        nargs="?",
        default="1-32000",
        metavar="FIRST-LAST",
        help="the range of deals (default: 1-32000)",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument(
        "--jobs", "-j", type=int, metavar="N", help="the most workers to try (default: all cores)"
    )
    parser.add_argument("--no-peer", action="store_true", help="do not run fc-solve")
    add_rules(parser)
    add_limits(parser)


def run(args: Namespace) -> int:
    spans = parse_deal_list(args.deals)
    if len(spans) != 1 or spans[0][0] != MICROSOFT:
        raise InputError(f"bench takes one range of deals, such as 1-32000, not {args.deals!r}")
    jobs = None if args.jobs is None else positive_int(args.jobs, "--jobs")
    figures = benchmark(spans[0][1], Job(rules_of(args), limits=limits_of(args)), jobs, not args.no_peer)
    print(json.dumps(figures) if args.json else "\n".join(f"{k:20}{v}" for k, v in _lines(figures)))
    return 0


def _duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} us"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def _lines(figures: dict[str, Any]) -> list[tuple[str, str]]:
    times = {name: _duration(seconds) for name, seconds in figures["seconds_per_deal"].items()}
    machine, peer, length = figures["machine"], figures["fc_solve"], figures["mean_length"]
    return [
        ("deals", "{first_deal}-{last_deal} of {game}, {columns} columns, {cells} cells".format_map(figures)),
        ("verdicts", "{solved:,} solved, {unsolvable:,} unsolvable, {unknown:,} unknown".format_map(figures)),
        ("deals a second", f"{figures['deals_per_second']:,.0f} on one core"),
        ("positions a second", f"{figures['positions_per_second']:,.0f}"),
        (
            "time a deal",
            "median {median}, 99th percentile {p99}, worst {worst} (deal {0})".format(
                figures["worst_deal"], **times
            ),
        ),
        ("mean length", "none solved" if length is None else f"{length:.1f}"),
        *(
            (
                f"{row['workers']} worker{'s' * (row['workers'] > 1)}",
                "{deals_per_second:,.0f} deals a second, {speedup:.2f}x".format_map(row),
            )
            for row in figures["scaling"]
        ),
        (
            "fc-solve",
            peer.get("skipped")
            or "{cpu_seconds:.2f} s against our {our_cpu_seconds:.2f} s, as whole processes: "
            "a ratio of {ratio:.1f}".format_map(peer),
        ),
        (
            "machine",
            "{processor}, {cores} cores, {0:.0f} GB, {system}, Python {python}, freecell {freecell}".format(
                machine["memory"] / 1e9, **machine
            ),
        ),
        ("signature", f"{figures['signature']} positions"),
    ]
